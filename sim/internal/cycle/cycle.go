// Package cycle finds out what becomes of a pattern.
//
// One engine runs the pattern a generation at a time, and only a hash and the
// population of each are kept. A repeat of the whole pattern shows in the hashes
// at once. A pattern that sends out ships or debris never repeats, so now and
// then it is taken apart: see ash.go, gun.go, stream.go and puffer.go.
// Hashes and populations only say where to look. Every claim is then checked on
// the cells, in a second engine.
package cycle

import (
	"context"
	"errors"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Kind says what becomes of a pattern.
type Kind string

// The kinds, which package sim describes.
const (
	Unknown    Kind = "unknown"
	Dies       Kind = "dies"
	Still      Kind = "still"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Gun        Kind = "gun"
	Puffer     Kind = "puffer"
	Ash        Kind = "ash"
)

// Cycle is what a search found. Package sim describes the fields.
type Cycle struct {
	Kind            Kind
	Settles, Period int64
	DX, DY          int64
	Searched        int64
	AsGiven         bool
}

// Universe is where patterns run.
type Universe struct {
	Rule  rule.Rule
	Board rule.Board
	// Start sets a pattern going under Rule on Board, at an odd or even generation.
	Start func(p cell.Pattern, odd bool) (engine.Hasher, error)
}

// Budget bounds a search. None of it is zero.
type Budget struct {
	Generations int64
	Work        int64 // in the units of engine.Engine
	Memory      int64 // bytes, for the record of generations
}

// Find runs a seed until it knows what becomes of it. Running out of budget,
// memory or room is no error: the kind is then Unknown.
func Find(ctx context.Context, u Universe, seed cell.Pattern, odd bool, b Budget) (Cycle, error) {
	if tooCostly(seed, u.Board, b.Work) {
		return Cycle{Kind: Unknown}, nil
	}
	s := search{runner: newRunner(ctx, u, b.Work), seed: seed, oddSeed: odd, seen: map[cell.Hash]int64{}}
	found := s.run(min(b.Generations, b.Memory/bytesPerGeneration))
	if outOfRoom(s.err) {
		found = Cycle{Kind: Unknown}
	} else if s.err != nil {
		return Cycle{}, s.err
	}
	found.Searched = max(s.now(), 0)
	return found, nil
}

// tooCostly reports whether work would not even cover a few generations.
func tooCostly(seed cell.Pattern, b rule.Board, work int64) bool {
	const few = 8
	tiles := float64(b.Width) * float64(b.Height) / (64 * 64)
	return !cell.Unpackable(seed) || seed.Population()/cellsPerUnit > work || few*tiles > float64(work)
}

func outOfRoom(err error) bool {
	return errors.Is(err, errSpent) || errors.Is(err, engine.ErrMemory) || errors.Is(err, cell.ErrTooFar)
}

// search is one run of a seed, and what is remembered of it.
type search struct {
	*runner
	seed    cell.Pattern
	oddSeed bool
	world   *probe

	hashes      []cell.Hash         // of each generation
	populations []int64             // of each generation, on the plane
	seen        map[cell.Hash]int64 // the generation that has each shape key
	sightings   []sighting          // where the core was, each time it was looked for

	lastSubtraction subtraction
}

const (
	bytesPerGeneration = 128 // with room for the slices and the map to grow
	recordCost         = 8   // which also holds the default search to some tens of MB
	firstAttempt       = 32
)

func (s *search) now() int64 { return int64(len(s.hashes)) - 1 }

// odd reports the parity of a generation.
func (s *search) odd(generation int64) bool { return s.oddSeed != (generation%2 != 0) }

func (s *search) run(generations int64) Cycle {
	s.world = s.start(s.seed, s.oddSeed)
	// Checking a claim can cost as much again as reaching it.
	reserve := s.work / 3
	for nextAttempt := int64(firstAttempt); s.err == nil; s.world.step(1) {
		if found, ok := s.record(); ok {
			return found
		}
		last := s.now() >= generations || s.work < reserve
		// Attempts grow rarer, so that together they cost a fixed share of the run.
		if s.onPlane() && (last || s.now() == nextAttempt) {
			if found, ok := s.classify(generations); ok {
				return found
			}
			nextAttempt += max(firstAttempt, nextAttempt/4)
		}
		if last {
			break
		}
	}
	return Cycle{Kind: Unknown}
}
