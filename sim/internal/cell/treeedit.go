package cell

import "slices"

// TreeOf returns the Alive cells of p as a tree whose root lies at its Corner.
// That costs nothing if p came from a tree and has not moved.
func TreeOf(p Pattern) *Tree {
	if p.tree != nil && p.tree.bounds == p.bounds {
		return p.tree
	}
	b := NewTreeBuilder()
	root := b.add(p)
	t := b.Tree
	t.root = root
	return &t
}

// add returns the square of TopLevel that holds p's Alive cells.
func (b *TreeBuilder) add(p Pattern) Ref {
	if p.tree == nil {
		return b.addRoot(slices.Collect(b.leafRows(p)))
	}
	dx, dy := p.bounds.X-p.tree.bounds.X, p.bounds.Y-p.tree.bounds.Y
	// The moved root is a view of four squares, of which one is the old root.
	var around Quad
	quarter := NW
	if dx > 0 {
		quarter += NE
	}
	if dy > 0 {
		quarter += SW
	}
	around[quarter] = p.tree.root
	return shifter{b, p.tree, Point{-dx, -dy}, map[Quad]Ref{{}: 0}}.view(around, TopLevel)
}

// A shifter rebuilds a tree on a moved grid. Each new square is a view into a
// block of four old ones. All views of one level are at the same offset, so
// each distinct block is visited once.
type shifter struct {
	to     *TreeBuilder
	from   *Tree
	offset Point // of a view in its block, modulo the side of a square
	views  map[Quad]Ref
}

func (s shifter) view(block Quad, level int) Ref {
	r, ok := s.views[block]
	if ok {
		return r
	}
	if level == LeafLevel {
		var leaf Leaf
		for y := range int64(LeafSide) {
			from := y + s.offset.Y&(LeafSide-1)
			pair, row := block[from/LeafSide*SW:], from%LeafSide
			both := uint32(s.from.Leaf(pair[0])[row]) | uint32(s.from.Leaf(pair[1])[row])<<LeafSide
			leaf[y] = uint16(both >> (s.offset.X & (LeafSide - 1)))
		}
		r = s.to.AddLeaf(leaf)
	} else {
		var q Quad
		for i := range q {
			var inner Quad
			for j := range inner {
				x := int(s.offset.X>>(level-1)&1) + i%2 + j%2
				y := int(s.offset.Y>>(level-1)&1) + i/2 + j/2
				inner[j] = s.from.quads[block[x/2*NE+y/2*SW]][x%2*NE+y%2*SW]
			}
			q[i] = s.view(inner, level-1)
		}
		r = s.to.AddQuad(q)
	}
	s.views[block] = r
	return r
}

// crop returns the cells of t that lie in r, which is within t's bounds.
func (t *Tree) crop(r Rect) Pattern {
	b, corner := NewTreeBuilder(), Corner(TopLevel)
	c := cropper{copier{b, t, map[Ref]Ref{0: 0}}, map[cut]Ref{}}
	return b.pattern(c.crop(t.root, TopLevel, r.Moved(-corner.X, -corner.Y)))
}

type cropper struct {
	copier
	cuts map[cut]Ref
}

// cut is a part of a square, counted from the square's top left.
type cut struct {
	square Ref
	keep   Rect
}

func (c cropper) crop(r Ref, level int, keep Rect) Ref {
	side := int64(1) << level
	whole := Rect{0, 0, side, side}
	if keep = keep.Intersect(whole); r == 0 || keep.Empty() {
		return 0
	}
	if keep == whole {
		return c.copy(r)
	}
	made, ok := c.cuts[cut{r, keep}]
	if ok {
		return made
	}
	if r.IsLeaf() {
		var leaf Leaf
		for y := keep.Y; y < keep.Y+keep.H; y++ {
			leaf[y] = c.from.Leaf(r)[y] & uint16(Mask(keep.X, keep.X+keep.W))
		}
		made = c.to.AddLeaf(leaf)
	} else {
		q := c.from.Quad(r)
		for i := range int64(len(q)) {
			q[i] = c.crop(q[i], level-1, keep.Moved(-i%2*(side/2), -i/2*(side/2)))
		}
		made = c.to.AddQuad(q)
	}
	c.cuts[cut{r, keep}] = made
	return made
}
