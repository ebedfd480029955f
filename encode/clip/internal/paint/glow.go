package paint

import (
	"image"
	"math"
)

// glowScale is how many pixels wide one of the glow's is, at its finest.
const glowScale = 4

// glow is the light that spills from cells. They are drawn small, then blurred and
// halved again and again. Adding those pictures back together, each enlarged to the
// one before, gives a bright core with a long faint skirt, as in a lens.
type glow struct {
	levels  []*layer
	scratch []light
	skirt   float64 // each level's weight over that of the one before
}

func newGlow(picture image.Point, transparent bool) *glow {
	g := &glow{skirt: 0.62}
	if transparent {
		g.skirt = 0.25 // a long one would show the picture's edges over another
	}
	for size := picture.Div(glowScale).Add(image.Pt(2, 2)); len(g.levels) < 7; size = size.Div(2).Add(image.Pt(1, 1)) {
		g.levels = append(g.levels, &layer{width: size.X, bottom: size.Y, pixels: make([]light, size.X*size.Y), softness: 1})
	}
	g.scratch = make([]light, 2*g.levels[0].width+2)
	return g
}

// shine works out the glow of a frame's sprites. px is a cell's size.
func (g *glow) shine(list []sprite, strength, px float64, ground light) {
	finest := g.levels[0]
	clear(finest.pixels)
	// Sums of four must fit in a channel, so light is kept at half until the end.
	for i := range list {
		if s := &list[i]; s.glow != 0 {
			x, y, half := (s.x+s.side/2)/glowScale, (s.y+s.side/2)/glowScale, s.side*s.size/2/glowScale
			finest.box(x-half, y-half, x+half, y+half, s.glow.half())
		}
	}
	for i, level := range g.levels {
		if i > 0 {
			level.halve(g.levels[i-1])
		}
		level.blur(g.scratch)
	}
	weights := g.weights(strength, px)
	for i := len(g.levels) - 1; i >= 0; i-- {
		level := g.levels[i]
		for y := range level.bottom {
			row, coarser := level.line(y), g.scratch[:level.width]
			if clear(coarser); i+1 < len(g.levels) {
				g.levels[i+1].double(coarser, y)
			}
			for x, c := range row {
				row[x] = c.times(weights[i]) + coarser[x]
			}
			for x := 0; i == 0 && x < len(row); x++ {
				row[x] = (row[x] + row[x]).over(ground)
			}
		}
	}
}

// weights shares the strength among the levels: most to those about as wide as a cell.
// Small cells get more of it, or a sparse pattern seen from afar would have none.
func (g *glow) weights(strength, px float64) []uint32 {
	const core = 0.34
	nearest := math.Log2(max(px*0.55, glowScale) / glowScale)
	strength *= 1 + 0.8*min(max(math.Log2(6/px)/2, 0), 1)
	weights := make([]uint32, len(g.levels))
	for i := range weights {
		past := float64(i) - nearest
		weights[i] = weight(float32(strength * core * min(math.Pow(g.skirt, past), max(1+past, 0))))
	}
	return weights
}

// halve makes l a copy of a layer at half its size.
func (l *layer) halve(from *layer) {
	for y := range l.bottom {
		upper, lower := from.line(min(2*y, from.bottom-1)), from.line(min(2*y+1, from.bottom-1))
		for x, row := 0, l.line(y); x < len(row); x++ {
			a, b := min(2*x, from.width-1), min(2*x+1, from.width-1)
			row[x] = (upper[a] + upper[b] + lower[a] + lower[b]).quarter()
		}
	}
}

// blur averages each pixel with its neighbours, by 1, 2, 1 each way.
func (l *layer) blur(above []light) {
	for y := range l.bottom {
		row := l.line(y)
		left := row[0]
		for x, c := range row {
			row[x], left = (left + 2*c + row[min(x+1, len(row)-1)]).quarter(), c
		}
	}
	above = above[:l.width]
	copy(above, l.line(0))
	for y := range l.bottom {
		row, below := l.line(y), l.line(min(y+1, l.bottom-1))
		for x, c := range row {
			row[x], above[x] = (above[x] + 2*c + below[x]).quarter(), c
		}
	}
}

// double writes row y of l at twice its size.
func (l *layer) double(to []light, y int) {
	near, far := l.line(y/2), l.line(min(max(y/2+y%2*2-1, 0), l.bottom-1))
	at := func(x int) light { x = min(x, len(near)-1); return (3*near[x] + far[x]).quarter() }
	left, c := at(0), at(0)
	for x := 0; x < len(to); x += 2 {
		right := at(x/2 + 1)
		if to[x] = (3*c + left).quarter(); x+1 < len(to) {
			to[x+1] = (3*c + right).quarter()
		}
		left, c = c, right
	}
}

// row writes the ground of a picture's row y.
func (g *glow) row(to groundRow, y int) {
	i, past := eighths(y)
	upper, lower := g.levels[0].line(i)[:len(to)], g.levels[0].line(i + 1)[:len(to)]
	for x := range to {
		to[x] = mixed(upper[x], lower[x], past)
	}
}
