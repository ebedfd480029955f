package overlay

import (
	"image"
	"image/color"

	"golang.org/x/image/vector"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
)

// Sheet is a canvas that keeps shapes, and has no place for pixels.
type Sheet struct {
	Size   image.Point
	Shapes []svg.Shape
	Spoilt bool // by something that has only pixels
}

// Bounds implements raster.Canvas.
func (s *Sheet) Bounds() image.Rectangle { return image.Rectangle{Max: s.Size} }

// Blend implements raster.Canvas.
func (s *Sheet) Blend(image.Point, color.RGBA, float32) { s.Spoilt = true }

// Draw implements raster.Canvas.
func (s *Sheet) Draw(raster.Plate, image.Point, float32) { s.Spoilt = true }

// paint draws a filled shape, or a group of them, on any canvas.
func paint(c raster.Canvas, s svg.Shape) {
	if sheet, ok := c.(*Sheet); ok {
		sheet.Shapes = append(sheet.Shapes, s)
		return
	}
	for _, part := range s.Group {
		part.X, part.Y, part.Faded = part.X+s.X, part.Y+s.Y, 1-(1-part.Faded)*(1-s.Faded)
		paint(c, part)
	}
	around := nowhere
	s.Path.Each(float32(s.X), float32(s.Y), func(_ bool, p []float32) {
		for ; len(p) > 0; p = p[2:] {
			around = around.with(float64(p[0]), float64(p[1]))
		}
	})
	r := around.pixels(c.Bounds())
	if len(s.Path) == 0 || r.Empty() || s.Faded >= 1 {
		return
	}
	pen, mask := vector.NewRasterizer(r.Dx(), r.Dy()), image.NewAlpha(r.Sub(r.Min))
	s.Path.Each(float32(s.X-float64(r.Min.X)), float32(s.Y-float64(r.Min.Y)), func(move bool, p []float32) {
		switch {
		case move:
			pen.ClosePath()
			pen.MoveTo(p[0], p[1])
		case len(p) == 2:
			pen.LineTo(p[0], p[1])
		case len(p) == 4:
			pen.QuadTo(p[0], p[1], p[2], p[3])
		default:
			pen.CubeTo(p[0], p[1], p[2], p[3], p[4], p[5])
		}
	})
	pen.ClosePath()
	pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	for i, share := range mask.Pix {
		if share > 0 {
			c.Blend(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())), color.RGBA(s.Color), float32(share)/255*(1-s.Faded))
		}
	}
}
