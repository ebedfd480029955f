package seed

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/naive"
)

// macrocellTower returns a file whose every node, up to the given level, is made
// of the one before. In quarters, N stands for that node.
func macrocellTower(leaf, quarters string, top int) string {
	text := "[M2]\n" + leaf + "\n"
	for level := 4; level <= top; level++ {
		text += fmt.Sprintf("%d %s\n", level, strings.ReplaceAll(quarters, "N", fmt.Sprint(level-3)))
	}
	return text
}

func macrocellOf(text string) (Seed, error) {
	return Read(strings.NewReader(text), Options{Name: "x.mc", Format: Macrocell})
}

var macrocellSamples = []struct {
	name, text string
	want       []sim.Point
}{
	{"empty", "[M2] (golly 3.3)\n#R B3/S23\n", nil},
	{"empty root", "[M2]\n9 0 0 0 0\n", nil},
	{"south-east starts at (0, 1)", "[M2]\n*$\n4 0 0 0 1\n", []sim.Point{{X: 0, Y: 1}}},
	{"a leaf alone", "[M2]\n$.*$\n", []sim.Point{{X: -3, Y: -2}}},
	{"shared nodes", "[M2]\n$..*\n4 0 1 0 0\n5 2 0 0 2", []sim.Point{{X: -6, Y: -14}, {X: 10, Y: 2}}},
	{"CR, CR LF, blanks and indents", "[M2]\r\n\r\n *$ \r4  0 0\t0 1 \r\n\n", []sim.Point{{X: 0, Y: 1}}},
	{"far away", macrocellTower("*", "N 0 0 0", 61), []sim.Point{{X: -1 << 60, Y: 1 - 1<<60}}},
	{"two states, written as many", "[M2]\n#R Life\n1 0 1 1 0\n2 0 0 0 1\n", []sim.Point{{X: 1, Y: 1}, {X: 0, Y: 2}}},
	{
		"LifeHistory", "[M2]\n#R LifeHistory\n1 1 2 3 4\n1 5 0 0 0\n2 1 2 0 0\n3 0 0 3 0\n4 0 4 0 0\n5 0 0 0 5\n",
		[]sim.Point{{X: 8, Y: 5}, {X: 8, Y: 6}, {X: 10, Y: 5}},
	},
}

func TestMacrocellCells(t *testing.T) {
	for _, sample := range macrocellSamples {
		m, err := macrocellOf(sample.text)
		if want := sim.NewPattern(sample.want...); err != nil || !want.Equal(m.Pattern) {
			t.Errorf("%s: got %d cells in %v, want %v; error %v", sample.name, m.Pattern.Population(), m.Pattern.Bounds(), sample.want, err)
		}
	}
}

func TestMacrocellHeader(t *testing.T) {
	s, err := macrocellOf("[M2] (golly)\n#R  LifeHistory:T9,9\n#G 1,234\n#C one\n#C\n# two\n#three\n1 6 1 6 0\n")
	if err != nil || s.ruleText() != "LifeHistory:T9,9" || s.Pattern.Population() != 3 || !slices.Equal(s.Comments, []string{"one", "two", "three"}) {
		t.Errorf("got %+v, error %v", s, err)
	}
}

var macrocellFaults = map[string]string{
	"[M2]\n*o$\n":                             `x.mc:2:2: found "o"`,
	"[M2]\n........*$\n":                      "x.mc:2:9: found a cell in column 9",
	"[M2]\n$$$$$$$$*\n":                       "x.mc:2:9: found a cell in column 1 of row 9",
	"[M2]\n*$\n4 0 0 1\n":                     "x.mc:3:8: found the end of the line",
	"[M2]\n*$\n4 0 0 1 0 0\n":                 `x.mc:3:11: found "0", but a macrocell node is five numbers`,
	"[M2]\n*$\n4 0 -1 1 0\n":                  `x.mc:3:5: found "-1"`,
	"[M2]\n*$\n4 0 99999999999 1 0\n":         `x.mc:3:5: found "99999999999"`,
	"[M2]\r\n*$\r\n4 0 0 2 0\r\n":             "x.mc:3:7: found node 2, but only 1 come before",
	"[M2]\n*$\n5 1 0 0 0\n":                   "x.mc:3:3: found node 1, of level 3",
	"[M2]\n0 0 0 0 0\n":                       "x.mc:2:1: found level 0",
	"[M2]\n*$\n4 1 0 0 0\n**$\n":              "x.mc:4:1: found a last node of level 3",
	"[M2]\n*$\n4 1 0 0 0\n4 0 1 0 0\n\n":      "x.mc:4:1: found a last node of level 4",
	"[M2]\n#G soon\n":                         `x.mc:2:3: found the generation "soon"`,
	"[M2]\n#FRAMES 3 0 2^0\n":                 "x.mc:2:1: found a timeline",
	"[M2]\n#R WireWorld\n1 0 4 0 0\n":         "x.mc:3:1: found a cell in state 4, but the states of WireWorld end at 3",
	"[M2]\n#R LifeHistory\n1 7 0 0 0\n":       "x.mc:3:1: found a cell in state 7",
	"[M2]\n*$\n4 1 0 0 0\n[M2]\n*$\n":         `x.mc:4:1: found "[M2]"`,
	macrocellTower("*", "N 0 0 0", 63):        "x.mc:62:1: found a node 2^63 cells wide",
	macrocellTower("*", "N 0 0 0", 62):        "x.mc:61:1: a live cell is too far",
	macrocellTower("********", "N N N N", 50): "x.mc:49:1: there are too many live cells",
}

func TestMacrocellFaults(t *testing.T) {
	for text, want := range macrocellFaults {
		_, err := macrocellOf(text)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q gave the error %q, want %q", text, err, want)
		}
		if tooFar := len(text) > 100; errors.Is(err, sim.ErrTooFar) != tooFar {
			t.Errorf("%v: wraps ErrTooFar is %v", err, !tooFar)
		}
	}
}

func checkMacrocellRoundTrip(t *testing.T, s Seed) {
	t.Helper()
	var text bytes.Buffer
	if _, err := Write(&text, s, Macrocell); err != nil {
		t.Fatal(err)
	}
	back, err := Read(bytes.NewReader(text.Bytes()), Options{})
	if err != nil || !back.Pattern.Equal(s.Pattern) || back.Rule != s.Rule || back.OddStart != s.OddStart {
		t.Fatalf("read back something else, with the error %v, from\n%.2000s", err, &text)
	}
}

func TestMacrocellRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range naive.Rounds(200) {
		r, _, _ := sim.ParseRule([]string{"B36/S23", "345/2/256", "WireWorld"}[i%3])
		cells, spread := naive.Cells{}, int64(1)<<rng.IntN(61)
		for range rng.IntN(100) {
			cells[cell.Point{X: rng.Int64N(2*spread+1) - spread, Y: rng.Int64N(2*spread+1) - spread}] = sim.State(1 + rng.IntN(r.States()-1))
		}
		checkMacrocellRoundTrip(t, Seed{Setup: sim.Setup{Pattern: sim.Pattern(cells.Pattern()), Rule: r}})
	}
	huge, err := macrocellOf(macrocellTower("**$*", "N N N 0", 30))
	if err != nil || cell.Unpackable(cell.Pattern(huge.Pattern)) {
		t.Fatalf("got %d cells, error %v", huge.Pattern.Population(), err)
	}
	huge.Pattern = huge.Pattern.Moved(12345, -7)
	checkMacrocellRoundTrip(t, huge)
}

// Release 1 wrote drawn leaves under every rule.
func TestDrawnLeavesOpenUnderAnyRule(t *testing.T) {
	for _, r := range []string{"345/2/4", "B013568/S01"} {
		s, err := macrocellOf("[M2] (lifegif)\n#R " + r + "\n#G 1\n.**$**$.*$\n4 1 0 0 0\n5 0 0 0 2\n")
		if err != nil || s.Rule.String() != r || s.Pattern.Population() != 5 || s.OddStart != (r[0] == 'B') {
			t.Errorf("%s: got %+v, error %v", r, s, err)
		}
	}
}

func TestManyStatesAreCountedBeforeTheyAreUnpacked(t *testing.T) {
	text := "[M2]\n#R WireWorld\n1 3 3 3 3\n"
	for level := 2; level <= 40; level++ {
		text += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", level, level-1)
	}
	if _, err := macrocellOf(text); !errors.Is(err, errTooManyStates) {
		t.Errorf("got the error %v", err)
	}
}

func FuzzMacrocell(f *testing.F) {
	for _, sample := range macrocellSamples {
		f.Add([]byte(sample.text))
	}
	for text := range macrocellFaults {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := macrocellOf(string(data))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "x.mc:") {
				t.Fatalf("the error %q names no place", err)
			}
			return
		}
		checkMacrocellRoundTrip(t, m)
		if m.Pattern.Population() < 10_000 && m.Rule.States() == 2 {
			var points []sim.Point
			for at := range m.Pattern.Cells() {
				points = append(points, at)
			}
			if !sim.NewPattern(points...).Equal(m.Pattern) {
				t.Fatal("the tree differs from its own cells")
			}
		}
	})
}
