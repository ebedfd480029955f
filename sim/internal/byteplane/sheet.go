package byteplane

import (
	"math/bits"
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// sheet is the cells of a rectangle, row by row.
type sheet struct {
	cell.Rect
	cells []cell.State
}

// row returns one row, counted from the top.
func (s *sheet) row(y int64) []cell.State { return s.cells[y*s.W : (y+1)*s.W] }

// from returns the cells from a place on.
func (s *sheet) from(x, y int64) []cell.State { return s.cells[(y-s.Y)*s.W+x-s.X:] }

// worker is what one goroutine needs to work out updates.
type worker struct {
	kernel kernel
	buffer []cell.State
}

func (w *worker) update(p *Plane, u *update) {
	in := sheet{Rect: u.Grown(p.rule.Range())}
	w.buffer = resized(w.buffer, in.W*in.H)
	in.cells = w.buffer
	clear(in.cells)
	for at, source := range images(p.board, in.Rect) {
		for corner, part := range squares(source, side) {
			if t := p.tiles[corner]; t != nil {
				t.copyTo(in.from(part.X-source.X+at.X, part.Y-source.Y+at.Y), in.W, part)
			}
		}
	}
	w.kernel.step(u.sheet, in, p.odd)
	u.changed = changes(in, u.sheet)
}

func resized[T any](s []T, n int64) []T { return slices.Grow(s[:0], int(n))[:n] }

// changes returns the bounds of the cells of after that differ in before.
func changes(before, after sheet) cell.Rect {
	left, right, top, bottom := int(after.W), 0, after.H, int64(0)
	for y := range after.H {
		was, is := before.from(after.X, after.Y+y), after.row(y)
		first := firstDifference(was, is)
		if first == len(is) {
			continue
		}
		left, top, bottom = min(left, first), min(top, y), y+1
		x := len(is)
		for x-8 >= right && eightAt(was, x-8) == eightAt(is, x-8) {
			x -= 8
		}
		for x > right && was[x-1] == is[x-1] {
			x--
		}
		right = x
	}
	if bottom == 0 {
		return cell.Rect{}
	}
	return cell.Rect{X: after.X + int64(left), Y: after.Y + top, W: int64(right - left), H: bottom - top}
}

// firstDifference returns the length of b if it is the start of a.
func firstDifference(a, b []cell.State) (i int) {
	for ; i+8 <= len(b); i += 8 {
		if flips := eightAt(a, i) ^ eightAt(b, i); flips != 0 {
			return i + bits.TrailingZeros64(flips)/8
		}
	}
	for i < len(b) && a[i] == b[i] {
		i++
	}
	return i
}

// store writes what has changed to the tiles.
func (p *Plane) store(u update) {
	for corner, part := range squares(u.changed, side) {
		t := p.tiles[corner]
		if t == nil {
			t = &tile{cells: new(cell.Block), at: corner}
			p.tiles[corner] = t
		}
		for y := part.Y; y < part.Y+part.H; y++ {
			copy(t.cells[y-corner.Y][part.X-corner.X:][:part.W], u.from(part.X, y))
		}
		if t.known, t.hashed = false, false; *t.cells == (cell.Block{}) {
			delete(p.tiles, corner)
		}
	}
}
