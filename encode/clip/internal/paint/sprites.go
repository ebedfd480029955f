package paint

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifegif/lifegif/encode/clip/internal/replay"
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

// ink is how a sample looks.
type ink struct {
	color, glow light
	solid       bool // a cell, not a trail
}

func (k ink) times(w uint32) ink { return ink{k.color.times(w), k.glow.times(w), k.solid} }

// sprites turns a frame's samples into shapes, row by row.
type sprites struct {
	style Style
	table *table
	inks  [256]ink // by shade
	list  []sprite
}

func newSprites(s Style, t *table) *sprites {
	p := &sprites{style: s, table: t}
	for shade := 1; shade < len(t.partial); shade++ {
		c := t.palette[shade].(color.RGBA)
		if t.trail.holds(shade) {
			p.inks[shade] = ink{color: sheer(c, s.Palette.Background)}
		} else {
			p.inks[shade] = solid(linear(c))
		}
	}
	return p
}

// solid returns the ink of a cell. Its glow is the same colour but deeper, since a
// pale glow looks like grey fog, and falls off quickly for a dim cell.
func solid(r, g, b float64) ink {
	most := max(r, g, b, 1e-6)
	deep := func(v float64) float64 { return v * v * math.Sqrt(max(v, 0)/most) / most }
	return ink{newLight(r, g, b, 1), newLight(deep(r), deep(g), deep(b), 1), true}
}

// tinted returns the ink of a shade, for a cell that has a colour of its own.
func (p *sprites) tinted(shade uint8, t replay.Tint) ink {
	const newbornLift, trailAlpha = 0.4, 0.2
	l, live, trail := float64(t.L), p.table.live, p.table.trail
	if live.holds(int(shade)) && live.count > 1 && Dark(p.style.Palette.Background) {
		youth := 1 - float64(int(shade)-live.first)/float64(live.count-1)
		l += (1 - l) * newbornLift * youth
	}
	k := solid(colorful.XyzToLinearRgb(colorful.OkLabToXyz(l, float64(t.A), float64(t.B))))
	switch {
	case trail.holds(int(shade)):
		left := 1 - float32(int(shade)-trail.first)/float32(trail.count)
		return ink{color: k.glow.times(weight(trailAlpha * left * left * left))}
	case p.table.dying.holds(int(shade)):
		return k.times(weight(0.5 - 0.4*float32(int(shade)-p.table.dying.first)/float32(p.table.dying.count)))
	}
	return k
}

// tone returns how bright a block of cells is. A true average would leave a sparse
// pattern nearly black, so any live cell shows, and density only adds to that.
func tone(cells uint32, area float32) uint32 {
	const least = 0.3
	return weight(least + (1-least)*float32(math.Sqrt(min(float64(float32(cells)/area/fullDensity), 1))))
}

// square returns the ink of n×n samples taken as one.
func (p *sprites) square(c *Cells, x, y, n int) ink {
	best, cells := -1, uint32(0)
	for j := y; j < min(y+n, c.Rows); j++ {
		for i := j*c.Cols + x; i < j*c.Cols+min(x+n, c.Cols); i++ {
			shade := c.Shades[i]
			if shade != 0 && (best < 0 || shade < c.Shades[best]) {
				best = i
			}
			if len(c.Counts) > 0 {
				cells += c.Counts[i] / 4 // so that four fit
			} else if p.inks[shade].solid {
				cells++
			}
		}
	}
	if best < 0 {
		return ink{}
	}
	k := p.inks[c.Shades[best]]
	if len(c.Tints) > 0 {
		k = p.tinted(c.Shades[best], c.Tints[best])
	}
	switch area := float32(n*n) * float32(c.Block) * float32(c.Block); {
	case area == 1 || p.style.StateColors != nil:
		return k
	case !k.solid:
		return k.times(one / 2)
	case len(c.Counts) > 0:
		return k.times(tone(cells, area/4))
	default:
		return k.times(tone(cells, area))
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
		from, to = from.times(w-later), to.times(later)
		put(ink{color: from.color + to.color, glow: from.glow + to.glow}, one, 1)
	case to.solid:
		put(from, w-later, 1)
		put(to, w, size)
	default:
		put(to, later, 1)
		put(from, w, 1-size)
	}
}
