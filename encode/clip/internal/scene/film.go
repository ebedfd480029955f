package scene

import (
	"image"
	"sort"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// FadeLength is how much of a shot its fade takes.
const FadeLength = 500 * time.Millisecond

// Film is shots, one after another. Every clip is one.
type Film struct {
	Shots []Shot
	// Rate is the frames a second at which the shots are sampled. It is 0 for a
	// plain film: one bare scene, which keeps its own frames.
	Rate float64
	// Style gives the size, the background and the look of labels over a whole shot.
	Style paint.Style
}

// Shot is scenes that share the frame for a time.
type Shot struct {
	Start, Length time.Duration
	Fade          bool // from the shot before, or from the background
	Panels        []Panel
	Labels        []paint.Label
}

// Panel is a scene in its place.
type Panel struct {
	Scene
	At     image.Point
	Labels []paint.Label
}

// Plain returns the film of one scene.
func Plain(s Scene) Film {
	return Film{Shots: []Shot{{Length: s.Timeline.Length(), Panels: []Panel{{Scene: s}}}}, Style: s.Style}
}

// plain returns the scene of a plain film.
func (f Film) plain() (Scene, bool) {
	if f.Rate > 0 {
		return Scene{}, false
	}
	return f.Shots[0].Panels[0].Scene, true
}

// TrueColor reports whether frames have more colours than a table holds.
func (f Film) TrueColor() bool { return f.Rate > 0 || f.Style.TrueColor }

// Length returns how long the film plays.
func (f Film) Length() time.Duration {
	last := f.Shots[len(f.Shots)-1]
	return last.Start + last.Length
}

// Frames returns how many frames are drawn.
func (f Film) Frames() int {
	if s, ok := f.plain(); ok {
		return s.Timeline.Frames()
	}
	return timeline.Count(f.Length(), f.Rate)
}

// Elapsed returns when a frame starts.
func (f Film) Elapsed(frame int) time.Duration {
	if s, ok := f.plain(); ok {
		return s.Timeline.Elapsed(frame)
	}
	return timeline.Span(frame, f.Rate)
}

// Delay returns how long a frame is shown.
func (f Film) Delay(frame int) time.Duration { return f.Elapsed(frame+1) - f.Elapsed(frame) }

// FrameAt returns the frame that is showing at a time, or the last.
func (f Film) FrameAt(at time.Duration) int {
	return sort.Search(f.Frames()-1, func(i int) bool { return f.Elapsed(i+1) > at+time.Microsecond })
}

// ShotAt returns the shot that a frame is in, and how far into it.
func (f Film) ShotAt(frame int) (int, time.Duration) {
	at := f.Elapsed(frame)
	i := sort.Search(len(f.Shots)-1, func(i int) bool { return f.Shots[i+1].Start > at+time.Microsecond })
	return i, max(at-f.Shots[i].Start, 0)
}

// Generation returns the one that a frame's first panel shows.
func (f Film) Generation(frame int) int64 {
	if s, ok := f.plain(); ok {
		return s.Timeline.Frame(frame).Generation
	}
	shot, at := f.ShotAt(frame)
	t := f.Shots[shot].Panels[0].Timeline
	return t.Frame(t.FrameAt(at)).Generation
}
