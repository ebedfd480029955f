package seed

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// artworkSide is in pixels: enough for any frame.
const artworkSide = 2048

// An Artwork is the words or the picture that a seed's cells were made from, at full detail.
type Artwork struct {
	// Picture has the parts with colours of their own, on nothing, and Letters the parts
	// with none. They are of one size, and either may be nil.
	// A picture of a board has neither: its cells are all that it shows.
	Picture *image.NRGBA
	Letters *image.Alpha
	// Left, Top, Right and Bottom are where they lie, in cells.
	Left, Top, Right, Bottom float64
	// A Logo has been cut from its Ground, which is zero if it stood on nothing.
	Logo   bool
	Ground color.RGBA
	// Card, unless zero, is the colour of a card to show it on. See [Artwork.Backing].
	Card color.RGBA
	// Redraw, if set, gives back the Picture and Letters, which were dropped to save memory.
	Redraw func() Artwork
}

// mapArtwork enlarges a seed's artwork about (0, 0), and then moves it.
func (s *Seed) mapArtwork(scale, dx, dy float64) {
	original := s.Artwork
	if original == nil {
		return
	}
	s.Artwork = func() Artwork {
		a := original()
		a.Left, a.Top, a.Right, a.Bottom = a.Left*scale+dx, a.Top*scale+dy, a.Right*scale+dx, a.Bottom*scale+dy
		return a
	}
}

// squares draws each of a pattern's cells as one, if there are few enough across to show.
func squares(p sim.Pattern) Artwork {
	box := p.Bounds()
	scale := int(artworkSide / max(box.W, box.H))
	if scale == 0 {
		return Artwork{}
	}
	mask := image.NewAlpha(image.Rect(0, 0, int(box.W)*scale, int(box.H)*scale))
	for at := range p.Cells() {
		x, y := int(at.X-box.X)*scale, int(at.Y-box.Y)*scale
		draw.Draw(mask, image.Rect(x, y, x+scale, y+scale), image.Opaque, image.Point{}, draw.Src)
	}
	return Artwork{Letters: mask, Left: float64(box.X), Top: float64(box.Y), Right: float64(box.X + box.W), Bottom: float64(box.Y + box.H)}
}

// lettering draws glyphs that are measured in cells.
func lettering(lines [][]typeset.Glyph) Artwork {
	glyphs := slices.Concat(lines...)
	box := boundsOf(glyphs)
	scale := artworkSide / float64(max(box.Dx(), box.Dy()))
	for i, g := range glyphs {
		glyphs[i] = g.Moved(float64(-box.Min.X), float64(-box.Min.Y)).Scaled(scale, scale)
	}
	size := image.Pt(int(math.Ceil(float64(box.Dx())*scale)), int(math.Ceil(float64(box.Dy())*scale)))
	b := typeset.Block{Size: size, Lines: [][]typeset.Glyph{glyphs}}
	left, top := float64(box.Min.X), float64(box.Min.Y)
	return Artwork{Picture: b.Emoji(), Letters: b.Letters(), Left: left, Top: top, Right: left + float64(size.X)/scale, Bottom: top + float64(size.Y)/scale}
}

func boundsOf(glyphs []typeset.Glyph) (box image.Rectangle) {
	for _, g := range glyphs {
		box = box.Union(g.Bounds())
	}
	return box
}
