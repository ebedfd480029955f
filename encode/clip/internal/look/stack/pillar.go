package stack

import (
	"math"
	"slices"
)

// The loops here compare by hand, as min and max of floats cost several times as much.

// pillar is where a slice passes through a place.
type pillar struct {
	place       int
	in, out     crossing
	back, front float64 // of its top, in pixels down the picture, were that at the tower's top
}

// crossing is where a walk enters a place, or leaves it.
type crossing struct {
	walked float64
	face   *face
	along  float32 // how far along the face, from 0 to 1, once that is needed
}

// visit draws what can be seen of a place's cubes.
func (s *slicer) visit(place int, middles *[3]float64) {
	first := 0
	if s.phase > 0 && s.down(place, 0)&3 == 1 {
		s.cubes(place, middles, s.growth, 0, 1)
		first = 1
	}
	s.cubes(place, middles, s.size, first, len(s.inks))
}

// cubes draws those of some width, from one storey up to another.
func (s *slicer) cubes(place int, middles *[3]float64, width float64, first, end int) {
	const least = 1.0 / 256 // of a pixel
	p := pillar{place: place, in: crossing{walked: math.Inf(-1)}, out: crossing{walked: math.Inf(1)}}
	for i := range s.axes {
		a := &s.axes[i]
		if walked := middles[i] - width*a.half; walked > p.in.walked {
			p.in.walked, p.in.face = walked, &a.near
		}
		if walked := middles[i] + width*a.half; walked < p.out.walked {
			p.out.walked, p.out.face = walked, &a.far
		}
	}
	if p.in.walked >= p.out.walked {
		return
	}
	p.front, p.back = s.lens.y-p.in.walked*s.unit*s.rise, s.lens.y-p.out.walked*s.unit*s.rise
	measured := false
	for i, storey := 0, s.next(place, first, end); storey < end; {
		seen := gap{p.back + s.tops[storey], p.front + s.tops[storey+1]}
		for i < len(s.gaps) && s.gaps[i].to <= seen.from {
			i++
		}
		if i == len(s.gaps) {
			return
		}
		g := s.gaps[i]
		if past := g.from + least - seen.to; past >= 0 { // leap over the hidden ones
			if past >= s.tops[end] {
				return
			}
			storey = s.next(place, storey+1+int(past/s.layer), end)
			continue
		}
		if seen.from < g.from {
			seen.from = g.from
		}
		if seen.to > g.to {
			seen.to = g.to
		}
		if !measured {
			p.in.along, p.out.along, measured = s.along(p.in), s.along(p.out), true
		}
		s.cube(&p, storey, seen)
		switch before, after := seen.from-g.from > least, g.to-seen.to > least; {
		case before && after:
			s.gaps = slices.Insert(s.gaps, i, gap{g.from, seen.from})
			i++
			fallthrough
		case after:
			s.gaps[i].from = seen.to
			storey = s.next(place, storey+1, end)
		case before:
			s.gaps[i].to = seen.from
		default:
			s.gaps = slices.Delete(s.gaps, i, i+1)
		}
	}
}
