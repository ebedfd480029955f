package assemble

import (
	"cmp"
	"image"
	"slices"
)

// cells are a few live cells, sorted.
type cells []image.Point

var block = cells{{0, 0}, {1, 0}, {0, 1}, {1, 1}}

func sorted(c cells) cells {
	slices.SortFunc(c, func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return c
}

func (c cells) with(other cells) cells { return sorted(slices.Concat(c, other)) }

func (c cells) mapped(f func(image.Point) image.Point) (out cells) {
	for _, p := range c {
		out = append(out, f(p))
	}
	return sorted(out)
}

func (c cells) moved(by image.Point) cells { return c.mapped(by.Add) }

func (c cells) bounds() (r image.Rectangle) {
	for _, p := range c {
		r = r.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return r
}

// next is the following generation under B3/S23.
func (c cells) next() (out cells) {
	around := map[image.Point]int{} // each cell counts itself too
	for _, p := range c {
		for i := range 9 {
			around[p.Add(image.Pt(i%3-1, i/3-1))]++
		}
	}
	for p, n := range around {
		if n == 3 || n == 4 && slices.Contains(c, p) {
			out = append(out, p)
		}
	}
	return sorted(out)
}

// disturbs reports whether two things, side by side, step otherwise than alone.
func (c cells) disturbs(other cells) bool {
	return c.bounds().Inset(-reach).Overlaps(other.bounds()) && !slices.Equal(c.with(other).next(), c.next().with(other.next()))
}

// Two cells share a neighbourhood if they are at most this far apart.
const reach = 2

// A shape is a few cells, as rows of bits for quick tests.
type shape struct {
	live       cells
	box        image.Rectangle // of the halo
	rows, halo []uint64        // the cells, and all within reach of them
}

func newShape(c cells) *shape {
	s := &shape{live: c, box: c.bounds().Inset(-reach)}
	s.rows, s.halo = make([]uint64, s.box.Dy()), make([]uint64, s.box.Dy())
	for _, p := range c {
		p = p.Sub(s.box.Min)
		s.rows[p.Y] |= 1 << p.X
		for y := p.Y - reach; y <= p.Y+reach; y++ {
			s.halo[y] |= (1<<(2*reach+1) - 1) << (p.X - reach)
		}
	}
	return s
}

// A sprite is a shape in a place.
type sprite struct {
	*shape
	at image.Point
}

func (s sprite) cells() cells { return s.live.moved(s.at) }

// touches reports whether any neighbourhood holds cells of both.
func (s sprite) touches(other sprite) bool {
	d := other.box.Min.Add(other.at).Sub(s.box.Min.Add(s.at))
	if d.X < 0 {
		s, other, d = other, s, d.Mul(-1)
	}
	for y := max(d.Y, 0); y < min(len(s.halo), d.Y+len(other.rows)); y++ {
		if s.halo[y]>>d.X&other.rows[y-d.Y] != 0 {
			return true
		}
	}
	return false
}
