package overlay

import (
	"cmp"
	"image"
	"image/color"
	"time"

	"github.com/lifegif/lifegif/sim"
)

// labelFade is how long a label takes to appear, and to go.
const labelFade = 250 * time.Millisecond

// Place is where in the frame a label stands, or on which side of its cells, such as "top" or "bottom-left".
type Place string

// Places lists the places.
func Places() []Place {
	return []Place{"top", "bottom", "center", "left", "right", "top-left", "top-right", "bottom-left", "bottom-right"}
}

// Label is clip.Label.
type Label struct {
	Text     string
	Image    image.Image
	From, To time.Duration
	Place    Place
	Cell     *sim.Point
	Box      sim.Rect
	Velocity [2]float64
	Scale    float64
	Color    color.RGBA
}

// Lasts reports whether a label is the same from a scene's start to its end.
func (l Label) Lasts() bool { return l.From == 0 && l.To == 0 && l.Velocity == [2]float64{} }

// Marks reports whether a label belongs to some cells.
func (l Label) Marks() bool { return l.Cell != nil || !l.Box.Empty() }

// opacity is 0 outside a label's time. It does not fade at the scene's own ends.
func (l Label) opacity(at, length time.Duration) float32 {
	to := cmp.Or(l.To, length)
	if at < l.From || at > to {
		return 0
	}
	fade, shown := float32(max(min(labelFade, (to-l.From)/3), 1)), float32(1)
	if l.From > 0 {
		shown = float32(at-l.From) / fade
	}
	if to < length {
		shown = min(shown, float32(to-at)/fade)
	}
	return min(shown, 1)
}
