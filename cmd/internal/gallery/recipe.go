package gallery

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

const (
	cardSide = 320
	// cardFrames is 16 seconds, at the usual rate.
	cardFrames = 240
	// cardWork is each seed's budget, in the units of sim.World.Work.
	cardWork = 2_000_000
)

// recipe says how to render a card. All that shapes the card is in its request,
// which is how the command on a card comes to make that very card.
type recipe struct {
	request.Request
	maxWork   int64
	paceGiven bool // by the user
}

// newRecipe fills in what suits a card, where the user has not chosen.
func newRecipe(asked request.Request, s seed.Seed) recipe {
	r := recipe{asked, cardWork, asked.Has("fps") || asked.Has("duration") || asked.Has("end-step")}
	if !r.Has("size") && !r.Has("cell") {
		r = r.with("size", fmt.Sprintf("%dx%[1]d", cardSide))
	}
	if s.Format == seed.Picture && flags.Or(r.Time.Hold, 0) == 0 {
		r = r.with("hold", "0") // render would rest on a picture
	}
	if r.lengthOpen() && !r.Has("step") {
		r = r.with("generations", "all")
	}
	return r
}

func (r recipe) with(name, value string) recipe {
	r.Request = r.With(name, value)
	return r
}

// plan plans the card, in at most maxFrames if that is not 0.
func (r recipe) plan(ctx context.Context, s seed.Seed, maxFrames int) (*clip.Plan, error) {
	o, err := r.Options(flags.Loaded{Seed: s})
	if err != nil {
		return nil, err
	}
	o.MaxFrames, o.MaxWork, o.World.Jobs, o.Output.Jobs = maxFrames, r.maxWork, 1, 1
	return clip.NewPlan(ctx, s.Setup, o)
}

func (r recipe) lengthOpen() bool {
	return r.Time.Generations <= 0 && !r.Has("duration") && !r.Has("end-step")
}

// story returns the recipe for a draft that is no loop.
func (r recipe) story(draft *clip.Plan) recipe {
	// This counts the rest on a last frame, which Drawn does not.
	moving := draft.Duration - time.Duration(flags.Or(r.Time.Hold, 0))
	frames, step := int64(math.Round(moving.Seconds()*draft.FPS)), draft.Step
	mode := clip.Stop
	if draft.Cycle.Kind == sim.Unknown {
		// With no ending to reach, the opening says more than a blur of all that was
		// searched. An even step holds blinkers still.
		if mode = clip.Continue; !r.Has("step") {
			step = max(step/8*2, 1)
		}
	}
	if r.Time.OnCycle == "auto" && (mode == clip.Continue || draft.Cycle.AsGiven) {
		// This spares render a long search for a loop that the card does not have.
		r = r.with("on-cycle", string(mode))
	}
	r.maxWork = 0 // the draft has shown that the budget covers it
	return r.atStep(step).covering(frames * step)
}

func (r recipe) atStep(step int64) recipe {
	if step > 1 {
		return r.with("step", fmt.Sprint(step))
	}
	return r
}

func (r recipe) covering(generations int64) recipe {
	return r.with("generations", fmt.Sprint(generations))
}
