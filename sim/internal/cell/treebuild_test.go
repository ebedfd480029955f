package cell

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOnlyRepeatedPartsAreFolded(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var part [32]uint64
	for y := range part {
		part[y] = rng.Uint64() & rng.Uint64()
	}
	var repeated, noise Builder
	for y := range int64(300) {
		for x := int64(0); x < 2000; x += 64 {
			repeated.Add(Strip{x - 77, y - 5, part[y%32], Alive})
			noise.Add(Strip{x, y, rng.Uint64(), Alive})
		}
	}
	flat := repeated.Pattern()
	if folded := Folded(flat); !IsTree(folded) || folded.Bounds() != flat.Bounds() || !slices.Equal(slices.Collect(Strips(folded)), slices.Collect(Strips(flat))) {
		t.Error("a pattern of repeated parts is not a tree of the same cells")
	}
	if IsTree(Folded(noise.Pattern())) {
		t.Error("noise became a tree")
	}
}

func TestRowsWithMoreLeavesThanAScanRemembers(t *testing.T) {
	var b Builder
	for i := range int64(maxBand + 100) {
		b.Set(i*LeafSide, 1+i%3, Alive)
	}
	b.Set((maxBand+200)*LeafSide, 7, Alive)
	flat := b.Pattern()
	if folded := Folded(flat); !IsTree(folded) || !slices.Equal(slices.Collect(Strips(folded)), slices.Collect(Strips(flat))) {
		t.Error("the tree has other cells")
	}
}
