package camera

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/lifegif/lifegif/sim"
)

// Sighting is where the action is at one frame.
type Sighting struct {
	Frame      int
	Core       sim.Rect
	Population int64
}

// Sightings are evenly spaced through a run. There is at least one.
type Sightings []Sighting

// Union returns all that the action covers.
func (s Sightings) Union() (all sim.Rect) {
	for _, seen := range s {
		all = all.Union(seen.Core)
	}
	return all
}

// Lasting returns the sightings of action that stays in sight for some frames.
func (s Sightings) Lasting(frames int) Sightings {
	lasting, first := slices.Clone(s), 0
	for i := range s {
		for s[i].Frame-s[first].Frame > frames {
			first++
		}
		lasting[i].Core = s[first : i+1].Union()
	}
	return lasting
}

// Travels reports whether the action covers far more ground than it ever fills.
func (s Sightings) Travels() bool { return side(s.Union())/3 > s.Largest()+8 }

// Largest returns the most cells that the action spans at one time.
func (s Sightings) Largest() (largest int64) {
	for _, seen := range s {
		largest = max(largest, side(seen.Core))
	}
	return largest
}

// Spans returns the share of a picture's shorter side that the action spans: at
// first, and in all but the least tenth of the run.
func (s Sightings) Spans(t Track) (first, mostly float64) {
	var shares []float64
	for _, seen := range s {
		shares = append(shares, float64(side(seen.Core))*t.key(float64(seen.Frame)).Scale/float64(min(t.Size.X, t.Size.Y)))
	}
	first = shares[0]
	slices.Sort(shares)
	return first, shares[len(shares)/12]
}

func side(r sim.Rect) int64 { return max(r.W, r.H) }

// Closest is the fewest cells that a zoom shows across.
const Closest = 8

// Follow keeps the action in the middle, at one scale.
func (f Framing) Follow(s Sightings) Track {
	anchor := sim.Point{X: s[0].Core.X, Y: s[0].Core.Y}
	left, upper, right, lower := s.edges(anchor)
	x, halfW := steady(left, right)
	y, halfH := steady(upper, lower)
	view := Widen(Margin(sim.Rect{W: int64(2*halfW) + 3, H: int64(2*halfH) + 3}))
	still := f.Labelled(view, 2)
	t, scale := Track{Size: still.Size, Anchor: anchor}, still.Keys[0].Scale
	top, foot := f.room(t.Size)
	for i, seen := range s {
		t.Keys = append(t.Keys, keyAround(seen.Frame, x[i], y[i]-float64(top-foot)/2/scale, scale, t.Size))
		t.Keys[i].W, t.Keys[i].H = float64(view.W), float64(view.H)
	}
	return t
}

// steady returns a smooth path between two edges, and the furthest either strays from it.
func steady(low, high []float64) (middle []float64, half float64) {
	for i := range low {
		middle = append(middle, (low[i]+high[i])/2)
	}
	middle = blur(blur(middle, len(middle)/8), len(middle)/8)
	for i, m := range middle {
		half = max(half, m-low[i], high[i]-m)
	}
	return middle, half
}

// Zoom opens close on the action, and eases out as it grows.
// The cell size that it would open at by itself leaves it as it is, so that a
// plan's own figures make the same plan. Any other is the size that it ends at.
func (f Framing) Zoom(s Sightings) Track {
	free := f
	free.Cell = 0
	if t := free.zoom(s); f.Cell == 0 || f.Cell == t.Keys[0].Scale {
		return t
	}
	return f.zoom(s)
}

func (f Framing) zoom(s Sightings) Track {
	radius := len(s) / 24
	return f.through(s.wanted(2*radius), radius, Closest)
}

// through eases through the wanted views, over some sightings each way. It shows at least some cells across.
func (f Framing) through(wanted Sightings, radius int, across float64) Track {
	whole := Widen(slices.MaxFunc(wanted, func(a, b Sighting) int { return cmp.Compare(side(a.Core), side(b.Core)) }).Core)
	t := Track{Size: f.size(whole, f.scale(whole)), Anchor: sim.Point{X: wanted[0].Core.X, Y: wanted[0].Core.Y}}
	if f.Size == (image.Point{}) && f.Cell == 0 {
		t.Size = f.size(whole, fitting(f.Within, float64(whole.W), float64(whole.H)))
	}
	top, foot := f.room(t.Size)
	open := t.Size.Sub(image.Pt(0, top+foot))
	// The two blurs reach no further than each view looks ahead, so they still hold the action.
	left, upper, right, lower := wanted.edges(t.Anchor)
	ease := func(values []float64) []float64 { return blurToRest(blurToRest(values, radius), radius) }
	left, upper, right, lower = ease(left), ease(upper), ease(right), ease(lower)
	// Cells come to their largest gently.
	var widths []float64
	for i := range wanted {
		widths = append(widths, max(1/fitting(open, right[i]-left[i], lower[i]-upper[i]), across/float64(min(t.Size.X, t.Size.Y)))*float64(t.Size.X))
	}
	for i, width := range blurToRest(widths, radius/2) {
		scale := float64(t.Size.X) / width
		t.Keys = append(t.Keys, keyAround(wanted[i].Frame, (left[i]+right[i])/2, (upper[i]+lower[i])/2-float64(top-foot)/2/scale, scale, t.Size))
		t.Keys[i].W, t.Keys[i].H = right[i]-left[i], lower[i]-upper[i]
	}
	return t
}

// wanted returns the view that each sighting calls for. It holds the action for some
// sightings before and after, but looks less far ahead at first, so as to open close.
// It keeps ground that the action has left, unless that has shrunk or moved on.
func (s Sightings) wanted(reach int) Sightings {
	views := slices.Clone(s)
	for i := range s {
		end := min(i+min(reach, 2*i)+1, len(s))
		near := s[max(i-reach, 0):end].Union()
		action := s[:end].Union().Intersect(near.Grown(side(near) / 4))
		views[i].Core = Margin(action)
		if side(action) < Closest/2 {
			views[i].Core = action.Grown(2)
		}
	}
	return views
}

func keyAround(frame int, x, y, scale float64, size image.Point) Key {
	return Key{Beat: float64(frame), X: x - float64(size.X)/scale/2, Y: y - float64(size.Y)/scale/2, Scale: scale}
}

func (s Sightings) edges(anchor sim.Point) (left, top, right, bottom []float64) {
	for _, seen := range s {
		r := seen.Core.Moved(-anchor.X, -anchor.Y)
		left, right = append(left, float64(r.X)), append(right, float64(r.X+r.W))
		top, bottom = append(top, float64(r.Y)), append(bottom, float64(r.Y+r.H))
	}
	return left, top, right, bottom
}

// blur averages each value with its neighbours. Past each end the values carry
// on as they were going, so a steady move stays steady.
func blur(values []float64, radius int) []float64 {
	last := len(values) - 1
	return average(len(values), radius, func(i int) float64 {
		end := min(max(i, 0), last)
		return 2*values[end] - values[2*end-i]
	})
}

// blurToRest is blur that comes to rest at the end. The first value stays as it is.
func blurToRest(values []float64, radius int) []float64 {
	at := func(i int) float64 { return values[min(i, len(values)-1)] }
	return average(len(values), radius, func(i int) float64 {
		if i < 0 {
			return 2*values[0] - at(-i)
		}
		return at(i)
	})
}

func average(n, radius int, value func(i int) float64) []float64 {
	means := make([]float64, n)
	for i := range means {
		for j := i - radius; j <= i+radius; j++ {
			means[i] += value(j)
		}
		// Rounding keeps a run of equal values equal.
		means[i] = math.Round(means[i]/float64(2*radius+1)*1024) / 1024
	}
	return means
}
