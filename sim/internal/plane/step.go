package plane

import (
	"context"
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)

// workPerCheck is the work between looks at the context: well under a millisecond.
const workPerCheck = 1 << 12

// Step advances n generations, and returns how many it did. After an error the
// plane holds that generation, whole.
func (p *Plane) Step(ctx context.Context, n int64) (int64, error) {
	check := p.work
	for done := range n {
		if p.work >= check {
			if err := ctx.Err(); err != nil {
				return done, err
			}
			check = p.work + workPerCheck
		}
		if p.isFull {
			return done, engine.ErrMemory
		}
		if p.isFar && !p.Bounds().Grown(1).In(cell.Everywhere) {
			return done, cell.ErrTooFar
		}
		if p.work > p.sweep.work || len(p.ids) > p.sweep.tiles {
			p.sweepEmpty()
		}
		if p.advance(); p.settled {
			p.parity ^= int((n - done - 1) & 1)
			break
		}
	}
	return n, nil
}

// advance steps one generation.
func (p *Plane) advance() {
	now, next := &p.awake[p.parity], &p.awake[p.parity^1]
	if !p.started {
		// This step is compared with an empty plane, not with a real generation, so
		// it cannot show that any row may sleep.
		copy(next.tiles, now.tiles)
		copy(next.rows, now.rows)
		p.started = true
	}
	shares := p.stepAll()
	p.parity ^= 1

	stepped := 0
	for _, s := range shares {
		stepped += s.stepped
		p.finish(s)
	}
	p.work += int64(stepped * p.kernel.Cost())
	p.settled = stepped == 0
}

// A batch is the tiles that go to the kernel together.
type batch struct {
	tasks [32]layout.Task
	tiles [32]id
}

// More than cachedTiles outgrow a core's own cache, and the processor does not foresee which
// come next. So each task then has the kernel fetch one that is fetchAhead further on.
const cachedTiles, fetchAhead = 1024, 3

// stepShare steps the tiles of a share that are awake. It reads only the present
// generation of other tiles, and no two tiles write the same word of the next.
func (p *Plane) stepShare(s *share) {
	awake, src, dst := &p.awake[p.parity], p.live[p.parity], p.live[p.parity^1]
	b, n := &s.batch, 0
	for at := s.from / 64; at < s.to/64; at++ {
		effort := 0
		for word := awake.tiles[at]; word != 0; word &= word - 1 {
			i := 64*at + id(bits.TrailingZeros64(word))
			t := &p.tiles[i]
			rows := awake.rows[i] & t.insideRows
			if awake.rows[i] = 0; rows == 0 {
				continue
			}
			effort += tileEffort + bits.OnesCount64(rows)
			task := &b.tasks[n]
			task.Dst, task.Src, task.West, task.East = dst[i], src[i], src[t.near[west]], src[t.near[east]]
			task.Inside, task.Rows, b.tiles[n] = t.insideCells, rows, i
			if n++; n == len(b.tasks) {
				p.stepBatch(s, n)
				n = 0
			}
		}
		awake.tiles[at], p.efforts[at] = 0, effort
	}
	p.stepBatch(s, n)
}

// stepBatch steps the first n tiles of a share's batch, and passes on their changes.
func (p *Plane) stepBatch(s *share, n int) {
	b := &s.batch
	if len(p.tiles) > cachedTiles {
		for k := range n - fetchAhead {
			b.tasks[k].Later = &b.tasks[k+fetchAhead]
		}
	}
	p.kernel.Step(p.parity, b.tasks[:n])
	s.stepped += n
	next := p.parity ^ 1
	awake, stale := &s.next, &p.censuses[next].stale
	for k := range b.tasks[:n] {
		task, i := &b.tasks[k], b.tiles[k]
		if task.Changed == 0 {
			continue
		}
		if stale.rows[i] |= task.Changed; !stale.tiles.has(i) { // reading a word costs other cores less than writing it
			stale.tiles.add(i)
		}
		awake.add(i, spread(task.Changed))
		c := change{i, [3]uint64{task.ChangedWest, task.Changed, task.ChangedEast}}
		if c.reachesEdge() {
			p.wakeAround(&c, next, s)
		}
		if t := &p.tiles[i]; len(t.stitches) > 0 {
			t.readStitches(task.Dst)
			s.stitched = append(s.stitched, i)
		}
	}
}
