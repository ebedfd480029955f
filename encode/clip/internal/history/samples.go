package history

import (
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/sim"
)

// samples holds a mark, a shade and perhaps a tint for each sample of a window.
type samples struct {
	*ageing
	window            sim.Window
	shades            []uint8
	marks, spareMarks []mark
	tints, spareTints []replay.Tint
}

func sameWindow(a, b sim.Window) bool {
	return a.X == b.X && a.Y == b.Y && a.Block == b.Block && a.Cols == b.Cols && a.Rows == b.Rows
}

// update gives every sample the mark that follows from its own and from what the window holds.
func (s *samples) update(next []entry) {
	w := &s.window
	if s.stateless && len(w.Counts) == 0 {
		copy(s.shades, bytesOf(w.States))
		return
	}
	clear(s.shades)
	for from := 0; from < len(s.marks); from += longStretch {
		end := min(from+longStretch, len(s.marks))
		if s.blank(from, end) {
			continue
		}
		for from := from; from < end; from += Stretch {
			switch to := min(from+Stretch, end); {
			case s.blank(from, to):
			case len(w.Counts) > 0:
				age(s.marks[from:to], s.shades[from:to], w.Counts[from:to], next)
			case s.twoStates:
				age(s.marks[from:to], s.shades[from:to], w.States[from:to], next)
			default:
				s.ageStates(s.marks[from:to], s.shades[from:to], w.States[from:to], next)
			}
		}
	}
}

// blank reports whether some samples hold nothing, and have nothing to remember.
func (s *samples) blank(from, to int) bool {
	if w := &s.window; len(w.Counts) > 0 {
		return Blank(s.marks[from:to]) && Blank(w.Counts[from:to])
	}
	return Blank(s.marks[from:to]) && Blank(s.window.States[from:to])
}

// age updates samples that are alive if they hold anything.
func age[T number](marks []mark, shades []uint8, held []T, next []entry) {
	marks, shades = marks[:len(held)], shades[:len(held)]
	for i, n := range held {
		e := next[2*uint64(marks[i])+(-uint64(n))>>63] // min(n, 1) would be a branch
		marks[i], shades[i] = mark(e), uint8(e>>16)
	}
}

func (s *samples) ageStates(marks []mark, shades []uint8, states []sim.State, next []entry) {
	for i, state := range states {
		e := s.byState[state]
		if state <= sim.Alive {
			e = next[2*uint32(marks[i])+uint32(state)]
		}
		marks[i], shades[i] = mark(e), uint8(e>>16)
	}
}

// tint gives a window's samples the colours of their cells. A trail keeps the one that it had.
func tint(samples []replay.Tint, w *sim.Window, cells []replay.Tinted) {
	for _, c := range cells {
		if x, y := (c.X-w.X)/w.Block, (c.Y-w.Y)/w.Block; c.X >= w.X && c.Y >= w.Y && x < int64(w.Cols) && y < int64(w.Rows) {
			samples[int(y)*w.Cols+int(x)] = c.Tint
		}
	}
}

// move makes s hold what from holds, carried over to another window.
func (s *samples) move(from *samples, to sim.Window, tinted bool) {
	was, marks, tints := from.window, from.marks, from.tints
	if s == from && len(marks) > 0 && sameWindow(was, to) {
		return
	}
	n := to.Cols * to.Rows
	to.States, to.Counts = s.window.States, s.window.Counts
	s.window, s.shades = to, slices.Grow(s.shades[:0], n)[:n]
	s.marks, s.spareMarks = slices.Grow(s.spareMarks[:0], n)[:n], s.marks
	if tinted {
		s.tints, s.spareTints = slices.Grow(s.spareTints[:0], n)[:n], s.tints
	}
	if len(marks) == 0 {
		clear(s.marks)
		return
	}
	if to.Block == was.Block {
		slide(s.marks, &to, marks, &was, unseen)
		if tinted {
			slide(s.tints, &to, tints, &was, replay.Tint{})
		}
		return
	}
	columns := make([][2]int, to.Cols)
	for x := range columns {
		columns[x] = sources(to.X-was.X, x, to.Block, was.Block, was.Cols)
	}
	for y := range to.Rows {
		row, oldY := s.marks[y*to.Cols:][:to.Cols], sources(to.Y-was.Y, y, to.Block, was.Block, was.Rows)
		upper, lower := oldY[0]*was.Cols, oldY[1]*was.Cols
		for x, oldX := range columns {
			if oldX[0] < 0 || upper < 0 {
				row[x] = unseen
				continue
			}
			best := upper + oldX[0]
			if to.Block > was.Block {
				for _, i := range [...]int{upper + oldX[1], lower + oldX[0], lower + oldX[1]} {
					if marks[i]-1 < marks[best]-1 { // live marks come first, and subtracting 1 sends empty to the back
						best = i
					}
				}
			}
			row[x] = marks[best]
			if tinted {
				s.tints[y*to.Cols+x] = tints[best]
			}
		}
	}
}

// slide copies samples between windows of one block size, and fills in those that come into view.
func slide[T any](samples []T, to *sim.Window, old []T, was *sim.Window, fill T) {
	shift := func(cells int64, limit int) int { // to the old sample under the middle of a new one
		return int(min(max(cells+to.Block/2+int64(limit)*to.Block, 0)/to.Block, 2*int64(limit))) - limit
	}
	dx, dy := shift(to.X-was.X, max(to.Cols, was.Cols)), shift(to.Y-was.Y, max(to.Rows, was.Rows))
	left, right := max(-dx, 0), min(was.Cols-dx, to.Cols)
	filled := slices.Repeat([]T{fill}, to.Cols)
	for y := range to.Rows {
		row := samples[y*to.Cols:][:to.Cols]
		if y+dy < 0 || y+dy >= was.Rows || left >= right {
			copy(row, filled)
			continue
		}
		copy(row[:left], filled)
		copy(row[left:right], old[(y+dy)*was.Cols+left+dx:])
		copy(row[right:], filled)
	}
}

// sources returns which of count old samples lie under new sample i: the one under
// its middle twice, or if it is larger one under each half. It is -1 if one is out of view.
func sources(shift int64, i int, block, oldBlock int64, count int) [2]int {
	middle, reach := shift+int64(i)*block+block/2, int64(0)
	if block > oldBlock {
		reach = oldBlock
	}
	if middle-reach < 0 || middle/oldBlock >= int64(count) {
		return [2]int{-1, -1}
	}
	return [2]int{int((middle - reach) / oldBlock), int(middle / oldBlock)}
}
