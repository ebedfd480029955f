// Package plan decides a film. For each panel it gathers the facts about the seed, and
// then chooses the timing, the camera and the style. Each choice is a function of what
// came before it, and changes none of that.
package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
)

// mostKeptCells is how many a film keeps from planning. Past that, a panel loads its
// seed again when it is drawn, so that memory does not grow with the scenes.
const mostKeptCells = 1 << 20

// Plan is a film, with what it was made from and what should be said about it.
type Plan struct {
	scene.Film
	Request  Request // with nothing left for Make to direct
	First    Panel   // of the first scene, or of the only one needed
	Seamless bool
	Notes    []string

	facts *Facts // of a panel that is alone
}

// Make plans a film.
func Make(ctx context.Context, r Request) (Plan, error) {
	return Plan{}.Again(ctx, r.directed())
}

// Again plans a changed copy of p's own request.
func (p Plan) Again(ctx context.Context, r Request) (Plan, error) {
	pl := &planner{Request: r, facts: p.facts}
	if err := pl.film(ctx); err != nil {
		return Plan{}, err
	}
	made, first := pl.Plan, pl.Plan.First
	made.Request, made.Notes = r, pl.notes
	if r.Alone() {
		if p.facts != nil {
			first = first.endingWith(p.First)
		}
		made.First, made.facts = first, pl.facts
		s := &made.Scenes[0]
		s.Length = first.Timeline.Length()
		switch {
		case first.Request.Strip == 0:
			s.Panels[0] = first.Panel
		case r.Medium.ConstantRate:
			made.Rate = first.rate()
		default:
			made.Rate = 1 / s.Length.Seconds() // one frame
		}
		made.Request = r.Clone()
		made.Request.Scenes[0].Panels[0] = first.Request
		// Pictures have no delays, so at a frame rate a rest is more of them.
		if m := first.Request.Medium; m.Delays && !m.SelfPlaying && !m.ConstantRate && made.Rate == 0 {
			made.Rate = cmp.Or(first.Timeline.Rate, first.Timeline.FPS)
		} else if first.Overlay.Finish != nil && first.Request.resolvesAtRest() {
			made.Rate = first.rate()
		}
	}
	leftBehind := first.Track.Drift.Moves() && slices.ContainsFunc(first.Overlay.Labels, func(l overlay.Label) bool { return l.Marks() && l.Lasts() })
	made.Seamless = first.Seamless && made.Length() == first.Timeline.Length() && !made.Scenes[0].FadeIn && !leftBehind
	return made, nil
}

// Alone reports whether the film is one panel that keeps its own frames.
func (r Request) Alone() bool {
	s, p := r.Scenes[0], r.Scenes[0].Panels[0]
	return len(r.Scenes) == 1 && len(s.Panels) == 1 && !s.FadeIn && len(p.Keys) == 0 && (len(p.Labels) == 0 || p.asClip)
}

// planner is a plan in the making.
type planner struct {
	Request Request
	Plan    Plan
	notes   notes
	facts   *Facts
	kept    int64 // cells
}

func (pl *planner) film(ctx context.Context) error {
	r, f := pl.Request, &pl.Plan.Film
	if !r.Alone() {
		f.Rate = min(r.rate(), r.Medium.MaxFPS)
		pl.notes.add(r.rate() > f.Rate, "browsers slow down an animation that is faster than %v frames a second, so the film has that many", f.Rate)
	}
	f.Size = r.Size
	var start time.Duration
	for i, asked := range r.Scenes {
		s := scene.Scene{Start: start, Length: asked.length(), FadeIn: asked.FadeIn}
		if r.Alone() || r.needs(i, s, f.Rate) {
			said, err := pl.scene(ctx, asked, &s)
			if err != nil {
				return r.inScene(i, err)
			}
			for _, note := range said.distinct() {
				pl.notes.add(true, "%s%s", r.sceneName(i), note)
			}
		}
		f.Scenes, start = append(f.Scenes, s), start+s.Length
		if err := CheckLength(start, f.Frames()); err != nil {
			return err
		}
	}
	if !r.Alone() && r.MaxFrames > 0 && f.Frames() > r.MaxFrames && r.Scenes[0].Panels[0].FrameRate == 0 {
		f.Rate = float64(r.MaxFrames) / start.Seconds()
	}
	return nil
}

// sceneName opens a message about a scene, unless that is all there is.
func (r Request) sceneName(i int) string {
	if p := r.Scenes[0].Panels; len(p) == 1 && r.Alone() {
		return ""
	}
	return fmt.Sprintf("scene %d: ", i+1)
}

func (r Request) inScene(i int, err error) error { return fmt.Errorf("%s%w", r.sceneName(i), err) }

// scene fills in a scene's panels, labels and length.
func (pl *planner) scene(ctx context.Context, asked SceneRequest, s *scene.Scene) (n notes, _ error) {
	r, open := pl.Request, s.Length == 0
	var legends []overlay.Legend
	for i := range asked.Panels {
		request, place := r.placed(asked, i)
		if err := request.checkLetters(); err != nil {
			return nil, err
		}
		p, err := pl.figure(ctx, request, place, s.Panels)
		if err != nil {
			return nil, err
		}
		s.Panels, legends, n = append(s.Panels, p.panels...), append(legends, p.legends...), append(n, p.Notes...)
		pl.Plan.Size = cmp.Or(pl.Plan.Size, p.size)
		if i == 0 && (s.Start == 0 || r.Only != nil && s.Start <= *r.Only) {
			pl.Plan.First = p.Panel
		}
		if open {
			s.Length = max(s.Length, p.Timeline.Length())
		}
	}
	shareScale(s.Panels)
	first := s.Panels[0]
	whole := PanelRequest{Picture: Picture{Palette: first.Style.Palette, Font: first.Overlay.Font}, Labels: asked.Labels, Delivery: r.Delivery}
	if err := whole.checkLetters(); err != nil {
		return nil, err
	}
	s.Overlay = whole.overlay(pl.Plan.Size)
	s.Overlay.Legends = legends
	for _, l := range s.Labels() {
		n.add(l.From >= s.Length, "a label from %v is never shown, as the scene lasts %v", l.From, s.Length.Round(time.Millisecond))
	}
	return n, nil
}

func (pl *planner) panel(ctx context.Context, r PanelRequest) (Panel, error) {
	if pl.facts == nil || !pl.Request.Alone() {
		facts, err := study(ctx, r)
		if err != nil {
			return Panel{}, err
		}
		pl.facts = &facts
	}
	p, from, err := brief{*pl.facts, r}.asLesson().plan(ctx)
	if cells := from.Setup.Pattern.Population(); cells > mostKeptCells-pl.kept && !pl.Request.Alone() {
		p.From = r.reaching(from.Generation, from.Options)
	} else {
		pl.kept += cells
	}
	return p, err
}

// reaching returns a way to get to a checkpoint again, from the seed.
func (r PanelRequest) reaching(generation int64, o replay.Options) func(context.Context) (replay.Checkpoint, error) {
	return func(ctx context.Context) (replay.Checkpoint, error) {
		seed, err := r.Load(ctx)
		if err != nil {
			return replay.Checkpoint{}, err
		}
		from, err := replay.New(replay.Checkpoint{Setup: seed, Options: r.Replay}).Save(ctx, generation)
		from.Options = o
		return from, err
	}
}

// FileRate returns the frames a second of a format that has one rate throughout.
func (p Plan) FileRate() float64 { return cmp.Or(p.Rate, p.First.rate()) }
