package assemble

import (
	"image"
	"iter"
	"slices"
)

// traffic finds the few earlier bursts that a new one could meet. A glider can
// meet only what is level with it on some axis, or what comes at it head on.
// Neither changes as it flies, so each glider is filed once, in three bands.
type traffic map[band][]*burst

// A band is a stretch of places that moves along with the gliders of a heading.
type band struct {
	heading image.Point // along an axis, or a diagonal for a lane
	index   int
}

// bandWidth is more cells than part any two things that can meet.
const bandWidth = 20

var axes = []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

func newBand(heading image.Point, cells int) band {
	if cells < 0 {
		cells -= bandWidth - 1
	}
	return band{heading, cells / bandWidth}
}

func level(axis, place image.Point, time int) band {
	return newBand(axis, axis.X*place.X+axis.Y*place.Y-time/period)
}

func lane(heading, place image.Point) band {
	return newBand(heading, heading.Y*place.X-heading.X*place.Y)
}

func (t traffic) add(b *burst) {
	for _, g := range b.gliders() {
		for _, at := range []band{
			level(image.Pt(g.heading.X, 0), g.place, g.start), level(image.Pt(0, g.heading.Y), g.place, g.start), lane(g.heading, g.place),
		} {
			if list := t[at]; len(list) == 0 || list[len(list)-1] != b {
				t[at] = append(list, b)
			}
		}
	}
}

// around yields every burst that b could meet, and some that it cannot. Those
// most likely to be in its way come first.
func (t traffic) around(b *burst) iter.Seq[*burst] {
	gliders := b.gliders()
	bands := append(make([]band, 0, 6), level(gliders[0].heading.Add(gliders[1].heading).Div(2), b.place, b.time))
	for _, axis := range axes {
		if axis != bands[0].heading {
			bands = append(bands, level(axis, b.place, b.time))
		}
	}
	for _, g := range gliders {
		bands = append(bands, lane(g.heading.Mul(-1), g.place))
	}
	return func(yield func(*burst) bool) {
		for _, at := range bands {
			for _, beside := range []int{0, 1, -1} {
				for _, earlier := range slices.Backward(t[band{at.heading, at.index + beside}]) {
					if !yield(earlier) {
						return
					}
				}
			}
		}
	}
}
