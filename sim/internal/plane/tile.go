package plane

import (
	"iter"
	"math"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/kernel"
	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

const side = layout.Side

// id is a tile's place in Plane.tiles.
type id uint32

const (
	none  id = 0 // an empty tile that stands in for every missing one
	maxID    = math.MaxInt32
)

// Places in tile.near.
const (
	north = 1
	west  = 3
	self  = 4
	east  = 5
	south = 7
)

type tile struct {
	layers []layout.Layer // those of the even generation, then those of the odd
	near   [9]id          // the tile and those around it, in reading order
	// The cells within the fence, in the forms that reading and stepping need.
	inside      area
	insideRows  uint64
	insideCells *layout.Layer
	stitches    []stitch
	at          cell.Point // the top left cell
	factor      cell.Hash  // of at, or 0 until it is needed
}

// TileBytes returns the memory that one tile takes, with its share of the indexes.
func TileBytes(r rule.Rule) int64 {
	const bookkeeping = 448
	return int64(2*kernel.For(r).Layers()*len(layout.Layer{})*8 + bookkeeping)
}

func (t *tile) rect() cell.Rect { return cell.Rect{X: t.at.X, Y: t.at.Y, W: side, H: side} }

// An area is a part of a tile: the bits of Mask, in rows Top to Bottom-1.
type area struct {
	Mask        uint64
	Top, Bottom int
}

var wholeTile = area{^uint64(0), 0, side}

func (a area) rows() uint64 { return cell.Mask(int64(a.Top), int64(a.Bottom)) }

// cellsOf returns a layer that marks an area. Tiles share the few that there are.
func (p *Plane) cellsOf(a area) *layout.Layer {
	if p.insides[a] == nil {
		l := new(layout.Layer)
		for y := a.Top; y < a.Bottom; y++ {
			l.Rows()[y] = a.Mask
		}
		p.insides[a] = l
	}
	return p.insides[a]
}

// clip returns the part of t that lies in r.
func (t *tile) clip(r cell.Rect) area {
	if r = r.Intersect(t.rect()); r.Empty() {
		return area{}
	}
	r = r.Moved(-t.at.X, -t.at.Y)
	return area{Mask: cell.Mask(r.X, r.X+r.W), Top: int(r.Y), Bottom: int(r.Y + r.H)}
}

// corner returns the top left of the tile that holds a cell.
func corner(x, y int64) cell.Point { return cell.Point{X: x &^ (side - 1), Y: y &^ (side - 1)} }

// beside returns the top left of the tile at a place in near.
func beside(at cell.Point, place int) cell.Point {
	return cell.Point{X: at.X + int64(place%3-1)*side, Y: at.Y + int64(place/3-1)*side}
}

// now returns the layers of a tile's present generation.
func (p *Plane) now(i id) []layout.Layer { return p.tiles[i].layers[p.parity*p.layers:][:p.layers] }

// tileAt returns the tile with a given top left, and makes it if need be. If that
// would take too much memory, it returns none.
func (p *Plane) tileAt(at cell.Point) id {
	if i, ok := p.ids[at]; ok {
		return i
	}
	if len(p.ids) >= p.maxTiles {
		p.isFull = true
		return none
	}
	i := p.allocate()
	p.ids[at] = i
	t := &p.tiles[i]
	t.at, t.factor = at, 0
	t.inside, t.stitches = t.clip(p.fence.Inside), p.fence.stitches(t.rect())
	t.insideRows, t.insideCells = t.inside.rows(), p.cellsOf(t.inside)
	p.isFar = p.isFar || !t.rect().In(cell.Everywhere.Grown(-1))
	for place := range t.near {
		if t.near[place] = p.ids[beside(at, place)]; t.near[place] != none {
			p.tiles[t.near[place]].near[8-place] = i
		}
	}
	for _, live := range p.live {
		live[i][layout.Above], live[i][layout.Below] = live[t.near[north]].Rows()[side-1], live[t.near[south]].Rows()[0]
	}
	return i
}

// tileLike is tileAt, and is quicker if a guess is right.
func (p *Plane) tileLike(guess id, at cell.Point) id {
	if t := &p.tiles[guess]; t.near[self] != none && t.at == at {
		return guess
	}
	return p.tileAt(at)
}

func (p *Plane) allocate() id {
	if n := len(p.unused) - 1; n >= 0 {
		i := p.unused[n]
		p.unused = p.unused[:n]
		return i
	}
	layers := make([]layout.Layer, 2*p.layers)
	for parity := range 2 {
		p.live[parity] = append(p.live[parity], &layers[parity*p.layers])
		p.awake[parity].grow()
		p.censuses[parity].stale.grow()
		if len(p.tiles)%64 == 0 {
			p.hashes[parity].stale = append(p.hashes[parity].stale, 0)
		}
	}
	if len(p.tiles)%64 == 0 {
		p.efforts = append(p.efforts, 0)
	}
	p.tiles = append(p.tiles, tile{layers: layers})
	return id(len(p.tiles) - 1)
}

func union(rows []uint64) (columns uint64) {
	for _, row := range rows {
		columns |= row
	}
	return columns
}

// tilesIn yields the tiles that overlap r, by looking up its places or by going
// through all the tiles, whichever is quicker.
func (p *Plane) tilesIn(r cell.Rect) iter.Seq[id] {
	return func(yield func(id) bool) {
		const lookupCost = 4
		if n := int64(len(p.tiles) / lookupCost); r.W/side+2 > n/(r.H/side+2) {
			for i := range id(len(p.tiles)) {
				t := &p.tiles[i]
				if t.near[self] != none && !t.rect().Intersect(r).Empty() && !yield(i) {
					return
				}
			}
			return
		}
		first := corner(r.X, r.Y)
		for y := first.Y; y < r.Y+r.H; y += side {
			for x := first.X; x < r.X+r.W; x += side {
				if i, ok := p.ids[cell.Point{X: x, Y: y}]; ok && !yield(i) {
					return
				}
			}
		}
	}
}
