// Package scene holds planned scenes and films of them, and draws any frame.
package scene

import (
	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// Scene is all that decides the frames of one world. It never changes once made.
type Scene struct {
	From     replay.Checkpoint // at or before the warm-up
	Timeline timeline.Timeline
	Track    camera.Track
	Style    paint.Style
	// CountsView is set for a loop whose world grows, so that the counter loops too.
	CountsView bool
	// Lingers is set for a slow pace, at which a steady fade would mostly show two generations at once.
	Lingers bool
}

// Moment returns a frame as the camera knows it.
func (s Scene) Moment(f timeline.Frame) camera.Moment {
	m := camera.Moment{Beat: f.Beat, Generation: f.Generation}
	if f.Phase > 0 {
		m.Past = f.Phase * float64(s.Timeline.Generation(f.Index+1)-f.Generation)
	}
	return m
}

// Renderer returns a renderer with a replay of its own.
func (s Scene) Renderer() *Renderer { return NewRenderer(s, replay.New(s.From)) }
