package flat

import (
	"math"
	"sort"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// sprite is one shape to draw, in the place of a sample.
type sprite struct {
	x, y  float32 // the sample's top left corner, in pixels
	side  float32 // the sample's
	size  float32 // the shape's, as a share of its usual size
	color raster.Light
	glow  raster.Light
}

// Sprites turns a frame's samples into shapes, row by row.
type Sprites struct {
	style look.Style
	inks  *look.Inks
	list  []sprite
	phase float64 // of the frame, eased
}

// NewSprites returns those of a style.
func NewSprites(s look.Style) *Sprites { return &Sprites{style: s, inks: look.NewInks(s)} }

// tone returns how bright a block of cells is. A true average would leave a sparse
// pattern nearly black, so any live cell shows, and density only adds to that.
func (p *Sprites) tone(density float32) uint32 {
	const least = 0.3
	if p.style.Dense {
		return raster.Weight(density)
	}
	return raster.Weight(least + (1-least)*float32(math.Sqrt(min(float64(density/fullDensity), 1))))
}

// square returns the ink of n×n samples taken as one.
func (p *Sprites) square(c *history.Cells, x, y, n int) look.Ink {
	best, cells := -1, float32(0)
	for j := y; j < min(y+n, c.Rows); j++ {
		for i := j*c.Cols + x; i < j*c.Cols+min(x+n, c.Cols); i++ {
			shade := c.Shades[i]
			if shade != 0 && (best < 0 || shade < c.Shades[best]) {
				best = i
			}
			if len(c.Counts) > 0 {
				cells += float32(c.Counts[i])
			} else if p.inks.ByShade[shade].Solid {
				cells++
			}
		}
	}
	if best < 0 {
		return look.Ink{}
	}
	k := p.inks.ByShade[c.Shades[best]]
	if len(c.Tints) > 0 {
		k = p.inks.Tinted(c.Shades[best], c.Tints[best])
	}
	switch area := float32(n*n) * float32(c.Block) * float32(c.Block); {
	case area == 1 || p.style.StateColors != nil:
		return k
	case !k.Solid:
		return k.Times(raster.One / 2)
	default:
		return k.Times(p.tone(cells / area))
	}
}

// Gather finds the sprites of a frame.
//
// In a zoom, samples that shrink to a pixel give way to samples twice as wide. The
// one size fades into the other on the way there, or the picture would flash.
func (p *Sprites) Gather(f *look.Frame) {
	p.list, p.phase = p.list[:0], f.Phase
	if p.style.Lingers {
		p.phase = timeline.InOut.Along(timeline.InOut.Along(f.Phase))
	}
	var coarse uint32
	if p.style.Zooms && f.Px < 2 {
		coarse = raster.Weight(float32(2 - f.Px))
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
				p.add(f, x, y, 1, raster.One-coarse)
			}
		}
	}
}

func (p *Sprites) gatherPairs(f *look.Frame, next []uint8, y int, w uint32) {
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
func (p *Sprites) add(f *look.Frame, x, y, n int, w uint32) {
	// A skewed sample's corner is placed by its middle.
	middleX, middleY := f.Place(float64(x)+float64(n)/2, float64(y)+float64(n)/2)
	side := f.Px * float64(n)
	put := func(k look.Ink, w uint32, size float64) {
		k = k.Times(w)
		if k.Color != 0 && size > 0 {
			p.list = append(p.list, sprite{float32(middleX - side/2), float32(middleY - side/2), float32(side), float32(size), k.Color, k.Glow})
		}
	}
	from := p.square(&f.Cells, x, y, n)
	if f.Phase == 0 {
		put(from, w, 1)
		return
	}
	to, later := p.square(&f.Next, x, y, n), raster.Weight(float32(p.phase))*w/raster.One
	switch size := timeline.InOut.Along(p.phase); {
	case p.style.Tween != look.Grow || from.Solid == to.Solid:
		put(p.inks.Between(from, to, p.phase), w, 1)
	case to.Solid:
		put(from, w-later, 1)
		put(to, w, size)
	default:
		put(to, later, 1)
		put(from, w, 1-size)
	}
}

// Shine adds the sprites to a glow.
func (p *Sprites) Shine(g *raster.Glow) {
	for i := range p.list {
		if s := &p.list[i]; s.glow != 0 {
			g.Add(s.x+s.side/2, s.y+s.side/2, s.side*s.size/2, s.glow)
		}
	}
}

// Draw draws those that touch a band, and returns the columns that they span.
func (p *Sprites) Draw(band *raster.Layer, f *look.Frame) (left, right int) {
	cell, pair := outlineOf(p.style, f.Px, f.Block), outline{hi: 2 * f.Px}
	// The list is in order of rows, give or take a sample of either size.
	list, slack := p.list, float32(2*f.Px+2)
	top, bottom := float32(band.Top)-slack, float32(band.Bottom)+slack
	left = band.Width
	for i := sort.Search(len(list), func(i int) bool { return list[i].y >= top-slack }); i < len(list) && list[i].y < bottom; i++ {
		s := &list[i]
		left, right = min(left, int(s.x)), max(right, int(s.x+s.side))
		if s.side > float32(f.Px) {
			s.draw(band, pair, false)
		} else {
			s.draw(band, cell, f.Hex)
		}
	}
	const softEdge = 3
	return max(left-softEdge, 0), min(right+softEdge, band.Width)
}

// draw adds a sprite in the shape of a cell.
func (s *sprite) draw(l *raster.Layer, cell outline, hexagon bool) {
	middle, half := float32(cell.lo+cell.hi)/2, float32(cell.hi-cell.lo)/2*s.size
	x, y := s.x+middle, s.y+middle
	if half >= 1 && (cell.radius > 0 || hexagon) {
		l.Figure(x, y, half, cell.radius == 0, s.color)
	} else {
		l.Box(x-half, y-half, x+half, y+half, s.color)
	}
}
