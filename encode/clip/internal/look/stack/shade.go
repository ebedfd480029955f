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

// cube draws the part that is seen of a cube, whose top lies from back to front.
func (s *slicer) cube(place, storey int, in, out crossing, back, front float64, seen gap) {
	ink := s.inks[storey]
	if len(s.own) > 0 {
		own := s.colors[int(s.starts[place])+s.above(place, storey)].Times(s.own[storey])
		ink = own.Times(ink.Alpha()) + ink.Times(raster.One-own.Alpha())
	}
	near, along := &in.face.around, s.along(in)
	// The storey above counts as far as it has grown.
	over, weight := max(storey-1, 0), float32(min(storey, 1))*float32(s.solid)
	if storey == 1 {
		weight *= float32(s.phase)
	}
	if seen.from < front {
		far := &out.face.around
		s.fill(gap{seen.from, min(seen.to, front)}, ink, gap{back, front},
			1-crease*weight*s.rim(place, over, far, s.along(out)), 1-crease*weight*s.rim(place, over, near, along))
	}
	if seen.to > front {
		beside := between(s.has(place+near[1], storey), s.has(place+near[3], storey), along)
		upper := beside + weight*s.ledge(place, over, near, along)
		lower := beside + s.ledge(place, storey+1, near, along)
		light := in.face.light
		s.fill(gap{max(seen.from, front), seen.to}, ink, gap{front, front + s.bottom(storey) - s.bottom(storey-1)}, light*(1-crease*upper), light*(1-crease*lower))
	}
}

// along returns how far along its face a crossing is, from 0 to 1.
func (s *slicer) along(c crossing) float32 {
	x, y := s.ground(float64(s.at.X)+0.5, float64(s.at.Y)+0.5)
	x, y = s.x-c.walked*s.sin-x, s.y-c.walked*s.cos-y
	return float32((y*c.face.x-x*c.face.y)/s.edge + 0.5)
}

// ledge counts the cubes of a storey that stand out from a face, some way along it.
func (s *slicer) ledge(place, storey int, around *[5]int, along float32) float32 {
	return float32(s.has(place+around[2], storey)) + between(s.has(place+around[1], storey), s.has(place+around[3], storey), along)
}

// rim counts those that touch an edge of a top.
func (s *slicer) rim(place, storey int, around *[5]int, along float32) float32 {
	n := s.ledge(place, storey, around, along)
	if !s.hex { // four squares meet at a corner, but only three hexagons
		n += between(s.has(place+around[0], storey), s.has(place+around[4], storey), along)
	}
	return n
}

func between(first, last uint32, along float32) float32 {
	return float32(first) + (float32(last)-float32(first))*along
}

// fill adds part of a face to the column. Its light goes from one share to another.
func (s *slicer) fill(part gap, ink raster.Light, whole gap, from, to float32) {
	s.drawn = gap{min(s.drawn.from, part.from), max(s.drawn.to, part.to)}
	slope := float64(to-from) / max(whole.to-whole.from, 1e-6)
	lit := func(y float64) raster.Light { return ink.Dimmed(raster.Weight(from + float32(slope*(y-whole.from)))) }
	sliver := func(top, foot float64) {
		if top < foot {
			s.column[int(top)] += lit((top + foot) / 2).Times(raster.Weight(float32(foot - top)))
		}
	}
	first, end := int(part.from)+1, int(part.to)
	sliver(part.from, min(float64(first), part.to))
	if end < first {
		return
	}
	sliver(float64(end), part.to)
	pixels := s.column[first:end]
	if from == to {
		flat := lit(whole.from)
		for i := range pixels {
			pixels[i] += flat
		}
		return
	}
	const fine = 1 << 12
	light, step := int((float64(from)+slope*(float64(first)+0.5-whole.from))*raster.One*fine), int(slope*raster.One*fine)
	for i := range pixels {
		pixels[i] += ink.Dimmed(uint32(light >> 12))
		light += step
	}
}
