package svg

import (
	"math"
	"strconv"
)

// Path is outlines, in pixels. Its methods are those of a vector.Rasterizer.
type Path []segment

// A segment has SVG's letter for it, and its points as x, y, x, y….
type segment struct {
	verb   byte
	points [6]float32
}

// MoveTo starts an outline.
func (p *Path) MoveTo(x, y float32) { *p = append(*p, segment{'m', [6]float32{x, y}}) }

// LineTo adds a line.
func (p *Path) LineTo(x, y float32) { *p = append(*p, segment{'l', [6]float32{x, y}}) }

// QuadTo adds a quadratic curve.
func (p *Path) QuadTo(bx, by, x, y float32) { *p = append(*p, segment{'q', [6]float32{bx, by, x, y}}) }

// CubeTo adds a cubic curve.
func (p *Path) CubeTo(bx, by, cx, cy, x, y float32) {
	*p = append(*p, segment{'c', [6]float32{bx, by, cx, cy, x, y}})
}

// Lines adds an outline through some points, given as x, y, x, y….
func (p *Path) Lines(points ...float64) {
	p.MoveTo(float32(points[0]), float32(points[1]))
	for i := 2; i < len(points); i += 2 {
		p.LineTo(float32(points[i]), float32(points[i+1]))
	}
}

// Box returns a rectangle whose corners have some radius.
func Box(left, top, right, bottom, radius float64) (p Path) {
	const bend = 0.4477 // of a radius from the corner, for a curve that is nearest to a circle
	l, t, r, b, k, c := float32(left), float32(top), float32(right), float32(bottom), float32(radius), float32(radius*bend)
	if k == 0 { // it starts within a side, so that a stroke has four corners
		p.Lines((left+right)/2, top, right, top, right, bottom, left, bottom, left, top, (left+right)/2, top)
		return p
	}
	p.MoveTo(l+k, t)
	p.LineTo(r-k, t)
	p.CubeTo(r-c, t, r, t+c, r, t+k)
	p.LineTo(r, b-k)
	p.CubeTo(r, b-c, r-c, b, r-k, b)
	p.LineTo(l+k, b)
	p.CubeTo(l+c, b, l, b-c, l, b-k)
	p.LineTo(l, t+k)
	p.CubeTo(l, t+c, l+c, t, l+k, t)
	return p
}

// Each gives every segment to visit, moved by dx, dy. A move starts an outline, and any other has 1 to 3 points.
func (p Path) Each(dx, dy float32, visit func(move bool, points []float32)) {
	var moved [6]float32
	for _, s := range p {
		for i := 0; i < len(moved); i += 2 {
			moved[i], moved[i+1] = s.points[i]+dx, s.points[i+1]+dy
		}
		visit(s.verb == 'm', moved[:s.numbers()])
	}
}

func (s segment) numbers() int {
	switch s.verb {
	case 'q':
		return 4
	case 'c':
		return 6
	}
	return 2
}

// String returns SVG's path data. Each point is rounded before it is made relative
// to the last, so that errors do not add up.
func (p Path) String() string {
	var text []byte
	var pen [2]float64
	for _, s := range p {
		steps, verb := make([]float64, s.numbers(), 6), s.verb
		for i := range steps {
			steps[i] = math.Round(float64(s.points[i])*100) - pen[i%2]
		}
		pen[0], pen[1] = pen[0]+steps[len(steps)-2], pen[1]+steps[len(steps)-1]
		if verb == 'l' && steps[1] == 0 {
			verb, steps = 'h', steps[:1]
		} else if verb == 'l' && steps[0] == 0 {
			verb, steps = 'v', steps[1:]
		}
		text = append(text, verb)
		for i, step := range steps {
			if i > 0 && !math.Signbit(step) {
				text = append(text, ' ')
			}
			text = strconv.AppendFloat(text, step/100, 'f', -1, 64)
		}
	}
	return string(text)
}
