package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/sim"
)

// Panel is a planned panel, with what it was made from and what should be said about it.
type Panel struct {
	scene.Panel
	Request     PanelRequest
	Cycle       sim.Cycle
	Generations int64 // that it covers
	CellLoop    int   // Timeline.Loop, were the ground not ruled
	Seamless    bool
	Notes       []string
}

// brief is all that a choice may depend on, beside earlier choices.
type brief struct {
	Facts
	PanelRequest
}

// plan plans a panel, and returns the checkpoint that it starts from too.
func (b brief) plan(ctx context.Context) (p Panel, from replay.Checkpoint, err error) {
	shortened, err := b.hexagonsLast(ctx)
	if err != nil {
		return p, from, err
	}
	b.Generations = cmp.Or(shortened, b.Generations)
	b, err = b.forLook(ctx)
	if err != nil {
		return p, from, err
	}
	r := b.PanelRequest
	b = b.inRuleColors().forReading().fromStatic()
	p, err = b.loopOrRun(ctx)
	if err != nil {
		return p, from, err
	}
	if shortened > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf(shortenedNote, shortened))
	}
	t := p.Timeline
	if err := CheckLength(t.Length(), t.Frames()); err != nil {
		return p, from, err
	}
	p.Request, p.Cycle, p.Generations = r, b.Cycle, t.Generation(t.Drawn)-t.Start
	if t.Loop == 0 && r.Generations > 0 && len(r.Keys) == 0 {
		p.Generations = min(p.Generations, r.Generations)
	}
	from, err = b.checkpoint(ctx, p.Panel)
	if err != nil {
		return p, from, err
	}
	p.Overlay.Finish, p.Exact = b.finish(t), b.Exact
	p.From = func(context.Context) (replay.Checkpoint, error) { return from, nil }
	p.Overlay.Loops = t.Loop > 0
	p.Overlay.Graph, err = b.populations(ctx, p.Panel)
	if err != nil {
		return p, from, err
	}
	p.Style.Dense, err = b.dense(ctx, p.Panel)
	if err != nil {
		return p, from, err
	}
	if p.Style.Depth > 0 && b.dies() {
		p.Dead = t.IndexAt(b.Cycle.Settles)
	}
	recolored, err := recolors(ctx, p.Panel)
	p.Seamless = t.Seamless() && !recolored
	p.Notes = append(p.Notes, slices.Concat(b.panelNotes(p.Panel, recolored), p.Style.Notes)...)
	return p, from, err
}

func (b brief) loopOrRun(ctx context.Context) (Panel, error) {
	asked, err := b.schedule()
	if err != nil {
		return Panel{}, err
	}
	notes := b.scheduleNotes(asked)
	mode := b.mode()
	if len(b.Keys) > 0 {
		s, err := b.keyed(ctx, asked.Timeline)
		return Panel{Panel: s, Notes: notes}, err
	}
	if mode == Loop {
		p, err := b.loop(ctx, asked.Timeline)
		why, noLoop := errors.AsType[noLoopError](err)
		if !noLoop || b.OnCycle == Loop {
			p.Notes = slices.Concat(notes, b.loopNotes(asked.Timeline, p.Timeline))
			return p, err
		}
		mode = Stop
		if b.Duration > 0 {
			mode = Continue
		}
		// With a length or a view of the user's own, it comes as no surprise.
		if b.Generations == 0 && b.View.Empty() && b.Camera == "" {
			notes.add(true, "the clip does not loop: %s", string(why))
		}
	}
	p, err := b.run(ctx, asked.Timeline, mode)
	p.Notes = slices.Concat(notes, b.runNotes(asked.Timeline, p.Timeline))
	return p, err
}

// mode settles what to try first when the choice is left open.
func (b brief) mode() OnCycle {
	switch {
	case b.OnCycle != "":
		return b.OnCycle
	case b.replays() || b.loopsLesson():
		return Loop
	case b.Duration > 0 || b.glides() || b.inStep:
		return Continue
	case b.Medium.Video && b.Generations == 0 && b.View.Empty() && b.Cycle.Kind == sim.Dies:
		return Stop
	case !b.Medium.SelfPlaying:
		return Continue
	case b.Cycle.AsGiven && b.Cycle.Kind != sim.Dies && b.Camera != Zoom:
		return Loop
	}
	return Stop
}

// rate returns the frames a second of a format that has one rate throughout.
func (p Panel) rate() float64 {
	r, t := p.Request, p.Timeline
	if t.Rate > 0 {
		return t.Rate
	}
	if r.Medium.Rate > 0 || t.Hold+t.EndHold == 0 || !r.fitsDuration() || t.Loop > 0 {
		return max(r.Medium.Rate, t.FPS) // any lower would drop frames
	}
	// The hold is no whole number of such frames, so each is cut finer.
	seconds := t.Length().Seconds()
	return math.Ceil(seconds*t.FPS*math.Ceil(defaultFPS/t.FPS-1e-6)-1e-6) / seconds
}

// endingWith returns p with its last frame shortened, where a larger step has run past the end of q.
func (p Panel) endingWith(q Panel) Panel {
	const shortest = time.Second / 50 // that a GIF can show
	t, over := p.Timeline, p.Timeline.Length()-q.Timeline.Length()
	if t.Loop == 0 && !p.Request.Medium.ConstantRate && t.Rest == 0 && q.Timeline.Rest == 0 && over > 0 && t.Frame(t.Frames()-1).Delay-over >= shortest {
		p.Timeline.Rest, p.Generations = -over, min(p.Generations, q.Generations)
	}
	return p
}
