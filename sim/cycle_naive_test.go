package sim_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// cycleByKeepingAll is the plain detector: it writes out every generation, and
// looks each one up.
func cycleByKeepingAll(t *testing.T, s sim.Setup, generations int64) sim.Cycle {
	t.Helper()
	type visit struct {
		generation int64
		corner     sim.Point
	}
	seen := map[string]visit{}
	for w := worldAt(t, s, 0); w.Generation() <= generations; stepped(t, w, 1) {
		now := visit{generation: w.Generation()}
		if w.Population() == 0 {
			return sim.Cycle{Kind: sim.Dies, Settles: now.generation, Period: 1, Searched: now.generation}
		}
		if s.Board.Width == 0 {
			now.corner.X = w.Bounds().X
		}
		if s.Board.Height == 0 {
			now.corner.Y = w.Bounds().Y
		}
		key := fmt.Append(nil, rule.Strobes(rule.Rule(s.Rule)) && now.generation%2 == 1)
		for at, state := range w.Setup().Pattern.Cells() {
			x, y := at.X-now.corner.X, at.Y-now.corner.Y
			key = append(key, byte(x), byte(x>>8), byte(y), byte(y>>8), byte(state))
		}
		first, ok := seen[string(key)]
		if !ok {
			seen[string(key)] = now
			continue
		}
		c := sim.Cycle{
			Kind: sim.Oscillator, Settles: first.generation, Period: now.generation - first.generation,
			DX: now.corner.X - first.corner.X, DY: now.corner.Y - first.corner.Y, Searched: now.generation,
		}
		if c.DX != 0 || c.DY != 0 {
			c.Kind = sim.Spaceship
		} else if c.Period == 1 {
			c.Kind = sim.Still
		}
		return c
	}
	return sim.Cycle{Kind: sim.Unknown, Searched: generations}
}

func smallSoup(r *rand.Rand, side int64) sim.Pattern {
	var live []sim.Point
	for i := range side * side {
		if r.IntN(5) < 2 {
			live = append(live, sim.Point{X: i % side, Y: i / side})
		}
	}
	return sim.NewPattern(live...)
}

func randomCounts(r *rand.Rand, digits string) string {
	return strings.Map(func(d rune) rune {
		if r.IntN(3) > 0 {
			return -1
		}
		return d
	}, digits)
}

func TestFindCycleMatchesKeepingEveryGeneration(t *testing.T) {
	const generations = 64
	rules := []string{"B3/S23", "B36/S23", "B2-a/S12", "B2/S013V", "345/2/4", "/2/3", "23/3/3", "B013468/S02", "B01245/S0125", "B0123478/S01234678"}
	boards := []string{"", "", "", ":T7,6", ":P8,6", ":K6*,7", ":C6,6", ":S7", ":T8+1,6", ":T0,7", ":P6,0"}
	r := rand.New(rand.NewPCG(1, 2))
	kinds := map[sim.Kind]int{}
	for range naive.Rounds(800) {
		text := rules[r.IntN(len(rules))]
		if r.IntN(3) == 0 {
			text = "B" + randomCounts(r, "0345678") + "/S" + randomCounts(r, "012345678")
		}
		text += boards[r.IntN(len(boards))]
		s := sim.Setup{Pattern: smallSoup(r, 3+r.Int64N(4)), OddStart: r.IntN(2) == 0}
		var err error
		if s.Rule, s.Board, err = sim.ParseRule(text); err != nil {
			t.Fatal(err)
		}
		got, want := findCycle(t, s, generations), cycleByKeepingAll(t, s, generations)
		kinds[got.Kind]++
		if got.Kind == sim.Ash || got.Kind == sim.Gun || got.Kind == sim.Puffer {
			checkEndless(t, s, got)
			got = sim.Cycle{Kind: sim.Unknown, Searched: generations}
		}
		if got.AsGiven = false; got != want {
			t.Fatalf("%s, %v: got %+v, want %+v", text, cellList(s.Pattern), got, want)
		}
	}
	for _, kind := range []sim.Kind{sim.Unknown, sim.Dies, sim.Still, sim.Oscillator, sim.Spaceship, sim.Ash} {
		if kinds[kind] == 0 && !testing.Short() {
			t.Errorf("no soup came out as %s, so that kind is not tested", kind)
		}
	}
}

// checkEndless runs far past a claim about a pattern that never repeats whole. Ash
// keeps its population, and guns and puffers grow.
func checkEndless(t *testing.T, s sim.Setup, c sim.Cycle) {
	t.Helper()
	w := worldAt(t, s, c.Settles)
	first := w.Population()
	stepped(t, w, c.Period*1680) // a multiple of the periods of common ships
	if last := w.Population(); (c.Kind == sim.Ash) != (last == first) || last < first {
		t.Errorf("%v, %v: found %+v, but the population goes from %d to %d", s.Rule, cellList(s.Pattern), c, first, last)
	}
}

func cellList(p sim.Pattern) (live []sim.Point) {
	for at := range p.Cells() {
		live = append(live, at)
	}
	return live
}

// In Life's ash, each cell of a generation is found again some periods on, in
// place or moved as a glider or a lightweight spaceship moves. So the generation
// before the first is one in which some cell is not, or the population differs.
func TestAshSettlesAtTheFirstGenerationOfFreeFlight(t *testing.T) {
	const later = 240
	flies := func(s sim.Setup, generation int64) bool {
		w := worldAt(t, s, generation)
		before := cellList(w.Setup().Pattern)
		for range 3 {
			stepped(t, w, later)
			after := map[sim.Point]bool{}
			for _, at := range cellList(w.Setup().Pattern) {
				after[at] = true
			}
			n := (w.Generation() - generation) / 4
			for _, at := range before {
				found := false
				for _, v := range [][2]int64{{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {2, 0}, {-2, 0}, {0, 2}, {0, -2}} {
					found = found || after[sim.Point{X: at.X + n*v[0], Y: at.Y + n*v[1]}]
				}
				if !found || len(after) != len(before) {
					return false
				}
			}
		}
		return true
	}
	r := rand.New(rand.NewPCG(3, 4))
	ashes := 0
	for range 80 {
		s := sim.Setup{Pattern: smallSoup(r, 12)}
		switch c := findCycle(t, s, 0); c.Kind {
		case sim.Unknown:
			t.Errorf("%v: nothing was found", cellList(s.Pattern))
		case sim.Ash:
			if ashes++; !flies(s, c.Settles) || flies(s, c.Settles-1) {
				t.Errorf("%v: found %+v, but it does not settle then", cellList(s.Pattern), c)
			}
		}
	}
	if ashes < 20 {
		t.Errorf("only %d soups came out as ash", ashes)
	}
}
