package cell

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
)

// BlockSide is the cells on a Block's side.
const BlockSide = 64

// Block is a square of cells with a byte for each, row by row.
type Block [BlockSide][BlockSide]State

// Eight returns the first eight states as one word, the first in its lowest byte.
func Eight(s []State) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// PutEight is the reverse of Eight.
func PutEight(s []State, w uint64) {
	_ = s[7]
	s[0], s[1], s[2], s[3] = State(w), State(w>>8), State(w>>16), State(w>>24)
	s[4], s[5], s[6], s[7] = State(w>>32), State(w>>40), State(w>>48), State(w>>56)
}

// Having returns a word with a bit set for each cell of row y whose state has any of
// the given bits.
func (b *Block) Having(y int, some State) (cells uint64) {
	const ones, gather = 0x0101010101010101, 0x0102040810204080
	row := &b[y]
	for x := 0; x < BlockSide; x += 8 {
		w := Eight(row[x:x+8]) & (ones * uint64(some))
		w |= w >> 4
		w |= w >> 2
		w |= w >> 1
		cells |= w & ones * gather >> 56 << x
	}
	return cells
}

// Blocks yields the blocks that hold p's cells, with their top left cells, which are
// multiples of BlockSide. They are the caller's to keep.
func Blocks(p Pattern) iter.Seq2[Point, *Block] {
	return func(yield func(Point, *Block) bool) {
		band, top := map[int64]*Block{}, int64(0) // one row of blocks, by X
		flush := func() bool {
			for _, x := range slices.Sorted(maps.Keys(band)) {
				if !yield(Point{x, top}, band[x]) {
					return false
				}
			}
			clear(band)
			return true
		}
		for s := range Strips(p) {
			if s.Y&-BlockSide != top && !flush() {
				return
			}
			top = s.Y & -BlockSide
			left, offset := s.X&-BlockSide, s.X&(BlockSide-1)
			for _, word := range [2]uint64{s.Bits << offset, s.Bits >> (BlockSide - offset)} {
				if word != 0 && band[left] == nil {
					band[left] = new(Block)
				}
				for block := band[left]; word != 0; word &= word - 1 {
					block[s.Y-top][bits.TrailingZeros64(word)] = s.State
				}
				left += BlockSide
			}
		}
		flush()
	}
}

// AddBlock adds the cells of a block whose top left cell is at the given place.
func (b *Builder) AddBlock(at Point, block *Block) {
	var byState [256]uint64
	for y := range block {
		row, occupied := &block[y], block.Having(y, 0xff)
		for rest := occupied; rest != 0; rest &= rest - 1 {
			byState[row[bits.TrailingZeros64(rest)]] |= rest & -rest
		}
		for occupied != 0 {
			state := row[bits.TrailingZeros64(occupied)]
			b.Add(Strip{at.X, at.Y + int64(y), byState[state], state})
			occupied, byState[state] = occupied&^byState[state], 0
		}
	}
}
