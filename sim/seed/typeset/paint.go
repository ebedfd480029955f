package typeset

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/srwiley/rasterx"
)

// A flattener turns the tree of paints in a font's COLR table into layers of one colour each.
// A gradient becomes its mean, and shading that is blended over a shape is left out.
type flattener struct {
	face   *font.Face
	layers []Layer
	steps  int
}

// A place is where a paint lands: through a transform, inside the last outline that was named.
type place struct {
	rasterx.Matrix2D
	outline []font.Segment
}

func (f *flattener) add(paint tables.PaintTable, at place) {
	const mostSteps = 1 << 13 // a damaged font's paints may hold themselves
	f.steps++
	if f.steps > mostSteps {
		return
	}
	share := func(v tables.Fixed214) float64 { return float64(v) / (1 << 14) }
	about := func(inner tables.PaintTable, x, y int16, m rasterx.Matrix2D) {
		f.add(inner, place{at.Translate(float64(x), float64(y)).Mult(m).Translate(-float64(x), -float64(y)), at.outline})
	}
	switch same := rasterx.Identity; p := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, l := range p {
			f.add(tables.PaintGlyph{GlyphID: l.GlyphID, Paint: tables.PaintSolid{PaletteIndex: l.PaletteIndex, Alpha: 1 << 14}}, at)
		}
	case tables.PaintColrLayers:
		layers, _ := f.face.COLR.LayerList.Resolve(p)
		for _, l := range layers {
			f.add(l, at)
		}
	case tables.PaintColrGlyph:
		inner, _ := f.face.COLR.Search(p.GlyphID)
		f.add(inner, at)
	case tables.PaintGlyph:
		f.add(p.Paint, place{at.Matrix2D, f.outline(font.GID(p.GlyphID), at.Matrix2D)})
	case tables.PaintComposite:
		if p.CompositeMode != tables.CompositeSrcIn {
			f.add(p.BackdropPaint, at)
		}
		if p.CompositeMode == tables.CompositeSrcIn || p.CompositeMode == tables.CompositeSrcOver {
			f.add(p.SourcePaint, at)
		}
	case tables.PaintSolid:
		f.fill(at, tables.ColorStop{PaletteIndex: p.PaletteIndex, Alpha: p.Alpha})
	case tables.PaintLinearGradient:
		f.fill(at, p.ColorLine.ColorStops...)
	case tables.PaintRadialGradient:
		f.fill(at, p.ColorLine.ColorStops...)
	case tables.PaintTransform:
		t := p.Transform
		about(p.Paint, 0, 0, rasterx.Matrix2D{A: float64(t.Xx), B: float64(t.Yx), C: float64(t.Xy), D: float64(t.Yy), E: float64(t.Dx), F: float64(t.Dy)})
	case tables.PaintTranslate:
		about(p.Paint, 0, 0, same.Translate(float64(p.Dx), float64(p.Dy)))
	case tables.PaintScale:
		about(p.Paint, 0, 0, same.Scale(share(p.ScaleX), share(p.ScaleY)))
	case tables.PaintScaleAroundCenter:
		about(p.Paint, p.CenterX, p.CenterY, same.Scale(share(p.ScaleX), share(p.ScaleY)))
	case tables.PaintScaleUniform:
		about(p.Paint, 0, 0, same.Scale(share(p.Scale), share(p.Scale)))
	case tables.PaintScaleUniformAroundCenter:
		about(p.Paint, p.CenterX, p.CenterY, same.Scale(share(p.Scale), share(p.Scale)))
	case tables.PaintRotate:
		about(p.Paint, 0, 0, same.Rotate(share(p.Angle)*math.Pi))
	case tables.PaintRotateAroundCenter:
		about(p.Paint, p.CenterX, p.CenterY, same.Rotate(share(p.Angle)*math.Pi))
	}
}

func (f *flattener) outline(id font.GID, m rasterx.Matrix2D) []font.Segment {
	data, _ := f.face.GlyphDataOutline(id)
	segments := slices.Clone(data.Segments)
	for i, s := range segments {
		for n, p := range s.Args {
			x, y := m.Transform(float64(p.X), float64(p.Y))
			segments[i].Args[n] = font.SegmentPoint{X: float32(x), Y: float32(y)}
		}
	}
	return segments
}

func (f *flattener) fill(at place, stops ...tables.ColorStop) {
	var r, g, b, alpha float64
	for _, stop := range stops {
		if len(f.face.CPAL) == 0 || int(stop.PaletteIndex) >= len(f.face.CPAL[0]) { // it asks for the words' colour
			f.layers = append(f.layers, Layer{outline: at.outline})
			return
		}
		c := f.face.CPAL[0][stop.PaletteIndex]
		a := float64(c.Alpha) * float64(stop.Alpha) / (1 << 14)
		r, g, b, alpha = r+a*float64(c.Red), g+a*float64(c.Green), b+a*float64(c.Blue), alpha+a
	}
	if mean := alpha / float64(len(stops)); mean >= 1 {
		f.layers = append(f.layers, Layer{color.NRGBA{uint8(r / alpha), uint8(g / alpha), uint8(b / alpha), uint8(mean)}, at.outline})
	}
}
