package sim

import (
	"context"
	"errors"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// auto runs a rule on the plane, on tiles or on HashLife as its ledger
// advises. HashLife is many times slower on chaos, and without limit faster on
// order, and only trying it tells which a pattern is.
type auto struct {
	engine.Engine               // the one in use
	tree          engine.Leaper // the same, if it is HashLife
	committed     bool          // to that engine, for the rest of the run
	ledger        ledger

	rule       rule.Rule
	oddStart   bool
	limits     engine.Limits
	progress   func(generation int64)
	generation int64
	pastWork   int64 // of the engines used before
}

func (a *auto) Work() int64 { return a.pastWork + a.Engine.Work() }

func (a *auto) Step(ctx context.Context, n int64) (int64, error) {
	start := a.generation
	for end := start + n; a.generation < end; {
		step := a.stepTiles
		if a.tree != nil {
			step = a.stepTree
		}
		if err := step(ctx, end-a.generation); err != nil {
			return a.generation - start, err
		}
	}
	return n, nil
}

// stepTiles advances some of n generations, or changes engine.
func (a *auto) stepTiles(ctx context.Context, n int64) error {
	if !a.committed && a.ledger.offer(n, a.Population) {
		if a.leaveTiles() == nil {
			return nil
		}
		a.committed = true
	}
	before := a.Engine.Work()
	done, err := a.Engine.Step(ctx, min(n, a.ledger.slice))
	a.generation += done
	a.ledger.tilesRan(done, a.Engine.Work()-before)
	if a.progress != nil && done < n && before/reportWork != a.Engine.Work()/reportWork {
		a.progress(a.generation)
	}
	if errors.Is(err, ErrMemory) && !a.committed {
		a.committed = true
		return a.leaveTiles()
	}
	return err
}

// leaveTiles changes to HashLife. The cells pass through a list, so that is
// refused if the list might far outgrow the memory cap.
func (a *auto) leaveTiles() error {
	const cellBytes, alwaysAllowed = 40, 256 << 20
	if a.Population() > max(a.limits.Memory, alwaysAllowed)/cellBytes {
		return ErrMemory
	}
	return a.useHashLife(a.Pattern())
}

// stepTree advances some of n generations, and changes engine if that did not pay.
func (a *auto) stepTree(ctx context.Context, n int64) error {
	if a.committed {
		done, err := a.tree.Step(ctx, n)
		a.generation += done
		return err
	}
	before := a.tree.Work()
	done, err := a.tree.StepWithin(ctx, n, a.ledger.budget)
	a.generation += done
	grew := a.ledger.treeRan(done, a.tree.Work()-before, a.Population())
	switch {
	case errors.Is(err, engine.ErrCrowded) && a.Population() > manyBytes: // tiles would be slow to fail too
	case errors.Is(err, engine.ErrCramped): // it kept within its budget, so tiles would be slower still
	case errors.Is(err, ErrMemory):
		if a.committed = true; a.useTiles(a.Pattern()) == nil {
			return nil
		}
	case errors.Is(err, engine.ErrBudget):
		if !grew {
			a.ledger.trialFailed()
			a.committed = a.useTiles(a.Pattern()) != nil
		}
		return nil
	}
	return err
}

func (a *auto) odd() bool { return a.oddStart != (a.generation%2 == 1) }

// useTiles and useHashLife leave the engine as it was if they fail.
func (a *auto) useTiles(p cell.Pattern) error {
	tiles, err := newTiles(start{pattern: p, rule: a.rule, odd: a.odd()}, a.limits)
	if err == nil {
		a.use(tiles, nil)
	}
	return err
}

func (a *auto) useHashLife(p cell.Pattern) error {
	var progress func(done int64)
	if a.progress != nil {
		progress = func(done int64) { a.progress(a.generation + done) }
	}
	tree, err := newLeaper(start{pattern: p, rule: a.rule, odd: a.odd()}, a.limits, progress)
	if err != nil {
		return err
	}
	a.ledger.trialBegan(p.Population())
	a.use(tree, tree)
	return nil
}

func (a *auto) use(e engine.Engine, tree engine.Leaper) {
	if a.Engine != nil {
		a.pastWork = a.Work()
	}
	a.Engine, a.tree = e, tree
}
