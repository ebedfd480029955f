package cycle

import "github.com/lifegif/lifegif/sim/internal/cell"

// record notes the present generation, and reports whether it is empty or
// repeats an earlier one.
func (s *search) record() (Cycle, bool) {
	s.spend(recordCost)
	hash := s.world.hash()
	s.hashes = append(s.hashes, hash)
	if hash == 0 && s.world.Population() == 0 {
		return Cycle{Kind: Dies, Settles: s.now(), Period: 1}, true
	}
	var bounds cell.Rect
	if s.Board.Width == 0 || s.Board.Height == 0 {
		bounds = s.world.Bounds()
		s.populations = append(s.populations, s.world.Population())
	}
	// Different cells can share a key. The later then takes the next free one.
	for key := s.shapeKey(hash, bounds, s.odd(s.now())); ; key++ {
		earlier, ok := s.seen[key]
		if !ok {
			s.seen[key] = s.now()
			return Cycle{}, false
		}
		if found, ok := s.confirmRepeat(earlier); ok {
			return found, true
		}
	}
}

// confirmRepeat runs the seed again to an earlier generation, and compares its
// cells with the present ones.
func (s *search) confirmRepeat(earlier int64) (Cycle, bool) {
	first, ok := s.after(s.seed, s.oddSeed, earlier)
	if !ok {
		return Cycle{}, false
	}
	m, ok := s.repeats(first, s.world.cells(), s.now()-earlier)
	if !ok {
		return Cycle{}, false
	}
	found := Cycle{Kind: Oscillator, Settles: earlier, Period: m.period, DX: m.dx, DY: m.dy}
	switch {
	case m.moves():
		found.Kind = Spaceship
	case m.period == 1:
		found.Kind = Still
	}
	found.AsGiven = earlier == 0 || found.Kind != Still && s.differsBySparks(first, earlier, m)
	return found, true
}

// differsBySparks reports whether the seed is one phase of the cycle that starts
// with first, but for a few sparks that it has or lacks.
func (s *search) differsBySparks(first cell.Pattern, settles int64, m motion) bool {
	const sparkLife = 4
	if settles > m.period+sparkLife {
		return false
	}
	phase, ok := s.inPhaseWithSeed(first, settles, m)
	if !ok {
		return false
	}
	kept := s.seed.Population() - without(s.seed, phase.moved).Population()
	return s.mostOfSeed(kept) && 3*kept >= 2*phase.moved.Population()
}

// resembles reports whether the seed is the gun or puffer that it has now become.
func (s *search) resembles(now cell.Pattern, m motion) bool {
	phase, ok := s.inPhaseWithSeed(now, s.now(), m)
	lost := without(without(s.seed, phase.moved), phase.inPlace)
	return ok && s.mostOfSeed(s.seed.Population()-lost.Population())
}

func (s *search) mostOfSeed(cells int64) bool { return 5*cells >= 4*s.seed.Population() }

// alignedPhase is a generation that is a whole number of periods from the seed.
type alignedPhase struct {
	inPlace cell.Pattern
	moved   cell.Pattern // back to where it would have been at generation 0
}

// inPhaseWithSeed runs p, which is the given generation, to the next multiple of
// the period.
func (s *search) inPhaseWithSeed(p cell.Pattern, generation int64, m motion) (alignedPhase, bool) {
	periods := (generation + m.period - 1) / m.period
	p, ok := s.after(p, s.odd(generation), periods*m.period-generation)
	return alignedPhase{p, p.Moved(-periods*m.dx, -periods*m.dy)}, ok
}
