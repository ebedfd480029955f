package cell

import (
	"iter"
	"slices"
)

// A sweep visits the rows or the columns of a quadtree that hold a live cell. It
// keeps the band that it is in as a set of distinct squares, so its cost follows
// the size of the tree and not the length of the band.
type sweep struct {
	squares  Squares
	rows     bool // else columns
	backward bool
}

// lines yields, in order, how far each such line is from the top or left of root.
func (s sweep) lines(root Ref, level int) iter.Seq[int64] {
	return func(yield func(int64) bool) { s.band([]Ref{root}, level, 0, yield) }
}

func (s sweep) band(band []Ref, level int, start int64, yield func(int64) bool) bool {
	if level == LeafLevel {
		return s.leafBand(band, start, yield)
	}
	along, across := SW, NE // the steps between quarters
	if s.rows {
		along, across = NE, SW
	}
	for half := range 2 {
		if s.backward {
			half = 1 - half
		}
		var next []Ref
		for _, r := range band {
			q := s.squares.Quad(r)
			next = append(next, q[half*across], q[half*across+along])
		}
		slices.Sort(next)
		if next = slices.Compact(next); next[0] == 0 {
			next = next[1:]
		}
		if len(next) > 0 && !s.band(next, level-1, start+int64(half)<<(level-1), yield) {
			return false
		}
	}
	return true
}

func (s sweep) leafBand(band []Ref, start int64, yield func(int64) bool) bool {
	var used uint16
	for _, r := range band {
		for y, row := range s.squares.Leaf(r) {
			if !s.rows {
				used |= row
			} else if row != 0 {
				used |= 1 << y
			}
		}
	}
	for i := range int64(LeafSide) {
		if s.backward {
			i = LeafSide - 1 - i
		}
		if used>>i&1 != 0 && !yield(start+i) {
			return false
		}
	}
	return true
}

// Extent returns the bounds of the live cells of a root that lies at its Corner.
func Extent(s Squares, root Ref, level int) Rect {
	if root == 0 {
		return Rect{}
	}
	first := func(rows, backward bool) (line int64) {
		for line = range (sweep{s, rows, backward}).lines(root, level) {
			break
		}
		return line
	}
	left, top, corner := first(false, false), first(true, false), Corner(level)
	return Rect{corner.X + left, corner.Y + top, first(false, true) - left + 1, first(true, true) - top + 1}
}

// strips yields t's cells as a flat Pattern would hold them: sorted, and counted
// from the top left of the bounds.
func (t *Tree) strips(yield func(Strip) bool) {
	corner := Corner(TopLevel)
	s := rowScan{tree: t, barren: make([]int64, len(t.quads)), yield: yield}
	for y := range (sweep{squares: t, rows: true}).lines(t.root, TopLevel) {
		s.y, s.strip = y, Strip{Y: corner.Y + y - t.bounds.Y, State: Alive}
		if s.band == y/LeafSide+1 && len(s.leaves) < maxBand {
			for _, l := range s.leaves {
				s.addLeaf(l.square, l.X)
			}
		} else {
			s.band, s.leaves = y/LeafSide+1, s.leaves[:0]
			s.scan(t.root, TopLevel, corner.X-t.bounds.X)
		}
		if s.flush(); s.stopped {
			return
		}
	}
}

// maxBand bounds the leaves that a scan remembers, since a row may have any number.
const maxBand = 1 << 16

// rowScan walks along one row of a tree. It remembers the leaves that it meets, so
// that their other rows need no walk.
type rowScan struct {
	tree    *Tree
	y       int64    // counted from the top of the root
	band    int64    // the row of leaves that y lies in, counted from 1
	leaves  []placed // those of the band, with X in cells
	barren  []int64  // y+1 for each branch that was found to hold nothing of use
	strip   Strip    // cells not yet yielded
	yield   func(Strip) bool
	stopped bool
}

// scan yields the row's cells in a square whose left is x, and reports whether
// it has any, or has leaves to remember.
func (s *rowScan) scan(r Ref, level int, x int64) bool {
	if r == 0 || s.stopped {
		return false
	}
	if r.IsLeaf() {
		if len(s.leaves) < maxBand {
			s.leaves = append(s.leaves, placed{Point{X: x}, r})
		}
		s.addLeaf(r, x)
		return len(s.leaves) < maxBand || s.tree.Leaf(r)[s.y%LeafSide] != 0
	}
	if s.barren[r] == s.y+1 {
		return false
	}
	level--
	pair := s.tree.quads[r][s.y>>level&1*SW:]
	west, east := s.scan(pair[0], level, x), s.scan(pair[1], level, x+1<<level)
	if !west && !east {
		s.barren[r] = s.y + 1
	}
	return west || east
}

func (s *rowScan) addLeaf(r Ref, x int64) {
	if row := uint64(s.tree.Leaf(r)[s.y&(LeafSide-1)]); row != 0 {
		s.add(x&^63, row<<(x&63))
		s.add(x&^63+64, row>>(64-x&63))
	}
}

func (s *rowScan) add(x int64, cells uint64) {
	if cells == 0 {
		return
	}
	if x != s.strip.X {
		s.flush()
	}
	s.strip.X = x
	s.strip.Bits |= cells
}

func (s *rowScan) flush() {
	if s.strip.Bits != 0 && !s.stopped {
		s.stopped = !s.yield(s.strip)
	}
	s.strip.Bits = 0
}
