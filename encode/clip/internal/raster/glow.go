package raster

import (
	"image"
	"math"
	"slices"
)

// GlowScale is how many pixels wide one of the glow's is, at its finest.
const GlowScale = 4

// Glow is the light that spills from cells. They are drawn small, then blurred and
// halved again and again. Adding those pictures back together, each enlarged to the
// one before, gives a bright core with a long faint skirt, as in a lens.
type Glow struct {
	// Stain is colour in the ground, under the glow. A pixel of it is GlowScale wide.
	Stain   *Layer
	levels  []*Layer
	scratch []Light
	skirt   float64 // each level's weight over that of the one before
}

// NewGlow returns the glow of pictures of one size.
func NewGlow(picture image.Point, transparent bool) *Glow {
	g := &Glow{skirt: 0.62}
	if transparent {
		g.skirt = 0.25 // a long one would show the picture's edges over another
	}
	for size := picture.Div(GlowScale).Add(image.Pt(2, 2)); len(g.levels) < 7; size = size.Div(2).Add(image.Pt(1, 1)) {
		g.levels = append(g.levels, NewLayer(size.X, size.Y))
	}
	g.Stain = NewLayer(g.levels[0].Width, g.levels[0].Bottom)
	g.scratch = make([]Light, 2*g.levels[0].Width+2)
	return g
}

// Clear starts a frame.
func (g *Glow) Clear() {
	clear(g.levels[0].pixels)
	clear(g.Stain.pixels)
}

// Add makes a square of the picture shine. It reaches some way from its middle.
func (g *Glow) Add(x, y, reach float32, c Light) {
	x, y, reach = x/GlowScale, y/GlowScale, reach/GlowScale
	// Sums of four must fit in a channel, so light is kept at half until the end.
	g.levels[0].Box(x-reach, y-reach, x+reach, y+reach, c.half())
}

// Spread works out the glow of all that was added, over the stain and a ground. px is a cell's size.
func (g *Glow) Spread(strength, px float64, ground Light) {
	if strength > 0 {
		g.blend(g.weights(strength, px))
	}
	finest := g.levels[0].pixels
	for i, stain := range g.Stain.pixels {
		under := ground
		if stain != 0 {
			under = stain.Over(ground)
		}
		// This is Over, whose call would be most of the work.
		if c := finest[i] + finest[i]; c.Alpha() <= One {
			finest[i] = c + under.Times(One-c.Alpha())
		} else {
			finest[i] = c.Over(under)
		}
	}
}

// blend leaves the sum of the levels in the finest.
func (g *Glow) blend(weights []uint32) {
	for i, level := range g.levels {
		if i > 0 {
			level.halve(g.levels[i-1])
		}
		level.blur(g.scratch)
	}
	for i, level := range slices.Backward(g.levels) {
		for y := range level.Bottom {
			row, coarser := level.Line(y), g.scratch[:level.Width]
			clear(coarser)
			if i+1 < len(g.levels) {
				g.levels[i+1].double(coarser, y)
			}
			for x, c := range row {
				row[x] = c.Times(weights[i]) + coarser[x]
			}
		}
	}
}

// weights shares the strength among the levels: most to those about as wide as a cell.
// Small cells get more of it, or a sparse pattern seen from afar would have none.
func (g *Glow) weights(strength, px float64) []uint32 {
	const core = 0.34
	nearest := math.Log2(max(px*0.55, GlowScale) / GlowScale)
	strength *= 1 + 0.8*min(max(math.Log2(6/px)/2, 0), 1)
	weights := make([]uint32, len(g.levels))
	for i := range weights {
		past := float64(i) - nearest
		weights[i] = Weight(float32(strength * core * min(math.Pow(g.skirt, past), max(1+past, 0))))
	}
	return weights
}

// halve makes l a copy of a layer at half its size.
func (l *Layer) halve(from *Layer) {
	for y := range l.Bottom {
		upper, lower := from.Line(min(2*y, from.Bottom-1)), from.Line(min(2*y+1, from.Bottom-1))
		for x, row := 0, l.Line(y); x < len(row); x++ {
			a, b := min(2*x, from.Width-1), min(2*x+1, from.Width-1)
			row[x] = (upper[a] + upper[b] + lower[a] + lower[b]).quarter()
		}
	}
}

// blur averages each pixel with its neighbours, by 1, 2, 1 each way.
func (l *Layer) blur(above []Light) {
	for y := range l.Bottom {
		row := l.Line(y)
		left := row[0]
		for x, c := range row {
			row[x], left = (left + 2*c + row[min(x+1, len(row)-1)]).quarter(), c
		}
	}
	above = above[:l.Width]
	copy(above, l.Line(0))
	for y := range l.Bottom {
		row, below := l.Line(y), l.Line(min(y+1, l.Bottom-1))
		for x, c := range row {
			row[x], above[x] = (above[x] + 2*c + below[x]).quarter(), c
		}
	}
}

// double writes row y of l at twice its size.
func (l *Layer) double(to []Light, y int) {
	near, far := l.Line(y/2), l.Line(min(max(y/2+y%2*2-1, 0), l.Bottom-1))
	at := func(x int) Light { x = min(x, len(near)-1); return (3*near[x] + far[x]).quarter() }
	left, c := at(0), at(0)
	for x := 0; x < len(to); x += 2 {
		right := at(x/2 + 1)
		to[x] = (3*c + left).quarter()
		if x+1 < len(to) {
			to[x+1] = (3*c + right).quarter()
		}
		left, c = c, right
	}
}

// Row writes the ground of a picture's row y.
func (g *Glow) Row(to GroundRow, y int) {
	i, past := eighths(y)
	upper, lower := g.levels[0].Line(i)[:len(to)], g.levels[0].Line(i + 1)[:len(to)]
	for x := range to {
		to[x] = mixed(upper[x], lower[x], past)
	}
}
