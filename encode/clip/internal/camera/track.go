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
	// frame is what a track with one key shows, before its drift.
	frame sim.Rect
}

// Key fixes the picture's top left corner, in cells from the anchor, and its
// scale, in pixels a cell, at one frame.
type Key struct {
	Frame       int
	X, Y, Scale float64
}

// View places the world in a picture. A sample is a cell, or a block of cells when zoomed out.
type View struct {
	X, Y       int64   // the top left cell of the first sample
	Block      int64   // cells on a sample's side
	Px         float64 // pixels on a sample's side
	OffX, OffY float64 // pixels of the first sample that lie outside the picture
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
func (t Track) key(frame int) Key {
	i := sort.Search(len(t.Keys), func(i int) bool { return t.Keys[i].Frame > frame })
	if i == 0 || i == len(t.Keys) {
		return t.Keys[max(i-1, 0)]
	}
	a, b := t.Keys[i-1], t.Keys[i]
	along := float64(frame-a.Frame) / float64(b.Frame-a.Frame)
	scale := a.Scale * math.Pow(b.Scale/a.Scale, along)
	if math.Abs(b.Scale/a.Scale-1) > 1e-9 {
		along = (1/scale - 1/a.Scale) / (1/b.Scale - 1/a.Scale)
	}
	return Key{frame, a.X + (b.X-a.X)*along, a.Y + (b.Y-a.Y)*along, scale}
}

// corner returns a frame's top left corner as a cell and a fraction of one.
func (t Track) corner(frame int, generation int64) (cell sim.Point, k Key) {
	k = t.key(frame)
	dx, fx := t.Drift.along(t.Drift.DX, generation)
	dy, fy := t.Drift.along(t.Drift.DY, generation)
	x, y := math.Floor(k.X+fx), math.Floor(k.Y+fy)
	k.X, k.Y = k.X+fx-x, k.Y+fy-y
	return sim.Point{X: t.Anchor.X + dx + int64(x), Y: t.Anchor.Y + dy + int64(y)}, k
}

// View returns the view of a frame that shows a generation.
func (t Track) View(frame int, generation int64) View {
	at, k := t.corner(frame, generation)
	v := View{X: at.X, Y: at.Y, Block: 1, Px: k.Scale}
	switch {
	case t.Crisp():
		v.Px = math.Round(k.Scale)
		v.X, v.OffX = snap(at.X, k.X, v.Px)
		v.Y, v.OffY = snap(at.Y, k.Y, v.Px)
	case !t.Zooms() && isWhole(1/k.Scale):
		v.Block, v.Px = int64(math.Round(1/k.Scale)), 1
		// Blocks that stay put in the world do not shimmer in a pan. Under a drift
		// it is the ship that they should stay put on.
		if len(t.Keys) > 1 {
			v.X, v.Y = align(at, v.Block)
		}
	default:
		for float64(2*v.Block)*k.Scale <= 1 {
			v.Block *= 2
		}
		if !t.Drift.Moves() {
			v.X, v.Y = align(at, v.Block)
		}
		v.Px = k.Scale * float64(v.Block)
		v.OffX, v.OffY = (float64(at.X-v.X)+k.X)*k.Scale, (float64(at.Y-v.Y)+k.Y)*k.Scale
	}
	return v
}

// snap rounds a place within a cell to the nearest pixel.
func snap(cell int64, fraction, px float64) (int64, float64) {
	if offset := math.Round(fraction * px); offset < px {
		return cell, offset
	}
	return cell + 1, 0
}

// align returns the corner of the block that holds p, on the lattice that
// sim.Window reads fastest.
func align(p sim.Point, block int64) (x, y int64) {
	_, restX := divide(p.X, block)
	_, restY := divide(p.Y-1, block)
	return p.X - restX, p.Y - restY
}

// Shown returns the cells that a frame shows, and its scale.
func (t Track) Shown(frame int, generation int64) (sim.Rect, float64) {
	at, k := t.corner(frame, generation)
	if !t.frame.Empty() {
		return t.Drift.carry(t.frame, generation), k.Scale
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
		t.Keys = append(t.Keys, Key{k.Frame, from.X + k.X - first.X, from.Y + k.Y - first.Y, from.Scale})
	}
	return t
}
