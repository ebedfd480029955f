package overlay

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
)

// Clear fills a picture with the background.
func (s Style) Clear(img *image.NRGBA) { s.flood(img, img.Rect, s.Palette.Background) }

// Border draws lines around a panel, without which two soups would seem one.
func (s Style) Border(img *image.NRGBA, panel image.Rectangle, width int) {
	const strength = 0.3
	line, outer := raster.Mix(s.Palette.Background, s.markColors().Letters, strength), panel.Inset(-width)
	// The few pixels that panels leave at the frame's edge are no place for a line.
	inner := img.Rect.Inset(2 * width)
	if panel.Min.X > inner.Min.X {
		s.flood(img, image.Rect(outer.Min.X, outer.Min.Y, panel.Min.X, outer.Max.Y), line)
	}
	if panel.Max.X < inner.Max.X {
		s.flood(img, image.Rect(panel.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y), line)
	}
	if panel.Min.Y > inner.Min.Y {
		s.flood(img, image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, panel.Min.Y), line)
	}
	if panel.Max.Y < inner.Max.Y {
		s.flood(img, image.Rect(outer.Min.X, panel.Max.Y, outer.Max.X, outer.Max.Y), line)
	}
}

func (s Style) flood(img *image.NRGBA, r image.Rectangle, c color.RGBA) {
	if s.Transparent {
		c = color.RGBA{}
	}
	draw.Draw((*image.RGBA)(img), r, image.NewUniform(c), image.Point{}, draw.Src)
}
