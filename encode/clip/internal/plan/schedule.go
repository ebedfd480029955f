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
	// maxLength keeps every time within a time.Duration.
	maxLength = 100 * 365 * 24 * time.Hour
)

// schedule is the timeline of all that was asked for, before any cycle shortens it.
type schedule struct {
	timeline.Timeline
	wantedFPS float64 // had the format no limit
}

func (b brief) schedule() (schedule, error) {
	step, frames := b.extent()
	wanted := b.usualFPS()
	if b.fitsDuration() {
		wanted = b.fillingFPS(frames)
	}
	t := timeline.Timeline{Start: b.Start, Step: step, EndStep: b.endStep(), Drawn: int(frames), FPS: b.playable(wanted), Hold: b.hold()}
	if b.Duration > 0 && b.Generations == 0 {
		t.Rest = b.playing() - timeline.Span(t.Drawn, t.FPS)
	}
	if frames > timeline.MaxFrames || float64(frames)/t.FPS+t.Hold.Seconds() > maxLength.Seconds() {
		return schedule{}, RequestError(fmt.Sprintf("%d frames are too many; use a larger --step, or a shorter clip", frames))
	}
	if t.Last() > sim.Reach {
		return schedule{}, RequestError("the clip would pass generation 2^60, the last that can be counted")
	}
	return schedule{t, wanted}, nil
}

// extent returns the step, and how many generations are drawn.
func (b brief) extent() (step, frames int64) {
	step, most := max(b.Step, 1), int64(cmp.Or(b.MaxFrames, timeline.MaxFrames))
	switch {
	case b.fitsDuration():
		fit := int64(b.playing().Seconds()*b.playable(cmp.Or(b.FPS, fastestChosenFPS)) + 1e-6)
		return b.cover(b.fitted(), min(max(fit, 1), most))
	case b.Duration > 0:
		return step, max(int64(b.playing().Seconds()*b.playable(b.usualFPS())+1e-6), 1)
	case b.Generations == UntilSettled:
		return b.untilSettled()
	case b.Generations > 0:
		return b.cover(b.Generations, int64(b.MaxFrames))
	case b.endStep() > 0:
		return step, defaultGenerations
	}
	return step, min(ceilDiv(min(defaultGenerations, b.affordable), step), most)
}

// cover returns the step and the frames that span n generations. It raises a step
// that was left open, to keep them to most if that is set.
func (b brief) cover(n, most int64) (step, frames int64) {
	step = max(b.Step, 1)
	if b.Step == 0 && most > 0 {
		if step = ceilDiv(n, most); Freezes(b.Cycle, b.Start, step) {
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
	if step, _ = b.cover(n, most-end); b.Step == 0 && step > 2 {
		step += step % 2 // blinkers then hold still, and the eye goes to the action
	}
	return step, ceilDiv(n, step) + end
}

// fitsDuration reports whether the step and the pace must be fitted to a length.
func (r Request) fitsDuration() bool { return r.Duration > 0 && r.Generations != 0 }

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

func (r Request) endStep() int64 {
	if r.EndStep > 0 && differ(float64(r.EndStep), float64(max(r.Step, 1)), 1e-6) {
		return r.EndStep
	}
	return 0
}

func (r Request) hold() time.Duration {
	if !r.Medium.SelfPlaying && !r.Medium.ConstantRate {
		return 0 // pictures have no delays
	}
	return r.Hold
}

// playing returns the part of the Duration in which generations pass.
func (r Request) playing() time.Duration { return r.Duration - r.hold() }

func differ(a, b, tolerance float64) bool { return math.Abs(a/b-1) > tolerance }
