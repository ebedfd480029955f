package cycle

import (
	"math"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// maxExtent is the largest pattern that is taken apart. It keeps the products of
// distances and displacements within 64 bits.
const maxExtent = 1 << 30

// sweep is all the ground that a box covers as it moves one way for ever.
type sweep struct {
	box    cell.Rect
	dx, dy int64
}

// meets reports whether a cell on s could share a neighbour with a cell on t.
// Both are convex, so if they are apart, a line that runs along one of their
// edges parts them.
func (s sweep) meets(t sweep) bool {
	s.box, t.box = s.box.Moved(-t.box.X, -t.box.Y), t.box.Moved(-t.box.X, -t.box.Y)
	for _, axis := range [...]cell.Point{{X: 1}, {Y: 1}, {X: s.dy, Y: -s.dx}, {X: t.dy, Y: -t.dx}} {
		if axis == (cell.Point{}) {
			continue
		}
		sLow, sHigh := s.shadow(axis)
		tLow, tHigh := t.shadow(axis)
		if sHigh < tLow || tHigh < sLow {
			return false
		}
	}
	return true
}

// shadow projects s, with a cell of margin, on an axis.
func (s sweep) shadow(axis cell.Point) (low, high int64) {
	left, right := axis.X*(s.box.X-1), axis.X*(s.box.X+s.box.W)
	top, bottom := axis.Y*(s.box.Y-1), axis.Y*(s.box.Y+s.box.H)
	low, high = min(left, right)+min(top, bottom), max(left, right)+max(top, bottom)
	switch sign(axis.X*s.dx + axis.Y*s.dy) {
	case 1:
		high = math.MaxInt64
	case -1:
		low = math.MinInt64
	}
	return low, high
}

// mayHit reports whether two tracks could ever touch.
func (t track) mayHit(u track) bool {
	m := t.relativeTo(u.motion)
	return sweep{t.hull, m.dx, m.dy}.meets(sweep{box: u.hull})
}

// lane is the ground that t will cover, whenever it does.
func (t track) lane() sweep { return sweep{t.hull, t.dx, t.dy} }

// anyClash reports whether clash holds for two ships of different fleets.
func (r *runner) anyClash(fleets []fleet, clash func(a, b track) bool) bool {
	const pairsPerUnit = 8
	for i, f := range fleets {
		for _, g := range fleets[:i] {
			if !r.spend(int64(len(f.ships)) * int64(len(g.ships)) / pairsPerUnit) {
				return true
			}
			for _, a := range f.ships {
				for _, b := range g.ships {
					if clash(a, b) {
						return true
					}
				}
			}
		}
	}
	return false
}
