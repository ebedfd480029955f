package replay

import (
	"context"

	"github.com/lifegif/lifegif/sim"
)

// A glider or a block of one colour hands that colour on for as long as it is left alone,
// and an assembly is little else. So a leap does not follow their cells. It looks for each
// where it should be by now, and follows only what is left: the ones that have collided,
// and all other cells. If those and the bodies that were found are not exactly the world,
// the two sets have met, and every cell is followed after all.
//
// A shorter leap costs more than it saves, and in a longer one too much collides.
const shortestLeap, longestLeap = 6, 256

// leaps reports whether the bodies keep their colours in such a run.
func (t *Tinting) leaps(s sim.Setup) bool {
	return t.Inherit && s.Rule == sim.Rule{} && s.Board == sim.Board{}
}

// leap returns the colours of a pattern, from those of n generations before.
func (t *Tinting) leap(ctx context.Context, before []Tinted, p sim.Pattern, n int64, o sim.Options) ([]Tinted, error) {
	was, now := bodiesOf(before), bodiesOf(untinted(p))
	waiting := make(map[body]int, len(now.cells)/4)
	for i, s := range now.shapes {
		if s != 0 {
			waiting[body{now.cells[i].Point, s}] = i
		}
	}
	var rest []Tinted
	left, arrived := make([]bool, len(before)), make([]bool, len(now.cells))
	for i, c := range before {
		if was.shapes[i] != 0 {
			j, found := waiting[body{c.Point, was.shapes[i]}.after(n)]
			if found {
				left[i], arrived[j], now.cells[j].Tint = true, true, c.Tint
			}
		}
		if !left[was.firsts[i]] {
			rest = append(rest, c)
		}
	}
	whole := len(rest) == len(before)
	rest, err := t.follow(ctx, rest, n, o)
	if err != nil || whole {
		return rest, err
	}
	for i, first := range now.firsts {
		switch c := &now.cells[i]; {
		case arrived[first]:
			c.Tint = now.cells[first].Tint
		case len(rest) > 0 && rest[0].Point == c.Point:
			c.Tint, rest = rest[0].Tint, rest[1:]
		default:
			return t.follow(ctx, before, n, o)
		}
	}
	if len(rest) > 0 {
		return t.follow(ctx, before, n, o)
	}
	return now.cells, nil
}

// follow runs some cells of Life by themselves. There every newborn has parents, so no colour is fresh.
func (t *Tinting) follow(ctx context.Context, cells []Tinted, n int64, o sim.Options) ([]Tinted, error) {
	places := make([]sim.Point, len(cells))
	for i, c := range cells {
		places[i] = c.Point
	}
	o.Engine = sim.Tiles
	w, err := sim.NewWorld(sim.Setup{Pattern: sim.NewPattern(places...)}, o)
	for err == nil && w.Generation() < n && len(cells) > 0 {
		err = w.Step(ctx, 1)
		cells = t.next(w.Setup(), 0, cells)
	}
	return cells, err
}

func untinted(p sim.Pattern) []Tinted {
	cells := make([]Tinted, 0, p.Population())
	for at := range p.Cells() {
		cells = append(cells, Tinted{Point: at})
	}
	return cells
}
