package camera

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/lifegif/lifegif/sim"
)

const (
	// maxCell is the largest cell chosen for a picture whose size is free.
	maxCell = 32
	// Beyond this many cells a pixel, a chosen scale is a power of two, which a
	// HashLife tree can be read at without splitting its nodes.
	maxOddBlock = 16
	// maxAspect keeps the picture of a long thin pattern from being a sliver.
	maxAspect = 3
)

// Framing says how a view becomes a picture.
type Framing struct {
	Size    image.Point // exact; zero if it follows from the view
	Within  image.Point // what a picture of free size should fit in
	Largest float64     // the most pixels a cell there, if not maxCell
	Cell    float64     // pixels a cell; 0 to choose
	// Room gives the pixels that labels take from the top and the foot of a picture. It may be nil.
	Room func(picture image.Point) (top, foot int)
}

func (f Framing) room(picture image.Point) (top, foot int) {
	if f.Room != nil {
		top, foot = f.Room(picture)
		if 2*(top+foot) <= picture.Y || f.Size == (image.Point{}) && top+foot < picture.Y {
			return top, foot
		}
	}
	return 0, 0
}

// Labelled is Aligned with r grown by the room for labels, less some spare cells that it has already.
func (f Framing) Labelled(r sim.Rect, spare int64) Track {
	frame := func(f Framing) Track {
		t := f.Aligned(r)
		for range 3 { // more room makes cells smaller, which calls for more
			top, foot := f.room(t.Size)
			cells := func(pixels int) int64 { return max(int64(math.Ceil(float64(pixels)/t.Keys[0].Scale))-spare, 0) }
			t = f.Aligned(sim.Rect{X: r.X, Y: r.Y - cells(top), W: r.W, H: r.H + cells(top) + cells(foot)})
		}
		return t
	}
	// A plan's own cell size, given back, must make the same plan.
	free := f
	free.Cell = 0
	if t := frame(free); f.Cell == 0 || f.Cell == t.Keys[0].Scale {
		return t
	}
	return frame(f)
}

// scale returns the given cell size, or the best one for r.
func (f Framing) scale(r sim.Rect) float64 {
	if f.Cell > 0 {
		return f.Cell
	}
	box, most := f.Size, math.Inf(1)
	if box == (image.Point{}) {
		box, most = f.Within, cmp.Or(f.Largest, maxCell)
	}
	fit := fitting(box, float64(r.W), float64(r.H))
	if fit >= 1 {
		return min(math.Floor(fit), most)
	}
	block := math.Ceil(1/fit - 1e-9)
	if block > maxOddBlock {
		block = math.Exp2(math.Ceil(math.Log2(block)))
	}
	return 1 / block
}

func fitting(box image.Point, w, h float64) float64 { return min(float64(box.X)/w, float64(box.Y)/h) }

// size returns the picture's size for r at a scale.
func (f Framing) size(r sim.Rect, scale float64) image.Point {
	if f.Size != (image.Point{}) {
		return f.Size
	}
	// The cap only keeps an absurd size from overflowing before it is refused.
	pixels := func(cells int64) int { return int(min(max(math.Ceil(float64(cells)*scale-1e-6), 1), 1<<30)) }
	return image.Pt(pixels(r.W), pixels(r.H))
}

// Fixed holds r in the middle of the picture.
func (f Framing) Fixed(r sim.Rect) Track {
	scale := f.scale(r)
	t := Track{Size: f.size(r, scale), Anchor: sim.Point{X: r.X, Y: r.Y}, Keys: []Key{{Scale: scale, W: float64(r.W), H: float64(r.H)}}, frame: r}
	if f.Size == (image.Point{}) || !t.InReach() {
		return t
	}
	t.Keys[0] = t.centredOn(r, scale)
	// The frame grows by the same on both sides, so that centring it again gives
	// the same picture.
	extra := func(cells int64, pixels int) int64 {
		if scale < 1 && isWhole(1/scale) {
			return int64(math.Ceil(spare(cells, pixels, scale)-1e-6) * math.Round(1/scale))
		}
		return int64(math.Ceil(spare(cells, pixels, scale)/scale - 1e-6))
	}
	dx, dy := extra(r.W, t.Size.X), extra(r.H, t.Size.Y)
	t.frame = sim.Rect{X: r.X - dx, Y: r.Y - dy, W: r.W + 2*dx, H: r.H + 2*dy}
	return t
}

// spare returns the pixels left on each side of some cells.
func spare(cells int64, pixels int, scale float64) float64 {
	return (float64(pixels) - float64(cells)*scale) / 2
}

// centredOn returns the key that has r in the middle, on whole pixels if the scale allows.
func (t Track) centredOn(r sim.Rect, scale float64) Key {
	corner := func(start, cells int64, pixels int) float64 {
		margin := spare(cells, pixels, scale)
		if isWhole(scale) || isWhole(1/scale) {
			margin = math.Floor(margin + 1e-6)
		}
		return float64(start) - margin/scale
	}
	return Key{X: corner(r.X-t.Anchor.X, r.W, t.Size.X), Y: corner(r.Y-t.Anchor.Y, r.H, t.Size.Y), Scale: scale, W: float64(r.W), H: float64(r.H)}
}

// Aligned is Fixed for a view that the camera chose itself, and so may shift a
// little to where a huge pattern is read fastest.
func (f Framing) Aligned(r sim.Rect) Track {
	t := f.Fixed(r)
	if scale := t.Keys[0].Scale; 1/scale > maxOddBlock && isWhole(1/scale) && t.InReach() {
		at, _ := t.corner(Moment{})
		block := int64(math.Round(1 / scale))
		x, y := Align(at, block)
		f.Cell = scale
		return f.Fixed(sim.Rect{X: x, Y: y, W: int64(t.Size.X) * block, H: int64(t.Size.Y) * block})
	}
	return t
}

// Stop is a view that a glide passes through.
type Stop struct {
	Beat float64
	View sim.Rect
	Ease func(float64) float64
}

// Glide goes from each view to the next.
func (f Framing) Glide(stops ...Stop) Track {
	first, closest := stops[0].View, slices.MinFunc(stops, func(a, b Stop) int { return cmp.Compare(a.View.W, b.View.W) }).View
	t := Track{Size: f.Size, Anchor: sim.Point{X: closest.X, Y: closest.Y}} // precision matters most when close up
	if f.Size == (image.Point{}) {
		t.Size = f.size(first, cmp.Or(f.Cell, fitting(f.Within, float64(first.W), float64(first.H))))
	}
	for _, s := range stops {
		k := t.centredOn(s.View, fitting(t.Size, float64(s.View.W), float64(s.View.H)))
		k.Beat, k.Ease = s.Beat, s.Ease
		t.Keys = append(t.Keys, k)
	}
	return t
}

// Margin returns r with some room on every side.
func Margin(r sim.Rect) sim.Rect { return r.Grown(max(3, max(r.W, r.H)/30)) }

// Around returns the least view that holds all, with one part of it in the middle.
func Around(middle, all sim.Rect) sim.Rect {
	dx, dy := max(middle.X-all.X, all.X+all.W-middle.X-middle.W), max(middle.Y-all.Y, all.Y+all.H-middle.Y-middle.H)
	return sim.Rect{X: middle.X - dx, Y: middle.Y - dy, W: middle.W + 2*dx, H: middle.H + 2*dy}
}

// Widen returns r, widened about its middle if it is too thin to make a picture.
func Widen(r sim.Rect) sim.Rect {
	if short := (r.H/maxAspect - r.W + 1) / 2; short > 0 {
		r.X, r.W = r.X-short, r.W+2*short
	}
	if short := (r.W/maxAspect - r.H + 1) / 2; short > 0 {
		r.Y, r.H = r.Y-short, r.H+2*short
	}
	return r
}
