package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
)

// Leaper is an engine that leaps over generations. It is far quicker than tiles on
// some patterns and far slower on others, so it can be held to a budget.
type Leaper interface {
	Engine
	// StepWithin is Step, but stops with ErrBudget when the budget is spent.
	StepWithin(ctx context.Context, n int64, b Budget) (int64, error)
}

// ErrCrowded is the ErrMemory of a pattern in many states that has too many cells to list.
var ErrCrowded = fmt.Errorf("%w: in more than two states, each cell counts against the cap", ErrMemory)

// ErrCramped is the ErrMemory of a Step that could go on, but far too slowly.
var ErrCramped = fmt.Errorf("%w: with so little, HashLife keeps forgetting what it has worked out", ErrMemory)

// ErrBudget reports that a Step was given up because it cost too much.
var ErrBudget = errors.New("the work budget ran out")

// Budget is the work that a Step may do: Credit, and PerGeneration for each
// generation that it has advanced or is leaping over.
type Budget struct{ Credit, PerGeneration int64 }

// After returns the work allowed for n generations, or MaxInt64/2 if that is less.
func (b Budget) After(n int64) int64 {
	const most = math.MaxInt64 / 2
	if b.PerGeneration > 0 && n > most/b.PerGeneration {
		return most
	}
	return min(min(b.Credit, most)+b.PerGeneration*n, most)
}
