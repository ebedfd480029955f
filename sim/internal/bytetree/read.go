package bytetree

import (
	"math"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

type square struct {
	Ref
	level int
}

// summary describes a square's cells. Its bounds count from the square's top left.
type summary struct {
	population int64
	bounds     cell.Rect
}

func (s summary) with(part summary, x, y int64) summary {
	if part.population == 0 {
		return s
	}
	return summary{min(s.population+part.population, cell.Reach), s.bounds.Union(part.bounds.Moved(x, y))}
}

// summaryBytes is the memory of a remembered summary, times the share of the cap that
// they may all take.
const summaryBytes = 128 * 8

func (u *Universe) summary(s square) summary {
	if int64(len(u.summaries)) > u.memory/summaryBytes {
		clear(u.summaries)
	}
	return u.summarise(s)
}

func (u *Universe) summarise(s square) (sum summary) {
	if s.Ref == 0 {
		return sum
	}
	if known, ok := u.summaries[s]; ok {
		return known
	}
	for i, part := range u.Quad(s.level, s.Ref) {
		if s.level > LeafLevel {
			sum = sum.with(u.summarise(square{part, s.level - 1}), int64(i%2)<<(s.level-1), int64(i/2)<<(s.level-1))
			continue
		}
		for x := range int64(leafSide) {
			if uint8(part>>(8*x)) != 0 {
				sum = sum.with(summary{1, cell.Rect{W: 1, H: 1}}, x, int64(i))
			}
		}
	}
	u.summaries[s] = sum
	return sum
}

func (u *Universe) bounds(root Ref, level int) cell.Rect {
	corner := cell.Corner(level)
	return summary{}.with(u.summary(square{root, level}), corner.X, corner.Y).bounds
}

// Population counts the cells that are not dead.
func (u *Universe) Population() int64 { return u.summary(square{u.root, u.level}).population }

// Bounds returns the smallest rectangle that holds every cell that is not dead.
func (u *Universe) Bounds() cell.Rect { return u.bounds(u.root, u.level) }

// walk visits the squares that are not empty and reach into r, from the top down.
// It goes into those for which visit returns true.
func (u *Universe) walk(s square, at cell.Point, r cell.Rect, visit func(square, cell.Rect) bool) {
	place := cell.Rect{X: at.X, Y: at.Y, W: 1 << s.level, H: 1 << s.level}
	if s.Ref == 0 || place.Intersect(r).Empty() || !visit(s, place) || s.level == LeafLevel {
		return
	}
	for i, quarter := range u.Quad(s.level, s.Ref) {
		half := place.W / 2
		u.walk(square{quarter, s.level - 1}, cell.Point{X: at.X + int64(i%2)*half, Y: at.Y + int64(i/2)*half}, r, visit)
	}
}

// cells calls add for each cell of a leaf that is in r and is not dead.
func (u *Universe) cells(leaf square, place, r cell.Rect, add func(x, y int64, state cell.State)) {
	if leaf.level != LeafLevel {
		return
	}
	rows, part := u.Quad(LeafLevel, leaf.Ref), place.Intersect(r)
	for y := part.Y; y < part.Y+part.H; y++ {
		for x := part.X; x < part.X+part.W; x++ {
			if state := cell.State(rows[y-place.Y] >> (8 * (x - place.X))); state != cell.Dead {
				add(x, y, state)
			}
		}
	}
}

// Pattern returns the present generation.
func (u *Universe) Pattern() cell.Pattern {
	var b cell.Builder
	whole := cell.Rect{W: cell.BlockSide, H: cell.BlockSide}
	u.walk(square{u.root, u.level}, cell.Corner(u.level), cell.Everywhere, func(s square, place cell.Rect) bool {
		if s.level > blockLevel {
			return true
		}
		var block cell.Block
		u.walk(s, cell.Point{}, whole, func(s square, place cell.Rect) bool {
			u.cells(s, place, whole, func(x, y int64, state cell.State) { block[y][x] = state })
			return true
		})
		b.AddBlock(cell.Point{X: place.X, Y: place.Y}, &block)
		return false
	})
	return b.Pattern()
}

// Read fills in the answer of a window that has been blanked.
func (u *Universe) Read(w *cell.Window) {
	r, block := cell.Covered(w), max(w.Block, 1)
	index := func(x, y int64) int64 { return (y-w.Y)/block*int64(w.Cols) + (x-w.X)/block }
	count := func(x, y, n int64) {
		total := &w.Counts[index(x, y)]
		*total = uint32(min(int64(*total)+n, math.MaxUint32))
	}
	add := func(x, y int64, _ cell.State) { count(x, y, 1) }
	if block == 1 {
		add = func(x, y int64, state cell.State) { w.States[(y-w.Y)*r.W+x-w.X] = state }
	}
	u.walk(square{u.root, u.level}, cell.Corner(u.level), r, func(s square, place cell.Rect) bool {
		if block == 1 && s.level == LeafLevel && place.In(r) {
			for y, row := range u.Quad(LeafLevel, s.Ref) {
				*(*[leafSide]cell.State)(w.States[(place.Y+int64(y)-w.Y)*r.W+place.X-w.X:]) = unpack(row)
			}
			return false
		}
		if place.W <= block && place.In(r) && index(place.X, place.Y) == index(place.X+place.W-1, place.Y+place.H-1) {
			count(place.X, place.Y, u.summary(s).population)
			return false
		}
		u.cells(s, place, r, add)
		return true
	})
}
