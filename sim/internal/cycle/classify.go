package cycle

import "github.com/lifegif/lifegif/sim/internal/cell"

// sighting is where the core was at some generation.
type sighting struct {
	generation int64
	core       cell.Rect
}

// commonLag is a multiple of the period of the commonest ships.
const commonLag = 4

// The slowest growth that is looked into, in generations for each cell.
const slowestPuffer, slowestStream = 32, 256

// classify takes the present generation apart, to see if it is ash, a gun or a
// puffer. No period much longer than the whole search is looked for.
func (s *search) classify(maxPeriod int64) (Cycle, bool) {
	bounds := s.world.Bounds()
	if max(bounds.W, bounds.H) > maxExtent {
		return Cycle{}, false
	}
	if _, steady := s.trend(commonLag); !steady && bounds.In(s.seed.Bounds().Grown(frontMargin/2)) {
		return Cycle{}, false
	}
	now, odd := s.world.cells(), s.odd(s.now())
	parts, ok := s.split(now, odd, smallShips)
	if !ok {
		return Cycle{}, false
	}
	if found, ok := s.ashOrGun(now, parts, smallShips, maxPeriod); ok {
		return found, true
	}
	drift, oneWay := s.drift(parts.core)
	if oneWay && drift.outruns(slowestPuffer) {
		if found, ok := s.largeShipsOrPuffer(now, parts, drift, maxPeriod); ok {
			return found, true
		}
	}
	if drift.outruns(slowestStream) && s.err == nil {
		return s.gunBySubtraction(now)
	}
	return Cycle{}, false
}

// largeShipsOrPuffer explains a core that moves one way. What moves may be a
// large ship, whose parts seemed to belong to the core.
func (s *search) largeShipsOrPuffer(now cell.Pattern, parts partition, drift motion, maxPeriod int64) (Cycle, bool) {
	for _, size := range largeShips {
		if parts, ok := s.split(now, s.odd(s.now()), size); ok {
			if found, ok := s.ashOrGun(now, parts, size, maxPeriod); ok {
				return found, true
			}
		}
	}
	if s.err != nil {
		return Cycle{}, false
	}
	return s.puffer(now, parts, drift)
}

// ashOrGun tries the kind that fits the population: that of ash repeats, and a
// gun's grows by repeating steps.
func (s *search) ashOrGun(now cell.Pattern, parts partition, size shipSize, maxPeriod int64) (Cycle, bool) {
	if len(parts.ships) == 0 {
		return Cycle{}, false
	}
	// Ships that swell and shrink in step make ever larger swings in the
	// population, except over a multiple of their period.
	lag := int64(commonLag)
	for _, ship := range parts.ships {
		lag = min(lcm(lag, ship.period), s.now()+1)
	}
	trend, steady := s.trend(lag)
	if !steady {
		return Cycle{}, false
	}
	// The population often repeats sooner than the cells do.
	limit := max(min(4*trend.period, maxPeriod), 64)
	switch {
	case trend.growth == 0:
		return s.ash(parts, limit)
	case trend.growth > 0:
		return s.gun(now, parts, size, limit)
	}
	return Cycle{}, false
}

// trend is how the population has lately been changing.
type trend struct{ period, growth int64 }

// trend looks at the changes in population over each lag generations.
func (s *search) trend(lag int64) (b trend, steady bool) {
	s.spend(s.now() / 16)
	changes := make([]int64, 0, len(s.populations))
	for i := s.now(); i >= lag; i-- {
		changes = append(changes, s.populations[i]-s.populations[i-lag])
	}
	b.period, steady = longestRepeat(changes)
	for _, change := range changes[:b.period] {
		b.growth += change
	}
	return b, steady
}

// longestRepeat returns the period with which the first changes repeat for longest, and
// whether that is long enough to be worth a look. It is the Z algorithm: match[p]
// counts how many changes from the first equal the one p further on.
func longestRepeat(changes []int64) (period int64, steady bool) {
	const minMatch = 8
	match := make([]int, len(changes)+1)
	for p, from, to := 1, 0, 0; p < len(changes); p++ {
		if p < to {
			match[p] = min(to-p, match[p-from])
		}
		for p+match[p] < len(changes) && changes[match[p]] == changes[p+match[p]] {
			match[p]++
		}
		if p+match[p] > to {
			from, to = p, p+match[p]
		}
		if match[p] > match[period] {
			period = int64(p)
		}
	}
	return period, match[period] >= minMatch
}

// drift returns how far the core has pushed outward in about the latter half of
// the run, and whether it has done so in one direction only.
func (s *search) drift(core cell.Rect) (m motion, oneWay bool) {
	if core.Empty() {
		return motion{}, false
	}
	then := sighting{0, s.seed.Bounds()}
	for _, earlier := range s.sightings {
		if earlier.generation <= s.now()*2/3 {
			then = earlier
		}
	}
	s.sightings = append(s.sightings, sighting{s.now(), core})

	dx, backX := push(then.core.X, then.core.W, core.X, core.W)
	dy, backY := push(then.core.Y, then.core.H, core.Y, core.H)
	m = motion{s.now() - then.generation, dx, dy}
	return m, 2*max(backX, backY) < m.reach()
}

// outruns reports whether a drift is clear, and at least a cell in so many generations.
func (m motion) outruns(generations int64) bool {
	const clearly = 16 // cells
	return m.reach() >= clearly && m.reach()*generations >= m.period
}

// push compares two intervals. It returns the signed advance of the end that has
// moved further outward, and how far the other end has moved outward.
func push(oldStart, oldLength, start, length int64) (advance, other int64) {
	low, high := max(oldStart-start, 0), max(start+length-oldStart-oldLength, 0)
	if low > high {
		return -low, high
	}
	return high, low
}
