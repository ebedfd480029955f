package plane

import (
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)

// Fence makes a board of the plane. The cells outside it are never stepped or
// read. They are dead, except where a seam makes them copies of cells inside.
type Fence struct {
	Inside cell.Rect
	Seams  []Seam // no two lead to the same cell
}

// Seam keeps a row or column of cells outside a fence the same as one inside.
// From and To are one cell thick, and equally long.
type Seam struct {
	From, To cell.Rect
	Reversed bool // the first cell of From goes to the last of To
}

// line is a run of up to 64 cells, rightward or downward, within a tile.
type line struct {
	x, y     uint8
	vertical bool
}

// stitch is a part of a seam that leads from one tile to one tile.
type stitch struct {
	from, to  line
	length    uint8
	reversed  bool
	target    cell.Point // the top left of the tile that it leads to
	targetWas id         // that tile, when last seen
	cells     uint64     // to be copied next
	sent      [2]uint64  // the cells as they were last copied
}

// stitches returns the parts of seams that lead from a tile.
func (f Fence) stitches(tile cell.Rect) (stitches []stitch) {
	if len(f.Seams) == 0 || tile.In(f.Inside.Grown(-1)) {
		return nil
	}
	for _, s := range f.Seams {
		part := s.From.Intersect(tile)
		if part.Empty() {
			continue
		}
		first, length := part.X-s.From.X+part.Y-s.From.Y, part.W*part.H
		if s.Reversed {
			first = s.To.W*s.To.H - first - length
		}
		for done := int64(0); done < length; {
			target, to := along(s.To, first+done)
			n := min(length-done, to.room())
			offset := done
			if s.Reversed {
				offset = length - done - n
			}
			_, from := along(part, offset)
			stitches = append(stitches, stitch{from: from, to: to, length: uint8(n), reversed: s.Reversed, target: target})
			done += n
		}
	}
	return stitches
}

// along returns the tile and the line that start n cells into a row or column.
func along(r cell.Rect, n int64) (cell.Point, line) {
	x, y := r.X+n, r.Y
	if r.H > 1 {
		x, y = r.X, r.Y+n
	}
	return corner(x, y), line{uint8(x & (side - 1)), uint8(y & (side - 1)), r.H > 1}
}

// room returns how long l can be before it leaves its tile.
func (l line) room() int64 {
	if l.vertical {
		return side - int64(l.y)
	}
	return side - int64(l.x)
}

// read returns the first n cells of l.
func (l line) read(rows *[side]uint64, n uint8) (cells uint64) {
	if !l.vertical {
		return rows[l.y] >> l.x & (1<<n - 1)
	}
	column := uint64(1) << l.x
	for _, row := range rows[l.y:][:n] {
		cells = bits.RotateLeft64(cells|row&column, -1)
	}
	return bits.RotateLeft64(cells, int(n)-int(l.x))
}

// flip turns over some cells of l, and returns the rows that change, as in a change.
func (l line) flip(rows *[side]uint64, cells uint64) [3]uint64 {
	changed, columns := uint64(1)<<l.y, cells<<l.x
	if l.vertical {
		changed, columns = cells<<l.y, 1<<l.x
	}
	for left := changed; left != 0; left &= left - 1 {
		rows[bits.TrailingZeros64(left)] ^= columns
	}
	return [3]uint64{changed * (columns & 1), changed, changed * (columns >> 63)}
}

// readStitches notes the cells that sew is to copy. It is best done by the core that has just written them.
func (t *tile) readStitches(live *layout.Layer) {
	for n := range t.stitches {
		s := &t.stitches[n]
		s.cells = s.from.read(live.Rows(), s.length)
	}
}

// sew copies a tile's cells along its stitches.
func (p *Plane) sew(i id) {
	stitches := p.tiles[i].stitches
	for n := range stitches {
		s := &stitches[n]
		flips := s.cells ^ s.sent[p.parity]
		if flips == 0 {
			continue
		}
		s.sent[p.parity] ^= flips
		if s.reversed {
			flips = bits.Reverse64(flips) >> (64 - s.length)
		}
		target := p.tileLike(s.targetWas, s.target)
		if s.targetWas = target; target == none {
			return
		}
		c := change{target, s.to.flip(p.live[p.parity][target].Rows(), flips)}
		p.shareRows(target, p.parity)
		p.wake(c)
	}
}
