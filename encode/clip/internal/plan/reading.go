package plan

import (
	"image"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

const (
	// readingTime is the least rest on words or a picture.
	readingTime = time.Second
	// dissolvingTime is how long their debris is worth watching.
	dissolvingTime = 6 * time.Second
)

// directReading gives time to take in words or a picture, at whichever end of the clip they fall.
func (r *PanelRequest) directReading(asked Timing) {
	if r.ColorBy == ByOrigin && len(r.Exact) > 0 {
		r.Palette.Alive = r.Palette.Alive[:1] // with ages, a logo's cells would be paled as newborns
	}
	if r.Start > 0 || r.OnCycle == Loop {
		return
	}
	switch {
	case r.Direction == timeline.Reverse && asked.EndHold == 0:
		r.EndHold = r.restWithin(2*readingTime, 2) // it is the point of the clip
	case r.Direction != timeline.Reverse && asked.Hold == 0:
		r.Hold, r.openHold = r.restWithin(readingTime, 2), true
	}
	r.briefly = r.asClip && r.View.Empty() && !r.glides() && r.OnCycle != Stop
	if r.briefly && r.siteLength {
		r.Duration = min(r.Duration, max(r.Hold+r.EndHold, 2*readingTime)+dissolvingTime)
	}
}

// forReading settles whether a clip of words or a picture is brief, and if so gives them more of it.
// A board at a given size is a view that the user chose, and a picture of a gun is only a gun.
func (b brief) forReading() brief {
	chosen := b.bounded() && !b.Site.Given && (b.Cell > 0 || b.Size != image.Point{})
	b.briefly = b.briefly && !chosen && b.mode() != Loop
	if b.briefly && b.openHold && b.EndHold == 0 {
		b.Hold *= 2
	}
	return b
}

// usualGenerations returns how many a clip covers when nothing sets its length.
func (b brief) usualGenerations(step int64) int64 {
	if !b.briefly {
		return b.lookGenerations(step)
	}
	return min(max(int64(b.beats(dissolvingTime, b.playable(b.usualFPS()))+1e-6), 2), defaultGenerations/step+1) * step
}
