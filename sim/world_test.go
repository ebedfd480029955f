package sim_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

const (
	gliderRows = ".o./..o/ooo"
	acornRows  = ".o...../...o.../oo..ooo"
)

func tilesWorld(t testing.TB, p sim.Pattern, rule string, o sim.Options) *sim.World {
	t.Helper()
	r, b, err := sim.ParseRule(rule)
	if err != nil {
		t.Fatal(err)
	}
	o.Engine = sim.Tiles
	w, err := sim.NewWorld(sim.Setup{Pattern: p, Rule: r, Board: b}, o)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func stepped(t testing.TB, w *sim.World, n int64) *sim.World {
	t.Helper()
	if err := w.Step(t.Context(), n); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestWorldKeepsPublishedFigures(t *testing.T) {
	for _, c := range []struct {
		name, rows             string
		generation, population int64
	}{
		{"acorn", acornRows, 5206, 633},
		{"R-pentomino", ".oo/oo./.o.", 1103, 116},
		{"diehard", "......o./oo....../.o...ooo", 129, 2},
		{"diehard", "......o./oo....../.o...ooo", 130, 0},
	} {
		w := stepped(t, tilesWorld(t, drawing(c.rows), "Life", sim.Options{}), c.generation)
		if w.Population() != c.population || w.Generation() != c.generation {
			t.Errorf("%s has %d cells at %d, want %d at %d", c.name, w.Population(), w.Generation(), c.population, c.generation)
		}
	}
}

func TestWorldGliderFliesOnInLittleMemory(t *testing.T) {
	glider := drawing(gliderRows)
	w := stepped(t, tilesWorld(t, glider, "Life", sim.Options{MaxMemory: 32 << 10}), 100_000)
	if !w.Setup().Pattern.Equal(glider.Moved(25_000, 25_000)) {
		t.Errorf("it is %d cells in %v", w.Population(), w.Bounds())
	}
}

func TestWorldJumpsOverRepeats(t *testing.T) {
	const far = 1_000_000_000_000_037
	for _, c := range []struct {
		rows, rule string
		period     int64
	}{
		{gliderRows, "Life:T10,8", 160},
		{gliderRows, "Life:T13,67", 4 * 13 * 67},
		{gliderRows, "AntiLife:T10,8", 160},
		{"ooo", "Life", 2},
		{"", "Life:T0,9", 1},
	} {
		reports := 0
		got := stepped(t, tilesWorld(t, drawing(c.rows), c.rule, sim.Options{Progress: func(int64) { reports++ }}), far)
		want := stepped(t, tilesWorld(t, drawing(c.rows), c.rule, sim.Options{}), far%c.period)
		if !got.Setup().Pattern.Equal(want.Setup().Pattern) || got.Generation() != far {
			t.Errorf("%s: generation %d is not generation %d", c.rule, got.Generation(), want.Generation())
		}
		if reports == 0 || reports > 1000 {
			t.Errorf("%s: progress was reported %d times", c.rule, reports)
		}
	}
}

func TestWorldSetupHasTheSameFuture(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		r := naive.RandomRule(rng)
		soup := sim.Pattern(naive.Soup(rng, cell.Rect{W: 12, H: 12}, r.States()).Pattern())
		w := stepped(t, tilesWorld(t, soup, r.String()+[]string{"", ":K20*,13"}[rng.IntN(2)], sim.Options{}), rng.Int64N(6))
		again, err := sim.NewWorld(w.Setup(), sim.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := stepped(t, again, 7).Setup(), stepped(t, w, 7).Setup(); !got.Pattern.Equal(want.Pattern) || got.OddStart != want.OddStart {
			t.Errorf("%s: the futures differ", r)
		}
	}
}

func TestWorldIsTheSameOnAnyCores(t *testing.T) {
	soup := noise(700)
	for _, rule := range []string{"Just Friends", "Star Wars:T700,700"} {
		one := stepped(t, tilesWorld(t, soup, rule, sim.Options{Jobs: 1}), 6)
		many := stepped(t, tilesWorld(t, soup, rule, sim.Options{Jobs: 5}), 6)
		a, b := sim.Window{Cols: 700, Rows: 700}, sim.Window{Cols: 700, Rows: 700}
		one.Read(&a)
		many.Read(&b)
		if !slices.Equal(a.States, b.States) || one.Work() != many.Work() || one.Population() == 0 {
			t.Errorf("%s: one job and five differ", rule)
		}
	}
}

func TestNewWorldRefuses(t *testing.T) {
	glider := drawing(gliderRows)
	wrapped := func(w, h int64) sim.Board { return sim.Board{Edges: rule.Wrapped, Width: w, Height: h} }
	for _, c := range []struct {
		setup   sim.Setup
		options sim.Options
		want    string
	}{
		{sim.Setup{Board: wrapped(65537, 65536)}, sim.Options{}, "2^32"},
		{sim.Setup{Board: wrapped(1<<59, 1<<59)}, sim.Options{}, "2^32"},
		{sim.Setup{Board: wrapped(8192, 8192)}, sim.Options{MaxMemory: 1 << 20}, "more memory"},
		{sim.Setup{Board: wrapped(-1, 5)}, sim.Options{}, "width and height"},
		{sim.Setup{Board: sim.Board{Width: 5, Height: 5}}, sim.Options{}, "edges"},
		{sim.Setup{Board: sim.Board{Edges: rule.Sphere, Width: 5, Height: 6}}, sim.Options{}, "square"},
		{sim.Setup{Pattern: glider, Board: wrapped(2, 9)}, sim.Options{}, "do not lie on the board T2,9"},
		{sim.Setup{Pattern: glider.Moved(0, -1), Board: wrapped(0, 9)}, sim.Options{}, "do not lie on the board T0,9"},
		{sim.Setup{Pattern: glider.Moved(sim.Reach, 0)}, sim.Options{}, "2^60"},
		{sim.Setup{Pattern: sim.Pattern(naive.Cells{{}: 2}.Pattern())}, sim.Options{}, "state 2"},
		{sim.Setup{Pattern: glider}, sim.Options{MaxMemory: 100}, "more memory"},
		{sim.Setup{}, sim.Options{Engine: "quick"}, `no engine "quick"`},
		{sim.Setup{}, sim.Options{Jobs: -1}, "negative"},
	} {
		if _, err := sim.NewWorld(c.setup, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got the error %v, want one with %q", err, c.want)
		}
	}
}

func TestWorldIsWholeAfterAnError(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, c := range []struct {
		ctx     context.Context
		pattern sim.Pattern
		rule    string
		options sim.Options
		want    error
	}{
		{t.Context(), drawing(acornRows), "Gnarl", sim.Options{MaxMemory: 64 << 10}, sim.ErrMemory},
		{t.Context(), drawing(acornRows), "Gnarl:T0,70", sim.Options{MaxMemory: 64 << 10}, sim.ErrMemory},
		{t.Context(), drawing(gliderRows).Moved(sim.Reach-100, 0), "Life", sim.Options{}, sim.ErrTooFar},
		{t.Context(), drawing("ooo/o../.o.").Moved(0, 100-sim.Reach), "Life:T50,0", sim.Options{}, sim.ErrTooFar},
		{cancelled, drawing(acornRows), "Life", sim.Options{Progress: func(int64) { cancel() }}, context.Canceled},
	} {
		w := tilesWorld(t, c.pattern, c.rule, c.options)
		if err := w.Step(c.ctx, 1e9); !errors.Is(err, c.want) {
			t.Fatalf("%s: got the error %v, want %v", c.rule, err, c.want)
		}
		want := stepped(t, tilesWorld(t, c.pattern, c.rule, sim.Options{}), w.Generation())
		if w.Generation() == 0 || !w.Setup().Pattern.Equal(want.Setup().Pattern) {
			t.Errorf("after %v, the cells are not those of generation %d", c.want, w.Generation())
		}
	}
	w := stepped(t, tilesWorld(t, sim.Pattern{}, "Life", sim.Options{}), sim.Reach)
	if !errors.Is(w.Step(t.Context(), 1), sim.ErrTooFar) || w.Step(t.Context(), -1) == nil {
		t.Error("a step past generation 2^60, or backward, was not refused")
	}
}

func noise(side int64) sim.Pattern {
	return sim.Pattern(naive.Noise(rand.New(rand.NewPCG(1, 2)), side))
}

func BenchmarkTiles(b *testing.B) {
	for _, c := range []struct {
		name, rule  string
		pattern     sim.Pattern
		generations int64
	}{
		{"torus2048", "Life:T2048,2048", noise(2048), 1000},
		{"torus8192", "Life:T8192,8192", noise(8192), 100},
		{"torus256", "Life:T256,256", noise(256), 1000},
		{"torus120", "Life:T120,120", noise(120), 1000},
		{"plane1024", "Life", noise(1024), 5000},
		{"acorn", "Life", drawing(acornRows), 100_000},
		{"totalistic", "Day & Night:T1024,1024", noise(1024), 200},
		{"isotropic", "B2-a3ik4w/S12e3-n4jq:T1024,1024", noise(1024), 200},
		{"generations", "Star Wars:T1024,1024", noise(1024), 200},
	} {
		b.Run(c.name, func(b *testing.B) {
			var w *sim.World
			for b.Loop() {
				w = stepped(b, tilesWorld(b, c.pattern, c.rule, sim.Options{}), c.generations)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(int64(b.N)*w.Work()), "ns/work")
		})
	}
}

func BenchmarkTilesRead(b *testing.B) {
	for _, rule := range []string{"Life", "Brian's Brain"} {
		w := stepped(b, tilesWorld(b, noise(1024), rule, sim.Options{}), 30)
		for _, block := range []int64{1, 2, 3, 4} {
			b.Run(fmt.Sprintf("%s/block%d", rule, block), func(b *testing.B) {
				window := sim.Window{X: 5, Y: 5, Cols: 256, Rows: 256, Block: block}
				for b.Loop() {
					w.Read(&window)
				}
			})
		}
	}
}

func drawing(rows string) sim.Pattern { return sim.Pattern(naive.Drawing(rows)) }
