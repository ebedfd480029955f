package cycle

import "github.com/lifegif/lifegif/sim/internal/cell"

// gun shows that a pattern is a gun: the core comes back, twice over, each time
// with more ships outside it, and the streams that they form never collide.
func (s *search) gun(now cell.Pattern, parts partition, size shipSize, maxPeriod int64) (Cycle, bool) {
	if parts.core.Empty() {
		return Cycle{}, false
	}
	odd := s.odd(s.now())
	core, hash := parts.restCells(), s.world.Hash(parts.core)
	ahead := s.start(now, odd)
	fired := func(before partition) (partition, bool) {
		after, ok := s.split(ahead.cells(), odd, size)
		return after, ok && after.flying() > before.flying() && after.restCells().Equal(core)
	}

	period := int64(1)
	for ; period <= maxPeriod && ahead.step(1); period++ {
		if s.inStep(period) && ahead.Hash(parts.core) == hash {
			break
		}
	}
	if period > maxPeriod || s.err != nil {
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
