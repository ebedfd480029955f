package plane

import "sync/atomic"

// Effort is counted in rows of Life.
const (
	// tileEffort is what a tile costs besides its rows.
	tileEffort = 16
	// shareEffort is the least that repays handing it to another core.
	shareEffort = 2000
	// With several shares for each core, one that starts late holds nobody up. But more
	// shares have more borders, so only long generations are cut that finely.
	sharesPerJob, extraShareEffort = 4, 50_000
)

// A share is a range of tiles that one goroutine steps. It starts and ends on a word of
// an idSet, so shares write to no word in common. Tiles that are near in the plane are
// mostly near in number, so few changes have to be postponed until all shares are done.
type share struct {
	from, to id
	stepped  int
	batch    batch
	next     schedule    // where its tiles are woken
	woken    idSet       // stands in for the plane's set, whose words are too close for cores to share
	waiting  atomic.Bool // for a goroutine to take it

	// What it has postponed.
	foreign  []waking // in other shares
	outgrown []change // next to a tile that is missing
	stitched []id     // changed tiles that a seam leads from
}

// divide cuts the tiles into shares that took about equal effort in the last step.
func (p *Plane) divide(jobs int) []*share {
	left, n := 0, 1
	if jobs > 1 {
		for _, effort := range p.efforts {
			left += effort
		}
		all := left * p.kernel.Cost()
		n = max(min(jobs, all/shareEffort), min(jobs*sharesPerJob, all/extraShareEffort), 1)
		n = min(n, len(p.efforts))
	}
	for len(p.shares) < n {
		p.shares = append(p.shares, new(share))
	}
	word := 0
	for i, s := range p.shares[:n] {
		s.from, s.stepped = id(64*word), 0
		for rest := left - left/(n-i); left > rest && left-p.efforts[word]/2 > rest; word++ {
			left -= p.efforts[word]
		}
		s.to = id(64 * word)
	}
	p.shares[n-1].to = id(64 * len(p.efforts))
	return p.shares[:n]
}

// stepApart steps a share while other goroutines step theirs.
func (p *Plane) stepApart(s *share) {
	next := p.awake[p.parity^1]
	s.woken = append(s.woken, make(idSet, len(next.tiles)-len(s.woken))...)
	s.next = schedule{s.woken, next.rows}
	p.stepShare(s)
	for at := s.from / 64; at < s.to/64; at++ {
		next.tiles[at], s.woken[at] = next.tiles[at]|s.woken[at], 0
	}
}
