package flags

import (
	"context"
	"fmt"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

const (
	// edgeWork and edgeGenerations bound each look at what a grid's edge does.
	edgeWork        = 400_000
	edgeGenerations = 20_000
	// cropGenerations is enough to recognise what anyone would crop a grid to.
	cropGenerations = 2000
)

// Place puts a seed on its board, and turns the two together.
func (w World) Place(ctx context.Context, s seed.Seed) (seed.Seed, error) {
	placed, err := w.place(ctx, s)
	if err != nil {
		return placed, err
	}
	return w.turn(placed)
}

// place leaves a grid on the plane if it is cropped tight to something periodic, which the edge would break.
func (w World) place(ctx context.Context, s seed.Seed) (seed.Seed, error) {
	placed, err := s.Place(seed.Placement{Edges: seed.Edges(Or(w.Edges, "")), Width: int64(w.Board.X), Height: int64(w.Board.Y)})
	if err != nil || !w.walledByDefault(placed) || w.Board != (Size{}) || placed.Pattern.Bounds() != placed.Board.Bounds() {
		return placed, err
	}
	free, err := s.Place(seed.Placement{Edges: seed.Infinite})
	if err != nil {
		return placed, err
	}
	c, err := sim.FindCycle(ctx, free.Setup, sim.Search{Generations: cropGenerations, Work: edgeWork / 4, Options: w.Options(0)})
	if err != nil || !c.AsGiven {
		return placed, err
	}
	if _, breaks, err := w.edgeEffect(ctx, placed.Setup, cropGenerations); err != nil || !breaks {
		return placed, err
	}
	free.Notes = append(free.Notes, fmt.Sprintf(
		"the grid is cropped tight to a period-%d %s that its edge would break, so it runs on the plane; --edges dead keeps the edge",
		c.Period, c.Kind))
	return free, nil
}

func (w World) walledByDefault(s seed.Seed) bool {
	return s.Grid && w.Edges == nil && seed.Edges(s.Board.Edges) == seed.Dead && !w.RuleHasBoard()
}

// RuleHasBoard reports whether --rule has a board suffix.
func (w World) RuleHasBoard() bool { return w.suffix() != sim.Board{} }

// EdgeNotes returns a line if a grid's edge, which nobody asked for, changes any
// generation up to last.
func (w World) EdgeNotes(ctx context.Context, s seed.Seed, last int64) ([]string, error) {
	if !w.walledByDefault(s) {
		return nil, nil
	}
	generation, changes, err := w.edgeEffect(ctx, s.Setup, last)
	if err != nil || !changes {
		return nil, err
	}
	return []string{fmt.Sprintf(
		"the grid's edge changes the outcome from generation %d; --edges infinite lets the pattern grow past it", generation)}, nil
}

// edgeEffect finds the first generation in which a cell would be born outside the
// board, by running on a board one cell larger all round.
func (w World) edgeEffect(ctx context.Context, s sim.Setup, last int64) (generation int64, changes bool, err error) {
	inner := s.Board.Bounds().Moved(1, 1)
	s.Pattern, s.Board.Width, s.Board.Height = s.Pattern.Moved(1, 1), s.Board.Width+2, s.Board.Height+2
	world, err := sim.NewWorld(s, sim.Options{MaxMemory: w.Options(0).MaxMemory})
	for err == nil && world.Generation() < min(last, edgeGenerations) && world.Work() < edgeWork {
		if err = world.Step(ctx, 1); err == nil && !world.Bounds().In(inner) {
			return world.Generation(), true, nil
		}
	}
	return 0, false, err
}
