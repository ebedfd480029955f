package cycle

import "github.com/lifegif/lifegif/sim/internal/cell"

// gun shows that a pattern is a gun: the core comes back, twice over, each time
// with more ships outside it, and the streams that they form never collide.
func (s *search) gun(now cell.Pattern, parts partition, size shipSize, maxPeriod int64) (Cycle, bool) {
	if parts.core.Empty() {
		return Cycle{}, false
	}
	odd := s.odd(s.now())
	core := parts.restCells()
	ahead := s.start(now, odd)
	fired := func(before partition) (partition, bool) {
		after, ok := s.split(ahead.cells(), odd, size)
		return after, ok && after.flying() > before.flying() && after.restCells().Equal(core)
	}

	period, ok := s.comesBack(ahead, parts.core, maxPeriod)
	if !ok {
		return Cycle{}, false
	}
	once, ok := fired(parts)
	if !ok || !ahead.step(period) {
		return Cycle{}, false
	}
	twice, ok := fired(once)
	if !ok || len(twice.ships) <= len(parts.ships) || !s.streamsAreClear(once.ships, twice.ships, odd) {
		return Cycle{}, false
	}
	return Cycle{Kind: Gun, Period: period, AsGiven: s.resembles(now, motion{period: period})}, true
}

// comesBack runs on from now until the cells in core are as they are now. A patch
// that has differed is likely to go on differing, so that is compared first.
func (s *search) comesBack(ahead *probe, core cell.Rect, maxPeriod int64) (period int64, ok bool) {
	const patchSide = 64
	differs := func(r cell.Rect) bool { return ahead.Hash(r) != s.world.Hash(r) }
	var patch cell.Rect
	for period = 1; period <= maxPeriod && ahead.step(1); period++ {
		if !s.inStep(period) || differs(patch) {
			continue
		}
		if !differs(core) {
			return period, true
		}
		for patch = core; max(patch.W, patch.H) > patchSide; {
			var other cell.Rect
			if patch, other = halves(patch); !differs(patch) {
				patch = other
			}
		}
	}
	return 0, false
}

// halves cuts r across its longer side.
func halves(r cell.Rect) (first, second cell.Rect) {
	first, second = r, r
	if r.W > r.H {
		first.W, second.X, second.W = r.W/2, r.X+r.W/2, r.W-r.W/2
	} else {
		first.H, second.Y, second.H = r.H/2, r.Y+r.H/2, r.H-r.H/2
	}
	return first, second
}

// streamsAreClear reports whether the ships of a gun will fly for ever. A ship
// that stands where one stood a period before is as safe as that one was. The
// others lead the streams, or are strays, and must keep out of every other lane.
func (r *runner) streamsAreClear(before, ships []track, odd bool) bool {
	type place struct {
		bounds cell.Rect
		motion motion
	}
	occupied := map[place]cell.Pattern{}
	for _, ship := range before {
		occupied[place{ship.cells.Bounds(), ship.motion}] = ship.cells
	}
	leads := func(ship track) bool { return !occupied[place{ship.cells.Bounds(), ship.motion}].Equal(ship.cells) }

	fleets, ok := r.fleets(ships, odd)
	return ok && !r.anyClash(fleets, func(a, b track) bool {
		return a.lane().meets(b.lane()) && (leads(a) || leads(b))
	})
}
