// Package clip turns a seed into an animation.
//
// NewPlan decides which generations to show, through which view and at what size.
// The Plan's methods then paint each frame and stream it out, so memory does not
// grow with the clip's length. Render does both.
package clip

import (
	"context"
	"image"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/fit"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/sim"
)

// Plan is a clip, decided but not yet drawn. Its fields report what was decided,
// and are for reading only: for another clip, make another Plan.
type Plan struct {
	Cycle    sim.Cycle
	Seamless bool // the frame after the last would equal the first

	Start, Generations, Step int64
	FPS                      float64
	Drawn                    int // frames painted, those between generations included
	Frames                   int // frames written; a constant rate may repeat some
	Duration                 time.Duration

	Size          image.Point // as written, after any padding
	View          sim.Rect    // of the first frame
	Cell          float64     // pixels a cell, in the first frame
	Shades, Trail int

	Output encode.Options // for the encoder
	Notes  []string       // a line for each way that the clip differs from what was asked

	clip    fit.Clip
	options Options
	budget  *fit.Budget // nil without MaxBytes
}

// NewPlan plans the clip of a seed.
func NewPlan(ctx context.Context, seed sim.Setup, o Options) (*Plan, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	return o.planScene(ctx, o.panel(seed))
}

func (o Options) panel(seed sim.Setup) plan.PanelRequest {
	return plan.PanelRequest{Request: o.request(), Seed: seed, Replay: replay.Options{World: o.World, MaxWork: o.MaxWork, Progress: o.reporter(Simulating)}}
}

func (o Options) planScene(ctx context.Context, r plan.PanelRequest) (*Plan, error) {
	facts, err := plan.Study(ctx, r.Seed, r.Request, r.Replay)
	if err != nil {
		return nil, err
	}
	asked, err := plan.Make(ctx, facts, r.Request)
	if err != nil {
		return nil, err
	}
	return o.withinBudget(ctx, asked.Film(), func(c fit.Clip, l fit.Limit) *fit.Budget { return fit.NewBudget(facts, c, l) })
}

func (o Options) withinBudget(ctx context.Context, f plan.Film, newBudget func(fit.Clip, fit.Limit) *fit.Budget) (*Plan, error) {
	asked := fit.NewClip(f, o.Output)
	if err := plan.CheckLength(asked.Duration(), asked.Output.Frames); err != nil {
		return nil, err
	}
	if o.MaxBytes == 0 {
		return newPlan(asked, o, nil), nil
	}
	budget := newBudget(asked, fit.Limit{Bytes: o.MaxBytes, Soft: o.SoftBudget})
	c, err := budget.First(ctx)
	if err != nil {
		return nil, err
	}
	return newPlan(c, o, budget), nil
}

func newPlan(c fit.Clip, o Options, budget *fit.Budget) *Plan {
	first, t := c.First, c.First.Timeline
	p := &Plan{
		Cycle: first.Cycle, Seamless: first.Seamless && c.Length() == t.Length(), Start: t.Start, Generations: first.Generations, Step: t.Step, FPS: t.FPS,
		Drawn: c.Frames(), Frames: c.Output.Frames, Duration: c.Duration(),
		Size: c.Output.Size(c.Style.Size), Shades: first.Style.Shades, Trail: first.Style.Trail, Output: c.Output, Notes: c.Notes,
		clip: c, options: o, budget: budget,
	}
	p.View, p.Cell = first.FirstView()
	return p
}

// Generation returns the generation that a frame shows, or lies just past, for frames from 0 to Drawn-1.
func (p *Plan) Generation(frame int) int64 { return p.clip.Generation(frame) }

func (o Options) reporter(stage Stage) func(done, total int64) {
	return func(done, total int64) {
		if o.Progress != nil {
			o.Progress(Progress{stage, done, total})
		}
	}
}

// ByteSize writes a size as notes and errors do, such as "12.3 MB".
func ByteSize(bytes int64) string { return fit.ByteSize(bytes) }
