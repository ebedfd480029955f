package cycle

import (
	"context"
	"errors"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

var errSpent = errors.New("the search has used all the work it is allowed")

// What the detector's own effort costs, in the engines' units of work.
const (
	startCost    = 16 // to make an engine
	cellsPerUnit = 4  // to copy, sort or compare cells
)

// runner runs experiments within a budget. After the first failure err is set and
// nothing steps any more, so no experiment can succeed.
type runner struct {
	Universe
	clusterer
	ctx     context.Context
	strobes bool
	work    int64 // what is left
	err     error
	shapes  map[cell.Hash]shape
}

func newRunner(ctx context.Context, u Universe, work int64) *runner {
	return &runner{Universe: u, ctx: ctx, strobes: rule.Strobes(u.Rule), work: work, shapes: map[cell.Hash]shape{}}
}

func (r *runner) onPlane() bool { return r.Board == rule.Board{} }

// scaled turns a distance that suits Life into one that suits the rule's range.
func (r *runner) scaled(cells int64) int64 { return cells * r.Rule.Range() }

// inStep reports whether generations n apart are followed by the same table.
func (r *runner) inStep(n int64) bool { return !r.strobes || n%2 == 0 }

// spend charges for work, and reports whether the experiments may go on.
func (r *runner) spend(work int64) bool {
	if r.work -= work; r.work < 0 && r.err == nil {
		r.err = errSpent
	}
	return r.err == nil
}

// probe is an engine whose work is charged to a runner. It may only be looked at
// while the runner has no error, as after a step that returned true.
type probe struct {
	engine.Hasher
	runner *runner
}

func (r *runner) start(p cell.Pattern, odd bool) *probe {
	if !r.spend(startCost + p.Population()/cellsPerUnit) {
		return &probe{runner: r}
	}
	var e engine.Hasher
	e, r.err = r.Start(p, odd)
	return &probe{e, r}
}

// step advances n generations, and reports whether it could.
func (p *probe) step(n int64) bool {
	const stride = 64 // generations between looks at the budget
	for r := p.runner; n > 0 && r.err == nil; n -= stride {
		before := p.Work()
		_, r.err = p.Step(r.ctx, min(n, stride))
		r.spend(1 + p.Work() - before)
	}
	return p.runner.err == nil
}

// cells returns the present generation.
func (p *probe) cells() cell.Pattern {
	all := p.Pattern()
	p.runner.spend(all.Population() / cellsPerUnit)
	return all
}

// hash fingerprints the present generation. Tiles that are at rest cost the
// engine nothing to step, but it must still go through them for the bounds.
func (p *probe) hash() cell.Hash {
	if p.runner.Board.Width == 0 || p.runner.Board.Height == 0 {
		p.runner.spend(p.Population() / 512)
	}
	return p.Hash(cell.Everywhere)
}

// after returns what p becomes in n generations.
func (r *runner) after(p cell.Pattern, odd bool, n int64) (cell.Pattern, bool) {
	if n == 0 {
		return p, r.err == nil
	}
	run := r.start(p, odd)
	if !run.step(n) {
		return cell.Pattern{}, false
	}
	return run.cells(), true
}

// shapeKey turns the hash of cells into one that is the same wherever they lie
// along the endless directions. Under a rule that strobes it holds the parity,
// since the same cells have another future at the other parity.
func (r *runner) shapeKey(h cell.Hash, bounds cell.Rect, odd bool) cell.Hash {
	corner := r.corner(bounds)
	key := h.Times(cell.Factor(-corner.X, -corner.Y))
	if r.strobes && odd {
		return ^key
	}
	return key
}

// corner returns the top left of bounds, with 0 for a direction that is not endless.
func (r *runner) corner(bounds cell.Rect) (p cell.Point) {
	if r.Board.Width == 0 {
		p.X = bounds.X
	}
	if r.Board.Height == 0 {
		p.Y = bounds.Y
	}
	return p
}

// repeats reports whether later, a period on from p, is p in place or moved.
func (r *runner) repeats(p, later cell.Pattern, period int64) (motion, bool) {
	from, to := r.corner(p.Bounds()), r.corner(later.Bounds())
	m := motion{period, to.X - from.X, to.Y - from.Y}
	return m, r.inStep(period) && p.Moved(m.dx, m.dy).Equal(later)
}
