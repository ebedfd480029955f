package byteplane

import (
	"iter"
	"math"
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// tile is a block of cells, and what has been worked out about them since they changed.
type tile struct {
	cells         *cell.Block
	at            cell.Point
	known, hashed bool
	sum           summary
	hash          cell.Hash
}

type summary struct {
	population int64
	bounds     cell.Rect
}

func (t *tile) summary() summary {
	if t.known {
		return t.sum
	}
	var columns, rows uint64
	t.sum.population = 0
	for y := range side {
		if t.cells[y] != [side]cell.State{} {
			row := t.cells.Having(y, 0xff)
			columns, rows = columns|row, rows|1<<y
			t.sum.population += int64(bits.OnesCount64(row))
		}
	}
	x, y := bits.TrailingZeros64(columns), bits.TrailingZeros64(rows)
	t.sum.bounds = cell.Rect{X: int64(x), Y: int64(y), W: int64(bits.Len64(columns) - x), H: int64(bits.Len64(rows) - y)}.Moved(t.at.X, t.at.Y)
	t.known = true
	return t.sum
}

// copyTo copies a part of t to rows that are stride apart.
func (t *tile) copyTo(rows []cell.State, stride int64, part cell.Rect) {
	x, top := part.X-t.at.X, part.Y-t.at.Y
	for y := range part.H {
		copy(rows[y*stride:], t.cells[top+y][x:x+part.W])
	}
}

// hashOf returns the hash of a part of t, one binary digit of the states at a time.
func (t *tile) hashOf(part cell.Rect, states int) (sum cell.Hash) {
	part = part.Moved(-t.at.X, -t.at.Y)
	mask := cell.Mask(part.X, part.X+part.W)
	for digit := range bits.Len(uint(states - 1)) {
		var rows [side]uint64
		for y := part.Y; y < part.Y+part.H; y++ {
			rows[y] = t.cells.Having(int(y), 1<<digit) & mask
		}
		sum = sum.Plus(cell.HashColumn(rows[:]).Times(1 << digit))
	}
	return sum.Times(cell.Factor(t.at.X, t.at.Y))
}

func (p *Plane) summary() *summary {
	if p.whole == nil {
		p.whole = new(summary)
		for _, t := range p.tiles {
			s := t.summary()
			*p.whole = summary{p.whole.population + s.population, p.whole.bounds.Union(s.bounds)}
		}
	}
	return p.whole
}

// Population counts the cells that are not dead.
func (p *Plane) Population() int64 { return p.summary().population }

// Bounds returns the smallest rectangle that holds every cell that is not dead.
func (p *Plane) Bounds() cell.Rect { return p.summary().bounds }

// Pattern returns the present generation.
func (p *Plane) Pattern() cell.Pattern {
	var b cell.Builder
	for at, t := range p.tiles {
		b.AddBlock(at, t.cells)
	}
	return b.Pattern()
}

// tilesIn yields each tile whose cells reach into r, and the part of r that they span.
func (p *Plane) tilesIn(r cell.Rect) iter.Seq2[*tile, cell.Rect] {
	return func(yield func(*tile, cell.Rect) bool) {
		visit := func(t *tile) bool {
			part := t.summary().bounds.Intersect(r)
			return part.Empty() || yield(t, part)
		}
		if float64(r.W/side+2)*float64(r.H/side+2) < float64(len(p.tiles)) {
			for at := range squares(r, side) {
				if t := p.tiles[at]; t != nil && !visit(t) {
					return
				}
			}
			return
		}
		for _, t := range p.tiles {
			if !visit(t) {
				return
			}
		}
	}
}

// Hash returns the hash of the cells in r.
func (p *Plane) Hash(r cell.Rect) (sum cell.Hash) {
	for t, part := range p.tilesIn(r) {
		if part != t.sum.bounds {
			sum = sum.Plus(t.hashOf(part, p.rule.States()))
			continue
		}
		if !t.hashed {
			t.hash, t.hashed = t.hashOf(part, p.rule.States()), true
		}
		sum = sum.Plus(t.hash)
	}
	return sum
}

// Read fills in the answer of a window that has been blanked.
func (p *Plane) Read(w *cell.Window) {
	all := sheet{cell.Covered(w), w.States}
	for t, part := range p.tilesIn(all.Rect) {
		if w.Block <= 1 {
			t.copyTo(all.from(part.X, part.Y), all.W, part)
		} else {
			t.count(w, part)
		}
	}
}

// count adds the cells in a part of t to the blocks that they lie in.
func (t *tile) count(w *cell.Window, part cell.Rect) {
	mask := cell.Mask(part.X-t.at.X, part.X+part.W-t.at.X)
	for y := part.Y; y < part.Y+part.H; y++ {
		counts := w.Counts[(y-w.Y)/w.Block*int64(w.Cols):]
		for row := t.cells.Having(int(y-t.at.Y), 0xff) & mask; row != 0; {
			col := (t.at.X + int64(bits.TrailingZeros64(row)) - w.X) / w.Block
			block := row & cell.Mask(0, w.X+(col+1)*w.Block-t.at.X)
			counts[col] = uint32(min(uint64(counts[col])+uint64(bits.OnesCount64(block)), math.MaxUint32))
			row &^= block
		}
	}
}
