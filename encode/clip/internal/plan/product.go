package plan

import (
	"context"
	"maps"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// product is the one ship, larger than a glider, that a seed such as a synthesis sends
// out of its ash. It is what the seed is for, so the camera goes with it.
type product struct {
	bounds     sim.Rect // at the generation; empty for any other seed
	generation int64
	dx, dy     float64 // cells a generation
}

// at returns about where the ship is.
func (p product) at(generation int64) sim.Rect {
	along := func(speed float64) int64 { return int64(math.Round(speed * float64(generation-p.generation))) }
	return p.bounds.Moved(along(p.dx), along(p.dy)).Grown(1)
}

// findProduct compares two generations of ash, whole periods apart: what is in only one of them flies.
func (b brief) findProduct(ctx context.Context) (product, error) {
	const mostCells, flight, smallestShip, latest = 20_000, 512, 9, 2000
	c := b.Cycle
	if c.Kind != sim.Ash || c.Settles > latest || b.Start > c.Settles || b.Camera == Fixed || !b.View.Empty() || b.glides() || b.OnCycle == Loop {
		return product{}, nil
	}
	gap := ceilDiv(flight, c.Period) * c.Period
	var cells [2]map[sim.Point]sim.State
	for i := range cells {
		w, err := b.replay.Seek(ctx, c.Settles+int64(i+1)*gap)
		if err != nil || w.Population() > mostCells {
			return product{}, ctx.Err()
		}
		cells[i] = maps.Collect(w.Setup().Pattern.Cells())
	}
	var flying [2]sim.Rect
	var population int64
	for i := range cells {
		population = 0
		for p := range cells[i] {
			if _, stays := cells[1-i][p]; !stays {
				flying[i], population = flying[i].Union(sim.Rect{X: p.X, Y: p.Y, W: 1, H: 1}), population+1
			}
		}
	}
	from, to := flying[0], flying[1]
	if population < smallestShip || longerSide(to) > population {
		return product{}, nil
	}
	speed := func(start, size int64) float64 { return (float64(start) + float64(size)/2) / float64(gap) }
	return product{from, c.Settles + gap, speed(to.X-from.X, to.W-from.W), speed(to.Y-from.Y, to.H-from.H)}, nil
}

// productPause is how many generations the camera stays on the whole after a ship is built.
const productPause = 20

func (b brief) followsProduct(t timeline.Timeline) bool {
	return !b.product.bounds.Empty() && t.Generation(t.Drawn) > b.Cycle.Settles+2*productPause
}
