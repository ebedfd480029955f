// Package hashlife runs a two-state rule on the plane by Gosper's method, which
// never works out the same future twice.
//
// # Squares
//
// The plane is a quadtree. A square of level k has 2^k cells on a side, and is
// either a leaf of 16×16 bits or a branch that names its four quarters. A hash
// table sees to it that equal squares are one square, so a pattern that repeats
// itself in space is small, and squares are compared by comparing their names.
// A name is an index into pages of plain numbers, which Go's collector need not
// scan.
//
// # Futures
//
// Nothing travels faster than a cell a generation. So a square alone decides
// what its middle half will hold up to 2^(k-2) generations later, wherever and
// whenever the square occurs, and each branch remembers that answer. Four leaves
// are simply stepped. A larger branch is cut into nine overlapping squares of
// half its side, whose futures are half way there; these are joined into four
// squares, whose futures are the rest of the way. A pattern that repeats itself
// in time soon finds every future remembered, and then each further level
// doubles the distance for almost nothing.
//
// A leap need not be a power of two. Each half of the way may be cut short or
// left out, as the binary digits of the leap say, so one pass over the tree
// makes any leap. A branch remembers its latest short future beside its full
// one. A new length of leap therefore repeats only the work of the levels that
// are too large to go at full speed.
//
// # Strides
//
// A Step is made of leaps. They start short and double, which costs little,
// since each holds the work of the ones before. Between leaps the tree is a
// whole generation, so that is where progress is made and garbage is collected.
// A leap that runs out of memory or budget, or is cancelled, is dropped; what it
// learnt is kept. After running out of memory, it is tried again at half the
// length. A Step that keeps running out, and would take very long, is given up.
package hashlife

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

const (
	// baseLevel is the level of a branch whose quarters are leaves.
	baseLevel = cell.LeafLevel + 1
	// firstStride is the length of a Universe's first leap.
	firstStride = 64
	// A leap of slowLeap work takes long enough to be noticed. Such leaps stop
	// doubling at about 1/progressParts of a Step.
	slowLeap      = 1 << 23
	progressParts = 32
)

// Universe is an engine.Engine.
type Universe struct {
	// Progress, if set, is called now and then during a long Step, with the
	// generations that the Step has advanced.
	Progress func(done int64)

	store
	kernel  kernel
	strobes bool
	odd     bool // the rule strobes, and this is an odd generation

	root   cell.Ref
	level  int
	bounds *cell.Rect // nil until asked for

	stride   int64 // the longest leap to try next
	work     int64
	leap     leap
	shortage shortage
}

// New returns a Universe that holds p, under a rule of two states.
func New(p cell.Pattern, r rule.Rule, odd bool, l engine.Limits) (*Universe, error) {
	u := &Universe{store: newStore(l.Memory), kernel: newKernel(r), strobes: rule.Strobes(r), stride: firstStride}
	u.odd = odd && u.strobes
	tree := cell.TreeOf(p)
	if !u.makeRoom(tree.Len()) {
		return nil, engine.ErrMemory
	}
	u.root, u.level = u.trim(cell.Copy(u, tree, tree.Root()), cell.TopLevel)
	return u, nil
}

// Population counts the live cells.
func (u *Universe) Population() int64 { return u.population(u.root) }

// Bounds returns the smallest rectangle that holds the live cells.
func (u *Universe) Bounds() cell.Rect {
	if u.bounds == nil {
		u.bounds = new(cell.Extent(u, u.root, u.level))
	}
	return *u.bounds
}

// Pattern returns the live cells, as a tree.
func (u *Universe) Pattern() cell.Pattern {
	b := cell.NewTreeBuilder()
	p, err := b.Pattern(b.Quad(cell.Copy(b, u, u.root)), u.level)
	if err != nil {
		panic(err) // no leap that goes too far is kept
	}
	return p
}

// Work counts the effort spent stepping.
func (u *Universe) Work() int64 { return u.work }

// Step advances n generations.
func (u *Universe) Step(ctx context.Context, n int64) (int64, error) {
	return u.StepWithin(ctx, n, engine.Budget{Credit: math.MaxInt64})
}

// StepWithin is Step, but stops with engine.ErrBudget when the budget is spent.
func (u *Universe) StepWithin(ctx context.Context, n int64, b engine.Budget) (done int64, err error) {
	start := u.work
	poll := func() error {
		if u.Progress != nil {
			u.Progress(done)
		}
		return ctx.Err()
	}
	var pace pace
	for done < n {
		if err := ctx.Err(); err != nil {
			return done, err
		}
		length, work, size := u.nextLeap(n-done), u.work, u.size()
		err := u.tryLeap(length, start+b.After(done+length), poll)
		if errors.Is(err, errFull) {
			if u.maxRoom < usualRoom && pace.hopeless(milestone{u.work, done}, n-done) {
				return done, engine.ErrCramped
			}
			err, length = u.relieve(length), 0
		}
		if err != nil {
			return done, err
		}
		done += length
		// The first stride is taken twice, so that each leap starts at a multiple of
		// its length, where the longer ones after it will pass again.
		aligned := done > length || n-done < length
		quick := u.work-work < slowLeap || length < n/progressParts
		if length == u.stride && aligned && quick && u.size()-size < u.maxRoom/4 {
			u.stride = min(2*length, cell.Reach)
		}
	}
	return done, nil
}

// nextLeap returns the length of the next leap, when n generations remain.
func (u *Universe) nextLeap(n int64) int64 {
	if u.odd {
		return 1 // so that all remembered futures, but these, start from even generations
	}
	if n = min(n, u.stride); n > longestUneven {
		return 1 << (bits.Len64(uint64(n)) - 1)
	}
	return n
}

// tryLeap advances n generations, or none if there is an error.
func (u *Universe) tryLeap(n, workLimit int64, poll func() error) error {
	// The cells must lie in the middle quarter of the root's side, and travel at
	// most an eighth of it, to end within the middle half.
	q, level := u.Quad(u.root), u.level
	for top := max(level+2, bits.Len64(uint64(n-1))+3); level < top; level++ {
		q = cell.Widen(u, q)
	}
	u.leap = leap{workLimit: workLimit, nextPoll: max(u.leap.nextPoll, pollEvery), poll: poll}
	future := u.advance(u.AddQuad(q), level, n)
	if u.leap.err != nil {
		return u.leap.err
	}
	root, level := u.trim(future, level-1)
	if err := u.checkReach(root, level); err != nil {
		return err
	}
	u.root, u.level, u.bounds = root, level, nil
	u.odd = u.strobes && u.odd != (n%2 == 1)
	u.shortage = noShortage
	return nil
}

// trim returns the smallest root that holds the same cells.
func (u *Universe) trim(root cell.Ref, level int) (cell.Ref, int) {
	q := u.Quad(root)
	for ; level > baseLevel; level-- {
		centre, whole := cell.Centre(u, q)
		if !whole {
			break
		}
		q = centre
	}
	return u.AddQuad(q), level
}

func (u *Universe) checkReach(root cell.Ref, level int) error {
	reachLevel := bits.TrailingZeros64(cell.Reach)
	if level > cell.TopLevel || level > reachLevel && !cell.Extent(u, root, level).In(cell.Everywhere) {
		return fmt.Errorf("the pattern travels too far: %w", cell.ErrTooFar)
	}
	if 2*level > reachLevel && u.population(root) > cell.Reach {
		return fmt.Errorf("the population grows too large: %w", cell.ErrTooFar)
	}
	return nil
}
