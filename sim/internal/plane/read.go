package plane

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)

// Pattern returns the present generation. It goes through the cells in reading order,
// which spares the builder from sorting them.
func (p *Plane) Pattern() cell.Pattern {
	c := p.census()
	var tiles []id
	strips := int64(0)
	for i, t := range c.tiles {
		if t.population > 0 {
			tiles, strips = append(tiles, id(i)), strips+min(t.bounds.H*int64(p.layers), t.population)
		}
	}
	slices.SortFunc(tiles, func(i, j id) int {
		a, b := p.tiles[i].at, p.tiles[j].at
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	})

	var b cell.Builder
	b.Grow(int(strips))
	for len(tiles) > 0 {
		n, across := 0, cell.Rect{}
		for ; n < len(tiles) && p.tiles[tiles[n]].at.Y == p.tiles[tiles[0]].at.Y; n++ {
			across = across.Union(c.tiles[tiles[n]].bounds)
		}
		for y := across.Y; y < across.Y+across.H; y++ {
			for _, i := range tiles[:n] {
				p.addRow(&b, i, y)
			}
		}
		tiles = tiles[n:]
	}
	return b.Pattern()
}

// addRow adds a tile's part of the row at y, which is inside the fence.
func (p *Plane) addRow(b *cell.Builder, i id, y int64) {
	t, layers, row := &p.tiles[i], p.now(i), int(y&(side-1))
	s := cell.Strip{X: t.at.X, Y: y, Bits: layers[0].Rows()[row] & t.inside.Mask, State: cell.Alive}
	b.Add(s)
	if len(layers) > 1 {
		s.Bits, s.State = t.inside.Mask, cell.Dead
		addDying(b, s, layers[1:], row)
	}
}

// addDying splits the cells of s by each digit of their states, from the highest.
func addDying(b *cell.Builder, s cell.Strip, digits []layout.Layer, y int) {
	if s.Bits == 0 || len(digits) == 0 {
		b.Add(s)
		return
	}
	top := len(digits) - 1
	off, on := s, s
	off.Bits &^= digits[top].Rows()[y]
	on.Bits, on.State = s.Bits^off.Bits, s.State|1<<top
	addDying(b, off, digits[:top], y)
	addDying(b, on, digits[:top], y)
}

// Read fills in the answer of a window that has been blanked.
func (p *Plane) Read(w *cell.Window) {
	r := cell.Covered(w).Intersect(p.fence.Inside)
	if w.Block > 1 {
		p.readCounts(w, r)
		return
	}
	for i := range p.tilesIn(r) {
		t, layers := &p.tiles[i], p.now(i)
		clip := t.clip(r)
		left, width := bits.TrailingZeros64(clip.Mask), bits.OnesCount64(clip.Mask)
		at := int(t.at.Y+int64(clip.Top)-w.Y)*w.Cols + int(t.at.X+int64(left)-w.X)
		for y := clip.Top; y < clip.Bottom; y, at = y+1, at+w.Cols {
			states := w.States[at:][:width]
			if row := layers[0].Rows()[y] & clip.Mask; row != 0 {
				expand(states, row>>left)
			}
			for digit := range layers[1:] {
				expandDigit(states, layers[1+digit].Rows()[y]&clip.Mask>>left, digit)
			}
		}
	}
}

// bytesOf holds the eight bits of each byte, as eight states.
var bytesOf = func() (table [256][8]cell.State) {
	for b := range table {
		for i := range 8 {
			table[b][i] = cell.State(b >> i & 1)
		}
	}
	return table
}()

// expand writes a state for each bit of row, eight at a time.
func expand(states []cell.State, row uint64) {
	if len(states) == side {
		out := (*[side]cell.State)(states)
		*(*[8]cell.State)(out[0:]) = bytesOf[uint8(row)]
		*(*[8]cell.State)(out[8:]) = bytesOf[uint8(row>>8)]
		*(*[8]cell.State)(out[16:]) = bytesOf[uint8(row>>16)]
		*(*[8]cell.State)(out[24:]) = bytesOf[uint8(row>>24)]
		*(*[8]cell.State)(out[32:]) = bytesOf[uint8(row>>32)]
		*(*[8]cell.State)(out[40:]) = bytesOf[uint8(row>>40)]
		*(*[8]cell.State)(out[48:]) = bytesOf[uint8(row>>48)]
		*(*[8]cell.State)(out[56:]) = bytesOf[uint8(row>>56)]
		return
	}
	for ; len(states) >= 8; states, row = states[8:], row>>8 {
		*(*[8]cell.State)(states) = bytesOf[uint8(row)]
	}
	expandDigit(states, row, 0)
}

// expandDigit sets one binary digit in the states that row marks.
func expandDigit(states []cell.State, row uint64, digit int) {
	for ; row != 0; row &= row - 1 {
		states[bits.TrailingZeros64(row)] |= 1 << (digit & 7)
	}
}

// readCounts adds each tile's cells in r to the blocks that they lie in.
func (p *Plane) readCounts(w *cell.Window, r cell.Rect) {
	c := p.census()
	r = r.Intersect(c.bounds)
	for i := range p.tilesIn(r) {
		whole := c.tiles[i]
		part := whole.bounds.Intersect(r)
		if part.Empty() {
			continue
		}
		// The part's first block, and where that starts within the tile.
		t := &p.tiles[i]
		col, row := (part.X-w.X)/w.Block, (part.Y-w.Y)/w.Block
		left, top := w.X+col*w.Block-t.at.X, w.Y+row*w.Block-t.at.Y
		counts := w.Counts[row*int64(w.Cols)+col:]
		if whole.bounds.In(cell.Rect{X: t.at.X + left, Y: t.at.Y + top, W: w.Block, H: w.Block}) {
			addCount(&counts[0], uint64(whole.population))
			continue
		}
		clip := t.clip(part)
		rows := p.now(i)[0].Rows()
		if part != whole.bounds || p.layers > 1 || t.inside != wholeTile {
			rows = p.occupied(p.now(i), clip)
		}
		if w.Block < side && whole.population*w.Block < side*side/2 {
			countCells(counts, w.Cols, rows[clip.Top:clip.Bottom], int(left), int(top)-clip.Top, int(w.Block))
			continue
		}
		for at := 0; top < int64(clip.Bottom); top, at = top+w.Block, at+w.Cols {
			countBand(counts[at:], rows[max(top, 0):min(top+w.Block, side)], left, w.Block)
		}
	}
}

// countCells counts cells one by one, which is quicker when they are few or blocks
// are small. The first block starts at (left, top).
func countCells(counts []uint32, stride int, rows []uint64, left, top, block int) {
	// Multiplying by this divides any number below 128 by block, exactly.
	reciprocal := 1<<16/block + 1
	for y, row := range rows {
		at := (y - top) * reciprocal >> 16 * stride
		for ; row != 0; row &= row - 1 {
			counts[at+(bits.TrailingZeros64(row)-left)*reciprocal>>16]++
		}
	}
}

// countBand counts some rows into a row of blocks, the first of which starts at left.
func countBand(counts []uint32, rows []uint64, left, block int64) {
	for columns, at := union(rows), 0; columns != 0; left, at = left+block, at+1 {
		mask := cell.Mask(left, left+block)
		n := 0
		for _, row := range rows {
			n += bits.OnesCount64(row & mask)
		}
		addCount(&counts[at], uint64(n))
		columns &^= mask
	}
}

func addCount(count *uint32, n uint64) { *count = uint32(min(uint64(*count)+n, math.MaxUint32)) }
