package cell

import (
	"cmp"
	"math/bits"
	"slices"
)

// Builder gathers cells, in any order, into a Pattern. A cell may be given more
// than once, but always with the same state. The zero Builder is ready to use.
type Builder struct {
	strips []Strip
}

// Grow makes room for n more strips, so that a large pattern is not copied as it grows.
func (b *Builder) Grow(n int) {
	if len(b.strips)+n > cap(b.strips) {
		// slices.Grow would clear all of the room in one go, and hold up the collector meanwhile.
		b.strips = append(make([]Strip, 0, len(b.strips)+n), b.strips...)
	}
}

// Set adds one cell.
func (b *Builder) Set(x, y int64, state State) { b.Add(Strip{x, y, 1, state}) }

// Run adds n cells, from (x, y) rightward.
func (b *Builder) Run(x, y, n int64, state State) {
	for ; n > 0; x, n = x+64, n-64 {
		b.Add(Strip{x, y, Mask(0, n), state})
	}
}

// Add adds the cells of a strip, which may start anywhere.
func (b *Builder) Add(s Strip) {
	if s.Bits == 0 || s.State == Dead {
		return
	}
	if n := len(b.strips); n > 0 {
		last := &b.strips[n-1]
		if gap := s.X - last.X; last.Y == s.Y && last.State == s.State &&
			gap >= 0 && gap <= int64(bits.LeadingZeros64(s.Bits)) {
			last.Bits |= s.Bits << gap
			return
		}
	}
	b.strips = append(b.strips, s)
}

// Pattern returns the cells given so far, and empties the Builder.
func (b *Builder) Pattern() Pattern {
	strips := b.strips
	b.strips = nil
	var p Pattern
	for _, s := range strips {
		first := int64(bits.TrailingZeros64(s.Bits))
		p.bounds = p.bounds.Union(Rect{s.X + first, s.Y, int64(bits.Len64(s.Bits)) - first, 1})
	}
	p.strips = merge(align(strips, p.bounds))
	for _, s := range p.strips {
		p.population += int64(bits.OnesCount64(s.Bits))
	}
	return p
}

// align cuts strips at every 64th cell from the left of bounds. It writes over them
// until it would overtake its own reading, which strips that are aligned never make it do.
func align(strips []Strip, bounds Rect) []Strip {
	aligned, inPlace := strips[:0], true
	for i, s := range strips {
		x, y := s.X-bounds.X, s.Y-bounds.Y
		left, offset := x&^63, x&63
		for _, part := range [2]Strip{
			{left, y, s.Bits << offset, s.State},
			{left + 64, y, s.Bits >> (64 - offset), s.State},
		} {
			if n := len(aligned); n > 0 && compare(aligned[n-1], part) == 0 {
				aligned[n-1].Bits |= part.Bits
			} else if part.Bits != 0 {
				if inPlace && n > i {
					aligned, inPlace = append(make([]Strip, 0, len(strips)+1), aligned...), false
				}
				aligned = append(aligned, part)
			}
		}
	}
	return aligned
}

// merge sorts strips, and joins those of one place and state.
func merge(strips []Strip) []Strip {
	slices.SortFunc(strips, compare)
	merged := strips[:0]
	for _, s := range strips {
		if n := len(merged); n > 0 && compare(merged[n-1], s) == 0 {
			merged[n-1].Bits |= s.Bits
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

func compare(a, b Strip) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	if a.X != b.X {
		return cmp.Compare(a.X, b.X)
	}
	return cmp.Compare(a.State, b.State)
}
