package sim_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/examples"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
	"github.com/lifegif/lifegif/sim/seed"
)

// specimen returns a built-in pattern by name, or reads RLE.
func specimen(t testing.TB, text string) sim.Setup {
	t.Helper()
	if data, err := fs.ReadFile(examples.Patterns, text+".rle"); err == nil {
		text = string(data)
	}
	s, err := seed.Read(strings.NewReader(text), seed.Options{Format: "rle"})
	if err != nil {
		t.Fatal(err)
	}
	return s.Setup
}

// beside adds another specimen to a setup, at (x, y).
func beside(t testing.TB, s sim.Setup, other string, x, y int64) sim.Setup {
	t.Helper()
	s.Pattern = sim.NewPattern(append(cellList(s.Pattern), cellList(specimen(t, other).Pattern.Moved(x, y))...)...)
	return s
}

func worldAt(t testing.TB, s sim.Setup, generation int64) *sim.World {
	t.Helper()
	w, err := sim.NewWorld(s, sim.Options{Engine: sim.Tiles})
	if err != nil {
		t.Fatal(err)
	}
	return stepped(t, w, generation)
}

func findCycle(t testing.TB, s sim.Setup, generations int64) sim.Cycle {
	t.Helper()
	c, err := sim.FindCycle(t.Context(), s, sim.Search{Generations: generations})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

const (
	gliderNW     = "3o$o$bo!"
	gliderSW     = "bo$o$3o!"
	switchEngine = "bobo$o$bo2bo$3b3o!"
)

func TestFindCycleKeepsPublishedFigures(t *testing.T) {
	naive.Slow(t)
	onBoard := func(name string, b sim.Board) sim.Setup {
		s := specimen(t, name)
		s.Board = b
		return s
	}
	of := func(text string) sim.Setup { return specimen(t, text) }
	for _, c := range []struct {
		name  string
		setup sim.Setup
		want  sim.Cycle
	}{
		{"nothing", sim.Setup{}, sim.Cycle{Kind: sim.Dies, Period: 1}},
		{"diehard", of("diehard"), sim.Cycle{Kind: sim.Dies, Settles: 130, Period: 1}},
		{"block", of("block"), sim.Cycle{Kind: sim.Still, Period: 1, AsGiven: true}},
		{"pre-block", of("2o$o!"), sim.Cycle{Kind: sim.Still, Settles: 1, Period: 1}},
		{"pentadecathlon", of("pentadecathlon"), sim.Cycle{Kind: sim.Oscillator, Period: 15, AsGiven: true}},
		{"pulsar and a spark", beside(t, of("pulsar"), "o!", 20, 0), sim.Cycle{Kind: sim.Oscillator, Settles: 1, Period: 3, AsGiven: true}},
		{"pi-heptomino", of("pi-heptomino"), sim.Cycle{Kind: sim.Oscillator, Settles: 173, Period: 2}},
		{"thunderbird", of("thunderbird"), sim.Cycle{Kind: sim.Oscillator, Settles: 243, Period: 2}},
		{"glider", of("glider"), sim.Cycle{Kind: sim.Spaceship, Period: 4, DX: 1, DY: 1, AsGiven: true}},
		{"lightweight ship without its spark", of("bo$o$o3bo$4o!"), sim.Cycle{Kind: sim.Spaceship, Settles: 1, Period: 4, DX: -2, AsGiven: true}},
		{"glider on a torus", onBoard("glider", sim.Board{Edges: rule.Wrapped, Width: 10, Height: 8}), sim.Cycle{Kind: sim.Oscillator, Period: 160, AsGiven: true}},
		{"glider in a tube", onBoard("glider", sim.Board{Edges: rule.Wrapped, Height: 7}), sim.Cycle{Kind: sim.Spaceship, Period: 28, DX: 7, AsGiven: true}},
		{"Gosper gun", of("gosper-gun"), sim.Cycle{Kind: sim.Gun, Period: 30, AsGiven: true}},
		{"Simkin gun", of("simkin-gun"), sim.Cycle{Kind: sim.Gun, Period: 120, AsGiven: true}},
		{"Gosper gun and figure eight", beside(t, of("gosper-gun"), "figure-eight", 0, -20), sim.Cycle{Kind: sim.Gun, Period: 120, AsGiven: true}},
		{"blinker puffer", of("blinker-puffer"), sim.Cycle{Kind: sim.Puffer, Period: 8, DX: -4, AsGiven: true}},
		{"puffer train", of("puffer-train"), sim.Cycle{Kind: sim.Puffer, Period: 140, DY: -70, AsGiven: true}},
		{"space rake", of("space-rake"), sim.Cycle{Kind: sim.Puffer, Period: 20, DX: 10, AsGiven: true}},
		{"ten-cell growth", of("ten-cell-growth"), sim.Cycle{Kind: sim.Puffer, Period: 288, DX: -24, DY: -24}},
		{"R-pentomino", of("r-pentomino"), sim.Cycle{Kind: sim.Ash, Settles: 1103, Period: 2}},
		{"switch engine, which fails", of(switchEngine), sim.Cycle{Kind: sim.Ash, Settles: 3911, Period: 2}},
		{"acorn", of("acorn"), sim.Cycle{Kind: sim.Ash, Settles: 5206, Period: 2}},
		{"rabbits", of("rabbits"), sim.Cycle{Kind: sim.Ash, Settles: 17331, Period: 2}},
		{"gliders that part", beside(t, of("glider"), gliderNW, -10, -10), sim.Cycle{Kind: sim.Ash, Period: 1}},
		{"pulsar and Schick engine", beside(t, of("pulsar"), "schick-engine", -40, 0), sim.Cycle{Kind: sim.Ash, Period: 3}},
		{"block and Sir Robin", beside(t, of("sir-robin"), "block", 80, 80), sim.Cycle{Kind: sim.Ash, Period: 1}},
	} {
		got := findCycle(t, c.setup, 0)
		if got.Searched = 0; got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestFindCycleNeedsFewGenerations(t *testing.T) {
	for _, c := range []struct {
		name        string
		generations int64
		want        sim.Kind
	}{
		{"pulsar", 2, sim.Unknown},
		{"pulsar", 3, sim.Oscillator},
		{"diehard", 129, sim.Unknown},
		{"diehard", 130, sim.Dies},
		{"gosper-gun", 50, sim.Gun},
		{"blinker-puffer", 100, sim.Puffer},
		{"r-pentomino", 1102, sim.Unknown},
		{"r-pentomino", 1120, sim.Ash},
	} {
		if got := findCycle(t, specimen(t, c.name), c.generations); got.Kind != c.want || got.Searched > c.generations {
			t.Errorf("%s within %d generations: got %+v, want %s", c.name, c.generations, got, c.want)
		}
	}
}

// Each of these looks settled for as long as it is searched, but is not.
func TestFindCycleForeseesCollisions(t *testing.T) {
	glider, gun := specimen(t, "glider"), specimen(t, "gosper-gun")
	for name, s := range map[string]sim.Setup{
		"glider and block":           beside(t, glider, "block", 1000, 1000),
		"gliders that cross":         beside(t, glider, gliderSW, 2000, 0),
		"gliders that leave a block": beside(t, beside(t, glider, gliderSW, 2000, 0), "block", 1000, -50),
		"ship that overtakes":        beside(t, beside(t, specimen(t, "loafer"), "bo2bo$o$o3bo$4o!", 900, 2), "block", 1000, 0),
		"gun and block":              beside(t, gun, "block", 1014, 1000),
		"gun and glider":             beside(t, gun, gliderSW, 2014, 20),
		"puffer and block":           beside(t, specimen(t, "blinker-puffer"), "block", -1000, 8),
		"puffer and slower ship":     beside(t, specimen(t, "blinker-puffer"), "loafer", -1000, 4),
	} {
		if got := findCycle(t, s, 600); got != (sim.Cycle{Kind: sim.Unknown, Searched: 600}) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestShipThatOutrunsJunkIsNoPuffer(t *testing.T) {
	for _, ship := range []string{"schick-engine", "weekender", "sir-robin"} {
		if got := findCycle(t, beside(t, specimen(t, ship), "acorn", 150, 150), 2000); got.Kind != sim.Unknown {
			t.Errorf("%s: got %+v", ship, got)
		}
	}
}

func TestFindCycleStopsAtItsLimits(t *testing.T) {
	doomed := beside(t, specimen(t, "glider"), "block", 1e12, 1e12)
	for name, o := range map[string]sim.Search{
		"work":   {Generations: 1e9, Work: 100_000},
		"memory": {Generations: 1e9, Work: 1e15, Options: sim.Options{MaxMemory: 1 << 20}},
	} {
		if c, err := sim.FindCycle(t.Context(), doomed, o); err != nil || c.Kind != sim.Unknown || c.Searched < 1000 || c.Searched > 10_000 {
			t.Errorf("%s: got %+v, %v", name, c, err)
		}
	}

	bloom := sim.Search{Options: sim.Options{MaxMemory: 1 << 17}}
	if c, err := sim.FindCycle(t.Context(), specimen(t, "seeds-bloom"), bloom); err != nil || c.Kind != sim.Unknown {
		t.Errorf("a pattern that outgrows memory: got %+v, %v", c, err)
	}
	vast := specimen(t, "glider")
	vast.Board = sim.Board{Edges: rule.Wrapped, Width: 1 << 16, Height: 1 << 16}
	if c := findCycle(t, vast, 0); c != (sim.Cycle{Kind: sim.Unknown}) {
		t.Errorf("a vast board: got %+v", c)
	}
}

func TestFindCycleLeavesAHugeTreeAlone(t *testing.T) {
	text := "[M2]\n$.**$.**$\n"
	for level := 4; level < 24; level++ {
		text += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", level, level-3)
	}
	blocks, err := seed.Read(strings.NewReader(text), seed.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if c, err := sim.FindCycle(t.Context(), blocks.Setup, sim.Search{Work: 1e15}); err != nil || c != (sim.Cycle{Kind: sim.Unknown}) {
		t.Errorf("got %+v, %v", c, err)
	}
}

// Wherever the work runs out, the answer is the true one or none.
func TestFindCycleIsNeverWrongForLackOfWork(t *testing.T) {
	for _, s := range []sim.Setup{
		specimen(t, "gosper-gun"), specimen(t, "blinker-puffer"), specimen(t, "pi-heptomino"),
		beside(t, specimen(t, "pulsar"), "glider", 20, 20),
	} {
		want := findCycle(t, s, 0)
		for work := int64(1); work < 30_000; work += 1 + work/30 {
			got, err := sim.FindCycle(t.Context(), s, sim.Search{Work: work})
			if got.Searched = want.Searched; err != nil || got != want && got.Kind != sim.Unknown {
				t.Fatalf("with %d work: got %+v, %v; want %+v", work, got, err, want)
			}
		}
	}
}

func TestFindCycleReportsErrors(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sim.FindCycle(ctx, specimen(t, "acorn"), sim.Search{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	if _, err := sim.FindCycle(t.Context(), sim.Setup{}, sim.Search{Generations: -1}); err == nil {
		t.Error("a negative number of generations was accepted")
	}
	offBoard := specimen(t, "pulsar")
	offBoard.Board = sim.Board{Edges: rule.Walled, Width: 4, Height: 4}
	if _, err := sim.FindCycle(t.Context(), offBoard, sim.Search{}); err == nil {
		t.Error("cells off the board were accepted")
	}
}

func TestCoreLeavesOutShipsThatFlyAway(t *testing.T) {
	for _, c := range []struct {
		name             string
		generation, w, h int64
	}{{"r-pentomino", 1103, 109, 51}, {"acorn", 5206, 168, 215}} {
		if got := worldAt(t, specimen(t, c.name), c.generation).Core(); got.W != c.w || got.H != c.h {
			t.Errorf("%s: got %v, want %d×%d", c.name, got, c.w, c.h)
		}
	}
	gun := specimen(t, "gosper-gun")
	for w := worldAt(t, gun, 900); w.Generation() < 930; stepped(t, w, 1) {
		if core := w.Core(); core.W != 36 || !core.In(gun.Pattern.Bounds().Grown(7)) {
			t.Errorf("the gun at generation %d: got %v", w.Generation(), core)
		}
	}
}

func TestCoreKeepsWhatIsNotFlyingAway(t *testing.T) {
	onTorus := beside(t, specimen(t, "block"), "glider", 20, 20)
	onTorus.Board = sim.Board{Edges: rule.Wrapped, Width: 99, Height: 99}
	setups := map[string]sim.Setup{
		"nothing":         {},
		"a fleet":         beside(t, specimen(t, "glider"), "lwss", 30, 0),
		"an inbound ship": beside(t, specimen(t, "glider"), "block", 50, 50),
		"a torus":         onTorus,
	}
	for _, name := range []string{"glider", "hwss", "schick-engine", "canada-goose", "copperhead", "sir-robin"} {
		setups[name] = specimen(t, name)
	}
	for name, s := range setups {
		for w := worldAt(t, s, 0); w.Generation() < 12; stepped(t, w, 1) {
			if w.Core() != w.Bounds() {
				t.Errorf("%s at generation %d: got %v, want %v", name, w.Generation(), w.Core(), w.Bounds())
			}
		}
	}
}

func ExampleFindCycle() {
	rPentomino := sim.NewPattern(
		sim.Point{X: 1, Y: 0}, sim.Point{X: 2, Y: 0},
		sim.Point{X: 0, Y: 1}, sim.Point{X: 1, Y: 1},
		sim.Point{X: 1, Y: 2},
	)
	c, err := sim.FindCycle(context.Background(), sim.Setup{Pattern: rPentomino}, sim.Search{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(c.Kind, "from generation", c.Settles, "with period", c.Period)
	// Output: ash from generation 1103 with period 2
}

func BenchmarkFindCycle(b *testing.B) {
	run := func(name string, s sim.Setup, generations int64) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				findCycle(b, s, generations)
			}
		})
	}
	soup := smallSoup(rand.New(rand.NewPCG(1, 1)), 256)
	run("soup", sim.Setup{Pattern: soup, Board: sim.Board{Edges: rule.Wrapped, Width: 256, Height: 256}}, 500)
	for _, name := range []string{"pulsar", "gosper-gun", "space-rake", "r-pentomino", "acorn", "rabbits"} {
		run(name, specimen(b, name), 0)
	}
}

func BenchmarkCore(b *testing.B) {
	acorn := specimen(b, "acorn")
	for b.Loop() {
		for w := worldAt(b, acorn, 0); w.Generation() < 5200; stepped(b, w, 52) {
			w.Core()
		}
	}
}
