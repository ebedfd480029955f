package plan

import (
	"context"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// leastSpan is the share of a phone's width that the action should mostly span.
const leastSpan = 0.365

// keepsClose reports whether the camera is ours to bring nearer to small action.
func (b brief) keepsClose() bool {
	_, given := b.givenView()
	return b.Site.Feed && !given && b.Camera == "" && b.Cell == 0 && !b.lasts()
}

// closer returns near in place of a track in which the action is too small, if that helps.
func closer(seen camera.Sightings, track, near camera.Track) camera.Track {
	const leastGain = 1.05
	_, mostly := seen.Spans(track)
	if _, nearly := seen.Spans(near); mostly < leastSpan && nearly > leastGain*mostly {
		return near
	}
	return track
}

// steadyCamera is cycleCamera, with larger cells if the action is too small and they leave room for it all.
func (b brief) steadyCamera(ctx context.Context, t timeline.Timeline) (camera.Track, error) {
	const aim, mostFill = 0.42, 0.7
	track, err := b.cycleCamera(ctx, t)
	if err != nil || !b.keepsClose() || emits(b.Cycle) {
		return track, err
	}
	t.Drawn = int(min(b.cycleFrames(t.Step), int64(t.Drawn)))
	seen, err := b.watch(ctx, t)
	if err != nil {
		return track, err
	}
	covered := longerSide(seen.Union())
	if travels(b.Cycle) {
		covered = seen.Largest()
	}
	_, mostly := seen.Spans(track)
	b.Cell = math.Ceil(track.Keys[0].Scale * aim / mostly)
	if mostly >= leastSpan || float64(covered)*b.Cell > mostFill*float64(min(track.Size.X, track.Size.Y)) {
		return track, nil
	}
	return b.cycleCamera(ctx, t)
}

// closeOnCycle goes with the action, where a cycle takes far more room than any one
// generation of it. In a loop the camera comes back to where it began.
func (b brief) closeOnCycle(ctx context.Context, t timeline.Timeline, steady camera.Track) (camera.Track, error) {
	loops := t.Loop > 0
	if !b.keepsClose() || b.Cycle.Kind == sim.Spaceship || loops && emits(b.Cycle) {
		return steady, nil
	}
	if loops {
		t.Drawn++
	}
	seen, err := b.watch(ctx, t)
	switch {
	case err != nil:
		return steady, err
	case loops:
		return closer(seen, steady, b.framing().CloseLoop(seen)), nil
	}
	return closer(seen, closer(seen, steady, b.framing().Zoom(seen)), b.framing().Close(seen)), nil
}
