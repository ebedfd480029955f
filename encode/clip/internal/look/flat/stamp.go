package flat

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/palettes"
)

// stampRow is one row of pixels of a cell, in every shade.
type stampRow struct {
	pixels  []uint8      // shade after shade
	words   *[256]uint64 // the same, for cells of up to 8 pixels
	empty   []uint8      // a stretch of shade 0
	repeats bool         // it equals the row above
}

func newStamps(s look.Style, k *table, px int) []stampRow {
	cell := outlineOf(s, float64(px), 1)
	rows := make([]stampRow, px)
	var above []int
	for y := range rows {
		covers := make([]int, px)
		for x := range covers {
			covers[x] = int(cell.cover(float64(x), float64(y))*full + 0.5)
			if s.Grid == palettes.Lines && px > 1 && (x == 0 || y == 0) {
				covers[x] = ruled
			}
		}
		if slices.Equal(covers, above) {
			rows[y] = rows[y-1]
			rows[y].repeats = true
			continue
		}
		rows[y], above = newStampRow(k, covers), covers
	}
	return rows
}

// ruled stands for the cover of a pixel that a grid line runs through.
const ruled = -1

func newStampRow(k *table, covers []int) stampRow {
	row := stampRow{words: new([256]uint64)}
	for shade, partial := range k.partial {
		for _, cover := range covers {
			if cover == ruled {
				row.pixels = append(row.pixels, uint8(k.Line))
			} else {
				row.pixels = append(row.pixels, partial[cover])
			}
		}
		var word [8]uint8
		copy(word[:], row.pixels[shade*len(covers):])
		row.words[shade] = binary.LittleEndian.Uint64(word[:])
	}
	row.empty = slices.Repeat(row.pixels[:len(covers)], history.Stretch)
	return row
}

// outline is a cell's shape: the square from lo to hi, or if it has a radius the
// circle inside that square.
type outline struct{ lo, hi, radius float64 }

// outlineOf returns the shape of a sample that is px wide.
func outlineOf(s look.Style, px float64, block int64) outline {
	if block > 1 {
		return outline{hi: px}
	}
	var gap float64
	switch {
	case s.Grid == palettes.NoGrid:
	case !s.Crisp:
		gap = min(max((px-4)/4, 0), max(1, px/8)) // it opens gradually in a zoom
	case px < 2:
	case s.Grid == palettes.Lines:
		gap = 1
	default:
		gap = max(1, min(math.Floor(px/6), 2), math.Floor(px/12))
	}
	// The first pixel is the one left out, as that is where lines are ruled.
	o := outline{lo: math.Ceil(gap / 2), hi: px - math.Floor(gap/2)}
	if !s.Crisp {
		o = outline{lo: gap / 2, hi: px - gap/2}
	}
	if px < 3 {
		return o // too small to have a shape
	}
	switch s.Shape {
	case look.Round:
		o.radius = (o.hi - o.lo) / 2
	case look.Dot:
		inset := (o.hi - o.lo) * 0.16
		o.lo, o.hi = o.lo+inset, o.hi-inset
		o.radius = (o.hi - o.lo) / 2
	}
	return o
}

// span returns how much of the pixel from at to at+1 lies between lo and hi.
func (o outline) span(at float64) float64 { return max(0, min(at+1, o.hi)-max(at, o.lo)) }

// cover returns how much of the pixel whose top left is (x, y) lies inside.
func (o outline) cover(x, y float64) float64 {
	if o.radius == 0 {
		return o.span(x) * o.span(y)
	}
	centre := (o.lo + o.hi) / 2
	dx, dy := x+0.5-centre, y+0.5-centre
	return min(max(o.radius+0.5-math.Sqrt(dx*dx+dy*dy), 0), 1)
}
