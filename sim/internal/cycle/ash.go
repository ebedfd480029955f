package cycle

import (
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// ash proves that a pattern is ash: the core repeats when it is left alone, and
// no ship can ever touch it or another ship.
func (s *search) ash(parts partition, maxPeriod int64) (Cycle, bool) {
	odd := s.odd(s.now())
	fleets, ok := s.fleets(parts.ships, odd)
	if !ok || s.anyClash(fleets, track.mayHit) {
		return Cycle{}, false
	}
	var tracks []track
	for _, f := range fleets {
		tracks = append(tracks, f.track)
	}
	period := int64(1)
	if len(parts.rest) > 0 {
		core, ok := s.follow(parts.restCells(), odd, maxPeriod)
		if !ok || slices.ContainsFunc(parts.ships, core.mayHit) {
			return Cycle{}, false
		}
		if tracks = append(tracks, core); !core.moves() {
			period = core.period
		}
	}
	if !slices.ContainsFunc(tracks, func(t track) bool { return t.relativeTo(tracks[0].motion).moves() }) {
		return Cycle{}, false // one spaceship, which will soon repeat as a whole
	}
	settles, ok := s.firstOnTracks(tracks)
	return Cycle{Kind: Ash, Settles: settles, Period: period}, ok
}

// firstOnTracks returns the generation from which the pattern has been nothing
// but these tracks. The hash of the whole is the sum of theirs, so they can be
// run backward against the record until it differs.
func (s *search) firstOnTracks(tracks []track) (int64, bool) {
	odd := s.odd(s.now())
	phases := make([][]cell.Hash, len(tracks))
	for i, t := range tracks {
		for run := s.start(t.cells, odd); int64(len(phases[i])) < t.period; run.step(1) {
			if s.err != nil {
				return 0, false
			}
			phases[i] = append(phases[i], run.hash())
		}
	}
	ago := int64(0)
	for ; ago < s.now(); ago++ {
		var sum cell.Hash
		for i, t := range tracks {
			phase, dx, dy := t.rewind(ago + 1)
			sum = sum.Plus(phases[i][phase].Times(cell.Factor(dx, dy)))
		}
		if sum != s.hashes[s.now()-ago-1] {
			break
		}
	}
	s.spend(ago * int64(len(tracks)) / 4)

	then := make([]cell.Pattern, len(tracks))
	for i, t := range tracks {
		phase, dx, dy := t.rewind(ago)
		p, _ := s.after(t.cells, odd, phase)
		then[i] = p.Moved(dx, dy)
	}
	actual, ok := s.after(s.seed, s.oddSeed, s.now()-ago)
	return s.now() - ago, ok && actual.Equal(join(then...))
}
