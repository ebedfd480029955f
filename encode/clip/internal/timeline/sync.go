package timeline

import (
	"math"
	"slices"
	"time"
)

// synced is a timeline's frames as a sound moves them.
type synced struct {
	steady []float64 // the frame, or the point between two, that each shows in place of its own
	swells []float32
}

const (
	// lead picks the frame for a hit: the eye forgives early more than late.
	lead     = 12 * time.Millisecond
	stepTime = 130 * time.Millisecond
	// The picture rests from one hit to the next, unless that takes too long. Then it soon flows.
	longestRest, shortRest = 2500 * time.Millisecond, 500 * time.Millisecond
)

// Synced returns t moved by a sound, whose loudness is 1 on average. Each hit takes
// the picture to where it would have been just before the next. So it covers the
// same run in the same time, and among hits is never far from its steady pace.
func (t Timeline) Synced(hits []time.Duration, loudness func(time.Duration) float64) Timeline {
	frames := t.Frames()
	s, levels := &synced{make([]float64, frames), make([]float32, frames)}, make([]float64, frames)
	for i := range levels {
		const dimmest, brightest = 0.35, 2.0
		levels[i] = loudness(t.Elapsed(i+1) - lead)
		// This curve passes through 1 at the mean loudness.
		s.swells[i] = float32(dimmest + (brightest-dimmest)*levels[i]/(levels[i]+(brightest-1)/(1-dimmest)) - 1)
	}
	var starts []int // the frames of the hits. The first frame has nothing to step from
	for _, at := range hits {
		frame := max(t.FrameAt(at+lead), 1)
		if at+lead >= t.Hold && at+lead < t.Hold+t.Playing() && frame < frames {
			starts = append(starts, frame)
		}
	}
	starts = append(slices.Compact(starts), frames)
	if len(starts) == 1 || t.Elapsed(starts[0])-t.Hold > longestRest {
		s.flow(1, starts[0], float64(starts[0]-1), levels)
	}
	for i, from := range starts[:len(starts)-1] {
		next, began := starts[i+1], t.Elapsed(from)
		until := next
		if t.Elapsed(next)-began > longestRest {
			until = max(t.FrameAt(began+shortRest), from+1)
		}
		s.step(from, until, max(t.FrameAt(began+stepTime+lead)-from, 1), t.restingPoint(s.steady[from-1], until))
		s.flow(until, next, float64(next-1), levels)
	}
	t.synced = s
	return t
}

// restingPoint returns where to rest, coming from some point, until a frame. That is on
// a whole generation, since between two the cells are half faded.
func (t Timeline) restingPoint(from float64, until int) float64 {
	if until == t.Frames() && t.Seamless() {
		return float64(until) // which shows what the first frame does
	}
	to, perFrame := float64(until-1), t.perFrame()
	if until == t.Frames() || (to-from)*perFrame < 1 {
		return max(to, from)
	}
	way, forward := t.forward(to)
	whole := min(math.Round(way*perFrame), math.Floor(float64(t.oneWay()-1)*perFrame+1e-6)) / perFrame
	if !forward {
		return to - (whole - way)
	}
	return whole
}

// step moves to a point in some frames, most of all in the first, and rests there.
func (s *synced) step(from, until, frames int, to float64) {
	before := s.steady[from-1]
	for i := from; i < until; i++ {
		left := max(1-float64(i+1-from)/float64(min(frames, until-from)), 0)
		s.steady[i] = to - (to-before)*left*left*left
	}
}

// flow moves to a point at a speed that follows the loudness, and never quite stops.
func (s *synced) flow(from, until int, to float64, levels []float64) {
	const slowest = 0.1
	var total, passed float64
	for _, level := range levels[from:until] {
		total += slowest + level
	}
	before := s.steady[from-1]
	for i := from; i < until; i++ {
		passed += slowest + levels[i]
		s.steady[i] = to - max(to-before, 0)*(1-passed/total)
	}
}

// heard returns the point that a frame shows, and its Swell.
func (t Timeline) heard(frame int) (steady, swell float64) {
	if s := t.synced; s != nil && frame >= 0 && frame < len(s.steady) {
		return s.steady[frame], float64(s.swells[frame])
	}
	return float64(frame), 0
}
