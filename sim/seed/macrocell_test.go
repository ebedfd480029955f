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
	"github.com/lifegif/lifegif/sim/seed/internal/source"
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

func macrocellOf(text string) (macrocell, error) {
	f, err := source.Decode("x.mc", text)
	if err != nil {
		return macrocell{}, err
	}
	return readMacrocell(f)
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
		if want := sim.NewPattern(sample.want...); err != nil || !want.Equal(sim.Pattern(m.pattern)) {
			t.Errorf("%s: got %d cells in %v, want %v; error %v", sample.name, m.pattern.Population(), m.pattern.Bounds(), sample.want, err)
		}
	}
}

func TestMacrocellHeader(t *testing.T) {
	m, err := macrocellOf("[M2] (golly)\n#R  LifeHistory:T9,9\n#G 1,234\n#C one\n#C\n# two\n#three\n1 6 1 6 0\n")
	if err != nil || m.rule != "LifeHistory:T9,9" || m.generation != 1234 || m.pattern.Population() != 1 ||
		!slices.Equal(m.comments, []string{"one", "two", "three"}) || len(m.notes) != 1 {
		t.Errorf("got %+v, error %v", m, err)
	}
}

func TestMacrocellWallsAreNoted(t *testing.T) {
	s, err := Read(strings.NewReader("[M2]\n#R LifeHistory\n1 6 1 6 0\n"), Options{})
	if err != nil || len(s.Notes) != 1 || !strings.Contains(s.Notes[0], "state F") {
		t.Errorf("got the notes %q, error %v", s.Notes, err)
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
	"[M2]\n#R WireWorld\n1 0 3 0 0\n":         `x.mc:3:5: found state 3 of the rule "WireWorld"`,
	"[M2]\n#R LifeHistory\n1 7 0 0 0\n":       "x.mc:3:3: found state 7",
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

func checkMacrocellRoundTrip(t *testing.T, m macrocell) {
	t.Helper()
	var text bytes.Buffer
	if err := writeMacrocell(&text, m); err != nil {
		t.Fatal(err)
	}
	back, err := macrocellOf(text.String())
	if err != nil || !back.pattern.Equal(m.pattern) || back.rule != m.rule || back.generation != m.generation {
		t.Fatalf("read back something else, with the error %v, from\n%s", err, &text)
	}
}

func TestMacrocellRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		points, spread := make([]sim.Point, rng.IntN(100)), int64(1)<<rng.IntN(61)
		for i := range points {
			points[i] = sim.Point{X: rng.Int64N(2*spread+1) - spread, Y: rng.Int64N(2*spread+1) - spread}
		}
		checkMacrocellRoundTrip(t, macrocell{pattern: cell.Pattern(sim.NewPattern(points...)), rule: "B36/S23", generation: rng.Int64N(3)})
	}
	huge, err := macrocellOf(macrocellTower("**$*", "N N N 0", 30))
	if err != nil || cell.Unpackable(huge.pattern) {
		t.Fatalf("got %d cells, error %v", huge.pattern.Population(), err)
	}
	huge.pattern = huge.pattern.Moved(12345, -7)
	checkMacrocellRoundTrip(t, huge)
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
		if m.pattern.Population() < 10_000 {
			var points []sim.Point
			for at := range m.pattern.Cells() {
				points = append(points, sim.Point(at))
			}
			if !sim.NewPattern(points...).Equal(sim.Pattern(m.pattern)) {
				t.Fatal("the tree differs from its own cells")
			}
		}
	})
}
