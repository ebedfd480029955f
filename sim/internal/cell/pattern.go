package cell

import (
	"iter"
	"math/bits"
	"slices"
)

// Strip is up to 64 cells of one row and one state. Bit i is the cell (X+i, Y).
type Strip struct {
	X, Y  int64
	Bits  uint64
	State State
}

// Pattern is a set of cells, each with a place and a state. It never changes,
// so it is cheap to copy and safe to share. The zero Pattern is empty.
type Pattern struct {
	bounds     Rect
	population int64
	// strips count from the top left of bounds, start at multiples of 64, and are
	// sorted by Y, X and State. So one shape has one list, wherever it lies.
	strips []Strip
	// tree, if it is set, holds the cells instead. They have moved by as much as
	// bounds has moved from the tree's own.
	tree *Tree
}

// Bounds returns the smallest rectangle that holds every cell that is not dead.
func (p Pattern) Bounds() Rect { return p.bounds }

// Population counts the cells that are not dead.
func (p Pattern) Population() int64 { return p.population }

// Moved returns p moved by dx and dy.
func (p Pattern) Moved(dx, dy int64) Pattern {
	if p.population > 0 {
		p.bounds = p.bounds.Moved(dx, dy)
	}
	return p
}

// Equal reports whether p and q have the same cells in the same places.
func (p Pattern) Equal(q Pattern) bool { return p.bounds == q.bounds && SameShape(p, q) }

// Cells yields every cell that is not dead, row by row from the top left.
func (p Pattern) Cells() iter.Seq2[Point, State] {
	return func(yield func(Point, State) bool) {
		for word := range Words(p) {
			if !yieldCells(word, yield) {
				return
			}
		}
	}
}

// Words yields p's strips in order, those of one place together: a strip for each state.
// Each slice is good until the next.
func Words(p Pattern) iter.Seq[[]Strip] {
	return func(yield func([]Strip) bool) {
		var word []Strip
		for s := range Strips(p) {
			if len(word) > 0 && (s.X != word[0].X || s.Y != word[0].Y) {
				if !yield(word) {
					return
				}
				word = word[:0]
			}
			word = append(word, s)
		}
		if len(word) > 0 {
			yield(word)
		}
	}
}

// Occupied returns the cells of any state, among the strips of one place.
func Occupied(word []Strip) (cells uint64) {
	for _, s := range word {
		cells |= s.Bits
	}
	return cells
}

func yieldCells(word []Strip, yield func(Point, State) bool) bool {
	for all := Occupied(word); all != 0; all &= all - 1 {
		i := bits.TrailingZeros64(all)
		for _, s := range word {
			if s.Bits>>i&1 != 0 && !yield(Point{s.X + int64(i), s.Y}, s.State) {
				return false
			}
		}
	}
	return true
}

// Strips yields p's cells in their places, sorted by Y, X and State. Each strip
// starts a multiple of 64 cells from the left of p's bounds.
func Strips(p Pattern) iter.Seq[Strip] {
	return func(yield func(Strip) bool) {
		if p.tree != nil {
			p.tree.strips(func(s Strip) bool {
				return yield(Strip{s.X + p.bounds.X, s.Y + p.bounds.Y, s.Bits, s.State})
			})
			return
		}
		for _, s := range p.strips {
			s.X += p.bounds.X
			s.Y += p.bounds.Y
			if !yield(s) {
				return
			}
		}
	}
}

// IsTree reports whether p is held as a tree. Its cells are then all Alive, and
// may be far too many to visit: see Unpackable.
func IsTree(p Pattern) bool { return p.tree != nil }

// Unpackable reports whether it is sensible to visit each of p's cells, or to
// hold them as tiles. Only a tree can be too large for that.
func Unpackable(p Pattern) bool {
	const maxCells, maxTiles = 100_000_000, 1 << 20
	return p.tree == nil || p.population <= maxCells && p.tree.tiles <= maxTiles
}

// MaxState returns the highest state of any cell, without unpacking a tree.
func MaxState(p Pattern) State {
	if p.tree != nil {
		return Alive
	}
	highest := Dead
	for _, s := range p.strips {
		highest = max(highest, s.State)
	}
	return highest
}

// SameShape reports whether q is p, perhaps moved.
func SameShape(p, q Pattern) bool {
	switch {
	case p.population != q.population || p.bounds.W != q.bounds.W || p.bounds.H != q.bounds.H:
		return false
	case p.tree == q.tree:
		return slices.Equal(p.strips, q.strips)
	case p.tree == nil:
		return slices.Equal(p.strips, slices.Collect(q.tree.strips))
	case q.tree == nil:
		return SameShape(q, p)
	}
	// One builder gives equal squares one name.
	b := NewTreeBuilder()
	q.bounds = p.tree.bounds
	return Copy(b, p.tree, p.tree.root) == b.add(q)
}

// Crop returns the cells of p that lie in r.
func Crop(p Pattern, r Rect) Pattern {
	if p.bounds.In(r) {
		return p
	}
	if t := p.tree; t != nil {
		dx, dy := p.bounds.X-t.bounds.X, p.bounds.Y-t.bounds.Y
		return t.crop(r.Intersect(p.bounds).Moved(-dx, -dy)).Moved(dx, dy)
	}
	var b Builder
	for s := range Strips(p) {
		if s.Y >= r.Y && s.Y < r.Y+r.H {
			s.Bits &= Mask(r.X-s.X, r.X+r.W-s.X)
			b.Add(s)
		}
	}
	return b.Pattern()
}

// Mask returns a word with bits from…to-1 set. Either end may lie outside 0…64.
func Mask(from, to int64) uint64 {
	from, to = max(from, 0), min(to, 64)
	if from >= to {
		return 0
	}
	return ^uint64(0) >> (64 - (to - from)) << from
}
