package plan

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

const (
	defaultGenerations = 500
	// watchableFrames is about half a minute.
	watchableFrames = 450
	// ending is how long the end of a run is shown.
	ending = 2 * time.Second
	// countableLength keeps every time within a time.Duration.
	countableLength = 100 * 365 * 24 * time.Hour
)

// schedule is the timeline of all that was asked for, before any cycle shortens it.
type schedule struct {
	timeline.Timeline
	wantedFPS float64 // had the format no limit
}

func (b brief) schedule() (schedule, error) {
	if t, ok := b.suitedPace(); ok {
		return schedule{t, t.FPS}, nil
	}
	step, frames := b.extent()
	wanted := b.usualFPS()
	if b.fitsDuration() {
		wanted = b.fillingFPS(frames)
	}
	t := b.timeline(b.Start, step, int(frames), b.playable(wanted))
	t.EndStep = b.endStep()
	if b.Duration > 0 && (b.Generations == 0 || b.Direction == timeline.Bounce && t.FPS == wanted) {
		t = b.filled(t)
	}
	if frames > timeline.MaxFrames || float64(frames)/t.FPS > countableLength.Seconds() {
		return schedule{}, RequestError(fmt.Sprintf("%d frames are too many; use a larger --step, or a shorter clip", frames))
	}
	if t.Last() > sim.Reach {
		return schedule{}, RequestError("the clip would pass generation 2^60, the last that can be counted")
	}
	return schedule{t, wanted}, nil
}

// timeline returns a timeline that is played as the request asks.
func (r PanelRequest) timeline(start, step int64, drawn int, fps float64) timeline.Timeline {
	t := timeline.Timeline{Start: start, Step: step, Drawn: drawn, FPS: fps, Rate: min(r.FrameRate, r.Medium.MaxFPS), Direction: r.Direction, Uncut: r.Explain}
	if r.Medium.Delays {
		t.Hold, t.EndHold = r.Hold, r.EndHold
	}
	return t
}

// extent returns the step, and how many generations are drawn.
func (b brief) extent() (step, frames int64) {
	step, most := max(b.Step, 1), int64(cmp.Or(b.MaxFrames, timeline.MaxFrames))
	switch {
	case b.fitsDuration():
		return b.cover(b.fitted(), min(b.drawable(cmp.Or(b.FPS, fastestChosenFPS)), most))
	case b.Duration > 0:
		return step, b.drawable(b.usualFPS())
	case b.Generations == UntilSettled:
		return b.untilSettled()
	case b.Generations > 0:
		return b.cover(b.Generations, int64(b.MaxFrames))
	case b.endStep() > 0:
		return step, defaultGenerations
	}
	return step, min(ceilDiv(min(b.usualGenerations(step), b.affordable), step), most)
}

// cover returns the step and the frames that span n generations. It raises a step
// that was left open, to keep them to most if that is set.
func (b brief) cover(n, most int64) (step, frames int64) {
	step = max(b.Step, 1)
	if b.Step == 0 && most > 0 {
		step = ceilDiv(n, most)
		if Freezes(b.Cycle, b.Start, step) {
			step++
		}
	}
	return step, ceilDiv(n, step)
}

// untilSettled covers the run up to the seed's settling, and through an ending.
func (b brief) untilSettled() (step, frames int64) {
	n := max(b.settled()-b.Start, 0) + max(b.Cycle.Period, 1)
	end := int64(timeline.Count(ending, b.playable(b.usualFPS())))
	if b.Cycle.Kind == sim.Unknown {
		n, end = n-1, 0
	}
	most := int64(cmp.Or(b.MaxFrames, watchableFrames+int(end)))
	end = min(end, most/4)
	step, _ = b.cover(n, most-end)
	if b.Step == 0 && step > 2 {
		step += step % 2 // blinkers then hold still, and the eye goes to the action
	}
	return step, ceilDiv(n, step) + end
}

// fitsDuration reports whether the step and the pace must be fitted to a length.
func (r PanelRequest) fitsDuration() bool { return r.Duration > 0 && r.Generations != 0 }

// fitted returns the generations to fit to it.
func (b brief) fitted() int64 {
	if b.Generations != UntilSettled {
		return b.Generations
	}
	n := max(b.settled()-b.Start, 0)
	if b.Cycle.Kind != sim.Unknown {
		n += n/10 + 2*defaultFPS // for an ending
	}
	return n
}

func (r PanelRequest) endStep() int64 {
	if r.EndStep > 0 && differ(float64(r.EndStep), float64(max(r.Step, 1)), 1e-6) {
		return r.EndStep
	}
	return 0
}

// hold returns the time spent resting on the first frame and the last.
func (r PanelRequest) hold() time.Duration {
	if !r.Medium.Delays {
		return 0
	}
	return r.Hold + r.EndHold
}

// playing returns the part of the Duration in which generations pass.
func (r PanelRequest) playing() time.Duration { return r.Duration - r.hold() }

// drawable returns how many generations can be drawn in that time, at a pace.
func (r PanelRequest) drawable(fps float64) int64 {
	return max(int64(r.beats(r.playing(), r.playable(fps))+1e-6), 1)
}

// beats returns how many drawn generations it takes to fill a time, played as the request asks.
func (r PanelRequest) beats(d time.Duration, fps float64) float64 {
	if r.Direction != timeline.Bounce {
		return d.Seconds() * fps
	}
	rate := cmp.Or(min(r.FrameRate, r.Medium.MaxFPS), fps)
	return (math.Floor(d.Seconds()*rate/2+1e-6) + 1) / rate * fps // N frames become 2N−2
}

// span returns how long some drawn generations take to play.
func (r PanelRequest) span(drawn int64, fps float64) time.Duration {
	return r.timeline(0, 1, int(drawn), fps).Playing()
}

// filled returns t made up to the Duration. A rest at the end would be a stumble in a
// bounce, so that changes its pace instead.
func (r PanelRequest) filled(t timeline.Timeline) timeline.Timeline {
	if t.Direction == timeline.Bounce {
		t.FPS = r.playable(r.fillingFPS(int64(t.Drawn)))
	}
	t.Rest = r.playing() - t.Playing()
	return t
}

func differ(a, b, tolerance float64) bool { return math.Abs(a/b-1) > tolerance }
