package clip

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"reflect"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/sim"
)

// Scene is one part of a film.
type Scene struct {
	Panels []Panel // one, or several that share the frame in a grid and run in step
	Labels []Label // at places in the whole frame
	FadeIn bool    // the first half second fades from what came before
	// Voice is an audio file that starts with the scene, over the film's sound. A panel
	// with no Duration lasts as long as it does.
	Voice string
}

// Panel is one world of a scene. The film decides its Size.
type Panel struct {
	Seed sim.Setup
	// Load, if set, gives the seed in place of Seed, whenever it is needed. A film
	// then holds only one scene's seeds at a time.
	Load func(context.Context) (sim.Setup, error)
	Timing
	Picture
	Subject Subject
	World   sim.Options // the panels of a scene share its MaxMemory
	Keys    []Key       // in order of time
	Labels  []Label
}

// Check reports what is wrong with p whatever its seed. NewFilm calls it too.
func (p Panel) Check() error {
	r, err := p.request()
	return cmp.Or(err, r.Check())
}

// Key pins the generation, the view or a stack's angles at a time in a scene. Between keys they
// glide. After the last key the view rests, and the run goes on at its usual pace.
// Without a Duration or Generations, a scene ends at its last key.
type Key struct {
	At         time.Duration
	Generation *int64
	View       sim.Rect
	Tilt, Yaw  *float64 // of a Stack
	Ease       Ease     // of the glide that ends here
}

// Ease is how a glide gathers and loses speed.
type Ease string

// The eases. The zero Ease is Linear.
const (
	Linear    Ease = "linear"
	EaseIn    Ease = "in"
	EaseOut   Ease = "out"
	EaseInOut Ease = "in-out"
)

// Label is words or a picture over a scene, or only a ring or a box. It points at its Cell,
// or else at its Box, from the side that Place names. With neither it stands at its Place, or at the top.
type Label struct {
	Text     string
	Image    image.Image
	From, To time.Duration // a To of 0 is the scene's end
	Place    Place
	Cell     *sim.Point
	Box      sim.Rect   // cells to outline
	Velocity [2]float64 // cells a generation by which Cell and Box move, from generation 0
	Scale    float64    // of the words or the picture, beside their usual size; 0 means 1
	Color    color.RGBA // of the words and marks; zero suits the palette
}

// Place is where in the frame a label stands, such as "top" or "bottom-left".
type Place string

// Places lists the places.
func Places() (list []Place) {
	for _, p := range overlay.Places() {
		list = append(list, Place(p))
	}
	return list
}

// PanelSize returns the size of each of some panels that share a frame.
func PanelSize(frame image.Point, panels int) image.Point {
	return plan.PanelPlace(frame, panels, 0).Size()
}

// NewFilm plans a film. Panels have their own Timing, Picture, Subject and World, so o
// must leave those out, but for the Size, which only a film of one panel may do without.
//
// A scene of one panel with no length, keys or timed labels is planned as its clip
// would be. The Plan's figures for one run are the first panel's.
func NewFilm(ctx context.Context, scenes []Scene, o Options) (*Plan, error) {
	r, err := o.film(scenes)
	if err != nil {
		return nil, err
	}
	return o.plan(ctx, r, scenes)
}

// FilmAt is NewFilm and then At, but leaves out the scenes that cannot bear on that frame.
func FilmAt(ctx context.Context, scenes []Scene, o Options, at time.Duration) (*Plan, error) {
	r, err := o.film(scenes)
	if err != nil {
		return nil, err
	}
	// A budget rests on every scene, but changes no frame of a video. Sync rests on them all.
	if o.MaxFrames == 0 && !o.Sync && (o.limit().Bytes == 0 || r.Medium.Video) {
		r.Only = &at
	}
	p, err := o.plan(ctx, r, scenes)
	if err != nil {
		return nil, err
	}
	return p.At(at)
}

func (o Options) film(scenes []Scene) (plan.Request, error) {
	r, err := o.request(scenes)
	own := o.alone(sim.Setup{})[0].Panels[0]
	own.Size = image.Point{}
	if !reflect.ValueOf(own).IsZero() {
		return r, plan.RequestError("a film's Options give only its Size; Timing, Picture, Subject and World are each Panel's own")
	}
	if err == nil && slices.ContainsFunc(r.Panels(), func(p *plan.PanelRequest) bool { return p.Size != image.Point{} }) {
		return r, plan.RequestError("a film decides the Size of its panels; give it in the film's Options")
	}
	return r, err
}
