package plan

import (
	"cmp"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

const (
	defaultFPS = 15
	// fastestChosenFPS is the most that a Duration will speed frames up to, before it skips some.
	fastestChosenFPS = 30
)

// usualFPS returns the pace when no number of frames has to fill a length.
func (b brief) usualFPS() float64 {
	fps := cmp.Or(b.FPS, b.pace())
	if b.FPS == 0 && b.Site.Feed && !b.inStep {
		fps = b.cycleFPS(max(b.Step, 1))
	}
	if b.FPS == 0 && b.MaxFrames > 0 && b.Duration > 0 {
		return min(fps, b.fillingFPS(int64(b.MaxFrames)))
	}
	return fps
}

// fillingFPS returns the pace at which some frames fill the Duration.
func (r PanelRequest) fillingFPS(frames int64) float64 {
	if r.Direction == timeline.Bounce && r.FrameRate == 0 {
		return float64(max(2*frames-2, 1)) / r.playing().Seconds()
	}
	return float64(frames) / r.beats(r.playing(), 1)
}

// playable holds a pace to what the format can show. With a frame rate of its own, any will do.
func (r PanelRequest) playable(fps float64) float64 {
	if r.FrameRate > 0 {
		return min(fps, MaxFPS)
	}
	return min(fps, r.Medium.MaxFPS)
}

// cycleFPS returns a pace at which the eye can follow a short cycle.
func (b brief) cycleFPS(step int64) float64 {
	frames, fps := float64(b.cycleFrames(step)), b.pace()
	switch {
	case b.oscillates():
		fps = min(max(math.Round(frames*1.25), 3), fps)
	case b.Cycle.Kind == sim.Spaceship && b.Cycle.AsGiven && frames < 8:
		fps = min(10, fps)
	}
	if b.Site.MaxDuration > 0 && float64(ceilDiv(b.Generations, step)) > fps*(b.Site.MaxDuration-b.hold()).Seconds() {
		return defaultFPS
	}
	return fps
}

// stoppingFPS returns the pace of a run that stops. A short one is slowed, or it
// would be over before it was seen.
func (b brief) stoppingFPS(asked timeline.Timeline) float64 {
	if settles := asked.IndexAt(b.Cycle.Settles); b.OnCycle == "" && b.FPS == 0 && settles > 0 && settles < min(2*defaultFPS, asked.Drawn) {
		return min(max(float64(settles/2), 5), asked.FPS)
	}
	return asked.FPS
}

// loopFPS returns the pace of a loop, before any stretching.
func (b brief) loopFPS(asked timeline.Timeline, step int64) float64 {
	if b.FPS == 0 {
		return b.cycleFPS(step)
	}
	return asked.FPS
}

// stretches reports whether a loop's pace is ours to change, to fill a Duration.
func (r PanelRequest) stretches() bool {
	return r.Duration > 0 && r.FPS == 0 && (r.Medium.SelfPlaying || r.wantsLoops() && r.FrameRate > 0)
}

// wantsLoops reports whether a periodic seed should loop in a format that does not by itself.
// A look that keeps the past in sight has all of it only in a loop.
func (r PanelRequest) wantsLoops() bool {
	return r.directsFeed() || r.lasts() && (r.Medium.SelfPlaying || r.Medium.ConstantRate)
}

// directsFeed reports whether the panel is the whole of a site's video, with its view left to us.
func (r PanelRequest) directsFeed() bool {
	return r.Site.Feed && r.Medium.ConstantRate && r.View.Empty()
}
