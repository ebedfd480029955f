package plane

import (
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)

// A schedule is some rows of some tiles, which are to be stepped or counted.
type schedule struct {
	tiles idSet
	rows  []uint64 // by tile
}

// grow makes room for one more tile.
func (s *schedule) grow() {
	if len(s.rows)%64 == 0 {
		s.tiles = append(s.tiles, 0)
	}
	s.rows = append(s.rows, 0)
}

func (s *schedule) add(i id, rows uint64) {
	s.tiles.add(i)
	s.rows[i] |= rows
}

// A waking is some rows of a tile that are to be stepped.
type waking struct {
	tile id
	rows uint64
}

// A change says which rows of a tile differ from two generations ago: in its leftmost
// column, in any column, and in its rightmost.
type change struct {
	tile id
	rows [3]uint64
}

// changeOf returns the change that turned over some of a tile's live cells.
func changeOf(tile id, flips *[side]uint64) change {
	c := change{tile: tile}
	for y, row := range flips {
		c.rows[0] |= row & 1 << y
		c.rows[1] |= anyOf(row) << y
		c.rows[2] |= row >> 63 << y
	}
	return c
}

const firstAndLast = 1 | 1<<(side-1)

func (c *change) reachesEdge() bool { return c.rows[0]|c.rows[1]&firstAndLast|c.rows[2] != 0 }

// seenFrom returns the rows of the tile at a place in near that touch the change.
func (c *change) seenFrom(place int) uint64 {
	rows := c.rows[place%3]
	return [3]uint64{rows << (side - 1), spread(rows), rows >> (side - 1)}[place/3]
}

// places has a bit for each place in near from which the change can be seen.
func (c *change) places() uint64 {
	column := func(rows uint64) uint64 { return rows&1 | anyOf(rows)<<3 | rows>>(side-1)<<6 }
	return column(c.rows[0]) | column(c.rows[1])<<1 | column(c.rows[2])<<2
}

// spread adds the rows just above and below.
func spread(rows uint64) uint64 { return rows<<1 | rows | rows>>1 }

// anyOf is 1 if any bit is set, with no branch to mispredict.
func anyOf(word uint64) uint64 { return (word | -word) >> 63 }

// wakeAround passes a change on to the tiles around it, or postpones what a share may
// not do while others run.
func (p *Plane) wakeAround(c *change, parity int, s *share) {
	near, awake := &p.tiles[c.tile].near, &s.next
	if c.rows[1]&firstAndLast != 0 {
		p.shareRows(c.tile, parity)
	}
	for places := c.places() &^ (1 << self); places != 0; places &= places - 1 {
		place := bits.TrailingZeros64(places)
		switch n := near[place]; {
		case n == none:
			s.outgrown = append(s.outgrown, *c)
			return
		case n-s.from < s.to-s.from:
			awake.add(n, c.seenFrom(place))
		default:
			s.foreign = append(s.foreign, waking{n, c.seenFrom(place)})
		}
	}
}

// finish does what a share has postponed. It runs alone.
func (p *Plane) finish(s *share) {
	for _, w := range s.foreign {
		p.awake[p.parity].add(w.tile, w.rows)
	}
	for _, c := range s.outgrown {
		p.wake(c)
	}
	for _, i := range s.stitched {
		p.sew(i)
	}
	s.foreign, s.outgrown, s.stitched = s.foreign[:0], s.outgrown[:0], s.stitched[:0]
}

// wake passes on a change of the present generation, and makes the tiles that are missing.
func (p *Plane) wake(c change) {
	for places := c.places(); places != 0; places &= places - 1 {
		place := bits.TrailingZeros64(places)
		n := p.tiles[c.tile].near[place]
		if n == none {
			if n = p.tileAt(beside(p.tiles[c.tile].at, place)); n == none {
				return
			}
		}
		p.awake[p.parity].add(n, c.seenFrom(place))
	}
}

// shareRows copies a tile's first and last rows to the tiles above and below.
func (p *Plane) shareRows(i id, parity int) {
	near, live := &p.tiles[i].near, p.live[parity]
	rows := live[i].Rows()
	if above := near[north]; above != none {
		live[above][layout.Below] = rows[0]
	}
	if below := near[south]; below != none {
		live[below][layout.Above] = rows[side-1]
	}
}
