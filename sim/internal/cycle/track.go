package cycle

import "github.com/lifegif/lifegif/sim/internal/cell"

// track is a pattern that, left alone, repeats in place or moved.
type track struct {
	cells cell.Pattern
	motion
	// hull holds every phase, if it glides with the motion from generation 0. With
	// one more cell of margin, it also holds all that is within range of them.
	hull cell.Rect
}

// follow runs p alone, and returns its track if it repeats within limit generations.
func (r *runner) follow(p cell.Pattern, odd bool, limit int64) (track, bool) {
	run := r.start(p, odd)
	bounds := []cell.Rect{p.Bounds()}
	keys := []cell.Hash{r.shapeKey(cell.HashOf(p), p.Bounds(), odd)}
	for n := int64(1); n <= limit && run.step(1); n++ {
		bounds = append(bounds, run.Bounds())
		keys = append(keys, r.shapeKey(run.hash(), bounds[n], odd != (n%2 != 0)))
		if keys[n] == keys[0] {
			if m, ok := r.repeats(p, run.cells(), n); ok {
				return track{p, m, hull(bounds, m).Grown(r.Rule.Range() - 1)}, true
			}
		} else if n > 4 && keys[n] == keys[n-4] {
			break // most junk soon falls into a short cycle of its own
		}
	}
	return track{}, false
}

// hull returns the box that holds every phase, each moved back by its share of m.
func hull(phases []cell.Rect, m motion) (r cell.Rect) {
	for n, bounds := range phases {
		x, y := m.dx*int64(n), m.dy*int64(n)
		back := bounds.Moved(-x/m.period, -y/m.period)
		// Between whole cells, it is rounded both ways.
		r = r.Union(back).Union(back.Moved(-sign(x%m.period), -sign(y%m.period)))
	}
	return r
}

// shape is what became of a cluster that was followed, wherever it lies.
type shape struct {
	track
	isShip bool
	limit  int64 // how far it was followed
}

// ship returns the track of p if it is a spaceship of at most the given period.
// The same few shapes come up again and again, so the answers are kept.
func (r *runner) ship(p cell.Pattern, odd bool, limit int64) (track, bool) {
	const maxShapes = 4096
	key := r.shapeKey(cell.HashOf(p), p.Bounds(), odd)
	known, ok := r.shapes[key]
	if !ok || !cell.SameShape(p, known.cells) || known.period == 0 && known.limit < limit {
		t, _ := r.follow(p, odd, limit)
		t.cells = p
		known = shape{t, t.moves(), limit}
		if len(r.shapes) == maxShapes {
			clear(r.shapes)
		}
		if r.err == nil {
			r.shapes[key] = known
		}
	}
	from, to := known.cells.Bounds(), p.Bounds()
	return track{p, known.motion, known.hull.Moved(to.X-from.X, to.Y-from.Y)}, known.isShip && known.period <= limit
}

// fleet is the ships that share a velocity.
type fleet struct {
	track // of them all together
	ships []track
}

// fleets groups ships by velocity. It fails if those of one group disturb each other.
func (r *runner) fleets(ships []track, odd bool) ([]fleet, bool) {
	var groups []fleet
	for _, ship := range ships {
		i := 0
		for i < len(groups) && ship.relativeTo(groups[i].ships[0].motion).moves() {
			i++
		}
		if i == len(groups) {
			groups = append(groups, fleet{})
		}
		groups[i].ships = append(groups[i].ships, ship)
	}
	for i, f := range groups {
		const maxPeriod = 1 << 12
		parts, period := make([]cell.Pattern, len(f.ships)), int64(1)
		for j, ship := range f.ships {
			parts[j], period = ship.cells, min(lcm(period, ship.period), maxPeriod)
		}
		t, ok := r.follow(join(parts...), odd, period)
		if !ok || t.relativeTo(f.ships[0].motion).moves() {
			return nil, false
		}
		groups[i].track = t
	}
	return groups, true
}
