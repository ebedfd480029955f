// Package bytetree is HashLife for the rules that are a rule.Transition. Package
// hashlife explains the method. Here a leaf is 4×4 cells of a byte each, and a square
// of four leaves is stepped cell by cell.
package bytetree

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
	firstStride = 16
	futureCost  = 6       // in the units of engine.Engine.Work
	pollEvery   = 1 << 18 // work between looks at the context
	// cellBytes is the most that a cell takes in a cell.Pattern, which has no tree
	// for many states. So the population is held to what one could be made of.
	cellBytes = 32
)

var errFull = errors.New("the store is full")

// Universe is an engine.Leaper.
type Universe struct {
	// Progress, if set, is called now and then during a long Step, with the
	// generations that the Step has advanced.
	Progress func(done int64)

	*Store
	transition *rule.Transition
	memory     int64
	root       Ref
	level      int
	summaries  map[square]summary
	stride     int64 // the longest leap to try next
	work       int64

	// Of the leap that is under way:
	workLimit, nextPoll int64
	poll                func() error
	err                 error
}

// New returns a Universe that holds p.
func New(p cell.Pattern, r rule.Rule, l engine.Limits) (*Universe, error) {
	if !p.Bounds().In(cell.Everywhere) {
		return nil, cell.ErrTooFar
	}
	if !cell.Unpackable(p) {
		return nil, fmt.Errorf("%w: the pattern is too large to run in many states", engine.ErrMemory)
	}
	u := &Universe{Store: NewStore(), transition: r.Transition(), memory: l.Memory, summaries: map[square]summary{}, stride: firstStride}
	if u.root, u.level = u.Add(p); u.full() {
		return nil, engine.ErrMemory
	}
	return u, nil
}

func (u *Universe) full() bool { return u.size > min(u.memory/nodeBytes, math.MaxInt32) }

// Work counts the effort spent stepping.
func (u *Universe) Work() int64 { return u.work }

// Step advances n generations.
func (u *Universe) Step(ctx context.Context, n int64) (int64, error) {
	return u.StepWithin(ctx, n, engine.Budget{Credit: math.MaxInt64})
}

// StepWithin is Step, but stops with engine.ErrBudget when the budget is spent. Leaps
// start short and double. When memory runs out all futures are forgotten, and the leap
// is tried again at half the length.
func (u *Universe) StepWithin(ctx context.Context, n int64, b engine.Budget) (done int64, err error) {
	u.poll = func() error {
		if u.Progress != nil {
			u.Progress(done)
		}
		return ctx.Err()
	}
	for start, collected := u.work, false; done < n; {
		if err := ctx.Err(); err != nil {
			return done, err
		}
		length, size := min(n-done, u.stride), u.size
		u.workLimit = start + b.After(done+length)
		switch err := u.leap(length); {
		case errors.Is(err, errFull) && collected && length == 1:
			return done, engine.ErrMemory
		case errors.Is(err, errFull):
			u.Store, u.root = u.keep(u.root, u.level)
			clear(u.summaries)
			u.stride, collected = max(u.stride/2, 1), true
		case err != nil:
			return done, err
		default:
			// A stride doubles at a multiple of the next, so that later leaps pass there too.
			done, collected = done+length, false
			if length == u.stride && (done/length%2 == 0 || n-done < length) && u.size-size < u.memory/nodeBytes/8 {
				u.stride = min(2*length, cell.Reach/4)
			}
		}
	}
	return done, nil
}

// leap advances n generations, or none if there is an error.
func (u *Universe) leap(n int64) error {
	// The cells must lie in the middle quarter of the root's side, and travel at
	// most an eighth of it, to end within the middle half.
	root, level := u.root, u.level
	for top := max(level+2, bits.Len64(uint64(n-1))+3); level < top; level++ {
		root = u.widen(root, level)
	}
	u.err = nil
	if root = u.advance(root, level, n); u.err != nil {
		return u.err
	}
	root, level = u.trim(root, level-1)
	if level > cell.TopLevel || level >= cell.TopLevel-1 && !u.bounds(root, level).In(cell.Everywhere) {
		return fmt.Errorf("the pattern travels too far: %w", cell.ErrTooFar)
	}
	if most := u.memory / cellBytes; 2*level >= bits.Len64(uint64(most)) && u.summary(square{root, level}).population > most {
		return engine.ErrCrowded
	}
	u.root, u.level = root, level
	return nil
}

// advance returns the middle half of a square after n generations, which are at most a
// quarter of its side. After an error the answer means nothing, and is not kept.
func (u *Universe) advance(r Ref, level int, n int64) Ref {
	known, full := &u.levels[level].nodes[r], n == 1<<(level-2)
	switch {
	case r == 0:
		return 0
	case full && known.full != 0:
		return known.full - 1
	case n == 0 && level > LeafLevel+1:
		centre, _ := u.centre(known.quad(), level-1)
		return u.join(level-1, centre)
	case n == 0:
		return u.stepLeaves(known.quad(), 0)
	case known.shortBy == n:
		return known.short - 1
	}
	var future Ref
	if level == LeafLevel+1 {
		future = u.stepLeaves(known.quad(), n)
	} else {
		future = u.advanceQuarters(known.key, level, n)
	}
	if !u.spend() {
		return 0
	}
	// Only smaller squares have been added, so known has not moved.
	if full {
		known.full = future + 1
	} else {
		known.short, known.shortBy = future+1, n
	}
	return future
}

// advanceQuarters goes up to half way with nine overlapping squares, and the rest of
// the way with the four that their futures make.
func (u *Universe) advanceQuarters(k key, level int, n int64) Ref {
	level--
	l, first := &u.levels[level], min(n, 1<<(level-2))
	// The four corners, and then the squares to the north, west, middle, east and south.
	r := [9]Ref{Ref(k.north), Ref(k.north >> 32), Ref(k.south), Ref(k.south >> 32)}
	nw, ne, sw, se := l.nodes[r[0]].key, l.nodes[r[1]].key, l.nodes[r[2]].key, l.nodes[r[3]].key
	upper, lower := between(nw.south, ne.south), between(sw.north, se.north)
	u.internAll(l, []key{
		{between(nw.north, ne.north), upper},
		{nw.south, sw.north}, {upper, lower}, {ne.south, se.north},
		{lower, between(sw.south, se.south)},
	}, r[4:])
	if !u.advanceAll(r[:], level, first) {
		return 0
	}
	west, east := pairOf(r[5], r[6]), pairOf(r[6], r[7])
	u.internAll(l, []key{
		{pairOf(r[0], r[4]), west}, {pairOf(r[4], r[1]), east},
		{west, pairOf(r[2], r[8])}, {east, pairOf(r[8], r[3])},
	}, r[:4])
	if !u.advanceAll(r[:4], level, n-first) {
		return 0
	}
	k = key{pairOf(r[0], r[1]), pairOf(r[2], r[3])}
	return u.intern(l, k, k.hash())
}

// advanceAll replaces squares with their futures, and reports whether it could.
func (u *Universe) advanceAll(squares []Ref, level int, n int64) bool {
	nodes, full := u.levels[level].nodes, n == 1<<(level-2)
	for i, r := range squares {
		if future := nodes[r].full; full && future != 0 {
			squares[i] = future - 1 // the usual case, without a call
		} else if squares[i] = u.advance(r, level, n); u.err != nil {
			return false
		}
	}
	return true
}

// stepLeaves returns the middle of four leaves after up to two generations.
func (u *Universe) stepLeaves(q Quad, n int64) Ref {
	var grids [3][2 * leafSide][2 * leafSide]cell.State // one for each generation
	for half := range 2 {
		west, east := u.Quad(LeafLevel, q[2*half]), u.Quad(LeafLevel, q[2*half+1])
		for y := range leafSide {
			cell.PutEight(grids[0][leafSide*half+y][:], uint64(west[y])|uint64(east[y])<<32)
		}
	}
	for g := range int(n) {
		now, margin := &grids[g], 3-int(n)+g
		for y := margin; y < len(now)-margin; y++ {
			u.transition.Row(grids[g+1][y][margin:len(now)-margin], now[y-1][margin-1:], now[y][margin-1:], now[y+1][margin-1:])
		}
	}
	for y := range q {
		q[y] = pack(grids[n][y+2][2:])
	}
	return u.join(LeafLevel, q)
}

// spend charges for one future, and reports whether the leap may go on.
func (u *Universe) spend() bool {
	u.work += futureCost
	switch {
	case u.err != nil:
	case u.work > u.workLimit:
		u.err = engine.ErrBudget
	case u.full():
		u.err = errFull
	case u.work >= u.nextPoll:
		u.nextPoll, u.err = u.work+pollEvery, u.poll()
	}
	return u.err == nil
}
