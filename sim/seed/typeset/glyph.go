package typeset

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"github.com/srwiley/rasterx"
)

// maxEmojiSide is several times that of any emoji font's pictures.
const maxEmojiSide = 1024

// A Glyph is outlines or a small picture, in its place. Lengths are in pixels, and y runs down.
type Glyph struct {
	X, Y    float64 // its origin, on the baseline
	Advance float64
	Box     Box // around its ink, from its origin
	// Layers are its outlines, from the bottom up. A letter has one.
	Layers []Layer
	// PNG, if not nil, is a picture that fills the box, in place of outlines.
	PNG []byte

	unitX, unitY float64 // of the outlines
}

// A Layer is an outline, which Glyph.Trace follows.
type Layer struct {
	// Color is zero for a letter, which takes the colour of the words.
	Color   color.NRGBA
	outline []font.Segment
}

// A Box is a rectangle.
type Box struct{ Left, Top, Right, Bottom float64 }

// Colored reports whether a glyph brings its own colours.
func (g Glyph) Colored() bool {
	return g.PNG != nil || slices.ContainsFunc(g.Layers, func(l Layer) bool { return l.Color.A > 0 })
}

// Moved returns the glyph with its origin moved.
func (g Glyph) Moved(dx, dy float64) Glyph {
	g.X, g.Y = g.X+dx, g.Y+dy
	return g
}

// Scaled returns the glyph enlarged about (0, 0), across and down.
func (g Glyph) Scaled(x, y float64) Glyph {
	g.X, g.Y, g.Advance, g.unitX, g.unitY = g.X*x, g.Y*y, g.Advance*x, g.unitX*x, g.unitY*y
	g.Box = Box{g.Box.Left * x, g.Box.Top * y, g.Box.Right * x, g.Box.Bottom * y}
	return g
}

// Bounds returns the pixels that the glyph touches.
func (g Glyph) Bounds() image.Rectangle {
	if g.Box == (Box{}) {
		return image.Rectangle{}
	}
	return image.Rect(int(math.Floor(g.X+g.Box.Left)), int(math.Floor(g.Y+g.Box.Top)), int(math.Ceil(g.X+g.Box.Right)), int(math.Ceil(g.Y+g.Box.Bottom)))
}

type glyphKey struct {
	face *font.Face
	id   font.GID
}

// decoded keeps recent glyphs, as a counter asks for the same few in every frame. engine guards it.
var decoded = map[glyphKey]font.GlyphData{}

func glyphData(face *font.Face, id font.GID) font.GlyphData {
	const most = 256
	key := glyphKey{face, id}
	if decoded[key] == nil {
		if len(decoded) == most {
			clear(decoded)
		}
		decoded[key] = face.GlyphData(id)
	}
	return decoded[key]
}

// canDraw reports false for a glyph that has only a kind of picture which we do not paint.
func canDraw(face *font.Face, id font.GID) bool {
	if _, plain := glyphData(face, id).(font.GlyphOutline); plain {
		return true
	}
	g := newGlyph(face, shaping.Glyph{GlyphID: id})
	return g.Colored() || g.Box != Box{}
}

// newGlyph returns a shaped glyph, in ems.
func newGlyph(face *font.Face, s shaping.Glyph) Glyph {
	unit := 1 / float64(face.Upem())
	g := Glyph{X: ems(s.XOffset), Y: -ems(s.YOffset), Advance: ems(s.Advance), unitX: unit, unitY: unit}
	switch data := glyphData(face, s.GlyphID).(type) {
	case font.GlyphOutline:
		g.Layers = []Layer{{outline: data.Segments}}
	case font.GlyphBitmap:
		config, err := png.DecodeConfig(bytes.NewReader(data.Data))
		if err == nil && max(config.Width, config.Height) <= maxEmojiSide {
			g.PNG, g.Box = data.Data, Box{ems(s.XBearing), -ems(s.YBearing), ems(s.XBearing + s.Width), -ems(s.YBearing + s.Height)}
			return g
		}
	case font.GlyphColor:
		f := flattener{face: face}
		f.add(data.Paint, place{Matrix2D: rasterx.Identity})
		g.Layers = f.layers
	}
	if g.Layers == nil {
		plain, _ := face.GlyphDataOutline(s.GlyphID)
		g.Layers = []Layer{{outline: plain.Segments}}
	}
	for _, l := range g.Layers {
		g.enclose(l.outline)
	}
	return g
}

func (g *Glyph) enclose(outline []font.Segment) {
	for _, s := range outline {
		for _, p := range s.ArgsSlice() {
			// No letter reaches this far, but one from a damaged font might take all memory.
			const farthest = 16
			x, y := min(max(float64(p.X)*g.unitX, -farthest), farthest), min(max(-float64(p.Y)*g.unitY, -farthest), farthest)
			if g.Box == (Box{}) {
				g.Box = Box{x, y, x, y}
			}
			g.Box = Box{min(g.Box.Left, x), min(g.Box.Top, y), max(g.Box.Right, x), max(g.Box.Bottom, y)}
		}
	}
}
