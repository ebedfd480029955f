package scene

import (
	"context"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
)

// cursor is a world and its history, at one drawn generation. Going on to the next
// costs least. After a jump it warms up, so that it is the same however it got there.
type cursor struct {
	scene   *Scene
	replay  *replay.Replay
	history *paint.History
	index   int
	ready   bool // the history holds that index
}

func newCursor(s *Scene, r *replay.Replay) *cursor {
	return &cursor{scene: s, replay: r, history: paint.NewHistory(s.Style)}
}

func (c *cursor) world(ctx context.Context, index int) (paint.World, error) {
	w, err := c.replay.Seek(ctx, c.scene.Timeline.Generation(index))
	return paint.World{World: w, Tints: c.replay.Tints()}, err
}

func (c *cursor) moveTo(ctx context.Context, index int) error {
	s := c.scene
	next := s.Timeline.Before(index, s.Style.Warmup())
	if c.ready && c.index <= index && c.index+1 >= next {
		next = c.index + 1
	} else {
		c.history.Forget()
	}
	for ; next <= index; next++ {
		w, err := c.world(ctx, next)
		if c.index, c.ready = next, err == nil; err != nil {
			return err
		}
		c.history.Observe(w, s.Track.View(s.Moment(s.Timeline.AtIndex(next))))
	}
	return ctx.Err()
}

// look returns a drawn generation through a view, and its world.
func (c *cursor) look(ctx context.Context, index int, v camera.View) (paint.Cells, paint.World, error) {
	if err := c.moveTo(ctx, index); err != nil {
		return paint.Cells{}, paint.World{}, err
	}
	w, err := c.world(ctx, index)
	if err != nil {
		return paint.Cells{}, w, err
	}
	return c.history.Look(w, v), w, nil
}

// rewind prepares for a stretch of indexes that lies before the last such stretch.
func (c *cursor) rewind(ctx context.Context, first, last int) error {
	t := c.scene.Timeline
	from := t.Generation(t.Before(first, c.scene.Style.Warmup()))
	return c.replay.Rewind(ctx, from, t.Generation(last)-from)
}
