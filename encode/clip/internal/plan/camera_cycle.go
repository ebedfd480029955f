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

// repeatingCamera plans the camera for a seed that repeats, in a clip that need not loop.
func (b brief) repeatingCamera(ctx context.Context, t timeline.Timeline) (camera.Track, error) {
	steady, err := b.steadyCamera(ctx, t)
	if err != nil {
		return steady, err
	}
	return b.closeOnCycle(ctx, t, steady)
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
		switch side := max(view.W, view.H); {
		case b.Explain: // the larger its digits, the better
			room = 0
		case b.Site.Feed: // on a phone, the ship's size matters more
			room = min(room, max((camera.Closest-side)/2, side/2-5, 0))
		}
		view = view.Grown(room)
	}
	track := b.frame(b.whole(view))
	if !b.View.Empty() {
		track, drift.Epoch = b.held(), t.Start
	}
	if b.Camera != Fixed {
		track.Drift = drift
	}
	return track, nil
}
