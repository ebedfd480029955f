package scene

import (
	"cmp"
	"context"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// A world only runs forward. So frames that are played backwards are worked out in
// batches, last first, of at most so many frames and about so many bytes.
const batchFrames, batchBytes = 256, 32 << 20

// Frame is what one frame of a panel shows.
type Frame struct {
	look.Frame
	Figures    overlay.Figures
	Generation float64       // which may lie between two
	Tally      overlay.Tally // in a lesson
	number     int
}

// Reader works out any frame of a panel, short of its pixels. Frames in order cost least.
type Reader struct {
	panel     Panel
	from      replay.Checkpoint
	now, next *cursor // the second, for frames between generations, is made when first needed

	last  Frame   // the one last asked for
	valid bool    // its cells have not been overwritten
	batch []Frame // those that follow it, last first
	bytes int     // of one frame
}

// NewReader returns a reader that takes its worlds from r, for frames that fall on generations.
func NewReader(p Panel, r *replay.Replay) *Reader {
	reader := &Reader{panel: p}
	reader.now = newCursor(&reader.panel, r)
	return reader
}

// Fingerprint is equal for two drawn generations whose cells look the same.
func (r *Reader) Fingerprint(ctx context.Context, index int) (uint64, error) {
	r.valid = false
	err := r.now.moveTo(ctx, index)
	return r.now.history.Fingerprint(), err
}

// Frame returns what a frame shows, which is good until the next call.
func (r *Reader) Frame(ctx context.Context, frame int) (Frame, error) {
	if r.valid && frame == r.last.number {
		return r.last, ctx.Err()
	}
	f, err := r.find(ctx, frame)
	if err != nil {
		r.valid, r.batch = false, nil
		return f, err
	}
	f.Figures = f.Figures.After(r.last.Figures)
	r.last, r.valid = f, true
	return f, ctx.Err()
}

func (r *Reader) find(ctx context.Context, frame int) (Frame, error) {
	t, ahead := r.panel.Timeline, frame-r.last.number
	if ahead <= 0 || ahead > len(r.batch) {
		r.batch = nil
		if ahead <= 0 || !r.valid || t.Frame(frame).Index >= t.Frame(r.last.number).Index {
			return r.workOut(ctx, frame)
		}
		if err := r.fillBatch(ctx, frame); err != nil {
			return Frame{}, err
		}
		ahead = 1
	}
	left := len(r.batch) - ahead
	f := r.batch[left]
	r.batch = r.batch[:left]
	return f, nil
}

// fillBatch works out the frames from one on, for as long as they go backwards.
func (r *Reader) fillBatch(ctx context.Context, first int) error {
	t := r.panel.Timeline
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
		f.Frame = f.Clone()
		r.batch = append(r.batch, f)
	}
	return nil
}

func (r *Reader) workOut(ctx context.Context, frame int) (Frame, error) {
	p, t := &r.panel, r.panel.Timeline
	at := p.frame(frame)
	moment := p.Moment(at)
	view := p.Track.View(moment)
	index := min(at.Index, cmp.Or(p.Dead, at.Index))
	cells, world, err := r.now.cells(ctx, index, view)
	if err != nil {
		return Frame{}, err
	}
	f := Frame{look.Frame{Cells: cells, Beat: at.Beat, Along: t.Along(at), Swell: at.Swell}, r.figures(at, world), float64(moment.Generation) + moment.Past, overlay.Tally{}, frame}
	if l := p.Overlay.Lesson; l != nil && cells.Px >= overlay.LeastLessonCell {
		f.Tally.Cells, f.Tally.Phase = sim.Rect{X: cells.X, Y: cells.Y, W: int64(cells.Cols), H: int64(cells.Rows)}, t.Frame(frame).Phase
		f.Tally.States, f.Tally.Counts = world.Count(f.Tally.Cells, l.Neighbours)
	}
	// Only a loop or a lesson has anything past its last generation to blend into.
	if at.Phase > 0 && (p.Dead == 0 || index < p.Dead) && p.Style.Tween != look.NoTween && (t.Loop > 0 || p.Overlay.Lesson != nil || at.Index < t.Drawn-1) {
		if r.next == nil {
			ahead := *p
			ahead.Style.Depth = min(ahead.Style.Depth, 1)
			r.next = newCursor(&ahead, replay.New(r.from))
		}
		f.Phase = at.Phase
		f.Next, _, err = r.next.cells(ctx, at.Index+1, view)
	}
	r.bytes = max(r.bytes, f.Bytes()+f.Next.Bytes())
	return f, err
}

func (r *Reader) figures(at timeline.Frame, world history.World) overlay.Figures {
	t, f := r.panel.Timeline, overlay.Figures{Generation: at.Generation}
	if t.Loop > 0 {
		f.Generation, at.Index = int64(at.Index%t.Loop)*t.Step, at.Index%t.Drawn
	}
	f.Progress = min((float64(at.Index)+at.Phase)/float64(max(r.panel.Graphed(), 1)), 1)
	if r.panel.Overlay.Counts() {
		f.Population = r.population(world)
	}
	return f
}

func (r *Reader) population(world history.World) int64 {
	if r.panel.CountsView {
		return max(r.now.history.Population()-world.Walls(), 0)
	}
	return world.Population() - world.Walls()
}

// Population returns what the counter shows at a drawn generation.
func (r *Reader) Population(ctx context.Context, index int) (_ int64, err error) {
	r.valid = false
	if r.panel.CountsView {
		err = r.now.moveTo(ctx, index)
	}
	world, seekErr := r.now.world(ctx, index)
	err = cmp.Or(err, seekErr)
	if err != nil {
		return 0, err
	}
	return r.population(world), nil
}
