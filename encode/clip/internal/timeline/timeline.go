// Package timeline says what each frame of a clip shows, and for how long.
//
// A clip draws some of a run's generations. They are numbered from 0 by an index,
// and those before 0 are the warm-up that gives the first its ages and trails.
package timeline

import (
	"math"
	"math/bits"
	"time"
)

// MaxFrames is the most frames that can be counted.
const MaxFrames = 1<<31 - 1

// Timeline is the generations that a clip draws, and its pace.
type Timeline struct {
	Start, Step int64
	EndStep     int64         // 0 unless the step glides
	Drawn       int           // how many generations are drawn
	FPS         float64       // how many of them a second
	Hold, Rest  time.Duration // added to the first frame and to the last
	Loop        int           // drawn generations in one loop; 0 if it is none
}

// Frame is what one frame shows.
type Frame struct {
	Index      int
	Generation int64
	Phase      float64 // from 0 up to 1: how far it is towards the next drawn generation
	Delay      time.Duration
}

// Frame returns frame i.
func (t Timeline) Frame(i int) Frame {
	return Frame{Index: i, Generation: t.Generation(i), Delay: t.elapsed(i+1) - t.elapsed(i)}
}

// Length returns how long the clip plays.
func (t Timeline) Length() time.Duration { return t.elapsed(t.Drawn) }

// elapsed returns when a frame starts. Delays are differences of this, so that
// their rounding does not add up.
func (t Timeline) elapsed(frame int) time.Duration {
	switch frame {
	case 0:
		return 0
	case t.Drawn:
		return t.Hold + Span(frame, t.FPS) + t.Rest
	}
	return t.Hold + Span(frame, t.FPS)
}

// Generation returns the drawn generation of an index.
func (t Timeline) Generation(index int) int64 {
	if t.EndStep == 0 || index <= 0 {
		return t.Start + int64(index)*t.Step
	}
	step, total := t.glide(index)
	// Rounding by under an eighth of a step cannot be seen, and lets HashLife
	// reuse what it has worked out.
	unit := int64(1) << max(bits.Len64(uint64(min(step, step*t.ratio())))-4, 0)
	return t.Start + int64(math.Round(total/float64(unit)))*unit
}

// Last returns about the last generation, even if it is too large to be counted.
func (t Timeline) Last() float64 {
	total := float64(t.Drawn-1) * float64(t.Step)
	if t.EndStep > 0 {
		_, total = t.glide(t.Drawn - 1)
	}
	return float64(t.Start) + total
}

// ratio is each step of a glide over the one before.
func (t Timeline) ratio() float64 {
	return math.Pow(float64(t.EndStep)/float64(t.Step), 1/float64(max(t.Drawn-2, 1)))
}

// glide returns the step that leads to an index, and the sum of the steps so far.
func (t Timeline) glide(index int) (step, total float64) {
	first, ratio := float64(t.Step), t.ratio()
	growth := math.Pow(ratio, float64(index))
	return first * growth / ratio, first * (growth - 1) / (ratio - 1)
}

// IndexAt returns the first index at or after a generation.
func (t Timeline) IndexAt(generation int64) (index int) {
	if generation > t.Start && t.EndStep == 0 {
		return int(min((generation-t.Start+t.Step-1)/t.Step, MaxFrames))
	}
	for index < t.Drawn && t.Generation(index) < generation {
		index++
	}
	return index
}

// Before returns the index that lies some way before another, or as far as generation 0 allows.
func (t Timeline) Before(index, distance int) int {
	return int(max(int64(index-distance), -t.Start/t.Step))
}

// Span returns how long some frames take at a rate.
func Span(frames int, rate float64) time.Duration {
	return time.Duration(math.Round(float64(frames) / rate * float64(time.Second)))
}

// Count returns how many frames at a rate come closest to a time. It is at least 1.
func Count(d time.Duration, rate float64) int { return max(int(math.Round(d.Seconds()*rate)), 1) }
