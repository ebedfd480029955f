package cycle

import "github.com/lifegif/lifegif/sim/internal/cell"

// frontMargin is how much deeper than the seed's size a puffer's front is.
const frontMargin = 32

// puffer looks for a front that repeats as it moves with about the given drift.
func (s *search) puffer(now cell.Pattern, parts partition, drift motion) (Cycle, bool) {
	const maxTries = 8
	seed := s.seed.Bounds()
	depth := s.scaled(frontMargin) + along(drift, seed.W, seed.H)
	front := cell.Crop(parts.restCells(), leadingPart(parts.core, drift, depth)).Bounds().Grown(s.scaled(2))
	if along(drift, abs(centre(front).X-centre(seed).X), abs(centre(front).Y-centre(seed).Y)) < depth/2 {
		return Cycle{}, false
	}
	var tried []motion
	for m := range s.recurrences(now, front, drift) {
		later, ok := s.spreads(now, front, m)
		if !ok {
			if tried = append(tried, m); len(tried) == maxTries {
				break
			}
			continue
		}
		// A shorter period may have failed only because it was tried too early.
		for _, shorter := range tried {
			if _, ok := s.spreads(later, front, shorter); ok {
				m = shorter
				break
			}
		}
		if s.onlyShips(now, withEscorts(front, parts.ships, m), m) {
			break
		}
		return Cycle{Kind: Puffer, Period: m.period, DX: m.dx, DY: m.dy, AsGiven: s.resembles(now, m)}, true
	}
	return Cycle{}, false
}

func centre(r cell.Rect) cell.Point { return cell.Point{X: r.X + r.W/2, Y: r.Y + r.H/2} }

// spreads reports whether the front repeats for several periods, while the region
// that repeats with it spreads, and fills with new cells. A failing engine or a
// burning fuse is a flaw that keeps up with the front. It also returns the last
// generation that it saw, moved back so that its front lies on that of now.
func (s *search) spreads(now cell.Pattern, front cell.Rect, m motion) (cell.Pattern, bool) {
	const minPeriods, minTravel = 3, 96
	odd := s.odd(s.now())
	periods := max(minPeriods, (minTravel+m.reach()-1)/m.reach())

	run, at := s.start(now, odd), int64(0)
	advance := func(n int64) cell.Pattern {
		if at += n; !run.step(n * m.period) {
			return cell.Pattern{}
		}
		return run.cells().Moved(-at*m.dx, -at*m.dy)
	}
	second, late, last := advance(1), advance(periods-1), advance(1)
	if !s.spend(last.Population()) || last.Population() <= now.Population() {
		return last, false
	}
	before, after := agreement(now, second, front), agreement(late, last, front)
	made := without(cell.Crop(last, front.Grown(after)), now)
	return last, after >= before+periods*m.reach()/8 && made.Population() > 0 &&
		cell.Crop(last, front).Equal(cell.Crop(now, front)) && !s.chased(late, last, track{motion: m, hull: front}, odd)
}

// agreement returns how far r can grow before p and q differ in it.
func agreement(p, q cell.Pattern, r cell.Rect) int64 {
	return min(distance(without(p, q), r), distance(without(q, p), r)) - 1
}

// distance returns how far the nearest cell of p is from r.
func distance(p cell.Pattern, r cell.Rect) int64 {
	nearest := int64(maxExtent)
	for at := range p.Cells() {
		nearest = min(nearest, max(r.X-at.X, at.X-r.X-r.W+1, r.Y-at.Y, at.Y-r.Y-r.H+1, 0))
	}
	return nearest
}

// chased reports whether some ship of p, which is not there again a period
// later, is on course for the front.
func (r *runner) chased(p, later cell.Pattern, front track, odd bool) bool {
	const maxCells = 32 // larger ships do not arise by chance
	r.spend(p.Population())
	for _, c := range r.clusters(p, r.scaled(smallShips.gap)) {
		if c.population > maxCells || !front.hull.Intersect(c.bounds).Empty() {
			continue
		}
		ship, ok := r.ship(c.pattern(), odd, smallShips.period)
		if ok && ship.mayHit(front) && without(ship.cells, later).Population() > 0 {
			return true
		}
	}
	return r.err != nil
}

// withEscorts grows a front to hold the ships that fly along with it.
func withEscorts(front cell.Rect, ships []track, m motion) cell.Rect {
	for _, ship := range ships {
		if !ship.relativeTo(m).moves() {
			front = front.Union(ship.cells.Bounds())
		}
	}
	return front
}

// onlyShips reports whether a front is just the head of a stream of ships, which
// repeats as it moves too, but makes nothing. Alone, once it has outrun the
// wreckage of the cut, such a front is a spaceship.
func (s *search) onlyShips(now cell.Pattern, front cell.Rect, m motion) bool {
	periods := s.scaled(3*frontMargin)/m.reach() + 1
	alone, _ := s.after(cell.Crop(now, front), s.odd(s.now()), periods*m.period)
	head := cell.Crop(alone, front.Moved(periods*m.dx, periods*m.dy).Grown(s.scaled(frontMargin)))
	t, ok := s.follow(head, s.odd(s.now()), m.period)
	return s.err != nil || ok && t.moves()
}
