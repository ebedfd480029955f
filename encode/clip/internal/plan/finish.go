package plan

import (
	"cmp"
	"image/color"
	"math"
	"time"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// flourish is how long cells take to resolve into their artwork.
const flourish = 800 * time.Millisecond

// finish fits the artwork into the time for which its cells stand still, if there is any.
func (r PanelRequest) finish(t timeline.Timeline) *overlay.Finish {
	if r.Artwork == nil {
		return nil
	}
	first, last := r.standing(t)
	if last < first {
		return nil
	}
	frame := timeline.Span(1, cmp.Or(t.Rate, t.FPS))
	f := &overlay.Finish{Artwork: *r.Artwork, Ink: r.ink, Middle: 0.5, Pitch: 1, From: t.Elapsed(first), To: t.Elapsed(last+1) - frame}
	f.Glow, f.Halo = r.Glow, r.halo
	f.Flourish = min(flourish, (f.To-f.From)/3)
	if r.Assembly != nil {
		f.Middle, f.Pitch = 1, float64(r.Assembly.Pitch)
	}
	if !r.resolvesAtRest() {
		f.Flourish = min(f.Flourish, t.Elapsed(last)-f.From, t.Elapsed(last+1)-t.Elapsed(first+1))
	}
	if f.Flourish < frame/2 {
		return nil
	}
	// It needs no flourish at an end of the clip, unless the other end joins on.
	if first == 0 && t.Direction != timeline.Bounce {
		f.From = -f.Flourish
	}
	if last == t.Frames()-1 {
		f.To = 2 * MaxTime
	}
	return f
}

// resolvesAtRest reports whether a finish plays during a rest, which must then be cut into
// frames. Otherwise it fits in an assembly's last frames, where the trails fade.
func (r PanelRequest) resolvesAtRest() bool {
	return r.Artwork != nil && (r.Assembly == nil || r.Medium.ConstantRate)
}

// standing returns the first run of frames that show the artwork's cells, which may be empty.
func (r PanelRequest) standing(t timeline.Timeline) (first, last int) {
	stands := func(frame int) bool {
		f := t.Frame(frame)
		if a := r.Assembly; a != nil {
			return t.Start < a.Generations && f.Generation >= a.Generations
		}
		return f.Generation == 0 && f.Phase == 0
	}
	for first < t.Frames() && !stands(first) {
		first++
	}
	for last = first - 1; last+1 < t.Frames() && stands(last+1); {
		last++
	}
	return first, last
}

// ink is the colour of letters: that of their cells.
func (r PanelRequest) ink(across float64) color.RGBA {
	if r.ColorBy == ByOrigin {
		t := r.hueAcross(across)
		red, green, blue := colorful.OkLab(float64(t.L), float64(t.A), float64(t.B)).Clamped().RGB255()
		return color.RGBA{red, green, blue, 255}
	}
	ages := boldestLast(r.Palette)
	return ages[len(ages)-1]
}

// halo is the colour of their glow. That of white letters would look like fog.
func (r PanelRequest) halo(across float64) color.RGBA {
	if r.ColorBy == ByOrigin {
		return r.ink(across)
	}
	return boldestLast(r.Palette)[0]
}

// finished returns the cells that the blocks and their artwork cover.
func (r PanelRequest) finished() sim.Rect {
	a, pitch := r.Artwork, int64(r.Assembly.Pitch)
	blocks := r.Assembly.Bounds.Grown(pitch - 1)
	if a == nil {
		return blocks
	}
	left, top := math.Floor(a.Left), math.Floor(a.Top)
	cells := sim.Rect{X: int64(left), Y: int64(top), W: int64(math.Ceil(a.Right - left)), H: int64(math.Ceil(a.Bottom - top))}
	if a.Card.A > 0 {
		cells = cells.Grown(int64(overlay.CardMargin * float64(max(cells.W, cells.H))))
	}
	return cells.Grown(-pitch).Union(blocks) // a margin has room for that much, so most finishes leave the view alone
}
