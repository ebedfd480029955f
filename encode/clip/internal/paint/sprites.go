package paint

import (
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// sprite is one shape to draw, in the place of a sample.
type sprite struct {
	x, y  float32 // the sample's top left corner, in pixels
	side  float32 // the sample's
	size  float32 // the shape's, as a share of its usual size
	color light
	glow  light
}

// sprites turns a frame's samples into shapes, row by row.
type sprites struct {
	style Style
	inks  *inks
	list  []sprite
}

func newSprites(s Style, t *table) *sprites { return &sprites{style: s, inks: newInks(s, t)} }

// tone returns how bright a block of cells is. A true average would leave a sparse
// pattern nearly black, so any live cell shows, and density only adds to that.
func (p *sprites) tone(density float32) uint32 {
	const least = 0.3
	if p.style.Dense {
		return weight(density)
	}
	return weight(least + (1-least)*float32(math.Sqrt(min(float64(density/fullDensity), 1))))
}

// square returns the ink of n×n samples taken as one.
func (p *sprites) square(c *Cells, x, y, n int) ink {
	best, cells := -1, float32(0)
	for j := y; j < min(y+n, c.Rows); j++ {
		for i := j*c.Cols + x; i < j*c.Cols+min(x+n, c.Cols); i++ {
			shade := c.Shades[i]
			if shade != 0 && (best < 0 || shade < c.Shades[best]) {
				best = i
			}
			if len(c.Counts) > 0 {
				cells += float32(c.Counts[i])
			} else if p.inks.byShade[shade].solid {
				cells++
			}
		}
	}
	if best < 0 {
		return ink{}
	}
	k := p.inks.byShade[c.Shades[best]]
	if len(c.Tints) > 0 {
		k = p.inks.tinted(c.Shades[best], c.Tints[best])
	}
	switch area := float32(n*n) * float32(c.Block) * float32(c.Block); {
	case area == 1 || p.style.StateColors != nil:
		return k
	case !k.solid:
		return k.times(one / 2)
	default:
		return k.times(p.tone(cells / area))
	}
}

// gather returns the sprites of a frame, which the next call overwrites.
//
// In a zoom, samples that shrink to a pixel give way to samples twice as wide. The
// one size fades into the other on the way there, or the picture would flash.
func (p *sprites) gather(f *Frame) []sprite {
	p.list = p.list[:0]
	var coarse uint32
	if p.style.Zooms && f.Px < 2 {
		coarse = weight(float32(2 - f.Px))
	}
	next := f.Shades
	if f.Phase > 0 {
		next = f.Next.Shades
	}
	for y := range f.Rows {
		if coarse > 0 && y%2 == 0 {
			p.gatherPairs(f, next, y, coarse)
		}
		later := next[y*f.Cols:][:f.Cols]
		for x, shade := range f.Shades[y*f.Cols:][:f.Cols] {
			if shade|later[x] != 0 {
				p.add(f, x, y, 1, one-coarse)
			}
		}
	}
	return p.list
}

func (p *sprites) gatherPairs(f *Frame, next []uint8, y int, w uint32) {
	upper, lower := y*f.Cols, min(y+1, f.Rows-1)*f.Cols
	done := -1
	for x := range f.Cols {
		if f.Shades[upper+x]|f.Shades[lower+x]|next[upper+x]|next[lower+x] != 0 && x&^1 != done {
			done = x &^ 1
			p.add(f, done, y, 2, w)
		}
	}
}

// add appends the sprites of n×n samples, part of the way from one generation to the next.
func (p *sprites) add(f *Frame, x, y, n int, w uint32) {
	// A skewed sample's corner is placed by its middle.
	middleX, middleY := f.Place(float64(x)+float64(n)/2, float64(y)+float64(n)/2)
	side := f.Px * float64(n)
	put := func(k ink, w uint32, size float64) {
		if k = k.times(w); k.color != 0 && size > 0 {
			p.list = append(p.list, sprite{float32(middleX - side/2), float32(middleY - side/2), float32(side), float32(size), k.color, k.glow})
		}
	}
	from := p.square(&f.Cells, x, y, n)
	if f.Phase == 0 {
		put(from, w, 1)
		return
	}
	to, later := p.square(&f.Next, x, y, n), weight(float32(f.Phase))*w/one
	switch size := timeline.InOut.Along(f.Phase); {
	case p.style.Tween != Grow || from.solid == to.solid:
		put(p.inks.between(from, to, f.Phase), w, 1)
	case to.solid:
		put(from, w-later, 1)
		put(to, w, size)
	default:
		put(to, later, 1)
		put(from, w, 1-size)
	}
}
