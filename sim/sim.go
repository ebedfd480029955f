// Package sim runs Conway's Life and its relatives, and finds out what becomes
// of a pattern. It knows nothing of pixels.
//
// A [Setup] is a pattern, a rule and a board. [NewWorld] sets it going, and
// [World.Read] tells what is in any rectangle of it. [FindCycle] tells whether
// it dies, repeats or flies away. Package seed reads a Setup from a file.
//
// X runs right and Y down. Every engine gives the same cells for the same
// Setup, on any number of cores.
package sim

import (
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

var (
	// ErrMemory reports a world that needs more than Options.MaxMemory.
	ErrMemory = engine.ErrMemory
	// ErrTooFar reports a coordinate, count or generation past Reach.
	ErrTooFar = cell.ErrTooFar
)

// Setup is all that decides a future.
type Setup struct {
	Pattern Pattern
	Rule    Rule
	Board   Board
	// OddStart says that Pattern is an odd generation. It matters only under a
	// B0 rule whose odd generations are shown complemented.
	OddStart bool
}

// start is a Setup in the engines' own types. Package sim declares its types
// again, and does not alias them, so that their documentation shows.
type start struct {
	pattern cell.Pattern
	rule    rule.Rule
	board   rule.Board
	odd     bool
}

func (s Setup) start() start {
	return start{cell.Pattern(s.Pattern), rule.Rule(s.Rule), rule.Board(s.Board), s.OddStart}
}
