package sim_test

// bgolly 3.3 is older than HROT and Super, so these tests follow Golly's help pages.

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// hrot is a rule spelt out: a weight for each cell in range, where "." is 0 and "a" is -1.
type hrot struct {
	weights         string
	survival, birth []int
	values          []int // of each state
}

func (h hrot) step(cells naive.Cells) naive.Cells {
	rows, sums, next := strings.Split(h.weights, "/"), map[cell.Point]int{}, naive.Cells{}
	for at, state := range cells {
		sums[at] += 0
		for y, row := range rows {
			for x, mark := range row {
				seer := cell.Point{X: at.X - int64(x-len(rows)/2), Y: at.Y - int64(y-len(rows)/2)}
				sums[seer] += h.values[state] * max(strings.IndexRune("a.123456789", mark)-1, -1)
			}
		}
	}
	for at, sum := range sums {
		switch state := int(cells[at]); {
		case state == 0 && slices.Contains(h.birth, sum), state == 1 && slices.Contains(h.survival, sum):
			next[at] = 1
		case state > 0 && state+1 < len(h.values):
			next[at] = cell.State(state + 1)
		}
	}
	return next
}

func TestHROTNeighbourhoods(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for shape, weights := range map[string]string{
		"M": "11111/11111/11.11/11111/11111", "N": "..1../.111./11.11/.111./..1..", "C": ".111./11111/11.11/11111/.111.",
		"2": "...1.../.11111./.11111./111.111/.11111./.11111./...1...",
		"B": ".1.1./1.1.1/.1.1./1.1.1/.1.1.", "D": "1.1.1/.1.1./1...1/.1.1./1.1.1", "+": "..1../..1../11.11/..1../..1..",
		"X": "1...1/.1.1./...../.1.1./1...1", "*": "1.1.1/.111./11.11/.111./1.1.1", "#": ".1.1./11111/.1.1./11111/.1.1.",
		"H": "111../1111./11.11/.1111/..111", "A": "1.1../.11../11.11/..11./..1.1", "3": "..1../..1../11.../...1./....1",
		"G": "12321/24642/36963/24642/12321", "@891891": "1...1/..1../.1.1./..1../1...1", "@C10003H": "11.../..1../...../...../...11",
		"W123401323": "123/4.1/323", "W090181010100020102H": "91a/11./212", "W193401023,0121": "1a3/4.1/.23",
	} {
		for _, states := range []int{2, 4} {
			h := hrot{weights, []int{0, 2, 3, 4, 7}, []int{2, 3, 6}, []int{0, 1, 0, 0}[:states]}
			if strings.Contains(shape, ",") {
				h.values = []int{0, 1, 2, 1}
			}
			reach, text := strings.Count(weights, "/")/2, ",S0,2-4,7,B2-3,6,N"+shape
			if shape == "3" || shape == "@C10003H" {
				text = strings.Replace(text, "4,7", "4", 1)
			}
			cells := naive.Soup(rng, cell.Rect{X: -8, Y: -8, W: 16, H: 16}, len(h.values))
			s := setupOf(t, "R"+string(rune('0'+reach))+",C"+string(rune('0'+len(h.values)))+text, cells)
			for range 4 {
				cells = h.step(cells)
			}
			if got := worldAfter(t, s, sim.Options{}, 4).Setup().Pattern; len(cells) == 0 || !got.Equal(sim.Pattern(cells.Pattern())) {
				t.Errorf("%s has %d cells, want %d", s.Rule, got.Population(), len(cells))
			}
			if s.Rule.Hexagonal() != strings.ContainsAny(shape[len(shape)-1:], "HA") && shape != "3" || s.Rule.Decays() != (len(h.values) > 2) {
				t.Errorf("%s has the wrong lattice or kind of states", s.Rule)
			}
		}
	}
}

func TestDiamondsAndCheckerboardsTakeFewTapsAtAnyRange(t *testing.T) {
	const reach = 9
	rng := rand.New(rand.NewPCG(5, 5))
	for shape, inside := range map[string]func(x, y int) bool{
		"N": func(x, y int) bool { return max(x, -x)+max(y, -y) <= reach },
		"B": func(x, y int) bool { return (x+y)%2 != 0 },
		"D": func(x, y int) bool { return (x+y)%2 == 0 },
	} {
		h := hrot{survival: []int{40, 41, 42, 43, 44, 45, 46, 47, 48}, birth: []int{20, 21, 22, 23}, values: []int{0, 1}}
		for y := -reach; y <= reach; y++ {
			for x := -reach; x <= reach; x++ {
				h.weights += map[bool]string{true: "1", false: "."}[inside(x, y) && x|y != 0]
			}
			h.weights += "/"
		}
		h.weights = strings.TrimSuffix(h.weights, "/")
		cells := naive.Soup(rng, cell.Rect{X: -15, Y: -15, W: 30, H: 30}, 2)
		got := worldAfter(t, setupOf(t, "R9,C0,S40-48,B20-23,N"+shape, cells), sim.Options{}, 2)
		if cells = h.step(h.step(cells)); len(cells) == 0 || !got.Setup().Pattern.Equal(sim.Pattern(cells.Pattern())) {
			t.Errorf("N%s has %d cells, want %d", shape, got.Population(), len(cells))
		}
		if taps := rule.Rule(setupOf(t, "R300,C0,S1,B1,N"+shape, nil).Rule).Sum().Taps; len(taps) > 12 {
			t.Errorf("N%s takes %d taps at a range of 300", shape, len(taps))
		}
	}
}

func TestB0IsHiddenAtAnyRangeAsInLife(t *testing.T) {
	cells := naive.Soup(rand.New(rand.NewPCG(2, 2)), cell.Rect{W: 20, H: 20}, 2)
	for sum, table := range map[string]string{
		"R1,C0,S0-1,B0-1,3,5-6,8": "B013568/S01", "R1,C0,S0-4,6-8,B0-4,7-8": "B0123478/S01234678", "R1,C0,M1,S3..9,B0..2,NM": "B012/S2345678",
	} {
		got, want := worldAfter(t, setupOf(t, sum, cells), sim.Options{}, 9).Setup(), worldAfter(t, setupOf(t, table, cells), sim.Options{}, 9).Setup()
		if !got.Pattern.Equal(want.Pattern) || got.OddStart != want.OddStart {
			t.Errorf("%s is not %s", sum, table)
		}
	}
}

// Golly complements only the sums from 0 to the highest, and a sum below 0 is dead.
func TestB0WithNegativeWeightsIsAsInGolly(t *testing.T) {
	got := worldAfter(t, setupOf(t, "R1,C0,S0-2,B0-2,NW1a3409323", naive.Cells{{X: 1, Y: 1}: 1}), sim.Options{}, 1)
	if !got.Setup().Pattern.Equal(drawing("o.o/..o/o..")) {
		t.Errorf("got %d cells in %v", got.Population(), got.Bounds())
	}
}

func TestSuperStates(t *testing.T) {
	const same = 255
	three := func(state sim.State) []sim.State { return []sim.State{state, state, state} }
	for _, c := range []struct {
		why    string
		states []sim.State
		around []sim.State
		want   []sim.State
	}{
		{"a survivor keeps its state", []sim.State{1, 3, 5, 7, 9, 11, 13, 25}, []sim.State{1, 15}, []sim.State{same}},
		{"a death leaves its kind's trail", []sim.State{1, 3, 5, 7, 9, 11}, nil, []sim.State{2, 4, 4, 8, 10, 12}},
		{"or none", []sim.State{13, 15, 17, 19, 21, 23, 25}, nil, []sim.State{0}},
		{"marks stay marked", []sim.State{4, 6, 8}, three(9), []sim.State{3, 6, 7}},
		{"a birth takes after its parents", []sim.State{0, 2, 10, 18}, three(11), []sim.State{11}},
		{"with no trail too", []sim.State{0, 12}, three(21), []sim.State{21}},
		{"parents with trails that differ give 1", []sim.State{0}, []sim.State{9, 9, 11}, []sim.State{1}},
		{"those without give 13", []sim.State{0}, []sim.State{15, 17, 17}, []sim.State{13}},
		{"a mix gives 1", []sim.State{0}, []sim.State{1, 17, 17}, []sim.State{1}},
		{"past marks, a trail starts", []sim.State{0}, three(3), []sim.State{1}},
		{"past a gate, it ends", []sim.State{0}, three(7), []sim.State{13}},
		{"a wall kills", []sim.State{1, 3, 5, 9, 11, 15}, []sim.State{1, 1, 6}, []sim.State{2, 4, 4, 10, 12, 0}},
		{"dead states last, but for 14", []sim.State{2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24}, nil, []sim.State{2, 4, 6, 8, 10, 12, 0, 16, 18, 20, 22, 24}},
		{"a live cell wakes labels", []sim.State{16, 24}, []sim.State{13}, []sim.State{14, 18}},
		{"14 spreads", []sim.State{16}, []sim.State{14}, []sim.State{14}},
		{"labels cycle", []sim.State{18, 20, 22}, []sim.State{18, 20, 22}, []sim.State{22, 18, 20}},
	} {
		for i, state := range c.states {
			cells := naive.Cells{{}: state}
			for x, neighbour := range c.around {
				cells[cell.Point{X: int64(x - 1), Y: -1}] = neighbour
			}
			window, want := sim.Window{Cols: 1, Rows: 1}, c.want[i%len(c.want)]
			if want == same {
				want = state
			}
			if worldAfter(t, setupOf(t, "LifeSuper", cells), sim.Options{}, 1).Read(&window); window.States[0] != want {
				t.Errorf("%s: %d beside %v became %d, want %d", c.why, state, c.around, window.States[0], want)
			}
		}
	}
}

func TestOddStatesOfAMarkedRuleFollowThePlainRule(t *testing.T) {
	odd := func(p sim.Pattern) naive.Cells {
		cells := naive.Cells{}
		for at, state := range p.Cells() {
			cells[cell.Point(at)] = state % 2
		}
		return cells
	}
	rng := rand.New(rand.NewPCG(3, 3))
	for _, plain := range []string{"B36/S23", "B2-a/S12", "B2o/S2m34H", "B13/S012V"} {
		for suffix, states := range map[string]int{"History": 7, "Super": 26} {
			cells := naive.Cells{}
			for i := range int64(400) {
				if state := sim.State(rng.IntN(states)); state != 6 {
					cells[cell.Point{X: i % 20, Y: i / 20}] = state
				}
			}
			s := setupOf(t, plain+suffix, cells)
			got := odd(worldAfter(t, s, sim.Options{}, 12).Setup().Pattern).Pattern()
			if want := worldAfter(t, setupOf(t, plain, odd(s.Pattern)), sim.Options{}, 12); !want.Setup().Pattern.Equal(sim.Pattern(got)) {
				t.Errorf("%s has %d live cells, want %d", s.Rule, got.Population(), want.Population())
			}
		}
	}
}

// Two of Bosco's bugs feel each other from up to ten cells away, so paths that would be
// far enough apart in Life are not.
func TestAshAllowsForALongerRange(t *testing.T) {
	const period = 5
	bug := drawing("...ooo.../..ooooo../.oo...oo./oo.....oo/ooo...ooo/oooo.oooo/ooooooooo/.ooooooo./.ooooooo./..ooooo..")
	kinds := map[sim.Kind]int{}
	for apart := int64(10); apart < 24; apart++ {
		cells := naive.Cells{}
		for at := range bug.Cells() {
			cells[cell.Point(at)], cells[cell.Point{X: at.X + apart, Y: 400 - at.Y}] = 1, 1
		}
		s := setupOf(t, "Bosco", cells)
		c, err := sim.FindCycle(t.Context(), s, sim.Search{Generations: 100})
		if kinds[c.Kind]++; err != nil {
			t.Fatal(err)
		}
		later := worldAfter(t, s, sim.Options{}, 100*period)
		if undisturbed := later.Population() == s.Pattern.Population() && later.Bounds().W == s.Pattern.Bounds().W; c.Kind == sim.Ash && !undisturbed {
			t.Errorf("%d apart, bugs that will meet were taken for ash", apart)
		}
	}
	if kinds[sim.Ash] == 0 || kinds[sim.Unknown] == 0 {
		t.Errorf("found %v, want both ash and collisions to come", kinds)
	}
}
