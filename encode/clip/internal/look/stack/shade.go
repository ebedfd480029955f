package stack

import (
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
)

// crease is the share of its light that a corner loses for each cube that touches it.
const crease = 0.24

// shading is the colours of a frame.
type shading struct {
	inks []raster.Light // of each storey
	// own is how much of a cube's own colour shows in each, if cubes have any.
	own []uint32
}

// cube draws the part that is seen of a pillar's cube.
func (s *slicer) cube(p *pillar, storey int, seen gap) {
	ink := s.inks[storey]
	if len(s.own) > 0 {
		own := s.colors[int(s.starts[p.place])+s.above(p.place, storey)].Times(s.own[storey])
		ink = own.Times(ink.Alpha()) + ink.Times(raster.One-own.Alpha())
	}
	// The storey above counts as far as it has grown.
	over, weight := storey-1, crease*float32(s.solid)
	if storey <= 1 {
		over, weight = 0, weight*float32(storey)*float32(s.phase)
	}
	top := gap{p.back + s.tops[storey], p.front + s.tops[storey]}
	if seen.from < top.to {
		part := seen
		if part.to > top.to {
			part.to = top.to
		}
		s.fill(part, ink, top, 1-weight*s.rim(p.place, over, &p.out), 1-weight*s.rim(p.place, over, &p.in))
		seen.from = top.to
	}
	if seen.to <= top.to {
		return
	}
	f, along, level := p.in.face, p.in.along, storey-over
	left, before, right := s.down(p.place+f.around[1], over), s.down(p.place+f.around[2], over), s.down(p.place+f.around[3], over)
	upper, lower := f.light, f.light
	if (left|before|right)&7 != 0 {
		beside := 1 - crease*between(left>>level, right>>level, along)
		upper *= beside - weight*(float32(before&1)+between(left, right, along))
		lower *= beside - crease*(float32(before>>(level+1)&1)+between(left>>(level+1), right>>(level+1), along))
	}
	s.fill(seen, ink, gap{top.to, p.front + s.tops[storey+1]}, upper, lower)
}

// along returns how far along its face a crossing is, from 0 to 1.
func (s *slicer) along(c crossing) float32 {
	x, y := s.ground(float64(s.at.X)+0.5, float64(s.at.Y)+0.5)
	x, y = s.x-c.walked*s.sin-x, s.y-c.walked*s.cos-y
	return float32((y*c.face.x-x*c.face.y)/s.edge + 0.5)
}

// rim counts the cubes of a storey that touch a place's edge at a crossing.
func (s *slicer) rim(place, storey int, c *crossing) float32 {
	around := &c.face.around
	n := float32(s.down(place+around[2], storey)&1) + between(s.down(place+around[1], storey), s.down(place+around[3], storey), c.along)
	if !s.hex { // four squares meet at a corner, but only three hexagons
		n += between(s.down(place+around[0], storey), s.down(place+around[4], storey), c.along)
	}
	return n
}

// between blends the low bits of two numbers.
func between(first, last uint64, along float32) float32 {
	return float32(int(first&1)) + float32(int(last&1)-int(first&1))*along
}

// fill adds part of a face to the column. Its light goes from one share to another.
func (s *slicer) fill(part gap, ink raster.Light, whole gap, from, to float32) {
	const fine = 12 // the further bits of a share, as it is added up
	first, last := int(part.from), int(part.to)
	s.top, s.foot = min(s.top, first), max(s.foot, last)
	pixels := s.column[first : last+1]
	head, tail := raster.Weight(float32(float64(first+1)-part.from)), raster.Weight(float32(part.to-float64(last)))
	if first == last {
		head, tail = raster.Weight(float32(part.to-part.from)), 0
	}
	var early, late raster.Light
	inner := pixels[1:max(len(pixels)-1, 1)]
	if from == to {
		early = ink.Dimmed(raster.Weight(from))
		late = early
		for i := range inner {
			inner[i] += early
		}
	} else {
		slope := float64(to-from) / (whole.to - whole.from)
		at := func(y float64) float64 { return (float64(from) + slope*(y-whole.from)) * raster.One }
		early, late = ink.Dimmed(uint32(at(part.from))), ink.Dimmed(uint32(at(part.to)))
		light, step := int(at(float64(first)+1.5)*(1<<fine)), int(slope*raster.One*(1<<fine))
		for i := range inner {
			inner[i] += ink.Dimmed(uint32(light >> fine))
			light += step
		}
	}
	pixels[0] += early.Times(head)
	pixels[len(pixels)-1] += late.Times(tail)
}
