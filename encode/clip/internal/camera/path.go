package camera

import (
	"image"
	"math"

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

// Travels reports whether the action covers far more ground than it ever fills.
func (s Sightings) Travels() bool {
	var largest int64
	for _, seen := range s {
		largest = max(largest, side(seen.Core))
	}
	return side(s.Union())/3 > largest+8
}

// Outgrows reports whether the action ends up over some cells across, and over
// some times the size of its opening.
func (s Sightings) Outgrows(cells, times int64) bool {
	whole, opening := side(Margin(s.Union())), side(Margin(s[:1+len(s)/20].Union()))
	return whole > cells && whole/times > opening
}

func side(r sim.Rect) int64 { return max(r.W, r.H) }

// closest is the fewest cells that a zoom shows across.
const closest = 24

// Follow keeps the action in the middle, at one scale.
func (f Framing) Follow(s Sightings) Track {
	anchor := sim.Point{X: s[0].Core.X, Y: s[0].Core.Y}
	left, top, right, bottom := s.edges(anchor)
	x, halfW := steady(left, right)
	y, halfH := steady(top, bottom)
	view := Widen(Margin(sim.Rect{W: int64(2*halfW) + 3, H: int64(2*halfH) + 3}))
	scale := f.scale(view)
	t := Track{Size: f.size(view, scale), Anchor: anchor}
	for i, seen := range s {
		t.Keys = append(t.Keys, keyAround(seen.Frame, x[i], y[i], scale, t.Size))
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

// Zoom eases out as the action grows, and never turns back.
// The cell size that it would open at by itself leaves it as it is, so that a
// plan's own figures make the same plan. Any other is the size that it ends at.
func (f Framing) Zoom(s Sightings) Track {
	if free := (Framing{Size: f.Size, Within: f.Within}).zoom(s); f.Cell == 0 || f.Cell == free.Keys[0].Scale {
		return free
	}
	return f.zoom(s)
}

func (f Framing) zoom(s Sightings) Track {
	whole := Widen(Margin(s.Union()))
	t := Track{Size: f.size(whole, f.scale(whole)), Anchor: sim.Point{X: s[0].Core.X, Y: s[0].Core.Y}}
	if f.Size == (image.Point{}) && f.Cell == 0 {
		t.Size = f.size(whole, fitting(f.Within, float64(whole.W), float64(whole.H)))
	}
	// Each key takes in what is seen for a while after it. The two blurs reach
	// back no further than that, so the smoothed view still holds the action.
	radius := len(s) / 20
	ahead := make(Sightings, len(s))
	for i := range s {
		ahead[i].Core = Margin(s[:min(i+2*radius+1, len(s))].Union())
	}
	left, top, right, bottom := ahead.edges(t.Anchor)
	ease := func(values []float64) []float64 { return blurToRest(blurToRest(values, radius), radius) }
	left, top, right, bottom = ease(left), ease(top), ease(right), ease(bottom)
	for i, seen := range s {
		scale := min(fitting(t.Size, right[i]-left[i], bottom[i]-top[i]), float64(min(t.Size.X, t.Size.Y))/closest)
		t.Keys = append(t.Keys, keyAround(seen.Frame, (left[i]+right[i])/2, (top[i]+bottom[i])/2, scale, t.Size))
	}
	return t
}

func keyAround(frame int, x, y, scale float64, size image.Point) Key {
	return Key{frame, x - float64(size.X)/scale/2, y - float64(size.Y)/scale/2, scale}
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

// blurToRest is blur with the ends held.
func blurToRest(values []float64, radius int) []float64 {
	return average(len(values), radius, func(i int) float64 { return values[min(max(i, 0), len(values)-1)] })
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
