package cell

import "math/bits"

// Turn is one of the eight ways to turn or mirror a square: first x and y may change
// places, and then either may change its sign. The zero Turn changes nothing.
type Turn struct{ Swap, MirrorX, MirrorY bool }

// Point returns where a cell goes when the plane turns about the cell (0, 0).
func (t Turn) Point(p Point) Point {
	if t.Swap {
		p.X, p.Y = p.Y, p.X
	}
	if t.MirrorX {
		p.X = -p.X
	}
	if t.MirrorY {
		p.Y = -p.Y
	}
	return p
}

// Back returns the Turn that undoes t.
func (t Turn) Back() Turn {
	if t.Swap {
		t.MirrorX, t.MirrorY = t.MirrorY, t.MirrorX
	}
	return t
}

// Rect returns where the cells of r go.
func (t Turn) Rect(r Rect) Rect {
	a, b := t.Point(Point{r.X, r.Y}), t.Point(Point{r.X + r.W - 1, r.Y + r.H - 1})
	if t.Swap {
		r.W, r.H = r.H, r.W
	}
	return Rect{min(a.X, b.X), min(a.Y, b.Y), r.W, r.H}
}

// Within returns where a cell of a grid goes when the grid turns, and keeps its top left at (0, 0).
func (t Turn) Within(width, height, x, y int) (int, int) {
	p, grid := t.Point(Point{int64(x), int64(y)}), t.Rect(Rect{W: int64(width), H: int64(height)})
	return int(p.X - grid.X), int(p.Y - grid.Y)
}

// Pattern returns where the cells of p go. A tree stays one, however many cells it has.
func (t Turn) Pattern(p Pattern) Pattern {
	if p.tree != nil {
		b := NewTreeBuilder()
		turned, to := b.pattern(turner{t, b, p.tree, map[Ref]Ref{0: 0}}.square(p.tree.root)), t.Rect(p.bounds)
		return turned.Moved(to.X-turned.bounds.X, to.Y-turned.bounds.Y)
	}
	var b Builder
	for at, block := range Blocks(p) {
		var turned Block
		to := t.Rect(Rect{at.X, at.Y, BlockSide, BlockSide})
		for y := range block {
			for row := block.Having(y, 0xff); row != 0; row &= row - 1 {
				x := bits.TrailingZeros64(row)
				c := t.Point(Point{at.X + int64(x), at.Y + int64(y)})
				turned[c.Y-to.Y][c.X-to.X] = block[y][x]
			}
		}
		b.AddBlock(Point{to.X, to.Y}, &turned)
	}
	return b.Pattern()
}

// A turner turns each distinct square of a tree once, about its own middle.
type turner struct {
	Turn
	to     *TreeBuilder
	from   *Tree
	turned map[Ref]Ref
}

func (t turner) square(r Ref) Ref {
	made, ok := t.turned[r]
	if ok {
		return made
	}
	if r.IsLeaf() {
		var leaf Leaf
		for y, row := range t.from.Leaf(r) {
			for ; row != 0; row &= row - 1 {
				x, y := t.Within(LeafSide, LeafSide, bits.TrailingZeros16(row), y)
				leaf[y] |= 1 << x
			}
		}
		made = t.to.AddLeaf(leaf)
	} else {
		var q Quad
		for i, quarter := range t.from.Quad(r) {
			x, y := t.Within(2, 2, i%2, i/2)
			q[x*NE+y*SW] = t.square(quarter)
		}
		made = t.to.AddQuad(q)
	}
	t.turned[r] = made
	return made
}
