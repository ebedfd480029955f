// Package plane runs a rule on a sparse set of 64×64 tiles: the infinite plane,
// or a fenced part of it whose edges may be sewn together.
//
// A tile holds the last two generations, and a step overwrites the older one.
// If neither a row of a tile nor the cells around it differ from two generations ago,
// the older one is already the answer. So only rows that have been woken by such a
// difference are stepped, and still lifes and blinkers cost nothing.
package plane

import (
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/kernel"
	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Plane is an engine.Hasher. Each of its pairs is indexed by a generation's parity.
type Plane struct {
	kernel  *kernel.Kernel
	layers  int
	fence   Fence
	jobs    int
	shares  []*share
	efforts []int // of the last step, for each 64 tiles
	crew    crew
	insides map[area]*layout.Layer // the cells of each area that the fence leaves to a tile

	// Every cell that is not dead, in either generation, has tiles all around it.
	tiles    []tile
	live     [2][]*layout.Layer // the first layer of each tile
	ids      map[cell.Point]id  // by the top left cell
	unused   []id
	maxTiles int
	isFull   bool // a tile was refused, so there can be no further step
	isFar    bool // a tile has come to the limit of Reach

	parity  int
	started bool // the older generation is a real one
	settled bool // the last step found no row awake
	awake   [2]schedule
	work    int64
	sweep   struct { // when to look for empty tiles next
		work  int64
		tiles int
	}

	censuses [2]census
	hashes   [2]hashes
	scratch  [side]uint64
}

// New returns the infinite plane with p on it, as an odd or an even generation.
func New(p cell.Pattern, r rule.Rule, odd bool, l engine.Limits) (*Plane, error) {
	return NewFenced(p, r, Fence{Inside: cell.Everywhere}, odd, l)
}

// NewFenced is like New, but cells live only inside a fence.
func NewFenced(pattern cell.Pattern, r rule.Rule, f Fence, odd bool, l engine.Limits) (*Plane, error) {
	if !pattern.Bounds().In(cell.Everywhere) {
		return nil, cell.ErrTooFar
	}
	k := kernel.For(r)
	p := &Plane{
		kernel: k, layers: k.Layers(), fence: f, jobs: l.Jobs,
		ids: map[cell.Point]id{}, insides: map[area]*layout.Layer{},
		maxTiles: int(min(l.Memory/TileBytes(r), maxID)),
	}
	if odd {
		p.parity = 1
	}
	p.tiles = make([]tile, 0, 8)
	p.allocate() // the tile called none
	if p.load(pattern); p.isFull {
		return nil, engine.ErrMemory
	}
	p.planSweep()
	return p, nil
}

// load writes the first generation, as a change from an empty plane.
func (p *Plane) load(pattern cell.Pattern) {
	var last id
	for s := range cell.Strips(pattern) {
		x, offset := s.X&^(side-1), s.X&(side-1)
		for i, word := range [2]uint64{s.Bits << offset, s.Bits >> (side - offset)} {
			if word == 0 {
				continue
			}
			at := corner(x+int64(i)*side, s.Y)
			if t := &p.tiles[last]; last == none || t.at != at {
				if last = p.tileLike(t.near[east], at); last == none {
					return
				}
			}
			paint(p.now(last), int(s.Y&(side-1)), word, s.State)
		}
	}
	for i := range id(len(p.tiles)) {
		c := changeOf(i, p.live[p.parity][i].Rows())
		for _, digit := range p.now(i)[1:] {
			c.rows[1] |= changeOf(i, digit.Rows()).rows[1]
		}
		p.censuses[p.parity].stale.add(i, c.rows[1])
		p.shareRows(i, p.parity)
		p.tiles[i].readStitches(p.live[p.parity][i])
		p.wake(c)
		p.sew(i)
	}
}

func paint(layers []layout.Layer, y int, cells uint64, state cell.State) {
	if state == cell.Alive {
		layers[0].Rows()[y] |= cells
		return
	}
	for digit := range layers[1:] {
		layers[1+digit].Rows()[y] |= cells * uint64(state>>digit&1)
	}
}

// Settled reports whether a step has found that every cell repeats in two generations.
func (p *Plane) Settled() bool { return p.settled }

// Work counts the effort spent stepping, in tiles of Life. A tile counts in full
// however few of its rows are awake.
func (p *Plane) Work() int64 { return p.work }
