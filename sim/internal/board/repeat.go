package board

import (
	"github.com/lifegif/lifegif/sim/internal/cell"
)

// searchStride is long enough to make looking for a repeat cheap, and is a
// multiple of the common periods.
const searchStride = 240

// keptBytes is the most memory that a copy of the cells takes for each of them.
const keptBytes = 64

// repeat finds a board's period, by Brent's method: the hash at each look is
// compared with a marked one, and the mark moves on at ever longer gaps.
//
// A match after g looks suggests a period of g times some factor of searchStride.
// The cells are then kept, and compared at each even multiple of g. Only an even
// period is of use, as a B0 rule may differ in odd generations.
type repeat struct {
	period int64 // 0 until one is proved

	stride, sinceLook int64 // generations
	gap, limit        int64 // looks since the mark, and how many before it moves
	mark              cell.Hash
	kept              *cell.Pattern // the marked cells, after a match
}

// watch is told that p has advanced n generations, and not past a look.
func (r *repeat) watch(p Tiles, n, memory int64) {
	if p.Settled() {
		*r = repeat{period: 2}
		return
	}
	if r.sinceLook += n; r.sinceLook < r.stride {
		return
	}
	r.sinceLook = 0
	r.gap++
	hash := p.Hash(cell.Everywhere)
	switch {
	case hash == r.mark && r.kept == nil && p.Population() <= memory/keptBytes:
		*r = repeat{stride: 2 * r.gap, limit: searchStride / 2, mark: hash, kept: new(p.Pattern())}
	case hash == r.mark && r.kept != nil && r.kept.Equal(p.Pattern()):
		*r = repeat{period: r.gap * r.stride}
	case r.gap >= r.limit:
		*r = repeat{stride: searchStride, limit: 2 * r.gap, mark: hash}
	}
}
