package scene

import (
	"context"
	"image"

	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// A world only runs forward. So frames that are played backwards are worked out in
// batches, last first, of at most so many frames and about so many bytes.
const batchFrames, batchBytes = 256, 32 << 20

// Renderer draws any frame of a scene. Frames in order cost least.
type Renderer struct {
	scene     Scene
	now, next *cursor // the second, for frames between generations, is made when first needed, as are the painters
	painter   *paint.Painter
	colors    *paint.ColorPainter

	last  int           // the frame last asked for
	batch []paint.Frame // those that follow it, last first
	bytes int           // of one frame
}

// NewRenderer returns a renderer that takes its worlds from r.
func NewRenderer(s Scene, r *replay.Replay) *Renderer {
	renderer := &Renderer{scene: s}
	renderer.now = newCursor(&renderer.scene, r)
	return renderer
}

// Fingerprint is equal for two drawn generations whose cells look the same.
func (r *Renderer) Fingerprint(ctx context.Context, index int) (uint64, error) {
	err := r.now.moveTo(ctx, index)
	return r.now.history.Fingerprint(), err
}

// Paint draws a frame of a scene that is not in true colour. The next call overwrites it.
func (r *Renderer) Paint(ctx context.Context, frame int) (*image.Paletted, error) {
	f, err := r.Frame(ctx, frame)
	if err != nil {
		return nil, err
	}
	if r.painter == nil {
		r.painter = paint.NewPainter(r.scene.Style)
	}
	return r.painter.Paint(f), nil
}

// PaintColor is Paint for a scene that is in true colour.
func (r *Renderer) PaintColor(ctx context.Context, frame int) (*image.NRGBA, error) {
	f, err := r.Frame(ctx, frame)
	if err != nil {
		return nil, err
	}
	if r.colors == nil {
		r.colors = paint.NewColorPainter(r.scene.Style)
	}
	return r.colors.Paint(f), nil
}

// Frame returns what a frame shows, which is good until the next call.
func (r *Renderer) Frame(ctx context.Context, frame int) (paint.Frame, error) {
	if ahead := frame - r.last; ahead > 0 && ahead <= len(r.batch) {
		r.batch = r.batch[:len(r.batch)-ahead+1]
	} else if r.batch = nil; ahead > 0 && r.now.ready && r.scene.Timeline.Frame(frame).Index < r.scene.Timeline.Frame(r.last).Index {
		if err := r.fillBatch(ctx, frame); err != nil {
			r.batch = nil
			return paint.Frame{}, err
		}
	}
	r.last = frame
	if n := len(r.batch); n > 0 {
		f := r.batch[n-1]
		r.batch = r.batch[:n-1]
		return f, ctx.Err()
	}
	return r.workOut(ctx, frame)
}

// fillBatch works out the frames from one on, for as long as they go backwards.
func (r *Renderer) fillBatch(ctx context.Context, first int) error {
	t := r.scene.Timeline
	last, most := first, min(first+min(batchFrames, batchBytes/r.bytes), t.Frames()-1)
	for last < most && t.Frame(last+1).Index <= t.Frame(last).Index {
		last++
	}
	for _, c := range []*cursor{r.now, r.next} {
		if c == nil {
			continue
		}
		if err := c.rewind(ctx, t.Frame(last).Index, t.Frame(first).Index); err != nil {
			return err
		}
	}
	for frame := last; frame >= first; frame-- {
		f, err := r.workOut(ctx, frame)
		if err != nil {
			return err
		}
		f.Cells, f.Next = f.Clone(), f.Next.Clone()
		r.batch = append(r.batch, f)
	}
	return nil
}

func (r *Renderer) workOut(ctx context.Context, frame int) (paint.Frame, error) {
	s, t := &r.scene, r.scene.Timeline
	at := t.Frame(frame)
	view := s.Track.View(s.Moment(at))
	cells, world, err := r.now.look(ctx, at.Index, view)
	if err != nil {
		return paint.Frame{}, err
	}
	f := paint.Frame{Cells: cells, Generation: at.Generation, Progress: min((float64(at.Index)+at.Phase)/float64(max(t.Drawn-1, 1)), 1)}
	if t.Loop > 0 {
		f.Generation, f.Progress = int64(at.Index%t.Loop)*t.Step, min((float64(at.Index%t.Drawn)+at.Phase)/float64(max(t.Drawn-1, 1)), 1)
	}
	if counts := s.Style.Counter || s.Style.Graph != nil; counts && s.CountsView {
		f.Population = r.now.history.Population()
	} else if counts {
		f.Population = world.Population()
	}
	// Only a loop has anything past its last generation to blend into.
	if at.Phase > 0 && s.Style.Tween != paint.NoTween && (t.Loop > 0 || at.Index < t.Drawn-1) {
		if r.next == nil {
			r.next = newCursor(s, replay.New(s.From))
		}
		if f.Phase = at.Phase; s.Lingers {
			f.Phase = timeline.InOut.Along(timeline.InOut.Along(at.Phase))
		}
		f.Next, _, err = r.next.look(ctx, at.Index+1, view)
	}
	r.bytes = max(r.bytes, f.Bytes()+f.Next.Bytes())
	return f, err
}
