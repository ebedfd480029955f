package history

import (
	"slices"

	"github.com/lifegif/lifegif/sim"
)

// mostCellsRead is the most that are read one by one to make a smaller picture.
const mostCellsRead = 32 << 20

// reader fills in windows. A world only counts the cells of a block, which would show
// Wireworld as wires with no electrons. So where states have colours of their own, a
// block takes the state in it that stands out most from the background.
type reader struct {
	contrast []float64 // by state; nil if counts will do
	strip    sim.Window
}

func (r *reader) read(world *sim.World, w *sim.Window) {
	if r.contrast == nil || w.Block == 1 || float64(w.Block)*float64(w.Block)*float64(w.Cols*w.Rows) > mostCellsRead {
		world.Read(w)
		return
	}
	const rowsAtOnce = 64
	block := int(w.Block)
	w.States, w.Counts = slices.Grow(w.States[:0], w.Cols*w.Rows)[:w.Cols*w.Rows], nil
	clear(w.States)
	for top := 0; top < w.Rows; top += rowsAtOnce {
		s := &r.strip
		s.X, s.Y, s.Cols, s.Rows = w.X, w.Y+int64(top*block), w.Cols*block, min(rowsAtOnce, w.Rows-top)*block
		world.Read(s)
		for y := range s.Rows {
			r.merge(w.States[(top+y/block)*w.Cols:][:w.Cols], s.States[y*s.Cols:][:s.Cols], block)
		}
	}
}

// merge lets each block in a row take a state from one row of its cells.
func (r *reader) merge(blocks, cells []sim.State, block int) {
	for x, best := range blocks {
		for _, state := range cells[x*block:][:block] {
			if state != best && state != sim.Dead && r.contrast[state] > r.contrast[best] {
				best = state
			}
		}
		blocks[x] = best
	}
}
