package scene

import (
	"cmp"
	"context"
	"image"
	"math"
	"runtime"
	"sync"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// Renderer draws any frame of a film. It holds the worlds of one scene at a time.
//
// A frame is made in two steps. Gathering steps the worlds, so it goes frame by frame.
// Painting needs only what was gathered, so several frames are painted at once.
type Renderer struct {
	film      Film
	paletted  bool
	scene     int
	readers   []*Reader    // of that scene's panels
	before    *image.NRGBA // what it fades from, once needed
	easel     easel
	quantizer *raster.Quantizer
}

// gathered is all that a frame of a film shows.
type gathered struct {
	scene  int
	at     time.Duration
	panels []Frame
	before *image.NRGBA // nil but in a fade
}

// Renderer returns a renderer of the film. Its frames are each an *image.NRGBA if the
// film is in true colour, unless paletted is set, and else an *image.Paletted.
func (f Film) Renderer(paletted bool) *Renderer {
	return &Renderer{film: f, paletted: paletted, scene: -1}
}

// Draw draws a frame. The next call overwrites it.
func (r *Renderer) Draw(ctx context.Context, frame int) (image.Image, error) {
	g, err := r.gather(ctx, frame)
	if err != nil {
		return nil, err
	}
	return r.reduce(ctx, r.easel.paint(r.film, g))
}

// Each draws every frame with up to some workers, and gives them to emit in order, on
// the caller's goroutine.
func (r *Renderer) Each(ctx context.Context, workers int, emit func(frame int, img image.Image) error) error {
	// Each easel holds a few pictures. A paletted frame is painted sooner than it could be handed over.
	const mostPixels = 24 << 20
	workers = min(cmp.Or(workers, runtime.GOMAXPROCS(0)), mostPixels/(r.film.Size.X*r.film.Size.Y))
	if workers > 1 && r.film.TrueColor() {
		return r.eachAtOnce(ctx, make([]worker, workers+1), emit) // one more, whose frame is being emitted
	}
	for frame := range r.film.Frames() {
		img, err := r.Draw(ctx, frame)
		if err != nil {
			return err
		}
		if err := emit(frame, img); err != nil {
			return err
		}
	}
	return nil
}

// worker paints one frame at a time on a goroutine.
type worker struct {
	easel
	done     sync.WaitGroup
	img      image.Image
	panicked any // to be raised again where the caller can report it
}

func (w *worker) start(f Film, g gathered) {
	for i, p := range g.panels {
		g.panels[i].Frame = p.Clone()
	}
	w.done.Go(func() {
		defer func() { w.panicked = recover() }()
		w.img = w.paint(f, g)
	})
}

func (w *worker) wait() image.Image {
	w.done.Wait()
	if w.panicked != nil {
		panic(w.panicked)
	}
	return w.img
}

func (r *Renderer) eachAtOnce(ctx context.Context, ring []worker, emit func(int, image.Image) error) error {
	started, frames := 0, r.film.Frames()
	for frame := range frames {
		for ; started < min(frame+len(ring), frames); started++ {
			g, err := r.gather(ctx, started)
			if err != nil {
				return err
			}
			ring[started%len(ring)].start(r.film, g)
		}
		img, err := r.reduce(ctx, ring[frame%len(ring)].wait())
		if err != nil {
			return err
		}
		if err := emit(frame, img); err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) gather(ctx context.Context, frame int) (gathered, error) {
	scene, at := r.film.SceneAt(frame)
	before := r.before
	if !r.film.Scenes[scene].FadeIn || at >= FadeLength {
		before = nil
	} else if scene != r.scene || before == nil {
		var err error
		before, err = r.fadesFrom(ctx, scene)
		if err != nil {
			return gathered{}, err
		}
	}
	g, err := r.gatherIn(ctx, scene, at, func(p Panel) int { return r.film.panelFrame(p, frame) })
	g.before, r.before = before, before
	return g, err
}

func (r *Renderer) gatherIn(ctx context.Context, scene int, at time.Duration, frameOf func(Panel) int) (gathered, error) {
	if scene != r.scene {
		r.scene, r.readers = scene, nil
	}
	g := gathered{scene: scene, at: at}
	for i, p := range r.film.Scenes[scene].Panels {
		if i == len(r.readers) {
			reader, err := p.Reader(ctx)
			if err != nil {
				return g, err
			}
			r.readers = append(r.readers, reader)
		}
		f, err := r.readers[i].Frame(ctx, frameOf(p))
		if err != nil {
			return g, err
		}
		g.panels = append(g.panels, f)
	}
	return g, nil
}

// fadesFrom returns the last frame of the scene before, or the background.
func (r *Renderer) fadesFrom(ctx context.Context, scene int) (*image.NRGBA, error) {
	img := image.NewNRGBA(image.Rectangle{Max: r.film.Size})
	if scene == 0 {
		r.film.Scenes[0].Overlay.Clear(img)
		return img, nil
	}
	g, err := r.gatherLast(ctx, scene-1)
	if err == nil {
		copy(img.Pix, r.easel.paint(r.film, g).(*image.NRGBA).Pix)
	}
	return img, err
}

// gatherLast gathers the last frame of a scene.
func (r *Renderer) gatherLast(ctx context.Context, scene int) (gathered, error) {
	s := r.film.Scenes[scene]
	last := int(math.Ceil((s.Start+s.Length-time.Microsecond).Seconds()*r.film.Rate)) - 1
	at := max(timeline.Span(last, r.film.Rate)-s.Start, 0)
	return r.gatherIn(ctx, scene, at, func(p Panel) int { return p.frameAt(at) })
}
