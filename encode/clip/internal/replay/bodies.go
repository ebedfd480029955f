package replay

import (
	"context"
	"sync"

	"github.com/lifegif/lifegif/sim"
)

// A body is a small cluster of cells in one colour.
type body struct {
	first sim.Point // in reading order
	shape shape
}

// A shape has a bit for each cell of a body, by its place from the first.
type shape uint64

// bodies is a generation, taken apart.
type bodies struct {
	cells  []Tinted
	firsts []int32 // for each cell, the first of its cluster
	shapes []shape // for the first cell of each body; 0 for all others
}

func bodiesOf(cells []Tinted) bodies {
	b := bodies{cells, clusters(cells), make([]shape, len(cells))}
	for i, c := range cells {
		first, s := cells[b.firsts[i]], &b.shapes[b.firsts[i]]
		x, y := c.X-first.X+4, c.Y-first.Y
		ruledOut := *s == 0 && c.Point != first.Point
		if ruledOut || x < 0 || x >= 8 || y >= 8 || c.Tint != first.Tint {
			*s = 0
		} else {
			*s |= 1 << (8*y + x)
		}
	}
	return b
}

// clusters returns, for each cell, the index of the first in its cluster. Cells that
// share a neighbour are in one.
func clusters(cells []Tinted) []int32 {
	const reach = 2
	firsts := make([]int32, len(cells))
	first := func(i int32) int32 {
		for firsts[i] != i {
			firsts[i] = firsts[firsts[i]]
			i = firsts[i]
		}
		return i
	}
	var rows [reach + 1]int // where the cells near the present one begin, in its row and those above
	for i, c := range cells {
		mine := int32(i)
		firsts[i] = mine
		for up := range rows {
			from := sim.Point{X: c.X - reach, Y: c.Y - int64(up)}
			for precedes(cells[rows[up]].Point, from) {
				rows[up]++
			}
			for j := rows[up]; j < i && cells[j].Y == from.Y && cells[j].X <= c.X+reach; j++ {
				other := first(int32(j))
				firsts[max(mine, other)] = min(mine, other)
				mine = min(mine, other)
			}
		}
	}
	for i := range firsts {
		firsts[i] = firsts[firsts[i]]
	}
	return firsts
}

// period is the generations after which a glider or a block has its shape again.
const period = 4

// after returns a glider or a block some generations on, and for any other body none.
func (b body) after(n int64) body {
	flight := flights()[b.shape]
	if flight == nil {
		return body{}
	}
	start, phase, end := flight[0].first, flight[n%period], flight[period].first
	b.first.X += phase.first.X - start.X + n/period*(end.X-start.X)
	b.first.Y += phase.first.Y - start.Y + n/period*(end.Y-start.Y)
	return body{b.first, phase.shape}
}

// flights holds at least a period of the block, and of the glider in each phase and direction.
var flights = sync.OnceValue(func() map[shape][]body {
	seeds := []sim.Pattern{sim.NewPattern(sim.Point{}, sim.Point{X: 1}, sim.Point{Y: 1}, sim.Point{X: 1, Y: 1})}
	for _, d := range []sim.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
		seeds = append(seeds, sim.NewPattern(sim.Point{Y: -d.Y}, sim.Point{X: d.X}, sim.Point{X: -d.X, Y: d.Y}, sim.Point{Y: d.Y}, d))
	}
	all := map[shape][]body{}
	for _, p := range seeds {
		w, _ := sim.NewWorld(sim.Setup{Pattern: p}, sim.Options{}) // five cells of Life always run
		flight := make([]body, 2*period)
		for i := range flight {
			b := bodiesOf(untinted(w.Setup().Pattern))
			flight[i] = body{b.cells[0].Point, b.shapes[0]}
			_ = w.Step(context.Background(), 1)
		}
		for i := range period {
			all[flight[i].shape] = flight[i:]
		}
	}
	return all
})
