package cell

import (
	"cmp"
	"iter"
	"slices"
)

// Folded returns p as a tree if it is built of repeated parts, and otherwise as it is.
// It soon gives up on a soup. The cells must all be Alive.
func Folded(p Pattern) Pattern {
	// There must be this many leaves for each distinct one, though not at first.
	const repeats, grace = 16, 1 << 13
	if p.tree != nil || !p.bounds.In(Everywhere) {
		return p
	}
	b := NewTreeBuilder()
	var rows [][]placed
	leaves := 0
	for row := range b.leafRows(p) {
		if rows, leaves = append(rows, row), leaves+len(row); len(b.leaves) > grace+leaves/repeats {
			return p
		}
	}
	if len(b.leaves) > leaves/repeats {
		return p
	}
	return b.pattern(b.addRoot(slices.Concat(rows...)))
}

// placed is a square and its place, counted in squares of its level.
type placed struct {
	Point
	square Ref
}

// leafRows adds the leaves of a flat pattern, and yields each row of them in order.
func (b *TreeBuilder) leafRows(p Pattern) iter.Seq[[]placed] {
	return func(yield func([]placed) bool) {
		corner := Corner(TopLevel)
		left, top := p.bounds.X-corner.X, p.bounds.Y-corner.Y
		var band leafBand
		for strips := p.strips; len(strips) > 0; {
			y := (top + strips[0].Y) / LeafSide
			for ; len(strips) > 0 && (top+strips[0].Y)/LeafSide == y; strips = strips[1:] {
				if s := &strips[0]; s.State == Alive {
					band.at(s.X)[(top+s.Y)%LeafSide] = s.Bits
				}
			}
			if !yield(band.cut(b, left, y)) {
				return
			}
		}
	}
}

// A leafBand gathers the strips of one row of leaves into stacks, by their X.
type leafBand struct {
	xs     []int64
	places map[int64]int // in stacks
	stacks [][LeafSide]uint64
}

func (l *leafBand) at(x int64) *[LeafSide]uint64 {
	i, ok := l.places[x]
	if !ok {
		if l.places == nil {
			l.places = map[int64]int{}
		}
		i, l.places[x] = len(l.xs), len(l.xs)
		l.xs, l.stacks = append(l.xs, x), append(l.stacks, [LeafSide]uint64{})
	}
	return &l.stacks[i]
}

// cut empties the band into leaves, whose row is y. The strips count from left.
func (l *leafBand) cut(b *TreeBuilder, left, y int64) (row []placed) {
	// A leaf may take cells from two stacks, so it is held until the next one starts.
	var held Leaf
	var column int64
	moveTo := func(next int64) {
		if next != column && held != (Leaf{}) {
			row, held = append(row, placed{Point{column, y}, b.AddLeaf(held)}), Leaf{}
		}
		column = next
	}
	slices.Sort(l.xs)
	for _, x := range l.xs {
		stack, offset := &l.stacks[l.places[x]], left%LeafSide
		var columns uint64
		for _, cells := range stack {
			columns |= cells
		}
		for from := -offset; from < 64; from += LeafSide {
			up, down := uint(max(-from, 0))&63, uint(max(from, 0))&63
			if uint16(columns<<up>>down) == 0 {
				continue
			}
			moveTo((left + x + from) / LeafSide)
			for i, cells := range stack {
				held[i] |= uint16(cells << up >> down)
			}
		}
		delete(l.places, x)
	}
	moveTo(-1)
	l.xs, l.stacks = l.xs[:0], l.stacks[:0]
	return row
}

// addRoot returns the square of TopLevel that holds some leaves, sorted by row.
func (b *TreeBuilder) addRoot(squares []placed) Ref {
	if len(squares) == 0 {
		return 0
	}
	for range TopLevel - LeafLevel {
		squares = b.addParents(squares)
	}
	return squares[0].square
}

// addParents joins the squares of one level into those of the next. Both are in
// reading order.
func (b *TreeBuilder) addParents(squares []placed) (parents []placed) {
	for len(squares) > 0 {
		y := squares[0].Y / 2
		var rows [2][]placed
		for half := range rows {
			n, _ := slices.BinarySearchFunc(squares, 2*y+int64(half)+1, func(s placed, y int64) int { return cmp.Compare(s.Y, y) })
			rows[half], squares = squares[:n], squares[n:]
		}
		for len(rows[0])+len(rows[1]) > 0 {
			var q Quad
			x := min(firstColumn(rows[0]), firstColumn(rows[1])) / 2
			for half := range rows {
				for ; firstColumn(rows[half])/2 == x; rows[half] = rows[half][1:] {
					q[rows[half][0].X%2*NE+int64(half)*SW] = rows[half][0].square
				}
			}
			parents = append(parents, placed{Point{x, y}, b.AddQuad(q)})
		}
	}
	return parents
}

// firstColumn is past every column if there are no squares.
func firstColumn(row []placed) int64 {
	if len(row) == 0 {
		return 1 << TopLevel
	}
	return row[0].X
}
