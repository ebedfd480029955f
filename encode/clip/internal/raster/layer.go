package raster

import (
	"math"
	"slices"
)

// Layer is some rows of a picture in linear light. Shapes add their light to the
// pixels under them by the area that they cover, so a shape that slides by a
// fraction of a pixel stays as bright as it was, and two that meet leave no seam.
type Layer struct {
	Width, Top, Bottom int
	pixels             []Light
	// Softness is how many pixels an edge is spread over.
	Softness float32
	scratch  []Light
}

// NewLayer returns a dark layer of a picture's first rows.
func NewLayer(width, rows int) *Layer {
	return &Layer{Width: width, Bottom: rows, pixels: make([]Light, width*rows), Softness: 1}
}

// MoveTo makes l the rows from one on, of a picture of some height.
func (l *Layer) MoveTo(top, height int) {
	l.Top, l.Bottom = top, min(top+len(l.pixels)/l.Width, height)
}

// Line returns a row of the picture.
func (l *Layer) Line(y int) []Light { return l.pixels[(y-l.Top)*l.Width:][:l.Width] }

// Reach returns the pixels, from first up to end, that the stretch from lo to hi touches.
func (l *Layer) Reach(lo, hi float32, least, most int) (first, end int) {
	spread := (l.Softness - 1) / 2
	return max(int(math.Floor(float64(lo-spread))), least), min(int(math.Ceil(float64(hi+spread))), most)
}

// Cover returns how much of a pixel lies between lo and hi. It is the mean of two
// places, as the covers of all pixels then sum to the same wherever a stretch lies.
func (l *Layer) Cover(pixel int, lo, hi float32) uint32 {
	spread := (l.Softness - 1) / 2
	early, late := float32(pixel)-spread, float32(pixel)+spread
	if lo <= early && hi >= late+1 {
		return One
	}
	return Weight((overlap(early, lo, hi) + overlap(late, lo, hi)) / 2)
}

// overlap returns how much of the unit that begins at from lies between lo and hi.
func overlap(from, lo, hi float32) float32 {
	to := from + 1
	if lo > from {
		from = lo
	}
	if hi < to {
		to = hi
	}
	if to <= from {
		return 0
	}
	return to - from
}

// Box adds a rectangle.
func (l *Layer) Box(left, top, right, bottom float32, c Light) {
	x0, x1 := l.Reach(left, right, 0, l.Width)
	y0, y1 := l.Reach(top, bottom, l.Top, l.Bottom)
	if x0 >= x1 || y0 >= y1 {
		return
	}
	l.scratch = slices.Grow(l.scratch[:0], x1-x0)[:x1-x0]
	for i := range l.scratch {
		l.scratch[i] = c
		if w := l.Cover(x0+i, left, right); w < One {
			l.scratch[i] = c.Times(w)
		}
	}
	for y := y0; y < y1; y++ {
		to := l.Line(y)[x0:][:len(l.scratch)]
		if w := l.Cover(y, top, bottom); w < One {
			for i, c := range l.scratch {
				to[i] += c.Times(w)
			}
			continue
		}
		for i, c := range l.scratch {
			to[i] += c
		}
	}
}

// Figure adds a disc, or a hexagon with upright sides. The radius is to the nearest edge.
func (l *Layer) Figure(middleX, middleY, radius float32, hexagon bool, c Light) {
	const sin60 = 0.8660254
	x0, x1 := l.Reach(middleX-radius-0.5, middleX+radius+0.5, 0, l.Width)
	y0, y1 := l.Reach(middleY-radius/sin60-0.5, middleY+radius/sin60+0.5, l.Top, l.Bottom)
	for y := y0; y < y1; y++ {
		to, dy := l.Line(y), float32(math.Abs(float64(float32(y)+0.5-middleY)))
		for x := x0; x < x1; x++ {
			dx := float32(math.Abs(float64(float32(x) + 0.5 - middleX)))
			distance := dx/2 + dy*sin60
			if !hexagon {
				distance = float32(math.Sqrt(float64(dx*dx + dy*dy)))
			} else if dx > distance {
				distance = dx
			}
			if cover := (radius-distance)/l.Softness + 0.5; cover >= 1 {
				to[x] += c
			} else if cover > 0 {
				to[x] += c.Times(Weight(cover))
			}
		}
	}
}
