package rule

import (
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// Symmetric reports whether the future of a turned pattern is sure to be its future, turned.
func (r Rule) Symmetric(t cell.Turn) bool {
	// Rows of hexagons are slanted, so only a half turn of the cells is the same turn of their picture.
	if r.hex && (t.Swap || t.MirrorX != t.MirrorY) {
		return false
	}
	if s := r.Sum(); s != nil {
		return s.symmetric(t)
	}
	if r.Transition() != nil && !r.extra.marked {
		return r.extra.definition.symmetric(t)
	}
	table := r.table()
	return table == tabulate(func(n int) bool {
		return table.Next(permute(n, func(x, y int) (int, int) { return t.Within(3, 3, x, y) }))
	})
}

func (s *Sum) symmetric(t cell.Turn) bool {
	side := 2*s.Range + 1
	for i := range side * side {
		x, y := t.Within(side, side, i%side, i/side)
		if s.Weight(x-s.Range, y-s.Range) != s.Weight(i%side-s.Range, i/side-s.Range) {
			return false
		}
	}
	return true
}

// maxSquares is the most neighbourhoods that are tried one by one: under a second's work.
const maxSquares = 1 << 21

// symmetric takes a table's word for it, or else tries every neighbourhood, if they are few enough.
func (d *Definition) symmetric(t cell.Turn) bool {
	image, squares := make([]int, len(d.Inputs)), 1
	for i, place := range d.Inputs {
		x, y := t.Within(3, 3, place%3, place/3)
		image[i], squares = slices.Index(d.Inputs, 3*y+x), min(squares*d.States, maxSquares+1)
	}
	switch {
	case slices.Contains(image, -1):
		return false
	case d.Declares != nil && d.Declares(image):
		return true
	case squares > maxSquares:
		return false
	}
	var s, turned Square
	for n := range squares {
		for i, place := range d.Inputs {
			s[place], turned[d.Inputs[image[i]]] = cell.State(n%d.States), cell.State(n%d.States)
			n /= d.States
		}
		if d.Next(&s) != d.Next(&turned) {
			return false
		}
	}
	return true
}

// Turned returns the board on which a turned pattern has the turned future, if there is one.
func (b Board) Turned(t cell.Turn) (Board, bool) {
	if t.Swap {
		b.Width, b.Height, b.ShiftX, b.ShiftY = b.Height, b.Width, b.ShiftY, b.ShiftX
		b.TwistX = b.Edges == Klein && !b.TwistX
	}
	switch slants := t.MirrorX != t.MirrorY; {
	case b.Edges == Sphere: // it is folded along one diagonal
		return b, !slants
	case b.Edges == Klein: // its shift can only be +1
		return b, (b.ShiftX == 0 || !t.MirrorX) && (b.ShiftY == 0 || !t.MirrorY)
	case slants:
		b.ShiftX, b.ShiftY = -b.ShiftX, -b.ShiftY
	}
	return b, true
}
