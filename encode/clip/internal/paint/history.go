package paint

import (
	"hash/maphash"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/sim"
)

// Cells is the samples in a view, row by row.
type Cells struct {
	camera.View
	Cols, Rows int
	Shades     []uint8
	Counts     []uint32      // the cells of each sample that are not dead, if it has several
	Tints      []replay.Tint // if cells have colours of their own
}

// Clone returns a copy that outlasts the next observation.
func (c Cells) Clone() Cells {
	c.Shades, c.Counts, c.Tints = slices.Clone(c.Shades), slices.Clone(c.Counts), slices.Clone(c.Tints)
	return c
}

// Bytes returns the memory that a clone takes.
func (c Cells) Bytes() int { return len(c.Shades) + 4*len(c.Counts) + 12*len(c.Tints) }

// board returns the part of a board that is in or beside a view of single
// cells, counted from the view's corner.
func (c Cells) board(board sim.Rect) (sim.Rect, bool) {
	near := board.Intersect(sim.Rect{X: c.X, Y: c.Y, W: int64(c.Cols), H: int64(c.Rows)}.Grown(1))
	return near.Moved(-c.X, -c.Y), !near.Empty()
}

// World is one generation.
type World struct {
	*sim.World
	Tints []replay.Tinted
}

// History follows the samples in view from one drawn generation to the next, to tell their ages and trails.
type History struct {
	style       Style
	reader      *reader
	kept, aside samples
}

// NewHistory returns a history that has seen nothing yet.
func NewHistory(s Style) *History {
	ageing := newAgeing(s, newTable(s))
	return &History{style: s, reader: newReader(s), kept: samples{ageing: ageing}, aside: samples{ageing: ageing}}
}

// Forget drops all ages and trails.
func (h *History) Forget() { h.kept.marks = h.kept.marks[:0] }

// Observe takes in the next drawn generation, as seen through v.
func (h *History) Observe(w World, v camera.View) {
	h.kept.move(&h.kept, h.window(v), h.style.Tinted)
	h.reader.read(w.World, &h.kept.window)
	h.kept.update(h.kept.next)
	h.kept.tint(w.Tints)
}

// Look returns the generation last observed, which w must be, through any view. It ages
// nothing, so the camera can move between generations. The next call overwrites the cells.
func (h *History) Look(w World, v camera.View) Cells {
	s := &h.kept
	if to := h.window(v); !sameWindow(to, s.window) {
		s = &h.aside
		s.move(&h.kept, to, h.style.Tinted)
		h.reader.read(w.World, &s.window)
		s.update(s.same)
		s.tint(w.Tints)
	}
	return Cells{v, s.window.Cols, s.window.Rows, s.shades, s.window.Counts, s.tints}
}

func (h *History) window(v camera.View) sim.Window {
	w := sim.Window{X: v.X, Y: v.Y, Block: v.Block}
	w.Cols, w.Rows = v.Samples(h.style.Size, h.style.Moves)
	return w
}

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint is equal for two generations whose samples have the same shades.
func (h *History) Fingerprint() (sum uint64) {
	const base = 0x9e3779b97f4a7c15
	shades, counts := h.kept.shades, h.kept.window.Counts
	for from := skipBlank(shades, 0); from < len(shades); from = skipBlank(shades, from+2*stretch) {
		to := min(from+2*stretch, len(shades))
		sum = (sum+uint64(from))*base + maphash.Bytes(fingerprintSeed, shades[from:to])
		if len(counts) > 0 {
			sum = sum*base + maphash.Bytes(fingerprintSeed, bytesOf(counts[from:to]))
		}
	}
	return sum
}

// Population counts the cells last observed that are not dead.
func (h *History) Population() (n int64) {
	for _, state := range h.kept.window.States {
		n += int64(min(state, sim.Alive))
	}
	for _, count := range h.kept.window.Counts {
		n += int64(count)
	}
	return n
}
