package typeset

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/vector"
)

// A Block is centred lines of words, with padding around them. Its top left is (0, 0).
type Block struct {
	Size    image.Point
	Em      float64 // the size of its type
	Padding image.Point
	Lines   [][]Glyph
}

// Letters returns how much of each pixel the letters cover. Emoji are left out.
func (b Block) Letters() *image.Alpha {
	mask := image.NewAlpha(image.Rectangle{Max: b.Size})
	for _, g := range slices.Concat(b.Lines...) {
		if !g.Colored() {
			g.Draw(mask, color.Opaque)
		}
	}
	return mask
}

// HasEmoji reports whether any glyph brings its own colours.
func (b Block) HasEmoji() bool { return slices.ContainsFunc(slices.Concat(b.Lines...), Glyph.Colored) }

// Emoji returns those glyphs, on nothing, or nil if there are none.
func (b Block) Emoji() *image.NRGBA {
	if !b.HasEmoji() {
		return nil
	}
	img := image.NewNRGBA(image.Rectangle{Max: b.Size})
	for _, g := range slices.Concat(b.Lines...) {
		if g.Colored() {
			g.Draw(img, color.White)
		}
	}
	return img
}

// A Pen follows an outline, which is filled by the non-zero rule. A vector.Rasterizer is one.
type Pen interface {
	MoveTo(x, y float32)
	LineTo(x, y float32)
	QuadTo(bx, by, x, y float32)
	CubeTo(bx, by, cx, cy, x, y float32)
}

// Trace gives one of the glyph's layers to a pen, to a 64th of a pixel. Each contour ends where it began.
func (g Glyph) Trace(l Layer, pen Pen) {
	pixels := func(units float32, unit float64) float64 { return math.Round(math.Trunc(float64(units))*unit*64) / 64 }
	for _, s := range l.outline {
		var x, y [3]float32
		for i, p := range s.Args {
			x[i] = float32(g.X + pixels(p.X, g.unitX))
			y[i] = float32(g.Y - pixels(p.Y, g.unitY))
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
}

// Draw lays the glyph over a picture. A letter is filled with ink.
func (g Glyph) Draw(dst draw.Image, ink color.Color) {
	if g.PNG != nil {
		g.drawPicture(dst)
		return
	}
	r := g.Bounds().Intersect(dst.Bounds())
	if r.Empty() {
		return
	}
	cover := image.NewAlpha(r.Sub(r.Min))
	for _, l := range g.Layers {
		pen, fill := vector.NewRasterizer(r.Dx(), r.Dy()), image.NewUniform(ink)
		if l.Color.A > 0 {
			fill.C = l.Color
		}
		g.Moved(float64(-r.Min.X), float64(-r.Min.Y)).Trace(l, pen)
		pen.DrawOp = draw.Src
		pen.Draw(cover, cover.Rect, image.Opaque, image.Point{})
		draw.DrawMask(dst, r, fill, image.Point{}, cover, image.Point{}, draw.Over)
	}
}

func (g Glyph) drawPicture(dst draw.Image) {
	img, err := png.Decode(bytes.NewReader(g.PNG))
	if err != nil {
		return // a damaged font
	}
	size := img.Bounds().Size()
	place := f64.Aff3{
		(g.Box.Right - g.Box.Left) / float64(size.X), 0, g.X + g.Box.Left,
		0, (g.Box.Bottom - g.Box.Top) / float64(size.Y), g.Y + g.Box.Top,
	}
	draw.CatmullRom.Transform(dst, place, img, img.Bounds(), draw.Over, nil)
}
