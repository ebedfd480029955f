package gallery

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

var errEmpty = errors.New("it has no live cells, so there is nothing to show")

// take is a seed that has been rendered.
type take struct {
	seed     seed.Seed // on its board
	recipe   recipe
	cycle    sim.Cycle
	plan     *clip.Plan
	bytes    int64
	poster   *image.Paletted
	posterAt int64
}

// shoot writes a seed's animation to path.
func (r *run) shoot(ctx context.Context, s seed.Seed, path string) (t take, err error) {
	defer console.Catch(&err)
	if s.Pattern.Population() == 0 {
		return t, errEmpty
	}
	if t.seed, err = r.Request.World.Place(ctx, s); err != nil {
		return t, err
	}
	if err := t.planCard(ctx, newRecipe(r.Request, s)); err != nil {
		return t, err
	}
	// Few cards are too large, so trying costs less than planning each to a budget.
	if err = t.write(ctx, path); err == nil && t.bytes > r.MaxBytes {
		if err = t.planWithin(ctx, r.MaxBytes); err == nil {
			err = t.write(ctx, path)
		}
	}
	if err != nil {
		return t, err
	}
	edge, err := r.Request.World.EdgeNotes(ctx, t.seed, t.plan.Reach(0, 0))
	if err != nil {
		return t, err
	}
	frame := posterFrame(t.plan, t.cycle)
	t.seed.Notes, t.posterAt = slices.Concat(t.seed.Notes, edge), t.plan.Generation(frame)
	t.poster, err = t.plan.Paletted(ctx, frame)
	return t, err
}

func (t *take) write(ctx context.Context, path string) error {
	if err := t.plan.WriteFile(ctx, path); err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err == nil {
		t.bytes = info.Size()
	}
	return err
}

// planCard plans the card of a take's seed, and sets the recipe that leads to it.
//
// No flag bounds a clip's frames, so the planner is first asked for a draft within
// the card's bounds. The draft's step and length then go into the recipe.
func (t *take) planCard(ctx context.Context, r recipe) error {
	maxFrames := 0
	if r.lengthOpen() {
		maxFrames = cardFrames
	}
	draft, err := r.plan(ctx, t.seed, maxFrames)
	if err != nil {
		return err
	}
	t.plan, t.recipe, t.cycle = draft, r, draft.Cycle
	switch {
	case !r.lengthOpen():
		return nil
	case !draft.Seamless:
		return t.replan(ctx, r.story(draft))
	}
	t.recipe = r.atStep(draft.Step)
	if t.cycle.DX == 0 && t.cycle.DY == 0 || draft.Cell < 1 {
		return nil // its ground has no lines
	}
	// Given room, a loop that travels grows until the lines on its ground repeat too.
	loop := t.recipe
	if err := t.replan(ctx, loop.covering(cardFrames*draft.Step)); err == nil && t.plan.Seamless {
		return nil
	}
	return t.replan(ctx, loop) // in so few generations it was not recognised
}

// planWithin plans the card again, to a budget. A budget keeps a clip's length, and so
// may leave it a slide show. Its frames are then played at the usual pace.
func (t *take) planWithin(ctx context.Context, bytes int64) error {
	const choppy = 7 // frames a second
	step := t.plan.Step
	err := t.replan(ctx, t.recipe.with("max-size", fmt.Sprint(bytes)))
	if err != nil || t.recipe.paceGiven || t.plan.Step == step || t.plan.FPS >= choppy {
		return err
	}
	brisk := *t
	if err := brisk.replan(ctx, t.recipe.atStep(t.plan.Step)); err == nil && brisk.plan.Seamless == t.plan.Seamless {
		*t = brisk
	}
	return nil
}

func (t *take) replan(ctx context.Context, r recipe) (err error) {
	t.recipe = r
	t.plan, err = r.plan(ctx, t.seed, 0)
	return err
}

// posterFrame picks a frame that tells what a clip is about: for a seed that
// changes, one from the thick of the action.
func posterFrame(p *clip.Plan, c sim.Cycle) int {
	if p.Seamless {
		return 0
	}
	busy := p.Drawn
	for c.Settles > p.Start && busy > 1 && p.Generation(busy-1) > c.Settles {
		busy--
	}
	frame := min(max(busy*2/3, 1), p.Drawn-1)
	if c.Kind == sim.Dies {
		frame = (busy - 1) / 2
	}
	// Only a generation's first frame shows exactly its cells; the others are on the way to the next.
	for frame > 0 && p.Generation(frame-1) == p.Generation(frame) {
		frame--
	}
	return frame
}
