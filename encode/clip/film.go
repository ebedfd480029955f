package clip

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"

	"github.com/lifegif/lifegif/encode"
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
	Scale    float64    // of the words or the picture, beside their usual size; 0 means 1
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
// film of one panel may leave out, LabelArea, Output, Music, Progress and the budgets.
// Its Font and FrameRate are for panels that have none.
//
// A film has the same frames in every format, unless it is one panel with no keys,
// labels or fade: that is the clip that NewPlan makes. The Plan's figures for one
// run are the first panel's.
func NewFilm(ctx context.Context, scenes []Scene, o Options) (*Plan, error) {
	r, err := o.film(scenes)
	if err != nil {
		return nil, err
	}
	return o.planFilm(ctx, r)
}

// FilmAt is NewFilm and then At, but leaves out the scenes that cannot bear on that frame.
func FilmAt(ctx context.Context, scenes []Scene, o Options, at time.Duration) (*Plan, error) {
	r, err := o.film(scenes)
	if err != nil {
		return nil, err
	}
	// A budget rests on every scene, but changes no frame of a video.
	if o.MaxFrames == 0 && (o.MaxBytes == 0 || r.Medium.Video) {
		r.Only = &at
	}
	p, err := o.planFilm(ctx, r)
	if err != nil {
		return nil, err
	}
	return p.At(at)
}

// At returns the plan of one PNG: the frame that is showing at a time. It has the
// frame's own colours, which a GIF may round to its table.
func (p *Plan) At(at time.Duration) (*Plan, error) {
	f := p.clip.Film
	if at < 0 || at > f.Length() {
		return nil, plan.RequestError(fmt.Sprintf("there is no frame at %v, as the clip lasts %v", at, f.Length().Round(time.Millisecond)))
	}
	frame, o := f.FrameAt(at), p.options
	f.Film, o.Music = f.Still(frame), false
	still := newPlan(fit.NewClip(f, encode.Options{Format: encode.PNG, Jobs: o.Output.Jobs, Transparent: o.Output.Transparent}), o, nil)
	still.Start, still.Generations, still.Seamless, still.Duration = f.Generation(0), 1, false, p.clip.Delay(frame)
	still.View, still.Cell = f.View(0)
	return still, nil
}

// Still paints the frame that At would write.
func (p *Plan) Still(ctx context.Context, at time.Duration) (image.Image, error) {
	still, err := p.At(at)
	if err != nil {
		return nil, err
	}
	return still.clip.Draw(ctx, still.clip.Renderer(), 0)
}

// Scene returns the scene of a film that a frame is in, counting both from 0.
func (p *Plan) Scene(frame int) int {
	scene, _ := p.clip.ShotAt(frame)
	return scene
}

func (o Options) planFilm(ctx context.Context, r plan.FilmRequest) (*Plan, error) {
	if s, p := r.Shots[0], r.Shots[0].Panels[0]; len(r.Shots) == 1 && len(s.Panels) == 1 && len(s.Labels)+len(p.Labels)+len(p.Keys) == 0 && !s.Fade {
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
	p.Size, p.LabelArea, p.Font, p.FrameRate = o.Size, o.LabelArea, cmp.Or(p.Font, o.Font), cmp.Or(p.FrameRate, o.FrameRate)
	if n := len(p.Keys); n > 0 && p.Duration == 0 && p.Generations == 0 && p.Keys[n-1].At > 0 {
		last := p.Keys[n-1].At
		if p.Duration, p.Hold = last+p.EndHold, min(p.Hold, last/2); p.Direction == Bounce {
			p.Duration += last
		}
	}
	o.Timing, o.Picture, o.World = p.Timing, p.Picture, p.World
	return o
}

// film checks a film, and turns it into a request.
func (o Options) film(scenes []Scene) (plan.FilmRequest, error) {
	r := plan.FilmRequest{Request: o.request()}
	r.FrameRate = 0 // the panels have it
	if err := cmp.Or(o.Check(), checkFilm(scenes, o.Size)); err != nil {
		return r, err
	}
	for i, s := range scenes {
		shot := plan.ShotRequest{Labels: labels(s.Labels), Fade: s.Fade}
		for _, p := range s.Panels {
			options := o.forPanel(p)
			if err := cmp.Or(options.Check(), p.Check()); err != nil {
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
