package cycle

import (
	"cmp"
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// shipSize is a way to look for ships: how far apart the cells of one may be, and
// how long its period. A gap is in units of the rule's range.
type shipSize struct{ gap, period int64 }

var (
	// Cells more than two ranges apart share no neighbour.
	smallShips = shipSize{2, 64}
	// Large ships have loose parts, which are no ships when they are alone.
	largeShips = []shipSize{{8, 256}, {24, 256}}
)

// maxShipCells bounds the cost of finding out that a cluster is no ship.
const maxShipCells = 2000

// partition is a pattern parted into the ships that are leaving and the rest.
type partition struct {
	ships []track
	rest  []cluster
	core  cell.Rect // the bounds of the rest
}

func (p partition) restCells() cell.Pattern {
	var all cluster
	for _, c := range p.rest {
		all.strips = append(all.strips, c.strips...)
	}
	return all.pattern()
}

// flying counts the cells of the ships.
func (p partition) flying() (cells int64) {
	for _, ship := range p.ships {
		cells += ship.cells.Population()
	}
	return cells
}

// split sets aside the ships that are outside all else and moving away from it.
// If there is nothing else, that is every ship.
//
// A box grows to hold whatever stays. Clusters are taken from the outside in, so
// most lie in the box already and need not be followed. A ship that is not yet
// clear of the box stays too, but does not stretch it forward: the ship ahead of
// it in a stream would be caught, and so on to the end.
func (r *runner) split(p cell.Pattern, odd bool, size shipSize) (partition, bool) {
	if !r.spend(p.Population() * (1 + r.scaled(size.gap)/8) / 2) {
		return partition{}, false
	}
	all := r.clusters(p, r.scaled(size.gap))

	type flier struct {
		cluster
		ship track
	}
	var (
		out    = partition{rest: make([]cluster, 0, len(all))}
		box    cell.Rect
		fliers []flier
	)
	for _, place := range outsideIn(all, p.Bounds()) {
		c := all[place.index]
		if !c.bounds.In(box) && c.population <= maxShipCells {
			if ship, ok := r.ship(c.pattern(), odd, size.period); ok {
				fliers = append(fliers, flier{c, ship})
				continue
			}
		}
		out.rest, box = append(out.rest, c), box.Union(c.bounds)
	}
	slices.Reverse(fliers) // the box grows from the inside out
	for before := (cell.Rect{}); box != before && r.spend(int64(len(fliers))/16); {
		before = box
		fliers = slices.DeleteFunc(fliers, func(f flier) bool {
			if leaves(f.bounds, f.ship.motion, box) {
				return false
			}
			out.rest, box = append(out.rest, f.cluster), stretch(box, f.bounds, f.ship.motion)
			return true
		})
	}
	for _, f := range fliers {
		out.ships = append(out.ships, f.ship)
	}
	for _, c := range out.rest {
		out.core = out.core.Union(c.bounds)
	}
	return out, r.err == nil
}

type depth struct {
	inset int64
	index int
}

// outsideIn lists clusters by how near they come to an edge of whole.
func outsideIn(all []cluster, whole cell.Rect) []depth {
	order := make([]depth, len(all))
	for i := range all {
		order[i] = depth{inset(all[i].bounds, whole), i}
	}
	slices.SortFunc(order, func(a, b depth) int {
		if a.inset != b.inset {
			return cmp.Compare(a.inset, b.inset)
		}
		return a.index - b.index
	})
	return order
}

// inset returns how near r comes to an edge of whole.
func inset(r, whole cell.Rect) int64 {
	return min(r.X-whole.X, r.Y-whole.Y, whole.X+whole.W-r.X-r.W, whole.Y+whole.H-r.Y-r.H)
}

// leaves reports whether a ship is past a side of box, and moving on.
func leaves(ship cell.Rect, m motion, box cell.Rect) bool {
	return m.dx > 0 && ship.X >= box.X+box.W || m.dx < 0 && ship.X+ship.W <= box.X ||
		m.dy > 0 && ship.Y >= box.Y+box.H || m.dy < 0 && ship.Y+ship.H <= box.Y
}

// stretch grows box to hold a ship, but not on the sides that it is heading for.
func stretch(box, ship cell.Rect, m motion) cell.Rect {
	both := box.Union(ship)
	both.X, both.W = trim(both.X, both.W, box.X, box.W, m.dx)
	both.Y, both.H = trim(both.Y, both.H, box.Y, box.H, m.dy)
	return both
}

// trim cuts an interval back to the old one, at the end that heading points to.
func trim(start, length, oldStart, oldLength, heading int64) (int64, int64) {
	switch {
	case heading > 0:
		return start, oldStart + oldLength - start
	case heading < 0:
		return oldStart, start + length - oldStart
	}
	return start, length
}
