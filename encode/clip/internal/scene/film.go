package scene

import (
	"image"
	"sort"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// FadeLength is how much of a shot its fade takes.
const FadeLength = 500 * time.Millisecond

// PanelGap returns the pixels between the panels of a frame.
func PanelGap(frame image.Point) int { return (min(frame.X, frame.Y) + 179) / 180 }

// Film is shots, one after another. Every clip is one.
type Film struct {
	Shots []Shot
	// Rate is the frames a second at which the shots are sampled. It is 0 for a
	// plain film: one bare scene, which keeps its own frames.
	Rate float64
	// Style gives the size and the safe area.
	Style paint.Style

	still *int // if set, the one frame that is left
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

// Still returns the film that has only one frame of f.
func (f Film) Still(frame int) Film {
	f.still = new(f.whole(frame))
	return f
}

// whole returns the number that a frame has in the whole film.
func (f Film) whole(frame int) int {
	if f.still != nil {
		return *f.still
	}
	return frame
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
	if f.still != nil {
		return 1
	}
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
	at := f.Elapsed(f.whole(frame))
	i := sort.Search(len(f.Shots)-1, func(i int) bool { return f.Shots[i+1].Start > at+time.Microsecond })
	return i, max(at-f.Shots[i].Start, 0)
}

// shown returns a frame's first panel, and that panel's own frame.
func (f Film) shown(frame int) (Scene, timeline.Frame) {
	if s, ok := f.plain(); ok {
		return s, s.Timeline.Frame(f.whole(frame))
	}
	shot, at := f.ShotAt(frame)
	s := f.Shots[shot].Panels[0].Scene
	return s, s.Timeline.Frame(s.Timeline.FrameAt(at))
}

// Generation returns the one that a frame's first panel shows.
func (f Film) Generation(frame int) int64 {
	_, at := f.shown(frame)
	return at.Generation
}

// View returns the cells that a frame's first panel shows, and their size in pixels.
func (f Film) View(frame int) (sim.Rect, float64) {
	s, at := f.shown(frame)
	return s.Track.Shown(s.Moment(at))
}

// style returns that of a shot's own labels and ground, which is its first panel's.
func (f Film) style(shot int) paint.Style {
	s, first := f.Style, f.Shots[shot].Panels[0].Style
	s.Palette, s.Font = first.Palette, first.Font
	return s
}
