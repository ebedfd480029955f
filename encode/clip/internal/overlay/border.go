package overlay

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
)

// Clear fills a picture with the background.
func (s Style) Clear(img *image.NRGBA) {
	ground := s.Palette.Background
	if s.Transparent {
		ground = color.RGBA{}
	}
	draw.Draw((*image.RGBA)(img), img.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
}

// Ground returns what Clear paints, as a shape.
func (s Style) Ground() svg.Shape {
	if s.Transparent {
		return svg.Shape{}
	}
	return svg.Shape{Path: areaOf(image.Rectangle{Max: s.Size}).path(0), Color: color.NRGBA(s.Palette.Background), Sharp: true}
}

// Border draws a line around a panel, without which two soups would seem one.
func (s Style) Border(c raster.Canvas, panel image.Rectangle) {
	const strength = 0.4
	width := float64(max(min(s.Size.X, s.Size.Y)/540, 1))
	outline(c, areaOf(panel).grown(width/2, width/2), 0, width, raster.Mix(s.Palette.Background, s.ink(), strength), 1)
}
