// Package plan decides a scene. Study gathers the facts about a seed; Make takes
// those and a request, and chooses the timing, then the camera, then the style.
// Each is a function of what came before it, and changes none of that.
package plan

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// Plan is a scene, with what it was made from and what should be said about it.
type Plan struct {
	scene.Scene
	Request     Request
	Cycle       sim.Cycle
	Generations int64 // that it covers
	CellLoop    int   // Timeline.Loop, were the ground not ruled
	Notes       []string
}

// brief is all that a choice may depend on, beside earlier choices.
type brief struct {
	Facts
	Request
}

// Make plans a scene.
func Make(ctx context.Context, f Facts, r Request) (Plan, error) {
	b := brief{f, r}
	p, err := b.loopOrRun(ctx)
	if err != nil {
		return p, err
	}
	t := p.Timeline
	p.Request, p.Cycle, p.Generations = r, f.Cycle, t.Generation(t.Drawn)-t.Start
	if t.Loop == 0 && r.Generations > 0 {
		p.Generations = min(p.Generations, r.Generations)
	}
	p.From, err = f.replay.Save(ctx, t.Generation(t.Before(0, p.Style.Warmup())))
	return p, err
}

func (b brief) loopOrRun(ctx context.Context) (Plan, error) {
	asked, err := b.schedule()
	if err != nil {
		return Plan{}, err
	}
	notes := b.scheduleNotes(asked)
	mode := b.mode()
	if mode == Loop {
		p, err := b.loop(ctx, asked.Timeline)
		why, noLoop := errors.AsType[noLoopError](err)
		if !noLoop || b.OnCycle == Loop {
			p.Notes = append(notes, b.loopNotes(asked.Timeline, p.Timeline)...)
			return p, err
		}
		// With a length or a view of the user's own, it comes as no surprise.
		if mode = Stop; b.Generations == 0 && b.View.Empty() && b.Camera == "" {
			notes.add(true, "the clip does not loop: %s", string(why))
		}
	}
	p, err := b.run(ctx, asked.Timeline, mode)
	p.Notes = append(notes, b.runNotes(asked.Timeline, p.Timeline)...)
	return p, err
}

// mode settles what to try first when the choice is left open.
func (b brief) mode() OnCycle {
	switch {
	case b.OnCycle != "":
		return b.OnCycle
	case !b.Medium.SelfPlaying || b.Duration > 0 || b.Glides():
		return Continue
	case b.Cycle.AsGiven && b.Cycle.Kind != sim.Dies && b.Camera != Zoom:
		return Loop
	}
	return Stop
}

// Rate returns the frames a second of a format that has one rate throughout.
func (p Plan) Rate() float64 {
	r, t := p.Request, p.Timeline
	if r.Medium.Rate > 0 || t.Hold == 0 || !r.fitsDuration() || t.Loop > 0 {
		return max(r.Medium.Rate, t.FPS) // any lower would drop frames
	}
	// The hold is no whole number of such frames, so each is cut finer.
	seconds := t.Length().Seconds()
	return math.Ceil(seconds*t.FPS*math.Ceil(defaultFPS/t.FPS-1e-6)-1e-6) / seconds
}

// Written returns the frames in the file, of which a constant rate may repeat some, and its length.
func (p Plan) Written() (int, time.Duration) {
	if !p.Request.Medium.ConstantRate {
		return p.Timeline.Drawn, p.Timeline.Length()
	}
	frames := timeline.Count(p.Timeline.Length(), p.Rate())
	return frames, timeline.Span(frames, p.Rate())
}

// FirstView returns the cells that the first frame shows, and their size in pixels.
func (p Plan) FirstView() (sim.Rect, float64) { return p.Track.Shown(0, p.Timeline.Start) }

// EndingWith returns p with its last frame shortened, where a larger step has run past the end of q.
func (p Plan) EndingWith(q Plan) Plan {
	const shortest = time.Second / 50 // that a GIF can show
	t, over := p.Timeline, p.Timeline.Length()-q.Timeline.Length()
	if t.Loop == 0 && !p.Request.Medium.ConstantRate && t.Rest == 0 && q.Timeline.Rest == 0 && over > 0 && t.Frame(t.Drawn-1).Delay-over >= shortest {
		p.Timeline.Rest, p.Generations = -over, min(p.Generations, q.Generations)
	}
	return p
}
