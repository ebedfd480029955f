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
	// The rows that may have a cell are those that had one, and those that have changed.
	stale schedule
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
	for i := range c.stale.tiles.drain {
		was := c.tiles[i]
		is := p.tally(i, c.stale.rows[i])
		top := is.bounds.Y & (side - 1)
		c.tiles[i], c.stale.rows[i] = is, cell.Mask(top, top+is.bounds.H)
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

// tally counts a tile, all of whose cells lie in some rows.
func (p *Plane) tally(i id, rows uint64) tally {
	t := &p.tiles[i]
	cells := p.occupied(p.now(i), t.inside)
	top, bottom := bits.TrailingZeros64(rows), bits.Len64(rows)
	for top < bottom && cells[top] == 0 {
		top++
	}
	if top >= bottom {
		return tally{}
	}
	for cells[bottom-1] == 0 {
		bottom--
	}
	columns, population := uint64(0), 0
	for _, row := range cells[top:bottom] {
		columns, population = columns|row, population+bits.OnesCount64(row)
	}
	left := bits.TrailingZeros64(columns)
	return tally{int64(population), cell.Rect{
		X: t.at.X + int64(left), Y: t.at.Y + int64(top),
		W: int64(bits.Len64(columns) - left), H: int64(bottom - top),
	}}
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
