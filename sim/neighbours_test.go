package sim_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Under a rule that has one count for both birth and survival, the naive stepper says which cells have that count.
func TestCountsAgreeWithTheNaiveStepper(t *testing.T) {
	rng, seen := rand.New(rand.NewPCG(1, 2)), sim.Rect{X: -2, Y: -2, W: 11, H: 11}
	for _, board := range []string{"", ":P7,7", ":T7,7", ":T7+2,7", ":T0,7", ":K7*,7", ":K7,7*", ":C7,7", ":S7"} {
		for suffix, most := range map[string]int{"": 8, "H": 6, "V": 4} {
			cells := naive.Soup(rng, cell.Rect{W: 7, H: 7}, 2)
			for n := 1; n <= most; n++ {
				digit := string(rune('0' + n))
				s := setupOf(t, "B"+digit+"/S"+digit+suffix+board, cells)
				c, _ := s.Rule.Counting()
				_, counts := worldAfter(t, s, sim.Options{}, 0).Count(seen, c.Neighbours)
				next := cells.Step(rule.Rule(s.Rule), rule.Board(s.Board), false)
				for i, count := range counts {
					at := cell.Point{X: seen.X + int64(i)%seen.W, Y: seen.Y + int64(i)/seen.W}
					if (int(count) == n) != (next[at] == cell.Alive) {
						t.Fatalf("%v%s: %v has the count %d, but is next in state %d", s.Rule, board, at, count, next[at])
					}
				}
			}
		}
	}
}

func TestCounting(t *testing.T) {
	for text, want := range map[string][3][]int{
		"Life": {{8}, {3}, {2, 3}}, "HighLife": {{8}, {3, 6}, {2, 3}}, "B2/S034H": {{6}, {2}, {0, 3, 4}},
		"B13/S4V": {{4}, {1, 3}, {4}}, "/2/3": {{8}, {2}, nil},
		"B2-a/S12": {{0}}, "B03/S23": {{0}}, "WireWorld": {{0}}, "W30": {{0}}, "LifeHistory": {{0}}, "R2,C0,S6-9,B7-8": {{0}},
	} {
		c, ok := setupOf(t, text, nil).Rule.Counting()
		if ok != (want[0][0] > 0) || len(c.Neighbours) != want[0][0] || !slices.Equal(c.Born, want[1]) || !slices.Equal(c.Survives, want[2]) {
			t.Errorf("%s: got %v, %v, want %v", text, c, ok, want)
		}
	}
}
