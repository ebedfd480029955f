// Package scene holds a planned shot, and draws any frame of it.
package scene

import (
	"context"
	"image"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// Scene is all that decides a shot's frames. It never changes once made.
type Scene struct {
	From     replay.Checkpoint // at or before the warm-up
	Timeline timeline.Timeline
	Track    camera.Track
	Style    paint.Style
	// CountsView is set for a loop whose world grows, so that the counter loops too.
	CountsView bool
}

// Renderer draws any frame of a scene. Frames in order cost least; after a jump it
// warms its history up, so a frame is the same however it was reached.
type Renderer struct {
	scene   Scene
	replay  *replay.Replay
	history *paint.History
	painter *paint.Painter // made when first needed
	world   *sim.World     // at the index last observed; nil before the first
	last    int
}

// NewRenderer returns a renderer that takes its worlds from r.
func NewRenderer(s Scene, r *replay.Replay) *Renderer {
	return &Renderer{scene: s, replay: r, history: paint.NewHistory(s.Style)}
}

// Renderer returns a renderer with a replay of its own.
func (s Scene) Renderer() *Renderer { return NewRenderer(s, replay.New(s.From)) }

func (r *Renderer) observe(ctx context.Context, index int) (err error) {
	next := r.scene.Timeline.Before(index, r.scene.Style.Warmup())
	if r.world != nil && r.last < index && r.last+1 >= next {
		next = r.last + 1
	} else {
		r.history.Forget()
	}
	for ; next <= index; next++ {
		generation := r.scene.Timeline.Generation(next)
		if r.world, err = r.replay.Seek(ctx, generation); err != nil {
			r.world = nil
			return err
		}
		r.history.Observe(r.world, r.scene.Track.View(next, generation))
		r.last = next
	}
	return ctx.Err()
}

// Fingerprint is equal for two drawn generations whose cells look the same.
func (r *Renderer) Fingerprint(ctx context.Context, index int) (uint64, error) {
	err := r.observe(ctx, index)
	return r.history.Fingerprint(), err
}

// Paint returns a frame, which the next call overwrites.
func (r *Renderer) Paint(ctx context.Context, frame int) (*image.Paletted, error) {
	t := r.scene.Timeline
	at := t.Frame(frame)
	if err := r.observe(ctx, at.Index); err != nil {
		return nil, err
	}
	f := paint.Frame{Cells: r.history.Cells(), Generation: at.Generation}
	if t.Loop > 0 {
		f.Generation = int64(at.Index%t.Loop) * t.Step
	}
	if r.scene.Style.Counter && r.scene.CountsView {
		f.Population = r.history.Population()
	} else if r.scene.Style.Counter {
		f.Population = r.world.Population()
	}
	if r.painter == nil {
		r.painter = paint.NewPainter(r.scene.Style)
	}
	return r.painter.Paint(f), nil
}
