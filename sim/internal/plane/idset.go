package plane

import "math/bits"

// idSet holds a bit for each tile.
type idSet []uint64

func (s idSet) add(i id)      { s[i/64] |= 1 << (i % 64) }
func (s idSet) has(i id) bool { return s[i/64]>>(i%64)&1 != 0 }

// drain yields the members in order, and removes them.
func (s idSet) drain(yield func(id) bool) {
	for i, word := range s {
		for s[i] = 0; word != 0; word &= word - 1 {
			if !yield(id(64*i + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
