package cell

// Window is sim.Window, which describes the fields.
type Window struct {
	X, Y       int64
	Cols, Rows int
	Block      int64
	States     []State
	Counts     []uint32
}

// Covered returns the cells that w asks about.
func Covered(w *Window) Rect {
	block := max(w.Block, 1)
	return Rect{w.X, w.Y, int64(w.Cols) * block, int64(w.Rows) * block}
}

// Blank makes w's answer the right length, and all dead.
func Blank(w *Window) {
	if w.Block <= 1 {
		w.States, w.Counts = zeroed(w.States, w.Cols*w.Rows), w.Counts[:0]
	} else {
		w.States, w.Counts = w.States[:0], zeroed(w.Counts, w.Cols*w.Rows)
	}
}

func zeroed[T State | uint32](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}
