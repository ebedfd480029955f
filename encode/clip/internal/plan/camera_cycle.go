package plan

import (
	"context"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// repeats reports whether the seed is in its cycle throughout the clip.
func (b brief) repeats() bool {
	c := b.Cycle
	return c.Kind != sim.Unknown && c.Kind != sim.Dies &&
		(c.AsGiven || !emits(c) && b.Start >= c.Settles || emits(c) && b.Start >= c.Searched)
}

// repeatingCamera is cycleCamera for a clip that need not loop. On a phone it zooms
// instead, where the cycle takes far more room than any one generation of it.
func (b brief) repeatingCamera(ctx context.Context, t timeline.Timeline) (camera.Track, error) {
	const leastSpan, leastGain = 0.35, 1.2
	steady, err := b.cycleCamera(ctx, t)
	if _, given := b.givenView(); err != nil || given || !b.Site.Feed || b.Camera != "" || b.Cell > 0 || b.Cycle.Kind == sim.Spaceship {
		return steady, err
	}
	seen, err := b.watch(ctx, t)
	if err != nil {
		return steady, err
	}
	zoom := b.framing().Zoom(seen)
	if span := math.Min(seen.Spans(steady)); span < leastSpan && math.Min(seen.Spans(zoom)) > leastGain*span {
		return zoom, nil
	}
	return steady, nil
}

// cycleCamera plans the camera for a seed that repeats throughout the clip.
func (b brief) cycleCamera(ctx context.Context, t timeline.Timeline) (camera.Track, error) {
	if track, ok := b.givenView(); ok {
		return track, nil
	}
	view, drift, err := camera.Repeating(b.seeker(ctx), b.Cycle)
	if err != nil {
		return camera.Track{}, err
	}
	switch b.Cycle.Kind {
	case sim.Dies:
		view = camera.Margin(b.Seed.Pattern.Bounds())
	case sim.Spaceship:
		// Room for the trail, which also gives the ship space to fly in.
		speed := float64(max(drift.DX, -drift.DX, drift.DY, -drift.DY)) / float64(drift.Period)
		room := 1 + int64(min(math.Ceil(speed*float64(t.Step)*float64(b.trail(t.Step))), 16))
		if side := max(view.W, view.H); b.Site.Feed { // on a phone, the ship's size matters more
			room = min(room, max((camera.Closest-side)/2, side/2-5, 0))
		}
		view = view.Grown(room)
	}
	track := b.frame(b.whole(view))
	if !b.View.Empty() {
		track, drift.Epoch = b.window(), t.Start
	}
	if b.Camera != Fixed {
		track.Drift = drift
	}
	return track, nil
}
