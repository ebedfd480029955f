// Package timeline says what each frame of a clip shows, and for how long.
//
// A clip draws some of a run's generations. They are numbered from 0 by an index,
// and those before 0 are the warm-up that gives the first its ages and trails.
// Time is counted in beats, of which there are FPS a second, and each beat shows
// the next index. A frame is one beat, or with a Rate falls anywhere between two.
package timeline

import (
	"cmp"
	"math"
	"sort"
	"time"
)

// MaxFrames is the most frames that can be counted.
const MaxFrames = 1<<31 - 1

// Direction is the order in which frames are played.
type Direction string

// The directions. The zero Direction is Forward.
const (
	Forward Direction = "forward"
	Reverse Direction = "reverse"
	Bounce  Direction = "bounce"
)

// Timeline is the generations that a clip draws, and its pace.
type Timeline struct {
	Start, Step int64
	EndStep     int64   // 0 unless the step glides
	Listed      []int64 // if set, the drawn generations, rising from Start
	Drawn       int     // how many generations are drawn
	Loop        int     // how many of them make one loop; 0 if it is none

	FPS, Rate     float64 // beats and frames a second; a Rate of 0 gives each beat a frame
	Direction     Direction
	Hold, EndHold time.Duration // added to the first frame and to the last
	Rest          time.Duration // added to the last too, to make up a length or an ending
	Uncut         bool          // the last beat is played to its end, even before a rest

	keyed  *keyed  // nil unless beats pass through the indexes at a pace of their own
	synced *synced // nil unless a sound moves the frames
}

// Frame is what one frame shows.
type Frame struct {
	Index      int
	Generation int64
	Phase      float64 // from 0 up to 1: how far it is towards the next drawn generation
	Beat       float64 // the camera's clock
	Swell      float64 // the share by which a sound makes the glow stronger, or below 0 weaker
	Delay      time.Duration
}

// Beats returns how many beats the clip takes, played forward.
func (t Timeline) Beats() int {
	if t.keyed != nil {
		return len(t.keyed.positions)
	}
	return t.Drawn
}

// oneWay returns how many frames there are, played forward.
func (t Timeline) oneWay() int {
	if t.Rate == 0 {
		return t.Beats()
	}
	return max(Count(t.Hold+Span(t.Beats(), t.FPS), t.Rate)-t.held(), 1)
}

// Frames returns how many frames there are.
func (t Timeline) Frames() int {
	if t.Direction == Bounce {
		return max(2*t.oneWay()-2, 1)
	}
	return t.oneWay()
}

// held returns the Hold in frames. A whole number keeps the rest of them evenly spaced.
func (t Timeline) held() int { return int(math.Round(t.Hold.Seconds() * t.Rate)) }

// Frame returns frame i.
func (t Timeline) Frame(i int) Frame {
	steady, swell := t.heard(i)
	beat, clock := t.beat(steady)
	f := t.AtBeat(beat)
	f.Beat, f.Swell, f.Delay = clock, swell, t.Elapsed(i+1)-t.Elapsed(i)
	return f
}

// AtBeat returns what is shown at a beat.
func (t Timeline) AtBeat(beat float64) Frame {
	position := beat
	if k := t.keyed; k != nil {
		position = k.positions[min(int(beat), len(k.positions)-1)]
	}
	index, phase := math.Modf(position)
	return Frame{Index: int(index), Generation: t.Generation(int(index)), Phase: phase, Beat: beat}
}

// AtIndex returns the first moment at which an index is shown.
func (t Timeline) AtIndex(index int) Frame {
	beat := index
	if k := t.keyed; k != nil && index >= 0 {
		beat = k.firstBeats[min(index, len(k.firstBeats)-1)]
	}
	return Frame{Index: index, Generation: t.Generation(index), Beat: float64(beat)}
}

// forward returns the frame of the clip played forward that shows what a frame does,
// and whether it is played forward there. Frames need not be whole.
func (t Timeline) forward(frame float64) (float64, bool) {
	frames := float64(t.Frames())
	switch t.Direction {
	case Reverse:
		if frame > frames-1 && t.Loop > 0 {
			frame -= frames
		}
		return frames - 1 - frame, false
	case Bounce:
		frame = math.Mod(frame, frames)
		return min(frame, frames-frame), frame <= frames-frame
	}
	return frame, true
}

// perFrame returns the beats from one frame to the next.
func (t Timeline) perFrame() float64 {
	switch {
	case t.Rate == 0:
		return 1
	case t.Loop > 0:
		return float64(t.Beats()) / float64(t.oneWay()) // so that it ends where it began
	}
	return t.FPS / t.Rate
}

// beat returns the beat that a frame falls on, and the camera's clock there.
func (t Timeline) beat(frame float64) (beat, clock float64) {
	frames, last := float64(t.oneWay()), float64(t.Beats()-1)
	rest := t.Rest + t.EndHold // on the last beat
	switch t.Direction {
	case Reverse:
		rest = t.Rest + t.Hold
	case Bounce:
		rest = 0
	}
	frame, _ = t.forward(frame)
	beat = max(frame, 0) * t.perFrame()
	if math.Abs(beat-math.Round(beat)) < 1e-6 {
		beat = math.Round(beat)
	}
	end := (frames - 1) * t.perFrame()
	switch {
	case t.Rate == 0 || end == 0:
		return beat, beat
	case rest > 0 && !t.Uncut && frame < frames && (beat > last || frame == frames-1):
		return last, beat * last / end // never rest between two generations
	case t.Loop > 0:
		return beat, beat
	}
	return beat, beat * last / end // the camera arrives with the last frame
}

// Length returns how long the clip plays.
func (t Timeline) Length() time.Duration {
	length := t.Hold + t.Playing() + t.Rest + t.EndHold
	if t.Rate > 0 {
		return max(length, Span(1, t.Rate))
	}
	return length
}

// Playing returns how long the clip takes without its rests.
func (t Timeline) Playing() time.Duration {
	if t.Direction == Bounce {
		return Span(t.Frames(), cmp.Or(t.Rate, t.FPS))
	}
	return Span(t.Beats(), t.FPS)
}

// Elapsed returns when a frame starts. Delays are differences of this, so that
// their rounding does not add up.
func (t Timeline) Elapsed(frame int) time.Duration {
	switch {
	case frame == 0:
		return 0
	case frame == t.Frames():
		return t.Length()
	case t.Rate > 0:
		return Span(t.held()+frame, t.Rate)
	}
	return t.Hold + Span(frame, t.FPS)
}

// FrameAt returns the frame that is showing at a time, or the last.
func (t Timeline) FrameAt(at time.Duration) int {
	return sort.Search(t.Frames()-1, func(i int) bool { return t.Elapsed(i+1) > at+time.Microsecond })
}

// Span returns how long some frames take at a rate.
func Span(frames int, rate float64) time.Duration {
	return time.Duration(math.Round(float64(frames) / rate * float64(time.Second)))
}

// Count returns how many frames at a rate come closest to a time. It is at least 1.
func Count(d time.Duration, rate float64) int { return max(int(math.Round(d.Seconds()*rate)), 1) }

// Seamless reports whether the frame after the last would show what the first does.
func (t Timeline) Seamless() bool { return t.Loop > 0 || t.Direction == Bounce }

// Plays returns how many times the same frames are played.
func (t Timeline) Plays() int {
	if t.Loop == 0 || t.Direction == Bounce {
		return 1
	}
	return t.Drawn / t.Loop
}
