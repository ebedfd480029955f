package sim

import (
	"cmp"
	"context"
	"errors"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/cycle"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Kind says what becomes of a pattern.
type Kind string

// The kinds of future. The last three are found only on the infinite plane, and
// Spaceship only there and along an endless board.
const (
	Unknown    Kind = "unknown"    // nothing was found
	Dies       Kind = "dies"       // no cell is left
	Still      Kind = "still"      // the whole pattern stops changing
	Oscillator Kind = "oscillator" // the whole pattern repeats in place
	Spaceship  Kind = "spaceship"  // the whole pattern repeats, moved
	Gun        Kind = "gun"        // a fixed region repeats, and sends out ships for ever
	Puffer     Kind = "puffer"     // a moving front repeats, and leaves debris or ships
	Ash        Kind = "ash"        // what stays repeats, and a fixed number of ships fly away
)

// Cycle says what becomes of a pattern. For Unknown, only Searched is set.
type Cycle struct {
	Kind Kind
	// Settles is the first generation of the cycle. It is 0 for a gun or puffer.
	Settles int64
	// Period is the least number of generations after which the pattern repeats:
	// the fixed region of a gun, the front of a puffer, or what stays of ash. It
	// is 1 for Dies and Still.
	Period int64
	// DX and DY are how far a spaceship or puffer moves in a period.
	DX, DY int64
	// Searched is the generation at which the search ended.
	Searched int64
	// AsGiven says that the seed is itself the still life, oscillator, spaceship,
	// gun or puffer, give or take some sparks, and does not just become one.
	AsGiven bool
}

// Search says how hard FindCycle looks. The zero Search is a thorough one.
type Search struct {
	// Generations is the last generation to look at; 0 means 20,000.
	Generations int64
	// Work bounds the effort, in the units of World.Work; 0 means as much as
	// takes a few seconds.
	Work int64
	// Options gives MaxMemory and Jobs. The search always runs on tiles.
	Options Options
}

const (
	defaultGenerations = 20_000
	defaultWork        = 6_000_000
)

// FindCycle runs a setup until it knows what becomes of it. A cycle of the whole
// pattern that is complete by o.Generations is always found, if the work allows.
// Running out of generations, work or memory is no error: the kind is Unknown.
// The answer is the same on every machine.
func FindCycle(ctx context.Context, s Setup, o Search) (Cycle, error) {
	if min(o.Generations, o.Work, o.Options.MaxMemory, int64(o.Options.Jobs)) < 0 {
		return Cycle{}, errors.New("a search's generations, work, memory cap and jobs cannot be negative")
	}
	limits := o.Options.limits()
	c, err := cycle.Find(ctx, universe(s, limits), cell.Pattern(s.Pattern), s.OddStart, cycle.Budget{
		Generations: cmp.Or(o.Generations, defaultGenerations),
		Work:        cmp.Or(o.Work, defaultWork),
		Memory:      limits.Memory,
	})
	return Cycle{
		Kind: Kind(c.Kind), Settles: c.Settles, Period: c.Period, DX: c.DX, DY: c.DY, Searched: c.Searched, AsGiven: c.AsGiven,
	}, err
}

// Core returns the bounds of what is left when ships that are flying away are set
// aside. For a lone ship or fleet, on a board, or when it is too costly to tell,
// it is Bounds.
func (w *World) Core() Rect {
	bounds := w.Bounds()
	if w.Population() > cycle.MaxCoreCells {
		return bounds
	}
	s := w.Setup()
	if s.Board != (Board{}) {
		return bounds
	}
	return Rect(w.cores.Core(universe(s, Options{Jobs: 1}.limits()), cell.Pattern(s.Pattern), w.generation, s.OddStart))
}

func universe(s Setup, l engine.Limits) cycle.Universe {
	r, b := rule.Rule(s.Rule), rule.Board(s.Board)
	return cycle.Universe{Rule: r, Board: b, Start: func(p cell.Pattern, odd bool) (engine.Hasher, error) {
		return newTiles(start{p, r, b, odd}, l)
	}}
}
