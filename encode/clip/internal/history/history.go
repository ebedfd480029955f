// Package history says what the cells in view are, and were: each has a shade that tells
// its state, its age or its trail. Warming up and seeking a loop need only this, and no pixels.
package history

import (
	"hash/maphash"
	"image"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/sim"
)

// Options says what to remember.
type Options struct {
	Picture     image.Point
	Moves       bool // the view changes from frame to frame
	States      int
	Ages, Trail int // in drawn generations
	Ramps
	Layering
	Contrast []float64 // of each state, if a block is to show the one that stands out most
	Tinted   bool      // cells have colours of their own
}

// Ramps numbers the shades by rank: the lowest above 0 wins a shared pixel.
type Ramps struct{ Live, Dying, Faded Ramp }

// Ramp is a run of shades.
type Ramp struct{ First, Count int }

// Holds reports whether a shade is in r.
func (r Ramp) Holds(shade int) bool { return shade >= r.First && shade < r.First+r.Count }

// Along returns where a shade lies in a ramp of several, from 0 to 1.
func (r Ramp) Along(shade int) float64 { return float64(shade-r.First) / float64(r.Count-1) }

// Cells is the samples in a view, row by row.
type Cells struct {
	camera.View
	Cols, Rows int
	Shades     []uint8
	Counts     []uint32      // the cells of each sample that are not dead, if it has several
	Tints      []replay.Tint // if cells have colours of their own
	Layers     []*Layer      // newest first, if they were asked for
}

// Clone returns a copy that outlasts the next observation.
func (c Cells) Clone() Cells {
	c.Shades, c.Counts, c.Tints = slices.Clone(c.Shades), slices.Clone(c.Counts), slices.Clone(c.Tints)
	return c
}

// Bytes returns the memory that a clone takes.
func (c Cells) Bytes() int {
	n := len(c.Shades) + 4*len(c.Counts) + 12*len(c.Tints)
	if len(c.Layers) > 0 { // the others are shared with the frame before
		n += 8 * len(c.Layers[0].Cubes)
	}
	return n
}

// Board returns the part of a board that is in or beside a view of single
// cells, counted from the view's corner.
func (c Cells) Board(board sim.Rect) (sim.Rect, bool) {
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
	options     Options
	reader      reader
	kept, aside samples
	layers      layers
}

// New returns a history that has seen nothing yet.
func New(o Options) *History {
	ageing := newAgeing(o)
	return &History{options: o, reader: reader{contrast: o.Contrast}, kept: samples{ageing: ageing}, aside: samples{ageing: ageing}}
}

// Forget drops all ages and trails.
func (h *History) Forget() { h.kept.marks, h.layers.list = h.kept.marks[:0], nil }

// Observe takes in the next drawn generation, as seen through v.
func (h *History) Observe(w World, v camera.View) {
	h.kept.move(&h.kept, h.window(v), h.options.Tinted)
	h.reader.read(w.World, &h.kept.window)
	h.kept.update(h.kept.next)
	tint(h.kept.tints, &h.kept.window, w.Tints)
	if h.options.Depth > 0 {
		h.addLayer(w, v)
	}
}

// Cells returns the generation last observed, which w must be, through any view. It ages
// nothing, so the camera can move between generations. The next call overwrites the cells.
func (h *History) Cells(w World, v camera.View) Cells {
	s := &h.kept
	if to := h.window(v); !sameWindow(to, s.window) {
		s = &h.aside
		s.move(&h.kept, to, h.options.Tinted)
		h.reader.read(w.World, &s.window)
		s.update(s.same)
		tint(s.tints, &s.window, w.Tints)
	}
	return Cells{v, s.window.Cols, s.window.Rows, s.shades, s.window.Counts, s.tints, h.layers.list}
}

func (h *History) window(v camera.View) sim.Window {
	w := sim.Window{X: v.X, Y: v.Y, Block: v.Block}
	w.Cols, w.Rows = v.Samples(h.options.Picture, h.options.Moves)
	return w
}

const hashBase = 0x9e3779b97f4a7c15

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint is equal for two generations whose samples have the same shades.
func (h *History) Fingerprint() (sum uint64) {
	sum = h.layers.fingerprint()
	shades, counts := h.kept.shades, h.kept.window.Counts
	for from := SkipBlank(shades, 0); from < len(shades); from = SkipBlank(shades, from+2*Stretch) {
		to := min(from+2*Stretch, len(shades))
		sum = (sum+uint64(from))*hashBase + maphash.Bytes(fingerprintSeed, shades[from:to])
		if len(counts) > 0 {
			sum = sum*hashBase + maphash.Bytes(fingerprintSeed, bytesOf(counts[from:to]))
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
