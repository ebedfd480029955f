package overlay

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
	"github.com/lifegif/lifegif/sim"
)

// edgingAlpha is the strength of the edging that shows a line over live cells.
const edgingAlpha = 0.85

// labelColors is those of a label's words and marks, and of the plate and edging behind them.
// Cells on a light palette are dark, so there the words take a colour that the cells have not.
func (s Style) labelColors(l Label) raster.PlateColors {
	ink := l.Color
	switch cell := s.Palette.Alive[len(s.Palette.Alive)-1]; {
	case ink.A > 0:
	case raster.Dark(s.Palette.Background):
		return captionColors
	case int(cell.R) > int(cell.B)+16:
		ink = color.RGBA{16, 84, 180, 255}
	default:
		ink = color.RGBA{184, 28, 48, 255}
	}
	if raster.Dark(ink) {
		return raster.PlateColors{Letters: ink, Ground: white}
	}
	return raster.PlateColors{Letters: ink, Ground: captionColors.Ground}
}

func (o *Overlay) stroke() float64 { return max(o.style.smallText()/13, 1) }

// reach is how far a sign stands from what it points at.
func (o *Overlay) reach() float64 { return o.style.largeText() * 0.5 }

// target is what a sign points at: the box or the ring around some cells.
type target struct {
	area
	radius float64
}

// marks draws a label's box, and the ring around its cell. It returns the last, and all that they enclose.
func (o *Overlay) marks(c raster.Canvas, l Label, f Frame, opacity float32) (t target, enclosed []area) {
	w, colors := o.stroke(), o.style.labelColors(l)
	cells := func(r sim.Rect) area {
		a := nowhere
		for corner := range int64(4) {
			a = a.with(f.Project(sim.Point{X: r.X + corner%2*r.W, Y: r.Y + corner/2*r.H}, l.Velocity[0]*f.Generation, l.Velocity[1]*f.Generation))
		}
		return a
	}
	mark := func(a area, radius float64) {
		outline(c, a, radius, 2.5*w, colors.Ground, opacity*edgingAlpha)
		outline(c, a, radius, w, colors.Letters, opacity)
		t, enclosed = target{a, radius}, append(enclosed, a)
	}
	if !l.Box.Empty() {
		mark(cells(l.Box).grown(1.25*w, 1.25*w).atLeast(6*w), 2*w)
	}
	if l.Cell != nil {
		a := cells(sim.Rect{X: l.Cell.X, Y: l.Cell.Y, W: 1, H: 1})
		a = a.atLeast(max((a.right-a.left)*math.Sqrt2+2.5*w, 8*w))
		mark(a, (a.right-a.left)/2)
	}
	return t, enclosed
}

// inView falls from 1 to 0 as a target leaves the picture.
func (o *Overlay) inView(t area) float32 {
	outside := max(-t.right, -t.bottom, t.left-float64(o.style.Size.X), t.top-float64(o.style.Size.Y), 0)
	return float32(max(1-outside/o.reach(), 0))
}

// beside finds a sign room by its own marks: on the side that it asks for, or else on the
// first where it covers nothing. Failing that it covers least, and does not fit.
func (o *Overlay) beside(size image.Point, side Place, own, marked []area) (best image.Rectangle, fits bool) {
	t, least := own[len(own)-1], math.Inf(1)
	middleX, middleY := t.middleIn(o.style.Size)
	for _, a := range own {
		t = t.with(a.left, a.top).with(a.right, a.bottom)
	}
	for _, side := range slices.Concat([]Place{side}, Places()) {
		x, y, gap := middleX-float64(size.X)/2, middleY-float64(size.Y)/2, o.reach()
		for word := range strings.SplitSeq(string(side), "-") {
			switch word {
			case "top":
				y = t.top - gap - float64(size.Y)
			case "bottom":
				y = t.bottom + gap
			case "left":
				x = t.left - gap - float64(size.X)
			case "right":
				x = t.right + gap
			}
		}
		at := image.Pt(within(x, o.room.Min.X, o.room.Max.X-size.X), within(y, o.room.Min.Y, o.room.Max.Y-size.Y))
		r := image.Rectangle{at, at.Add(size)}
		// Its own cells count for most, then other signs, then other labels' cells.
		const weight = 1000
		covered := weight * weight * areaOf(r).shared(own...)
		for _, other := range o.taken {
			covered += weight * areaOf(r).shared(areaOf(other))
		}
		covered += areaOf(r).shared(marked...)
		if covered < least {
			best, least = r, covered
		}
	}
	return best, areaOf(best).shared(own...) == 0
}

// lead draws the line from a sign to its target.
func (o *Overlay) lead(c raster.Canvas, sign area, t target, colors raster.PlateColors, opacity float32) {
	inset := min(sign.bottom-sign.top, sign.right-sign.left) / 3 // within its rounded corners
	x, y := sign.grown(-inset, -inset).nearest(t.middleIn(o.style.Size))
	toX, toY := t.grown(-t.radius, -t.radius).nearest(x, y)
	length := math.Hypot(toX-x, toY-y)
	if length <= t.radius {
		return // the sign is inside a box that fills the picture
	}
	dx, dy := (toX-x)/length, (toY-y)/length
	toX, toY = toX-dx*t.radius, toY-dy*t.radius
	line := func(half float64, with color.RGBA, alpha float32) {
		s := svg.Shape{Color: color.NRGBA(with), Faded: 1 - alpha}
		s.Path.Lines(x-dy*half, y+dx*half, toX-dy*half, toY+dx*half, toX+dy*half, toY-dx*half, x+dy*half, y-dx*half)
		paint(c, s)
	}
	line(1.25*o.stroke(), colors.Ground, opacity*edgingAlpha)
	line(o.stroke()/2, colors.Letters, opacity)
}
