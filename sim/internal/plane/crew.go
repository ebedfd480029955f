package plane

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A generation may take less time than waking a thread does. So a goroutine that has
// nothing to do keeps watch before it sleeps or ends: for this long, or for a quarter
// of a generation, since longer generations have longer pauses between them.
const leastPatience = 50 * time.Microsecond

// A crew is the goroutines that help to step a plane. The clock decides only who
// steps a tile, never which tiles are stepped.
type crew struct {
	round   atomic.Pointer[[]*share] // the shares of the latest generation
	helpers atomic.Int32
	took    atomic.Int64 // the time.Duration of the latest generation that was shared
	// Both count the shares that are not done: one to watch, and one to sleep on.
	unfinished atomic.Int32
	finishing  sync.WaitGroup
	// On a busy machine a helper may lose its core in the middle of a share, or keep
	// watch on the very core that it waits for. So the crew rests after a long wait, and
	// helpers that have ended are not started again at once, unless generations are long.
	restUntil, nextStart time.Time
}

func (c *crew) ready() bool {
	now := time.Now()
	return now.After(c.restUntil) && (c.helpers.Load() > 0 || now.After(c.nextStart) || c.patience() > 2*leastPatience)
}

func (c *crew) patience() time.Duration { return max(leastPatience, time.Duration(c.took.Load())/4) }

// stepAll steps every tile that is awake, and returns the shares in which it did so.
func (p *Plane) stepAll() []*share {
	c, shares := &p.crew, p.divide(p.jobs)
	if len(shares) > 1 && !c.ready() {
		shares = p.divide(1)
	}
	if len(shares) == 1 {
		shares[0].next = p.awake[p.parity^1]
		p.stepShare(shares[0])
		return shares
	}

	began := time.Now()
	p.offer(shares)
	for _, s := range shares {
		p.take(s)
	}
	idle := time.Now()
	c.took.Store(int64(idle.Sub(began)))
	watch(c.patience(), func() bool { return c.unfinished.Load() == 0 })
	c.finishing.Wait()
	if waited := time.Since(idle); waited > idle.Sub(began)+leastPatience {
		c.restUntil = time.Now().Add(16 * waited)
	}
	return shares
}

// offer starts a round, and as many helpers as it lacks.
func (p *Plane) offer(shares []*share) {
	c := &p.crew
	c.unfinished.Store(int32(len(shares)))
	c.finishing.Add(len(shares))
	for _, s := range shares {
		s.waiting.Store(true)
	}
	c.round.Store(new(shares))
	for int(c.helpers.Load()) < min(p.jobs, len(shares))-1 {
		c.helpers.Add(1)
		c.nextStart = time.Now().Add(40 * leastPatience)
		go p.help()
	}
}

// help takes shares from the far end, so that tiles tend to stay in one core's cache.
func (p *Plane) help() {
	c := &p.crew
	defer c.helpers.Add(-1)
	var round *[]*share
	for patience := c.patience(); watch(patience, func() bool { return c.round.Load() != round }); {
		round = c.round.Load()
		helped := false
		for _, s := range slices.Backward(*round) {
			helped = p.take(s) || helped
		}
		if patience = c.patience(); !helped { // it came late, and has the rest of the generation to wait
			patience += 2 * time.Duration(c.took.Load())
		}
	}
}

// take steps a share, unless another goroutine has taken it.
func (p *Plane) take(s *share) bool {
	if !s.waiting.Load() || !s.waiting.CompareAndSwap(true, false) {
		return false
	}
	p.stepApart(s)
	p.crew.finishing.Done()
	p.crew.unfinished.Add(-1)
	return true
}

// watch reports whether something comes to pass in time.
func watch(patience time.Duration, happened func() bool) bool {
	for began := time.Now(); !happened(); {
		if time.Since(began) > patience {
			return false
		}
	}
	return true
}
