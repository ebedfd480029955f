package clip

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/fit"
	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// Scene is one part of a film.
type Scene struct {
	Panels []Panel // one, or several that share the frame in a grid and run in step
	Labels []Label // at places in the whole frame
	Fade   bool    // the first half second fades from what came before
}

// Panel is one world of a scene. The film decides its Size and LabelArea.
type Panel struct {
	Seed sim.Setup
	Timing
	Picture
	World  sim.Options
	Keys   []Key // in order of time
	Labels []Label
}

// Key pins the generation, the view or both at a time in a scene. Between keys they
// glide. After the last key the view rests, and the run goes on at its usual pace.
// Without a Duration or Generations, a scene ends at its last key.
type Key struct {
	At         time.Duration
	Generation *int64
	View       sim.Rect
	Ease       Ease // of the glide that ends here
}

// Ease is how a glide gathers and loses speed.
type Ease = timeline.Ease

// The eases. The zero Ease is Linear.
const (
	Linear    = timeline.Linear
	EaseIn    = timeline.In
	EaseOut   = timeline.Out
	EaseInOut = timeline.InOut
)

// Label is words or a picture over a scene, or only a box. It stands at its Place, or
// else points at its Cell, or else at its Box; with none of them it is at the top.
type Label struct {
	Text     string
	Image    image.Image
	From, To time.Duration // a To of 0 is the scene's end
	Place    Place
	Cell     *sim.Point
	Box      sim.Rect   // cells to outline
	Velocity [2]float64 // cells a generation by which Cell and Box move, from generation 0
}

// Place is where in the frame a label stands.
type Place = paint.Place

// Places lists the places.
func Places() []Place {
	return []Place{"top", "bottom", "center", "left", "right", "top-left", "top-right", "bottom-left", "bottom-right"}
}

// PanelSize returns the size of each of some panels that share a frame.
func PanelSize(frame image.Point, panels int) image.Point {
	return plan.PanelPlace(frame, panels, 0).Size()
}

// NewFilm plans a film. Of o it takes what concerns the whole file: Size, which only a
// film of one panel may leave out, LabelArea, Font, Palette for the background, FrameRate,
// Output, Music, Progress and the budgets. The Plan's figures for one run are the first
// panel's. A film of one bare panel is the clip that NewPlan makes of it.
func NewFilm(ctx context.Context, scenes []Scene, o Options) (*Plan, error) {
	r, err := o.film(scenes)
	if err != nil {
		return nil, err
	}
	return o.planFilm(ctx, r)
}

// FilmStill is Still for the plan that NewFilm would make without a budget. It plans
// only the scenes that bear on that time, and returns their notes.
func FilmStill(ctx context.Context, scenes []Scene, o Options, at time.Duration) (image.Image, []string, error) {
	o.MaxBytes = 0
	r, err := o.film(scenes)
	if err != nil {
		return nil, nil, err
	}
	r.Only = &at
	p, err := o.planFilm(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	img, err := p.Still(ctx, at)
	return img, p.Notes, err
}

func (o Options) planFilm(ctx context.Context, r plan.FilmRequest) (*Plan, error) {
	if s, p := r.Shots[0], r.Shots[0].Panels[0]; len(r.Shots) == 1 && len(s.Panels) == 1 && len(s.Labels)+len(p.Labels) == 0 && !s.Fade {
		return o.planScene(ctx, p)
	}
	f, err := plan.MakeFilm(ctx, r)
	if err != nil {
		return nil, err
	}
	return o.withinBudget(ctx, f, func(c fit.Clip, l fit.Limit) *fit.Budget { return fit.NewFilmBudget(r, c, l) })
}

// forPanel returns the options of one panel of a film.
func (o Options) forPanel(p Panel) Options {
	p.Size, p.LabelArea = o.Size, o.LabelArea
	o.Timing, o.Picture, o.World = p.Timing, p.Picture, p.World
	return o
}

// film checks a film, and turns it into a request.
func (o Options) film(scenes []Scene) (plan.FilmRequest, error) {
	r := plan.FilmRequest{Request: o.request()}
	if err := cmp.Or(o.Check(), checkFilm(scenes, o.Size)); err != nil {
		return r, err
	}
	for i, s := range scenes {
		shot := plan.ShotRequest{Labels: labels(s.Labels), Fade: s.Fade}
		for _, p := range s.Panels {
			p.FrameRate = cmp.Or(p.FrameRate, o.FrameRate)
			if n := len(p.Keys); n > 0 && p.Duration == 0 && p.Generations == 0 && p.Keys[n-1].At > 0 {
				p.Duration = p.Keys[n-1].At + p.EndHold
				p.Hold = min(p.Hold, p.Keys[n-1].At/2)
			}
			options := o.forPanel(p)
			if err := cmp.Or(options.Check(), p.check()); err != nil {
				return r, fmt.Errorf("scene %d: %w", i+1, err)
			}
			panel := options.panel(p.Seed)
			panel.Labels = labels(p.Labels)
			for _, k := range p.Keys {
				panel.Keys = append(panel.Keys, plan.Key(k))
			}
			shot.Panels = append(shot.Panels, panel)
		}
		r.Shots = append(r.Shots, shot)
	}
	return r, nil
}

func labels(list []Label) (converted []paint.Label) {
	for _, l := range list {
		converted = append(converted, paint.Label(l))
	}
	return converted
}
