// Package scene holds a planned film, which never changes once made, and draws its frames.
//
// A film is scenes, one after another. A scene is panels that share the frame, and a
// panel is one world. A clip is a film of one scene of one panel.
package scene

import (
	"image"
	"sort"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// FadeLength is how much of a scene its fade takes.
const FadeLength = 500 * time.Millisecond

// PanelGap returns the pixels between the panels of a frame, and around them.
func PanelGap(frame image.Point) int { return (min(frame.X, frame.Y) + 44) / 45 }

// Film is scenes, one after another.
type Film struct {
	Scenes []Scene
	Size   image.Point
	// Rate is the frames a second at which the scenes are sampled. It is 0 for
	// one panel alone that keeps its own frames.
	Rate float64

	still *int // if set, the one frame that is left
}

// Scene is panels that share the frame for a time.
type Scene struct {
	Start, Length time.Duration
	FadeIn        bool // from the scene before, or from the background
	Panels        []Panel
	Overlay       overlay.Style // of the whole frame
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

// alone returns the panel whose own frames the film has, or nil.
func (f Film) alone() *Panel {
	if f.Rate > 0 {
		return nil
	}
	return &f.Scenes[0].Panels[0]
}

// bare reports whether a frame is one such panel's picture, with nothing around it.
func (f Film) bare() bool { return f.alone() != nil && len(f.Scenes[0].Overlay.Legends) == 0 }

// TrueColor reports whether frames have more colours than a table holds.
func (f Film) TrueColor() bool {
	p := f.alone()
	return !f.bare() || p.Style.TrueColor || p.Overlay.TrueColor()
}

// Length returns how long the film plays.
func (f Film) Length() time.Duration {
	last := f.Scenes[len(f.Scenes)-1]
	return last.Start + last.Length
}

// Frames returns how many frames are drawn.
func (f Film) Frames() int {
	if f.still != nil {
		return 1
	}
	if p := f.alone(); p != nil {
		return p.Timeline.Frames()
	}
	return timeline.Count(f.Length(), f.Rate)
}

// Elapsed returns when a frame starts.
func (f Film) Elapsed(frame int) time.Duration {
	if p := f.alone(); p != nil {
		return p.Timeline.Elapsed(frame)
	}
	if frame == timeline.Count(f.Length(), f.Rate) { // the last frame makes up the length
		return f.Length()
	}
	return timeline.Span(frame, f.Rate)
}

// Delay returns how long a frame is shown.
func (f Film) Delay(frame int) time.Duration { return f.Elapsed(frame+1) - f.Elapsed(frame) }

// FrameAt returns the frame that is showing at a time, or the last.
func (f Film) FrameAt(at time.Duration) int {
	return sort.Search(f.Frames()-1, func(i int) bool { return f.Elapsed(i+1) > at+time.Microsecond })
}

// SceneAt returns the scene that a frame is in, and how far into it.
func (f Film) SceneAt(frame int) (int, time.Duration) {
	at := f.Elapsed(f.whole(frame))
	i := sort.Search(len(f.Scenes)-1, func(i int) bool { return f.Scenes[i+1].Start > at+time.Microsecond })
	return i, max(at-f.Scenes[i].Start, 0)
}

// panelFrame returns which of its own frames a panel shows in one of the film's.
func (f Film) panelFrame(p Panel, frame int) int {
	if f.alone() != nil && p.Only == nil {
		return f.whole(frame)
	}
	_, at := f.SceneAt(frame)
	return p.frameAt(at)
}

// shown returns a frame's first panel, and that panel's own frame.
func (f Film) shown(frame int) (Panel, timeline.Frame) {
	scene, _ := f.SceneAt(frame)
	p := f.Scenes[scene].Panels[0]
	return p, p.frame(f.panelFrame(p, frame))
}

// Generation returns the one that a frame's first panel shows.
func (f Film) Generation(frame int) int64 {
	_, at := f.shown(frame)
	return at.Generation
}

// View returns the cells that a frame's first panel shows, and their size in pixels.
func (f Film) View(frame int) (sim.Rect, float64) {
	p, at := f.shown(frame)
	return p.Track.Shown(p.Moment(at))
}
