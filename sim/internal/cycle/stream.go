package cycle

import (
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// Ships that follow each other closely cannot be told apart by the gaps between
// them, and split gives up on those that are very large or of long period. A gun
// shows them by subtraction: after one period each ship stands where the one
// ahead of it stood, so the only new cells are the leader's.

// subtraction is an attempt to find a gun: when, and with which two periods.
type subtraction struct{ generation, a, b int64 }

// gunBySubtraction shows that a pattern is a gun without taking its streams apart.
func (s *search) gunBySubtraction(now cell.Pattern) (Cycle, bool) {
	const multiples = 4 // the population often repeats sooner than the cells do
	a, b, ok := s.twoPeriods()
	if !ok || !s.grows(a, b) {
		return Cycle{}, false
	}
	// A puffer's population has two periods too, and shows the same ones each time.
	if last := s.lastSubtraction; last.a == a && last.b == b && s.now() < 4*last.generation {
		return Cycle{}, false
	}
	s.lastSubtraction = subtraction{s.now(), a, b}
	ahead := s.start(now, s.odd(s.now()))
	for n := int64(1); n <= min(multiples*max(a, b), s.now()/2) && ahead.step(1); n++ {
		likely := n%a == 0 && n <= multiples*a || n%b == 0 && n <= multiples*b
		if likely && s.inStep(n) && s.firesEvery(n, now, ahead.cells()) {
			return Cycle{Kind: Gun, Period: s.shotPeriod(n, now, ahead.cells(), s.odd(s.now())), AsGiven: s.resembles(now, motion{period: n})}, true
		}
	}
	return Cycle{}, false
}

// shotPeriod returns half of a gun's period if all that then differs is still lifes, such
// as boats that one glider makes and the next takes away. Those do not count as its works.
func (r *runner) shotPeriod(period int64, now, later cell.Pattern, odd bool) int64 {
	if period%2 != 0 || !r.inStep(period/2) {
		return period
	}
	half, ok := r.after(now, odd, period/2)
	gone := without(without(now, without(now, later)), half)
	if next, stepped := r.after(gone, odd, 1); !ok || !stepped || !next.Equal(gone) {
		return period
	}
	return period / 2
}

// twoPeriods looks for a gun's period and its ships', in either order: what the
// population gains over the one repeats with the other.
func (s *search) twoPeriods() (a, b int64, ok bool) {
	const maxShorter, minMatch, pairsPerUnit = 512, 32, 512
	p, now := s.populations, s.now()
	for a = 1; a <= min(maxShorter, now/4) && s.spend(now/2/pairsPerUnit); a++ {
		gain := func(t int64) int64 { return p[t] - p[t-a] }
		latest, ends, starts := gain(now), p[now-now/2:now], p[now-now/2-a:now-a]
		for i := len(ends) - int(a); i >= 0; i-- {
			if ends[i]-starts[i] != latest {
				continue
			}
			b = int64(len(ends) - i)
			t := now
			for t-b >= a && now-t < b+minMatch && gain(t) == gain(t-b) {
				t--
			}
			if now-t >= min(b, now/8)+minMatch {
				return a, b, true
			}
		}
	}
	return 0, 0, false
}

// grows reports whether the population, with its swings over two periods evened
// out, is rising.
func (s *search) grows(a, b int64) bool {
	var gain int64
	for t := s.now(); t > s.now()-b; t-- {
		gain += s.populations[t] - s.populations[t-a]
	}
	return gain > 0
}

// firesEvery reports whether what now and later have in common comes back in
// each further period, with ever more ships outside it, until their leaders are
// clear of it and of each other. Only a few stray ships may have left their places.
func (s *search) firesEvery(period int64, now, later cell.Pattern) bool {
	const maxPeriods, maxStrayCells = 8, 100
	odd := s.odd(s.now())
	gone := without(now, later)
	if gone.Population() > maxStrayCells {
		return false
	}
	if _, ok := s.allShips(gone, odd, smallShips); !ok {
		return false
	}
	source := without(now, gone)
	leading := shipSize{gap: 64, period: s.now() / 2} // a gap wider than any inside a ship
	if ships, ok := s.allShips(without(later, source), odd, leading); !ok || len(ships) == 0 {
		return false
	}
	run := s.start(later, odd)
	for range maxPeriods {
		before := later
		if !run.step(period) {
			return false
		}
		later = run.cells()
		if later.Population() <= before.Population() || without(source, later).Population() > 0 {
			return false
		}
		ships, ok := s.allShips(without(later, source), odd, leading)
		leaders, led := s.allShips(without(later, before), odd, leading)
		if !ok || !led {
			return false
		}
		if !slices.ContainsFunc(leaders, func(t track) bool { return !leaves(t.hull, t.motion, source.Bounds()) }) {
			return s.streamsAreClear(nil, ships, odd)
		}
	}
	return false
}

// allShips returns the tracks of p's clusters, if every one of them is a ship.
func (s *search) allShips(p cell.Pattern, odd bool, size shipSize) (ships []track, ok bool) {
	s.spend(p.Population())
	for _, c := range s.clusters(p, s.scaled(size.gap)) {
		ship, ok := s.ship(c.pattern(), odd, size.period)
		if !ok {
			return nil, false
		}
		ships = append(ships, ship)
	}
	return ships, true
}
