package hashlife

import (
	"errors"
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
)

var errFull = errors.New("the store is full")

const (
	// branchWork is the cost of working out one future of a larger branch, in the
	// units of engine.Engine.Work.
	branchWork = 12
	// pollEvery is the work between looks at the context: a few milliseconds.
	pollEvery = 1 << 18
)

// leap is the state of the leap under way.
type leap struct {
	workLimit int64
	nextPoll  int64
	poll      func() error
	err       error // once set, advance returns nonsense and remembers nothing
}

// A tag stands for the length of a short future. No tag is zero.
type tag uint32

const (
	// Leaps longer than longestUneven are powers of two, so every length has a tag.
	longestUneven = 1 << 30
	// oddTag stands for one generation of a strobing rule, from an odd one.
	oddTag = ^tag(0)
)

func (u *Universe) tagOf(n int64) tag {
	switch {
	case u.odd:
		return oddTag
	case n > longestUneven:
		return longestUneven + tag(bits.Len64(uint64(n)))
	}
	return tag(n)
}

// advance returns the middle half of a branch after n generations, from 1 to a
// quarter of its side.
func (u *Universe) advance(r cell.Ref, level int, n int64) cell.Ref {
	if n == 1<<(level-2) {
		return u.advanceFully(r, level)
	}
	b, tag := u.branch(r), u.tagOf(n)
	if r == 0 || b.shortTag == tag {
		b.notes |= wasReused
		return b.short
	}
	future := u.compute(b, level, n)
	if u.leap.err == nil {
		b.short, b.shortTag = future, tag
	}
	return future
}

func (u *Universe) advanceFully(r cell.Ref, level int) cell.Ref {
	b := u.branch(r)
	if b.full != unknown {
		b.notes |= wasReused
		return b.full
	}
	future := u.compute(b, level, 1<<(level-2))
	if u.leap.err == nil {
		b.full = future
	}
	return future
}

// compute works out a future that is not remembered.
func (u *Universe) compute(of *branch, level int, n int64) cell.Ref {
	if u.halted() {
		return 0
	}
	if level == baseLevel {
		u.work += u.kernel.work()
		block := block{u.Leaf(of.quad[0]), u.Leaf(of.quad[1]), u.Leaf(of.quad[2]), u.Leaf(of.quad[3])}
		return u.leafOf(u.kernel.step(block, int(n), u.odd))
	}
	u.work += branchWork
	level--
	var g grid
	if half := int64(1) << (level - 2); n > half {
		u.halfway(&g, &of.quad, level)
		n -= half
	} else {
		u.middles(&g, &of.quad, level)
	}
	a, b := u.prefetch(g[0], g[1], g[3], g[4]), u.prefetch(g[1], g[2], g[4], g[5])
	c, d := u.prefetch(g[3], g[4], g[6], g[7]), u.prefetch(g[4], g[5], g[7], g[8])
	nw, ne := u.find(a, g[0], g[1], g[3], g[4]), u.find(b, g[1], g[2], g[4], g[5])
	sw, se := u.find(c, g[3], g[4], g[6], g[7]), u.find(d, g[4], g[5], g[7], g[8])
	return u.join(u.advance(nw, level, n), u.advance(ne, level, n), u.advance(sw, level, n), u.advance(se, level, n))
}

// grid is 3×3 squares, in reading order.
type grid [9]cell.Ref

// halfway sets g to the full futures of the nine overlapping squares in q, whose
// quarters have the given level.
func (u *Universe) halfway(g *grid, q *cell.Quad, level int) {
	nw, ne, sw, se := &u.branch(q[0]).quad, &u.branch(q[1]).quad, &u.branch(q[2]).quad, &u.branch(q[3]).quad
	g[0], g[2], g[6], g[8] = q[0], q[1], q[2], q[3]
	north := u.prefetch(nw[1], ne[0], nw[3], ne[2])
	west := u.prefetch(nw[2], nw[3], sw[0], sw[1])
	centre := u.prefetch(nw[3], ne[2], sw[1], se[0])
	east := u.prefetch(ne[2], ne[3], se[0], se[1])
	south := u.prefetch(sw[1], se[0], sw[3], se[2])
	g[1] = u.find(north, nw[1], ne[0], nw[3], ne[2])
	g[3] = u.find(west, nw[2], nw[3], sw[0], sw[1])
	g[4] = u.find(centre, nw[3], ne[2], sw[1], se[0])
	g[5] = u.find(east, ne[2], ne[3], se[0], se[1])
	g[7] = u.find(south, sw[1], se[0], sw[3], se[2])
	for i := range g {
		g[i] = u.advanceFully(g[i], level)
	}
}

// middles sets g to the middle halves of the same nine squares, as they are now.
func (u *Universe) middles(g *grid, q *cell.Quad, level int) {
	nw, ne, sw, se := &u.branch(q[0]).quad, &u.branch(q[1]).quad, &u.branch(q[2]).quad, &u.branch(q[3]).quad
	rows := [4][4]cell.Ref{
		{nw[0], nw[1], ne[0], ne[1]},
		{nw[2], nw[3], ne[2], ne[3]},
		{sw[0], sw[1], se[0], se[1]},
		{sw[2], sw[3], se[2], se[3]},
	}
	for y := range 3 {
		for x := range 3 {
			a, b, c, d := rows[y][x], rows[y][x+1], rows[y+1][x], rows[y+1][x+1]
			switch {
			case a|b|c|d == 0:
				g[3*y+x] = 0
			case level == baseLevel:
				g[3*y+x] = u.leafOf(block{u.Leaf(a), u.Leaf(b), u.Leaf(c), u.Leaf(d)}.middle())
			default:
				g[3*y+x] = u.join(u.branch(a).quad[3], u.branch(b).quad[2], u.branch(c).quad[1], u.branch(d).quad[0])
			}
		}
	}
}

// halted reports whether the leap must be dropped.
func (u *Universe) halted() bool {
	switch l := &u.leap; {
	case l.err != nil:
	case u.size() > u.room:
		l.err = errFull
	case u.work > l.workLimit:
		l.err = engine.ErrBudget
	case u.work >= l.nextPoll:
		l.nextPoll, l.err = u.work+pollEvery, l.poll()
	}
	return u.leap.err != nil
}
