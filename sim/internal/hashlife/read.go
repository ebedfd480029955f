package hashlife

import (
	"math"
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// population counts the live cells of a square, up to Reach+1.
func (s *store) population(r cell.Ref) int64 {
	if r == 0 || r.IsLeaf() {
		return int64(s.Leaf(r).Population())
	}
	b := s.branch(r)
	n := int64(b.notes & manyCells)
	if n == manyCells {
		n = s.hugePopulations[r]
	}
	if n != 0 {
		return n
	}
	for _, quarter := range b.quad {
		n = min(n+s.population(quarter), cell.Reach+1)
	}
	if b.notes |= uint32(min(n, manyCells)); n >= manyCells {
		s.hugePopulations[r] = n
	}
	return n
}

// Read fills in the answer of a blanked window.
func (u *Universe) Read(w *cell.Window) {
	r := reader{store: &u.store, Window: w, block: max(w.Block, 1)}
	r.width, r.height = r.span(w.Cols), r.span(w.Rows)
	corner := cell.Corner(u.level)
	r.visit(u.root, u.level, corner.X-w.X, corner.Y-w.Y)
}

// A reader walks down the tree until it meets a square that is no larger than a
// block. If the window is aligned with the tree, that square is a block, and its
// population is the answer. If not, it is shared among up to four blocks.
type reader struct {
	*store
	*cell.Window
	block         int64
	width, height int64 // in cells
	corners       map[corner]int64
}

func (r *reader) span(blocks int) int64 {
	if int64(blocks) > math.MaxInt64/r.block {
		return math.MaxInt64
	}
	return int64(blocks) * r.block
}

// visit reads a square whose top left cell is (x, y) from the window's.
func (r *reader) visit(square cell.Ref, level int, x, y int64) {
	side := int64(1) << level
	switch {
	case square == 0 || x >= r.width || y >= r.height || x <= -side || y <= -side:
	case side <= r.block:
		r.share(square, level, x, y)
	case level > cell.LeafLevel:
		q, half := &r.branch(square).quad, side/2
		r.visit(q[cell.NW], level-1, x, y)
		r.visit(q[cell.NE], level-1, x+half, y)
		r.visit(q[cell.SW], level-1, x, y+half)
		r.visit(q[cell.SE], level-1, x+half, y+half)
	case r.block == 1:
		r.copyLeaf(r.Leaf(square), x, y)
	default:
		r.countLeaf(r.Leaf(square), x, y)
	}
}

func (r *reader) copyLeaf(l *cell.Leaf, x, y int64) {
	visible := uint16(cell.Mask(-x, r.width-x))
	for i := max(-y, 0); i < min(r.height-y, cell.LeafSide); i++ {
		start := (y+i)*r.width + x
		for row := l[i] & visible; row != 0; row &= row - 1 {
			r.States[start+int64(bits.TrailingZeros16(row))] = cell.Alive
		}
	}
}

// countLeaf reads a leaf that is larger than a block.
func (r *reader) countLeaf(l *cell.Leaf, x, y int64) {
	// For each column of the leaf: its block, and the columns that share it.
	var cols [cell.LeafSide]int64
	var masks [cell.LeafSide]uint16
	first := max(-x, 0)
	for i, col := first, (x+first)/r.block; i < cell.LeafSide; col++ {
		end := min((col+1)*r.block-x, cell.LeafSide)
		for mask := uint16(1<<end - 1<<i); i < end; i++ {
			cols[i], masks[i] = col, mask
		}
	}
	visible, bottom := uint16(cell.Mask(-x, r.width-x)), min(r.height-y, cell.LeafSide)
	first = max(-y, 0)
	for i, row := first, (y+first)/r.block; i < bottom; row++ {
		counts := r.Counts[row*int64(r.Cols):]
		for end := min((row+1)*r.block-y, bottom); i < end; i++ {
			for live := l[i] & visible; live != 0; {
				j := bits.TrailingZeros16(live) % cell.LeafSide
				counts[cols[j]] += uint32(bits.OnesCount16(live & masks[j]))
				live &^= masks[j]
			}
		}
	}
}

// share adds a square's cells to the blocks that it touches.
func (r *reader) share(square cell.Ref, level int, x, y int64) {
	col, left := r.locate(x)
	row, top := r.locate(y)
	all, side := r.population(square), int64(1)<<level
	if left >= side && top >= side {
		r.count(col, row, all)
		return
	}
	nw := r.corner(square, level, left, top)
	west, north := r.corner(square, level, left, side), r.corner(square, level, side, top)
	r.count(col, row, nw)
	r.count(col+1, row, north-nw)
	r.count(col, row+1, west-nw)
	r.count(col+1, row+1, all-west-north+nw)
}

// locate returns the block that holds cell i of a row or column, where i is more
// than -r.block, and how many cells of the block lie from i on.
func (r *reader) locate(i int64) (block, rest int64) {
	if i < 0 {
		return -1, -i
	}
	return i / r.block, r.block - i%r.block
}

func (r *reader) count(col, row, n int64) {
	if n != 0 && uint64(col) < uint64(r.Cols) && uint64(row) < uint64(r.Rows) {
		count := &r.Counts[row*int64(r.Cols)+col]
		*count = uint32(min(int64(*count)+n, math.MaxUint32))
	}
}

// corner is the top left w×h cells of a square.
type corner struct {
	square cell.Ref
	w, h   int64
}

const (
	// Corners are remembered from rememberLevel up, so that a cut through a vast
	// square costs only as much as the distinct squares along it.
	rememberLevel = 9
	mostCorners   = 1 << 20
)

// corner counts the live cells in the top left w×h of a square.
func (r *reader) corner(square cell.Ref, level int, w, h int64) int64 {
	side := int64(1) << level
	switch w, h = min(w, side), min(h, side); {
	case square == 0 || w <= 0 || h <= 0:
		return 0
	case w == side && h == side:
		return r.population(square)
	case level == cell.LeafLevel:
		return leafCorner(r.Leaf(square), w, h)
	case level < rememberLevel:
		return r.sumCorners(square, level, w, h)
	}
	n, ok := r.corners[corner{square, w, h}]
	if !ok {
		n = r.sumCorners(square, level, w, h)
		if r.corners == nil || len(r.corners) == mostCorners {
			r.corners = map[corner]int64{}
		}
		r.corners[corner{square, w, h}] = n
	}
	return n
}

func (r *reader) sumCorners(square cell.Ref, level int, w, h int64) int64 {
	q, half := &r.branch(square).quad, int64(1)<<(level-1)
	return r.corner(q[cell.NW], level-1, w, h) + r.corner(q[cell.NE], level-1, w-half, h) +
		r.corner(q[cell.SW], level-1, w, h-half) + r.corner(q[cell.SE], level-1, w-half, h-half)
}

func leafCorner(l *cell.Leaf, w, h int64) int64 {
	columns, n := uint64(1<<w-1)*0x0001000100010001, 0
	for i := 0; h > 0; i, h = i+1, h-4 {
		n += bits.OnesCount64(uint64(bandOf(l, i)) & columns & (1<<(16*min(h, 4)) - 1))
	}
	return int64(n)
}
