package stack

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/sim"
)

// margin is the empty places around a tower, so that any cube's neighbours can be looked up.
const margin = 3

// loaded is how many bits one load is sure to hold, from any place in a byte.
const loaded = 56

// tower is a frame's cubes, sorted by where they stand. Each place on the ground has a
// bit for each storey. Storey 0 is the generation that is growing in, and 1 the one shown.
type tower struct {
	corner     sim.Point // the cell of the first place
	block      int64
	cols, rows int
	stride     int // the bytes of each place
	bits       []uint8
	taken      []bool // for each place, if it has any cube

	// If cubes have colours of their own, those of a place begin at its start.
	starts []int32
	colors []raster.Light
}

// build fills the tower with the parts of some storeys that lie in a window. A storey may be nil.
func (t *tower) build(storeys []*history.Layer, w sim.Window) {
	window := sim.Rect{X: w.X, Y: w.Y, W: int64(w.Cols) * w.Block, H: int64(w.Rows) * w.Block}
	var all sim.Rect
	for _, layer := range storeys {
		if layer != nil {
			all = all.Union(layer.Bounds.Intersect(window))
		}
	}
	if all.Empty() {
		all = sim.Rect{X: w.X, Y: w.Y}
	}
	t.block, t.stride = w.Block, len(storeys)/8+1
	t.corner = sim.Point{X: all.X - (all.X-w.X)%w.Block - margin*w.Block, Y: all.Y - (all.Y-w.Y)%w.Block - margin*w.Block}
	t.cols, t.rows = int(all.W/w.Block)+2+2*margin, int(all.H/w.Block)+2+2*margin
	t.bits, t.taken = zeroed(t.bits, t.cols*t.rows*t.stride+8), zeroed(t.taken, t.cols*t.rows)
	for storey, layer := range storeys {
		offset, bit := storey/8, uint8(1)<<(storey%8)
		t.each(layer, func(place int, _ history.Cube) {
			t.bits[place*t.stride+offset] |= bit
			t.taken[place] = true
		})
	}
}

// dye gives the cubes colours of their own.
func (t *tower) dye(storeys []*history.Layer, color func(history.Cube) raster.Light) {
	t.starts = zeroed(t.starts, len(t.taken))
	cubes := 0
	for place := range t.starts {
		t.starts[place] = int32(cubes)
		cubes += t.above(place, len(storeys))
	}
	t.colors = zeroed(t.colors, cubes)
	for storey, layer := range storeys {
		t.each(layer, func(place int, c history.Cube) { t.colors[int(t.starts[place])+t.above(place, storey)] = color(c) })
	}
}

// each visits the places of a layer's cubes. In a zoom, the layer's may be of another size.
func (t *tower) each(layer *history.Layer, visit func(place int, c history.Cube)) {
	const coarsest = 4
	if layer == nil || layer.Block > coarsest*t.block {
		return
	}
	dx, dy, parts := layer.X-t.corner.X, layer.Y-t.corner.Y, max(layer.Block/t.block, 1)
	for _, c := range layer.Cubes {
		left, top := dx+int64(c.X)*layer.Block, dy+int64(c.Y)*layer.Block
		if t.block > 1 {
			left, top = left/t.block, top/t.block
		}
		for y := max(top, margin); y < min(top+parts, int64(t.rows-margin)); y++ {
			for x := max(left, margin); x < min(left+parts, int64(t.cols-margin)); x++ {
				visit(int(y)*t.cols+int(x), c)
			}
		}
	}
}

// down returns the bits of a place from a storey down. Past the last storey and one more, they are another's.
func (t *tower) down(place, storey int) uint64 {
	return binary.LittleEndian.Uint64(t.bits[place*t.stride+storey>>3:]) >> (storey & 7)
}

// next returns the first storey from one down that has a cube at a place, or else end or more.
func (t *tower) next(place, storey, end int) int {
	for ; storey < end; storey += loaded {
		if rest := t.down(place, storey) & (1<<loaded - 1); rest != 0 {
			return storey + bits.TrailingZeros64(rest)
		}
	}
	return storey
}

// above counts the cubes at a place that are over a storey.
func (t *tower) above(place, storey int) (n int) {
	for from := 0; from < storey; from += loaded {
		n += bits.OnesCount64(t.down(place, from) & (1<<min(storey-from, loaded) - 1))
	}
	return n
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
