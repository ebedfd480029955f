package scene

import (
	"context"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
)

// cursor is a world and its history, at one drawn generation. Going on to the next
// costs least. After a jump it warms up, so that it is the same however it got there.
type cursor struct {
	panel   *Panel
	replay  *replay.Replay
	history *history.History
	index   int
	ready   bool // the history holds that index
}

func newCursor(p *Panel, r *replay.Replay) *cursor {
	return &cursor{panel: p, replay: r, history: history.New(p.Style.History())}
}

func (c *cursor) world(ctx context.Context, index int) (history.World, error) {
	w, err := c.replay.Seek(ctx, c.panel.Timeline.Generation(index))
	return history.World{World: w, Tints: c.replay.Tints()}, err
}

func (c *cursor) moveTo(ctx context.Context, index int) error {
	p := c.panel
	next := p.Timeline.Before(index, p.Style.Warmup())
	if c.ready && c.index <= index && c.index+1 >= next {
		next = c.index + 1
	} else {
		c.history.Forget()
	}
	for ; next <= index; next++ {
		w, err := c.world(ctx, next)
		c.index, c.ready = next, err == nil
		if err != nil {
			return err
		}
		c.history.Observe(w, p.Track.View(p.Moment(p.Timeline.AtIndex(next))))
	}
	return ctx.Err()
}

// cells returns a drawn generation through a view, and its world.
func (c *cursor) cells(ctx context.Context, index int, v camera.View) (history.Cells, history.World, error) {
	if err := c.moveTo(ctx, index); err != nil {
		return history.Cells{}, history.World{}, err
	}
	w, err := c.world(ctx, index)
	if err != nil {
		return history.Cells{}, w, err
	}
	return c.history.Cells(w, v), w, nil
}

// rewind prepares for a stretch of indexes that lies before the last such stretch.
func (c *cursor) rewind(ctx context.Context, first, last int) error {
	t := c.panel.Timeline
	from := t.Generation(t.Before(first, c.panel.Style.Warmup()))
	return c.replay.Rewind(ctx, from, t.Generation(last)-from)
}
