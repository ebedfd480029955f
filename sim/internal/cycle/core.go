package cycle

import (
	"context"
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// MaxCoreCells is the largest population that a CoreFinder should be given.
const MaxCoreCells = 50_000

// CoreFinder finds the core of one generation after another. It remembers the shapes
// that it has met. The zero CoreFinder is ready to use, always in one Universe.
type CoreFinder struct {
	runner *runner
}

// Core returns the bounds of p without the ships that are flying away. It
// returns all of p's bounds if p is only ships, or is too costly to take apart.
func (finder *CoreFinder) Core(u Universe, p cell.Pattern, odd bool) cell.Rect {
	const work = 200_000
	if finder.runner == nil {
		finder.runner = newRunner(context.Background(), u, 0)
	}
	finder.runner.work, finder.runner.err = work, nil
	parts, ok := finder.runner.split(p, odd, smallShips)
	if !ok || len(parts.ships) == 0 || parts.core.Empty() || finder.runner.escorted(p, odd, parts) {
		return p.Bounds()
	}
	return parts.core
}

// escorted reports whether p is one large ship, whose escorts were set aside.
func (r *runner) escorted(p cell.Pattern, odd bool, parts partition) bool {
	widest := largeShips[len(largeShips)-1]
	astray := func(ship track) bool { return !ship.cells.Bounds().In(parts.core.Grown(r.scaled(2 * widest.gap))) }
	if p.Population() > maxShipCells || slices.ContainsFunc(parts.ships, astray) {
		return false
	}
	_, ok := r.ship(p, odd, widest.period)
	return ok
}
