// Package clip turns a seed into an animation.
//
// NewPlan decides which generations to show, through which view and at what size.
// The Plan's methods then paint each frame and stream it out, so memory does not
// grow with the clip's length. Render does both.
package clip

import (
	"context"
	"fmt"
	"image"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/fit"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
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
	budget  *fit.Budget // nil if there is none
}

// NewPlan plans the clip of a seed.
func NewPlan(ctx context.Context, seed sim.Setup, o Options) (*Plan, error) {
	scenes := o.alone(seed)
	r, err := o.request(scenes)
	if err != nil {
		return nil, err
	}
	return o.plan(ctx, r, scenes)
}

func (o Options) plan(ctx context.Context, r plan.Request, scenes []Scene) (*Plan, error) {
	recordings, err := o.timeBySound(ctx, r, scenes)
	if err != nil {
		return nil, err
	}
	film, err := plan.Make(ctx, r)
	if err != nil {
		return nil, err
	}
	c := fit.NewClip(film, o.Output)
	if err := plan.CheckLength(c.Duration(), c.Output.Frames); err != nil {
		return nil, err
	}
	c, err = o.withSound(ctx, c, scenes, recordings)
	if err != nil {
		return nil, err
	}
	if o.limit().Bytes == 0 && film.Request.MaxBytes > 0 {
		o.Site = &Site{MaxBytes: film.Request.MaxBytes}
	}
	if o.limit().Bytes == 0 {
		return newPlan(c, o, nil), nil
	}
	budget := fit.NewBudget(c, o.limit())
	c, err = budget.First(ctx)
	if err != nil {
		return nil, err
	}
	return newPlan(c, o, budget), nil
}

func newPlan(c fit.Clip, o Options, budget *fit.Budget) *Plan {
	first, t := c.First, c.First.Timeline
	p := &Plan{
		Cycle: first.Cycle, Seamless: c.Seamless, Start: t.Start, Generations: first.Generations, Step: t.Step, FPS: t.FPS,
		Drawn: c.Frames(), Frames: c.Output.Frames, Duration: c.Duration(),
		Size: c.Output.Size(c.Size), Shades: first.Style.Shades, Trail: first.Style.Trail, Output: c.Output, Notes: c.Notes,
		clip: c, options: o, budget: budget,
	}
	p.View, p.Cell = first.FirstView()
	return p
}

// At returns the plan of one PNG, or of one SVG if the clip is that: the frame that is showing at a time. It has the
// frame's own colours, which a GIF may round to its table.
func (p *Plan) At(at time.Duration) (*Plan, error) {
	f := p.clip.Plan
	if at < 0 || at > f.Length() {
		return nil, plan.RequestError(fmt.Sprintf("there is no frame at %v, as the clip lasts %v", at, f.Length().Round(time.Millisecond)))
	}
	frame, o := f.FrameAt(at), p.options
	f.Film, o.Music = f.Still(frame), false
	format := encode.PNG
	if p.Output.Traits().Vector {
		format = p.Output.Format
	}
	still := newPlan(fit.NewClip(f, encode.Options{Format: format, Jobs: o.Output.Jobs, Transparent: o.Output.Transparent}), o, nil)
	still.Start, still.Generations, still.Seamless, still.Duration = f.Generation(0), 1, false, p.clip.Delay(frame)
	still.View, still.Cell = f.View(0)
	return still, nil
}

// ViewAt returns View and Cell for the frame that is showing at a time.
func (p *Plan) ViewAt(at time.Duration) (sim.Rect, float64) { return p.clip.View(p.clip.FrameAt(at)) }

// Scene returns the scene of a film that a frame is in, counting both from 0.
func (p *Plan) Scene(frame int) int {
	scene, _ := p.clip.SceneAt(frame)
	return scene
}

// Reach returns the latest generation that a scene's panel shows, counting both from 0.
// It is 0 for a scene that FilmAt left out.
func (p *Plan) Reach(scene, panel int) int64 {
	if panels := p.clip.Scenes[scene].Panels; panel < len(panels) {
		return panels[panel].Timeline.Generation(panels[panel].Timeline.Drawn - 1)
	}
	return 0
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
