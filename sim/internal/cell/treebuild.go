package cell

import (
	"iter"
	"math"
	"math/bits"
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
	// The bounds hold no more leaves than this, which rules a small soup out within the grace.
	mostLeaves := float64(p.bounds.W/LeafSide+2) * float64(p.bounds.H/LeafSide+2)
	leaves := 0
	for row := range b.leafRows(p) {
		rows, leaves = append(rows, row), leaves+len(row)
		if len(b.leaves) > grace+leaves/repeats || float64(len(b.leaves)) > mostLeaves/repeats {
			return p
		}
	}
	if len(b.leaves) > leaves/repeats {
		return p
	}
	return b.pattern(b.addRoot(rows))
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
		for strips := p.strips; len(strips) > 0; {
			y := (top + strips[0].Y) / LeafSide
			var band leafBand
			for len(strips) > 0 && (top+strips[0].Y)/LeafSide == y {
				n := 1
				for n < len(strips) && strips[n].Y == strips[0].Y {
					n++
				}
				band[(top+strips[0].Y)%LeafSide], strips = strips[:n], strips[n:]
			}
			if row := band.cut(b, left, y); len(row) > 0 && !yield(row) {
				return
			}
		}
	}
}

// A leafBand is the strips of one row of leaves, by their row of cells.
type leafBand [LeafSide][]Strip

// pop takes the live cells of the strips that are furthest left.
func (l *leafBand) pop() (x int64, stack [LeafSide]uint64, ok bool) {
	x = math.MaxInt64
	for _, row := range l {
		if len(row) > 0 {
			x = min(x, row[0].X)
		}
	}
	for i := range l {
		for ; len(l[i]) > 0 && l[i][0].X == x; l[i] = l[i][1:] {
			if l[i][0].State == Alive {
				stack[i] = l[i][0].Bits
			}
		}
	}
	return x, stack, x != math.MaxInt64
}

// leastLeaves returns how many leaves the band's fullest row of cells would fill.
func (l *leafBand) leastLeaves() (most int) {
	for _, row := range l {
		cells := 0
		for _, s := range row {
			cells += bits.OnesCount64(s.Bits)
		}
		most = max(most, cells/LeafSide)
	}
	return most
}

// cut empties the band into leaves, whose row is y. The strips count from left.
func (l *leafBand) cut(b *TreeBuilder, left, y int64) []placed {
	row := make([]placed, 0, l.leastLeaves()+2) // a long one is not copied as it grows
	// A leaf may take cells from two stacks, so it is held until the next one starts.
	var held Leaf
	var column int64
	moveTo := func(next int64) {
		if next != column && held != (Leaf{}) {
			row, held = append(row, placed{Point{column, y}, b.AddLeaf(held)}), Leaf{}
		}
		column = next
	}
	offset := left % LeafSide
	for x, stack, ok := l.pop(); ok; x, stack, ok = l.pop() {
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
	}
	moveTo(-1)
	return row
}

// addRoot returns the square of TopLevel that holds some rows of leaves.
func (b *TreeBuilder) addRoot(rows [][]placed) Ref {
	if len(rows) == 0 {
		return 0
	}
	for range TopLevel - LeafLevel {
		rows = b.addParents(rows)
	}
	return rows[0][0].square
}

// addParents joins the rows of squares of one level into those of the next, which take
// their place. No row is empty.
func (b *TreeBuilder) addParents(rows [][]placed) [][]placed {
	joined := rows[:0]
	for len(rows) > 0 {
		y := rows[0][0].Y / 2
		var pair [2][]placed
		for ; len(rows) > 0 && rows[0][0].Y/2 == y; rows = rows[1:] {
			row := rows[0]
			pair[row[0].Y%2], rows[0] = row, nil
		}
		parents := make([]placed, 0, max(len(pair[0]), len(pair[1]))/2+1)
		for len(pair[0])+len(pair[1]) > 0 {
			var q Quad
			x := min(firstColumn(pair[0]), firstColumn(pair[1])) / 2
			for half := range pair {
				for ; firstColumn(pair[half])/2 == x; pair[half] = pair[half][1:] {
					q[pair[half][0].X%2*NE+int64(half)*SW] = pair[half][0].square
				}
			}
			parents = append(parents, placed{Point{x, y}, b.AddQuad(q)})
		}
		joined = append(joined, parents)
	}
	return joined
}

// firstColumn is past every column if there are no squares.
func firstColumn(row []placed) int64 {
	if len(row) == 0 {
		return 1 << TopLevel
	}
	return row[0].X
}
