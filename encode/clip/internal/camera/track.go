// Package camera decides what part of the world each frame shows, and how large.
package camera

import (
	"image"
	"math"
	"slices"
	"sort"

	"github.com/lifegif/lifegif/sim"
)

// Track is a camera's whole movement: from key to key, plus a steady drift.
type Track struct {
	Size image.Point
	// Anchor holds the large part of every position, so that the floats in Keys
	// stay precise far from the origin.
	Anchor sim.Point
	Keys   []Key
	Drift  Drift
	// Subpixel is set for a painter that can place cells between pixels, and Hex if they are hexagons.
	Subpixel, Hex bool
	// frame is what a track with one key shows, before its drift.
	frame sim.Rect
}

// Key fixes the picture's top left corner, in cells from the anchor, and its
// scale, in pixels a cell, at one beat of the timeline.
type Key struct {
	Beat        float64
	X, Y, Scale float64
	W, H        float64               // the cells that it means to frame
	Ease        func(float64) float64 // of the glide that ends here; nil for a steady one
}

// Moment is a beat, and the generation that it shows.
type Moment struct {
	Beat       float64
	Generation int64
	Past       float64 // generations past that one
}

// Drift is a move of DX, DY cells every Period generations, counted from Epoch.
// The zero Drift stands still.
type Drift struct{ DX, DY, Period, Epoch int64 }

// Moves reports whether d goes anywhere.
func (d Drift) Moves() bool { return d.DX != 0 || d.DY != 0 }

// along returns how far a move of n cells a period has gone by a generation. The
// fraction is worked out apart, so that it repeats exactly.
func (d Drift) along(n, generation int64) (cells int64, fraction float64) {
	if n == 0 {
		return 0, 0
	}
	periods, phase := divide(generation-d.Epoch, d.Period)
	cells, rest := divide(phase*n, d.Period)
	return periods*n + cells, float64(rest) / float64(d.Period)
}

// divide rounds down, so the remainder is never negative.
func divide(a, b int64) (quotient, remainder int64) {
	quotient, remainder = a/b, a%b
	if remainder < 0 {
		return quotient - 1, remainder + b
	}
	return quotient, remainder
}

// Moves reports whether any two frames differ in view.
func (t Track) Moves() bool { return len(t.Keys) > 1 || t.Drift.Moves() }

// Zooms reports whether the scale changes.
func (t Track) Zooms() bool {
	for _, k := range t.Keys {
		if k.Scale != t.Keys[0].Scale {
			return true
		}
	}
	return false
}

// Crisp reports whether every frame has whole pixels for each cell.
func (t Track) Crisp() bool { return !t.Zooms() && isWhole(t.Keys[0].Scale) }

func isWhole(f float64) bool { return math.Abs(f-math.Round(f)) < 1e-9*f }

// key interpolates. The scale changes by the same ratio in each frame, and the
// corner keeps step with the view's width, so that a zoom has one still point.
func (t Track) key(beat float64) Key {
	i := sort.Search(len(t.Keys), func(i int) bool { return t.Keys[i].Beat > beat })
	if i == 0 || i == len(t.Keys) {
		return t.Keys[max(i-1, 0)]
	}
	a, b := t.Keys[i-1], t.Keys[i]
	along := (beat - a.Beat) / (b.Beat - a.Beat)
	if b.Ease != nil {
		along = b.Ease(along)
	}
	scale := a.Scale * math.Pow(b.Scale/a.Scale, along)
	if math.Abs(b.Scale/a.Scale-1) > 1e-9 {
		along = (1/scale - 1/a.Scale) / (1/b.Scale - 1/a.Scale)
	}
	return Key{X: a.X + (b.X-a.X)*along, Y: a.Y + (b.Y-a.Y)*along, Scale: scale, W: a.W + (b.W-a.W)*along, H: a.H + (b.H-a.H)*along}
}

// corner returns the picture's top left corner as a cell and a fraction of one.
func (t Track) corner(m Moment) (sim.Point, Key) {
	d := t.Drift
	dx, fx := d.along(d.DX, m.Generation)
	dy, fy := d.along(d.DY, m.Generation)
	periods := m.Past / float64(max(d.Period, 1))
	return carried(sim.Point{X: t.Anchor.X + dx, Y: t.Anchor.Y + dy}, t.key(m.Beat), fx+periods*float64(d.DX), fy+periods*float64(d.DY))
}

// carried moves k, and carries its whole cells over to cell.
func carried(cell sim.Point, k Key, dx, dy float64) (sim.Point, Key) {
	x, y := math.Floor(k.X+dx), math.Floor(k.Y+dy)
	k.X, k.Y = k.X+dx-x, k.Y+dy-y
	return sim.Point{X: cell.X + int64(x), Y: cell.Y + int64(y)}, k
}

// Shown returns the cells that a moment shows, and its scale.
func (t Track) Shown(m Moment) (sim.Rect, float64) {
	at, k := t.corner(m)
	if !t.frame.Empty() {
		return t.Drift.carry(t.frame, m.Generation), k.Scale
	}
	cells := func(pixels int, fraction float64) int64 {
		return int64(math.Ceil(float64(pixels)/k.Scale + fraction - 1e-6))
	}
	return sim.Rect{X: at.X, Y: at.Y, W: cells(t.Size.X, k.X), H: cells(t.Size.Y, k.Y)}, k.Scale
}

// InReach reports whether every view is small enough for its cells to be counted.
func (t Track) InReach() bool {
	return !slices.ContainsFunc(t.Keys, func(k Key) bool { return float64(max(t.Size.X, t.Size.Y))/k.Scale > 2*sim.Reach })
}

// Along returns t, a fixed track, moving as other does.
func (t Track) Along(other Track) Track {
	from, first := t.Keys[0], other.Keys[0]
	t.Keys, t.frame = nil, sim.Rect{}
	for _, k := range other.Keys {
		t.Keys = append(t.Keys, Key{Beat: k.Beat, X: from.X + k.X - first.X, Y: from.Y + k.Y - first.Y, Scale: from.Scale, W: from.W, H: from.H})
	}
	return t
}
