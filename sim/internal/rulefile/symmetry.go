package rulefile

import "github.com/lifegif/lifegif/sim/internal/rule"

// neighbourhood is the cells that a table's transitions list: the middle one, and
// then a ring of the others.
type neighbourhood struct {
	inputs     []int
	symmetries map[string]symmetry
}

// symmetry is the ways in which a transition also applies.
type symmetry struct {
	turns    int // equal turns of the ring, which make a full circle
	mirrors  bool
	permutes bool // the ring matches in any order
}

var (
	plain     = symmetry{turns: 1}
	permuting = symmetry{turns: 1, permutes: true}
)

var neighbourhoods = map[string]neighbourhood{
	"vonNeumann": {[]int{rule.C, rule.N, rule.E, rule.S, rule.W}, map[string]symmetry{
		"none": plain, "permute": permuting, "reflect_horizontal": {1, true, false},
		"rotate4": {turns: 4}, "rotate4reflect": {4, true, false},
	}},
	"Moore": {[]int{rule.C, rule.N, rule.NE, rule.E, rule.SE, rule.S, rule.SW, rule.W, rule.NW}, map[string]symmetry{
		"none": plain, "permute": permuting, "reflect_horizontal": {1, true, false},
		"rotate4": {turns: 4}, "rotate4reflect": {4, true, false}, "rotate8": {turns: 8}, "rotate8reflect": {8, true, false},
	}},
	"hexagonal": {[]int{rule.C, rule.N, rule.E, rule.SE, rule.S, rule.W, rule.NW}, map[string]symmetry{
		"none": plain, "permute": permuting,
		"rotate2": {turns: 2}, "rotate3": {turns: 3}, "rotate6": {turns: 6}, "rotate6reflect": {6, true, false},
	}},
	"oneDimensional": {[]int{rule.C, rule.W, rule.E}, map[string]symmetry{
		"none": plain, "permute": permuting, "reflect": {turns: 2},
	}},
}

// images returns, for each way that a transition applies, which of its inputs each
// cell must match. They all give one answer, so their order does not matter.
func (s symmetry) images(inputs int) (images [][]int) {
	ring := inputs - 1
	for turn := range s.turns {
		turned, mirrored := []int{0}, []int{0}
		for i := range ring {
			turned = append(turned, 1+(turn*ring/s.turns+i)%ring)
			mirrored = append(mirrored, 1+(turn*ring/s.turns+ring-i)%ring)
		}
		if images = append(images, turned); s.mirrors {
			images = append(images, mirrored)
		}
	}
	return images
}
