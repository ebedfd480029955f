package plane

import (
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)

// census keeps a generation's population and bounds. It is brought up to date only
// when asked, and then only from the tiles that have changed.
type census struct {
	tally
	tiles []tally
	stale idSet
}

type tally struct {
	population int64
	bounds     cell.Rect
}

// hashes does the same for the hash, which costs more and is asked for by fewer.
type hashes struct {
	sum   cell.Hash
	tiles []cell.Hash
	stale idSet
}

// Population counts the cells that are not dead.
func (p *Plane) Population() int64 { return p.census().population }

// Bounds returns the smallest rectangle that holds every cell that is not dead.
func (p *Plane) Bounds() cell.Rect { return p.census().bounds }

func (p *Plane) census() *census {
	c := &p.censuses[p.parity]
	c.tiles = append(c.tiles, make([]tally, len(p.tiles)-len(c.tiles))...)
	inner, mayShrink := c.bounds.Grown(-1), false
	for i := range c.stale.drain {
		was, is := c.tiles[i], p.tally(i)
		c.tiles[i] = is
		p.hashes[p.parity].stale.add(i)
		c.population += is.population - was.population
		if !mayShrink && is.bounds != was.bounds {
			c.bounds = c.bounds.Union(is.bounds)
			mayShrink = !was.bounds.In(inner)
		}
	}
	if mayShrink {
		c.bounds = enclose(c.tiles)
	}
	return c
}

func enclose(tiles []tally) cell.Rect {
	const far = 2 * cell.Reach
	var left, top, right, bottom int64 = far, far, -far, -far
	for i := range tiles {
		if r := &tiles[i].bounds; r.W > 0 {
			left, top = min(left, r.X), min(top, r.Y)
			right, bottom = max(right, r.X+r.W), max(bottom, r.Y+r.H)
		}
	}
	if left == far {
		return cell.Rect{}
	}
	return cell.Rect{X: left, Y: top, W: right - left, H: bottom - top}
}

func (p *Plane) tally(i id) tally {
	t := &p.tiles[i]
	cells := p.occupied(p.now(i), t.inside)
	columns, rows := outline(cells)
	if rows == 0 {
		return tally{}
	}
	x, y := bits.TrailingZeros64(columns), bits.TrailingZeros64(rows)
	return tally{population(cells[y:bits.Len64(rows)]), cell.Rect{
		X: t.at.X + int64(x), Y: t.at.Y + int64(y),
		W: int64(bits.Len64(columns) - x), H: int64(bits.Len64(rows) - y),
	}}
}

// outline returns the columns that have a cell, and some rows that do, with the first and the last.
// It looks at eight rows at a time, and has no branch that depends on them.
func outline(cells *[side]uint64) (columns, rows uint64) {
	var eights uint64
	for i := range side / 8 {
		r := cells[8*i:][:8]
		all := r[0] | r[1] | r[2] | r[3] | r[4] | r[5] | r[6] | r[7]
		columns, eights = columns|all, eights|anyOf(all)<<(8*i)
	}
	for _, y := range [2]int{bits.TrailingZeros64(eights) & 56, (bits.Len64(eights) - 1) & 56} {
		r := cells[y:][:8]
		rows |= (anyOf(r[0]) | anyOf(r[1])<<1 | anyOf(r[2])<<2 | anyOf(r[3])<<3 |
			anyOf(r[4])<<4 | anyOf(r[5])<<5 | anyOf(r[6])<<6 | anyOf(r[7])<<7) << y
	}
	return columns, rows
}

func population(rows []uint64) (n int64) {
	for _, row := range rows {
		n += int64(bits.OnesCount64(row))
	}
	return n
}

// occupied returns the cells in clip that are set in any of the layers. They are good
// until the next call.
func (p *Plane) occupied(layers []layout.Layer, clip area) *[side]uint64 {
	if len(layers) == 1 && clip == wholeTile {
		return layers[0].Rows()
	}
	buffer := &p.scratch
	clear(buffer[:])
	for i := range layers {
		for y, row := range layers[i].Rows()[clip.Top:clip.Bottom] {
			buffer[clip.Top+y] |= row & clip.Mask
		}
	}
	return buffer
}

// Hash returns the hash of the cells in r.
func (p *Plane) Hash(r cell.Rect) (sum cell.Hash) {
	if max(r.W, r.H) <= 2*side { // quicker than bringing every tile up to date
		for i := range p.tilesIn(r) {
			sum = sum.Plus(p.hash(i, p.tiles[i].clip(r.Intersect(p.fence.Inside))))
		}
		return sum
	}
	h := &p.hashes[p.parity]
	h.tiles = append(h.tiles, make([]cell.Hash, len(p.tiles)-len(h.tiles))...)
	c := p.census()
	for i := range h.stale.drain {
		h.sum = h.sum.Minus(h.tiles[i])
		h.tiles[i] = 0
		if t, r := &p.tiles[i], &c.tiles[i].bounds; r.H > 0 {
			top := int(r.Y - t.at.Y)
			h.tiles[i] = p.hash(i, area{t.inside.Mask, top, top + int(r.H)})
		}
		h.sum = h.sum.Plus(h.tiles[i])
	}
	if c.bounds.In(r) {
		return h.sum
	}
	r = r.Intersect(c.bounds)
	for i := range p.tilesIn(r) {
		switch part := c.tiles[i].bounds.Intersect(r); {
		case part.Empty():
		case part == c.tiles[i].bounds:
			sum = sum.Plus(h.tiles[i])
		default:
			sum = sum.Plus(p.hash(i, p.tiles[i].clip(part)))
		}
	}
	return sum
}

// hash returns the hash of a tile's cells in clip, which lies inside the fence.
func (p *Plane) hash(i id, clip area) (sum cell.Hash) {
	t, layers := &p.tiles[i], p.now(i)
	for n := range layers {
		rows := layers[n].Rows()
		if clip.Mask != wholeTile.Mask {
			rows = p.occupied(layers[n:n+1], clip)
		}
		h := cell.HashColumnFrom(clip.Top, rows[clip.Top:clip.Bottom])
		if n > 1 {
			h = h.Times(1 << (n - 1))
		}
		sum = sum.Plus(h)
	}
	if t.factor == 0 {
		t.factor = cell.Factor(t.at.X, t.at.Y)
	}
	return sum.Times(t.factor)
}
