package plan

import (
	"context"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// run plans a clip that goes from the start onward, and with Stop ends soon after
// the picture repeats.
func (b brief) run(ctx context.Context, asked timeline.Timeline, mode OnCycle) (Panel, error) {
	stops := mode == Stop && b.Cycle.Kind != sim.Unknown && asked.EndStep == 0 && !b.glides()
	t := asked
	if stops {
		t = b.stopping(asked)
	}
	track, err := b.camera(ctx, t)
	if err != nil {
		return Panel{}, err
	}
	s, err := b.panel(t, track, b.majorLines(t.Step, track))
	if err == nil && stops && t.Drawn == asked.Drawn && t.IndexAt(b.Cycle.Settles) < t.Drawn && !b.dies() && !b.followsProduct(t) {
		s.Timeline, err = b.cutAtRepeat(ctx, s)
	}
	return Panel{Panel: s}, err
}

// stopping returns the timeline of a run that stops, as far as it is known with no picture to look at.
func (b brief) stopping(t timeline.Timeline) timeline.Timeline {
	t.FPS = b.stoppingFPS(t)
	if last := b.lastLight(t); b.dies() && last+1 < t.Drawn {
		t.Drawn, t.Rest = last+1, rest(t.FPS, t.Drawn-last-1)
	}
	cycle := b.cycleFrames(t.Step)
	if b.Cycle.Kind == sim.Spaceship && b.View.Empty() && b.Camera != Fixed && b.Camera != Zoom && cycle < int64(t.Drawn) {
		// The camera stays with the ship, so the ending is a stretch of its flight.
		t.Drawn = min(t.Drawn, t.IndexAt(b.Cycle.Settles)+int(cycle)+timeline.Count(ending, t.FPS))
	}
	if b.followsProduct(t) {
		t.Drawn = min(t.Drawn, t.IndexAt(b.Cycle.Settles+productPause)+timeline.Count(3*ending, t.FPS))
	}
	return t
}

// dies reports whether the seed dies after the clip has begun.
func (b brief) dies() bool { return b.Cycle.Kind == sim.Dies && b.Cycle.Settles > b.Start }

// lastLight returns the index that a seed that dies should end on: where the last
// cells have just gone out and left their trails, or without trails the one before.
func (b brief) lastLight(t timeline.Timeline) int {
	if b.trail(t.Step) > 0 {
		return t.IndexAt(b.Cycle.Settles)
	}
	return t.IndexAt(b.Cycle.Settles) - 1
}

// cutAtRepeat returns s's timeline, ended about two seconds after the picture first repeats.
func (b brief) cutAtRepeat(ctx context.Context, s scene.Panel) (timeline.Timeline, error) {
	t := s.Timeline
	s.Style.Depth = 0 // it is the top that is watched
	most, end := t.Drawn, timeline.Count(ending, t.FPS)
	if b.Generations == UntilSettled && b.Duration == 0 && b.MaxFrames == 0 {
		most += s.Style.Warmup() + end // time for the trails to fade and ships to leave
	}
	search := b.seamSearch(s)
	if s.Track.Drift.Moves() {
		search.multiple = int(min(b.cycleFrames(t.Step), timeline.MaxFrames))
	}
	search.to = min(most, search.from+settleLimit)
	found, ok, err := b.findSeam(ctx, s, search)
	if err != nil || !ok || found.first >= most {
		return t, err
	}
	frames := found.first + max(found.frames, end)
	if found.frames == 1 {
		frames = found.first + 1
	}
	t.Drawn = min(frames, most)
	if frames < most {
		t.Rest = 0
		if found.frames == 1 && frames > 1 {
			t.Rest = rest(t.FPS, most-frames)
		}
	}
	return t, nil
}

// rest returns how long to stay on a last frame, in place of some frames that were cut.
func rest(fps float64, cut int) time.Duration {
	return max(min(ending-timeline.Span(1, fps), timeline.Span(cut, fps)), 0)
}
