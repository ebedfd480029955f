package plane

import "github.com/lifegif/lifegif/sim/internal/kernel/layout"

// planSweep spaces sweeps so that they are a small part of the work, and yet one
// comes before memory runs out.
func (p *Plane) planSweep() {
	p.sweep.work = p.work + 256*int64(len(p.ids)*p.kernel.Cost())
	p.sweep.tiles = (len(p.ids) + p.maxTiles) / 2
}

// sweepEmpty frees the tiles that have no cell in or next to them.
func (p *Plane) sweepEmpty() {
	for i := range id(len(p.tiles)) {
		t := &p.tiles[i]
		if t.near[self] == none || p.awake[p.parity].tiles.has(i) || !p.isDeserted(t) {
			continue
		}
		for place, n := range t.near {
			p.tiles[n].near[8-place] = none
		}
		delete(p.ids, t.at)
		p.unused = append(p.unused, i)
	}
	p.planSweep()
}

func (p *Plane) isDeserted(t *tile) bool {
	for i := range t.layers {
		if t.layers[i] != (layout.Layer{}) {
			return false
		}
	}
	for _, live := range p.live {
		if union(live[t.near[west]][:])>>63|union(live[t.near[east]][:])&1 != 0 {
			return false
		}
	}
	return true
}
