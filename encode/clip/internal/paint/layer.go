package paint

import (
	"math"
	"slices"
)

// layer is some rows of a picture in linear light. Shapes add their light to the
// pixels under them by the area that they cover, so a shape that slides by a
// fraction of a pixel stays as bright as it was, and two that meet leave no seam.
type layer struct {
	width, top, bottom int
	pixels             []light
	// softness is how many pixels an edge is spread over.
	softness float32
	row      []light
}

func (l *layer) line(y int) []light { return l.pixels[(y-l.top)*l.width:][:l.width] }

// reach returns the pixels, from first up to end, that the stretch from lo to hi touches.
func (l *layer) reach(lo, hi float32, least, most int) (first, end int) {
	spread := (l.softness - 1) / 2
	return max(int(math.Floor(float64(lo-spread))), least), min(int(math.Ceil(float64(hi+spread))), most)
}

// cover returns how much of a pixel lies between lo and hi. It is the mean of two
// places, as the covers of all pixels then sum to the same wherever a stretch lies.
func (l *layer) cover(pixel int, lo, hi float32) uint32 {
	spread := (l.softness - 1) / 2
	early, late := float32(pixel)-spread, float32(pixel)+spread
	if lo <= early && hi >= late+1 {
		return one
	}
	return weight((overlap(early, lo, hi) + overlap(late, lo, hi)) / 2)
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

// box adds a rectangle.
func (l *layer) box(left, top, right, bottom float32, c light) {
	x0, x1 := l.reach(left, right, 0, l.width)
	y0, y1 := l.reach(top, bottom, l.top, l.bottom)
	if x0 >= x1 || y0 >= y1 {
		return
	}
	l.row = slices.Grow(l.row[:0], x1-x0)[:x1-x0]
	for i := range l.row {
		l.row[i] = c
		if w := l.cover(x0+i, left, right); w < one {
			l.row[i] = c.times(w)
		}
	}
	for y := y0; y < y1; y++ {
		to := l.line(y)[x0:][:len(l.row)]
		if w := l.cover(y, top, bottom); w < one {
			for i, c := range l.row {
				to[i] += c.times(w)
			}
			continue
		}
		for i, c := range l.row {
			to[i] += c
		}
	}
}

// figure adds a disc, or a hexagon with upright sides. The radius is to the nearest edge.
func (l *layer) figure(middleX, middleY, radius float32, hexagon bool, c light) {
	const sin60 = 0.8660254
	x0, x1 := l.reach(middleX-radius-0.5, middleX+radius+0.5, 0, l.width)
	y0, y1 := l.reach(middleY-radius/sin60-0.5, middleY+radius/sin60+0.5, l.top, l.bottom)
	for y := y0; y < y1; y++ {
		to, dy := l.line(y), float32(math.Abs(float64(float32(y)+0.5-middleY)))
		for x := x0; x < x1; x++ {
			dx := float32(math.Abs(float64(float32(x) + 0.5 - middleX)))
			distance := dx/2 + dy*sin60
			if !hexagon {
				distance = float32(math.Sqrt(float64(dx*dx + dy*dy)))
			} else if dx > distance {
				distance = dx
			}
			if cover := (radius-distance)/l.softness + 0.5; cover >= 1 {
				to[x] += c
			} else if cover > 0 {
				to[x] += c.times(weight(cover))
			}
		}
	}
}

// draw adds a sprite in the shape of a cell.
func (l *layer) draw(s *sprite, cell outline, hexagon bool) {
	middle, half := float32(cell.lo+cell.hi)/2, float32(cell.hi-cell.lo)/2*s.size
	x, y := s.x+middle, s.y+middle
	if half >= 1 && (cell.radius > 0 || hexagon) {
		l.figure(x, y, half, cell.radius == 0, s.color)
	} else {
		l.box(x-half, y-half, x+half, y+half, s.color)
	}
}
