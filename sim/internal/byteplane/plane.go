// Package byteplane runs the rules that need a byte for each cell, or a long range,
// a generation at a time on the plane or on a board.
//
// Cells are kept in sparse tiles. A cell can change only if one within its range has
// just changed, so the plane is cut into square patches, and each remembers the one
// rectangle in it that is awake. A step copies every such rectangle, with a margin,
// to a flat buffer where the rule's kernel needs to know nothing of tiles or edges.
// That is done on all cores. What has changed is then written back, and wakes the
// cells around it.
package byteplane

import (
	"context"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

const (
	side      = cell.BlockSide
	tileBytes = side*side + 160 // with its summary and its place in the map

	// In the units of engine.Engine.Work.
	partsPerUnit = 128
	patchCost    = 8
	// sharedWork is the least work that is worth waking another core for.
	sharedWork = 1 << 9
)

// Plane is an engine.Hasher.
type Plane struct {
	rule    rule.Rule
	board   rule.Board
	limits  engine.Limits
	strobes bool
	odd     bool

	tiles map[cell.Point]*tile // by the top left cell; none is empty
	whole *summary             // nil until asked for

	patchSide int64
	awake     map[cell.Point]cell.Rect // by the top left cell of the patch
	updates   []update
	next      []cell.State // the memory of the updates
	workers   []*worker
	work      int64
}

// update is the next generation of an awake rectangle.
type update struct {
	sheet
	changed cell.Rect
}

// New returns a plane or a board with p on it, as an odd or an even generation.
func New(p cell.Pattern, r rule.Rule, b rule.Board, odd bool, l engine.Limits) (*Plane, error) {
	if err := rule.Check(b); err != nil {
		return nil, err
	}
	if err := rule.Suits(b, r); err != nil {
		return nil, err
	}
	if at := p.Bounds(); !at.In(cell.Everywhere) {
		return nil, cell.ErrTooFar
	} else if !at.In(b.Bounds()) {
		return nil, fmt.Errorf("the pattern's %dx%d cells at (%d, %d) do not lie on the board %s", at.W, at.H, at.X, at.Y, b)
	}
	plane := &Plane{
		rule: r, board: b, limits: l, strobes: rule.Strobes(r), odd: odd,
		tiles: map[cell.Point]*tile{}, awake: map[cell.Point]cell.Rect{},
		// A patch is large beside its margin.
		patchSide: min(max(int64(1)<<bits.Len64(uint64(16*r.Range())), side), 1024),
	}
	for at, block := range cell.Blocks(p) {
		if plane.tiles[at] = (&tile{cells: block, at: at}); int64(len(plane.tiles)) > l.Memory/tileBytes {
			return nil, engine.ErrMemory
		}
	}
	plane.wakeAll()
	return plane, nil
}

// Work counts the effort spent stepping.
func (p *Plane) Work() int64 { return p.work }

// Settled reports whether no cell can change any more.
func (p *Plane) Settled() bool { return len(p.awake) == 0 }

// Step advances n generations, and returns how many it did.
func (p *Plane) Step(ctx context.Context, n int64) (int64, error) {
	for done := range n {
		if p.Settled() {
			break
		}
		if err := p.step(ctx); err != nil {
			return done, err
		}
	}
	return n, nil
}

// step changes nothing if it fails.
func (p *Plane) step(ctx context.Context) error {
	work, err := p.plan()
	if err != nil {
		return err
	}
	p.compute(ctx, int(min(int64(p.limits.Jobs), int64(len(p.updates)), 1+work/sharedWork)))
	if err := ctx.Err(); err != nil {
		return err
	}
	clear(p.awake)
	for _, u := range p.updates {
		p.store(u)
		p.wakeAround(u.changed)
	}
	if p.strobes {
		p.wakeAll()
	}
	p.odd, p.whole, p.work = !p.odd, nil, p.work+work
	return nil
}

// plan makes room for an update of each awake rectangle, and returns their work.
func (p *Plane) plan() (work int64, err error) {
	if int64(len(p.tiles))*tileBytes+2*int64(len(p.awake))*p.patchSide*p.patchSide > p.limits.Memory {
		return 0, engine.ErrMemory
	}
	p.updates = p.updates[:0]
	var cells, read int64
	for _, r := range p.awake {
		if !r.In(cell.Everywhere.Grown(-1)) {
			return 0, cell.ErrTooFar
		}
		p.updates = append(p.updates, update{sheet: sheet{Rect: r}})
		margin := r.Grown(p.rule.Range())
		cells, read = cells+r.W*r.H, read+margin.W*margin.H
	}
	p.next = slices.Grow(p.next[:0], int(cells))[:cells]
	for i, rest := 0, p.next; i < len(p.updates); i++ {
		u := &p.updates[i]
		u.cells, rest = rest[:u.W*u.H], rest[u.W*u.H:]
	}
	return patchCost*int64(len(p.updates)) + (read/2+cells*cellCost(p.rule))/partsPerUnit, nil
}

// compute fills in the updates, unless ctx is cancelled.
func (p *Plane) compute(ctx context.Context, jobs int) {
	for len(p.workers) < jobs {
		p.workers = append(p.workers, &worker{kernel: newKernel(p.rule)})
	}
	var taken atomic.Int64
	run := func(w *worker) {
		for i := taken.Add(1); i <= int64(len(p.updates)) && ctx.Err() == nil; i = taken.Add(1) {
			w.update(p, &p.updates[i-1])
		}
	}
	var others sync.WaitGroup
	for _, w := range p.workers[1:jobs] {
		others.Go(func() { run(w) })
	}
	run(p.workers[0])
	others.Wait()
}

func (p *Plane) wakeAll() {
	for _, t := range p.tiles {
		p.wakeAround(t.summary().bounds)
	}
}

// wakeAround wakes the cells that see any in r.
func (p *Plane) wakeAround(r cell.Rect) {
	if r.Empty() {
		return
	}
	for _, source := range images(p.board, r.Grown(p.rule.Range())) {
		for at, part := range squares(source, p.patchSide) {
			p.awake[at] = p.awake[at].Union(part)
		}
	}
}

// squares cuts r at the multiples of a power of two. It yields each part after the top
// left cell of its square.
func squares(r cell.Rect, side int64) iter.Seq2[cell.Point, cell.Rect] {
	return func(yield func(cell.Point, cell.Rect) bool) {
		for y := r.Y & -side; y < r.Y+r.H; y += side {
			for x := r.X & -side; x < r.X+r.W; x += side {
				if !yield(cell.Point{X: x, Y: y}, r.Intersect(cell.Rect{X: x, Y: y, W: side, H: side})) {
					return
				}
			}
		}
	}
}
