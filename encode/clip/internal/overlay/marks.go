package overlay

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/sim"
)

// edgingAlpha is the strength of the edging that shows a line over live cells.
const edgingAlpha = 0.85

// markColors is those of a line over the cells, and of its edging.
func (s Style) markColors() raster.PlateColors {
	c := captionColors
	if !raster.Dark(s.Palette.Background) {
		c.Letters, c.Ground = c.Ground, c.Letters
	}
	return c
}

func (o *Overlay) stroke() float64 { return max(o.style.smallText()/13, 1) }

// reach is how far a sign stands from what it points at.
func (o *Overlay) reach() float64 { return o.style.largeText() * 0.5 }

// marks draws a label's box, and the ring around its cell. It returns what the sign should point at.
func (o *Overlay) marks(c raster.Canvas, l Label, f Frame, opacity float32) (target area) {
	w, colors := o.stroke(), o.style.markColors()
	cells := func(r sim.Rect) area {
		a := area{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
		for corner := range int64(4) {
			x, y := f.Project(sim.Point{X: r.X + corner%2*r.W, Y: r.Y + corner/2*r.H}, l.Velocity[0]*f.Generation, l.Velocity[1]*f.Generation)
			a = area{min(a.left, x), min(a.top, y), max(a.right, x), max(a.bottom, y)}
		}
		return a
	}
	mark := func(a area, radius float64) {
		outline(c, a, radius, 2.5*w, colors.Ground, opacity*edgingAlpha)
		outline(c, a, radius, w, colors.Letters, opacity)
		target = a
	}
	if !l.Box.Empty() {
		mark(cells(l.Box).grown(1.25*w, 1.25*w).atLeast(6*w), 2*w)
	}
	if l.Cell != nil {
		a := cells(sim.Rect{X: l.Cell.X, Y: l.Cell.Y, W: 1, H: 1})
		a = a.atLeast(max((a.right-a.left)*math.Sqrt2+2.5*w, 8*w))
		mark(a, (a.right-a.left)/2)
	}
	return target
}

// inView falls from 1 to 0 as a target leaves the picture.
func (o *Overlay) inView(t area) float32 {
	outside := max(-t.right, -t.bottom, t.left-float64(o.style.Size.X), t.top-float64(o.style.Size.Y), 0)
	return float32(max(1-outside/o.reach(), 0))
}

// point stands a sign over a target, or under it if there is no room. It draws the
// line between them, and returns the sign's corner.
func (o *Overlay) point(c raster.Canvas, size image.Point, t area, opacity float32) image.Point {
	x, gap := (max(t.left, 0)+min(t.right, float64(o.style.Size.X)))/2, o.reach()
	try := func(top float64) (image.Rectangle, bool) {
		at := image.Pt(within(x-float64(size.X)/2, o.room.Min.X, o.room.Max.X-size.X), within(top, o.room.Min.Y, o.room.Max.Y-size.Y))
		r := image.Rectangle{at, at.Add(size)}
		return r, math.Abs(float64(at.Y)-top) < gap/2 && !slices.ContainsFunc(o.taken, r.Overlaps)
	}
	r, fits := try(t.top - gap - float64(size.Y))
	tip := t.top
	if under, free := try(t.bottom + gap); !fits && (free || float64(under.Min.Y) > t.bottom && float64(r.Max.Y) > t.top) {
		r, tip = under, t.bottom
	}
	if opacity <= 0 {
		return r.Min
	}
	o.taken = append(o.taken, r)

	// If the safe area keeps the sign off to one side, the line turns a corner.
	w, colors := o.stroke(), o.style.markColors()
	side, end := float64(within(x, r.Min.X, r.Max.X)), float64(within(tip, r.Min.Y+size.Y/8, r.Max.Y-size.Y/8))
	turns := math.Abs(side-x) >= 1
	if turns {
		end = float64(r.Min.Y + size.Y/2)
	}
	if end > t.top && end < t.bottom {
		return r.Min // the sign is inside a box that fills the picture
	}
	line := func(width float64, with color.RGBA, alpha float32) {
		fill(c, area{x, min(end, tip), x, max(end, tip)}.grown(width/2, 0), with, alpha)
		if turns {
			fill(c, area{min(x, side), end, max(x, side), end}.grown(width/2, width/2), with, alpha)
		}
	}
	line(2.5*w, colors.Ground, opacity*edgingAlpha)
	line(w, colors.Letters, opacity)
	return r.Min
}
