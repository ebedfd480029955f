package paint

import (
	"hash/maphash"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/sim"
)

// History follows the samples in view from frame to frame, to tell their ages and trails.
type History struct {
	style  Style
	view   camera.View
	window sim.Window
	marks  *marks
}

// NewHistory returns a history that has seen nothing yet.
func NewHistory(s Style) *History { return &History{style: s, marks: newMarks(s, newTable(s))} }

// Forget drops all ages and trails.
func (h *History) Forget() { h.marks.forget() }

// Observe takes in the next drawn generation, as seen through v.
func (h *History) Observe(world *sim.World, v camera.View) {
	// The size does not depend on the offset, so that it holds while the view slides.
	samples := func(pixels int) int {
		n := int(math.Ceil(float64(pixels) / v.Px))
		if h.style.Moves || v.OffX != 0 || v.OffY != 0 {
			n++
		}
		return n
	}
	w := &h.window
	h.view, w.X, w.Y, w.Block = v, v.X, v.Y, v.Block
	w.Cols, w.Rows = samples(h.style.Size.X), samples(h.style.Size.Y)
	world.Read(w)
	h.marks.update(w)
}

// Cells returns what was last observed. It is good until the next Observe.
func (h *History) Cells() Cells {
	return Cells{h.view, h.window.Cols, h.window.Rows, h.marks.shades, h.window.Counts}
}

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint is equal for two frames whose samples have the same shades.
func (h *History) Fingerprint() uint64 {
	sum := maphash.Bytes(fingerprintSeed, h.marks.shades)
	for _, count := range h.window.Counts {
		sum = sum*0x9e3779b97f4a7c15 + uint64(count)
	}
	return sum
}

// Population counts the cells last observed that are not dead.
func (h *History) Population() (n int64) {
	for _, state := range h.window.States {
		n += int64(min(state, sim.Alive))
	}
	for _, count := range h.window.Counts {
		n += int64(count)
	}
	return n
}
