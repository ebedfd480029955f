package scene

import (
	"context"
	"image"
	"image/color"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// Panel is all that decides the frames of one world.
type Panel struct {
	// From returns a checkpoint at or before the warm-up. It may have to load the seed again.
	From     func(context.Context) (replay.Checkpoint, error)
	Timeline timeline.Timeline
	Track    camera.Track
	Style    look.Style
	Overlay  overlay.Style
	At       image.Point // its corner in the frame
	Only     *int        // if set, the one frame of its own that it shows throughout
	// Exact is the colours of a logo, which a table must hold as they are.
	Exact []color.RGBA
	// CountsView is set for a loop whose world grows, so that the counter loops too.
	CountsView bool
	// Dead, if set, is the index from which a look's layers stay as they are, as no more come.
	Dead int
}

// frameAt returns which of its own frames the panel shows at a time.
func (p Panel) frameAt(at time.Duration) int {
	if p.Only != nil {
		return *p.Only
	}
	return p.Timeline.FrameAt(at)
}

// frame returns what a frame shows of the cells. In a lesson they, and a camera that follows them, wait for their turn.
func (p Panel) frame(i int) timeline.Frame {
	f := p.Timeline.Frame(i)
	if p.Overlay.Lesson != nil {
		f.Phase = timeline.InOut.Along(overlay.Change(f.Phase))
	}
	return f
}

// Graphed returns the index at which the graph ends: the last, or in a loop the first again.
func (p Panel) Graphed() int {
	if p.Timeline.Loop > 0 {
		return p.Timeline.Drawn
	}
	return p.Timeline.Drawn - 1
}

// Moment returns a frame as the camera knows it.
func (p Panel) Moment(f timeline.Frame) camera.Moment {
	m := camera.Moment{Beat: f.Beat, Generation: f.Generation}
	if f.Phase > 0 {
		m.Past = f.Phase * float64(p.Timeline.Generation(f.Index+1)-f.Generation)
	}
	return m
}

// FirstView returns the cells that the first frame shows, and their size in pixels.
func (p Panel) FirstView() (sim.Rect, float64) { return p.Track.Shown(p.Moment(p.Timeline.Frame(0))) }

// Reader returns a reader with a replay of its own.
func (p Panel) Reader(ctx context.Context) (*Reader, error) {
	from, err := p.From(ctx)
	r := NewReader(p, replay.New(from))
	r.from = from
	return r, err
}
