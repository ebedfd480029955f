package plane

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

const (
	// workPerJob is the least work that repays waking another core.
	workPerJob = 1 << 10
	// With several shares for each core, one that starts late holds nobody up.
	sharesPerJob = 4
)

// A share is a range of tiles that one goroutine steps. It starts and ends on a word of
// an idSet, so shares write to no word in common. Tiles that are near in the plane are
// mostly near in number, so few changes have to be postponed until all shares are done.
type share struct {
	from, to  id
	stepped   int
	postponed []change
	_         [64]byte // keeps shares off each other's cache lines
}

// divide cuts the tiles into shares, each with about as many that are awake.
func (p *Plane) divide(awake idSet) []share {
	left := 0
	if p.jobs > 1 {
		left = awake.count()
	}
	n := 1
	if jobs := min(p.jobs, left*p.kernel.Cost()/workPerJob); jobs > 1 {
		n = jobs * sharesPerJob
	}
	for len(p.shares) < n {
		p.shares = append(p.shares, share{})
	}
	word := 0
	for i := range n {
		from := word
		for rest := left - left/(n-i); left > rest; word++ {
			left -= bits.OnesCount64(awake[word])
		}
		s := &p.shares[i]
		s.from, s.to, s.stepped, s.postponed = id(64*from), id(64*word), 0, s.postponed[:0]
	}
	p.shares[n-1].to = id(64 * len(awake))
	return p.shares[:n]
}

func (p *Plane) stepShares(shares []share) {
	jobs := max(len(shares)/sharesPerJob, 1)
	for len(p.batches) < jobs {
		p.batches = append(p.batches, new(batch))
	}
	if jobs == 1 {
		p.stepShare(&shares[0], p.batches[0])
		return
	}
	var taken atomic.Int64
	run := func(b *batch) {
		for i := int(taken.Add(1)); i <= len(shares); i = int(taken.Add(1)) {
			p.stepShare(&shares[i-1], b)
		}
	}
	var others sync.WaitGroup
	for _, b := range p.batches[1:jobs] {
		others.Go(func() { run(b) })
	}
	run(p.batches[0])
	others.Wait()
}
