package cycle

import (
	"context"
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// MaxCoreCells is the largest population that a CoreFinder should be given.
const MaxCoreCells = 50_000

// CoreFinder finds the core of one generation after another. It remembers the shapes
// that it has met. The zero CoreFinder is ready to use, always in one run.
type CoreFinder struct {
	runner      *runner
	noShipUntil int64 // before this generation, the whole is known to be no ship
}

// Core returns the bounds of p without the ships that are flying away. It
// returns all of p's bounds if p is only ships, or is too costly to take apart.
func (finder *CoreFinder) Core(u Universe, p cell.Pattern, generation int64, odd bool) cell.Rect {
	const work = 200_000
	if finder.runner == nil {
		finder.runner = newRunner(context.Background(), u, 0)
	}
	finder.runner.work, finder.runner.err = work, nil
	parts, ok := finder.runner.split(p, odd, smallShips)
	if !ok || len(parts.ships) == 0 || parts.core.Empty() || finder.escorted(p, generation, odd, parts) {
		return p.Bounds()
	}
	return parts.core
}

// escorted reports whether p is one large ship, whose escorts were set aside.
func (finder *CoreFinder) escorted(p cell.Pattern, generation int64, odd bool, parts partition) bool {
	r, widest := finder.runner, largeShips[len(largeShips)-1]
	astray := func(ship track) bool { return !ship.cells.Bounds().In(parts.core.Grown(r.scaled(2 * widest.gap))) }
	if generation < finder.noShipUntil || p.Population() > maxShipCells || slices.ContainsFunc(parts.ships, astray) {
		return false
	}
	if _, ok := r.ship(p, odd, widest.period); ok {
		return true
	}
	// A ship stays one, so a look ahead can answer for all the generations between.
	const ahead = 512
	if later, ok := r.after(p, odd, ahead); ok {
		if _, isShip := r.ship(later, odd, widest.period); !isShip && r.err == nil {
			finder.noShipUntil = generation + ahead
		}
	}
	return false
}
