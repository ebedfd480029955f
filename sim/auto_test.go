package sim

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

var acorn = naive.Drawing(".o/...o/oo..ooo")

func mustParse(t *testing.T, text string) Rule {
	t.Helper()
	r, _, err := ParseRule(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func worldAfter(t testing.TB, s Setup, o Options, n int64) *World {
	t.Helper()
	w, err := NewWorld(s, o)
	if err == nil {
		err = w.Step(t.Context(), n)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func onHashLife(w *World) bool { return w.engine.(*auto).tree != nil }

func checkSameWorld(t *testing.T, rng *rand.Rand, got, want *World) {
	t.Helper()
	a, b := got.Setup(), want.Setup()
	if got.Population() != want.Population() || got.Bounds() != want.Bounds() || !a.Pattern.Equal(b.Pattern) || a.OddStart != b.OddStart {
		t.Fatalf("%v, generation %d: got %d cells in %v, which are not the %d in %v",
			a.Rule, got.Generation(), got.Population(), got.Bounds(), want.Population(), want.Bounds())
	}
	for range 4 {
		block := 1 + rng.Int64N(1<<rng.IntN(10))
		x := Window{X: 50 - rng.Int64N(100*block), Y: 50 - rng.Int64N(60*block), Cols: 100, Rows: 60, Block: block}
		y := x
		got.Read(&x)
		want.Read(&y)
		if !slices.Equal(x.States, y.States) || !slices.Equal(x.Counts, y.Counts) {
			t.Fatalf("%v: the engines differ on blocks of %d from (%d, %d)", a.Rule, block, x.X, x.Y)
		}
	}
}

func TestEveryEngineGivesTheSameCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for text, longest := range map[string]int64{"B3/S23": 3000, "B36/S23": 1000, "B2-a/S12": 500, "B1357/S1357": 40, "B017/S1": 40, "B026/S1": 40} {
		s := Setup{Pattern: Pattern(naive.Noise(rng, 100)), Rule: mustParse(t, text), OddStart: true}
		tiles := worldAfter(t, s, Options{Engine: Tiles}, 0)
		others := []*World{
			worldAfter(t, s, Options{}, 0), worldAfter(t, s, Options{Engine: HashLife}, 0),
			worldAfter(t, s, Options{Engine: HashLife, MaxMemory: 500_000}, 0),
		}
		for range 5 {
			n := rng.Int64N(longest)
			for _, w := range append([]*World{tiles}, others...) {
				if err := w.Step(t.Context(), n); err != nil {
					t.Fatal(text, err)
				}
				checkSameWorld(t, rng, w, tiles)
			}
		}
	}
}

func TestAutoKeepsParityWhenItChangesEngine(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	s := Setup{Pattern: Pattern(naive.Noise(rng, 30)), Rule: mustParse(t, "B017/S1")}
	w := worldAfter(t, s, Options{}, 0)
	a := w.engine.(*auto)
	a.committed = true
	for i, n := range []int64{3, 4, 5, 1, 2, 7} {
		change := [2]func(cell.Pattern) error{a.useHashLife, a.useTiles}[i%2]
		if err := errors.Join(w.Step(t.Context(), n), change(a.Pattern()), w.Step(t.Context(), 2)); err != nil {
			t.Fatal(err)
		}
		checkSameWorld(t, rng, w, worldAfter(t, s, Options{Engine: Tiles}, w.Generation()))
	}
}

func TestAutoLeapsThroughOrder(t *testing.T) {
	s := Setup{Pattern: Pattern(acorn)}
	w, tiles := worldAfter(t, s, Options{}, 100_000), worldAfter(t, s, Options{Engine: Tiles}, 100_000)
	checkSameWorld(t, rand.New(rand.NewPCG(3, 3)), w, tiles)
	if !onHashLife(w) || w.Work() > tiles.Work()/4 {
		t.Errorf("acorn took %d work, against %d on tiles", w.Work(), tiles.Work())
	}
	if err := w.Step(t.Context(), 1e18); err != nil || w.Population() != 633 || w.Work() > tiles.Work() {
		t.Errorf("far on, acorn has %d cells and took %d work; error %v", w.Population(), w.Work(), err)
	}
}

// The stake of a trial grows with the pattern, so a forecast of steady work would never cover it.
func TestAutoForeseesGrowth(t *testing.T) {
	gun := naive.GosperGun()
	var guns cell.Builder
	for i := range int64(64) {
		for strip := range cell.Strips(gun.Moved(64*i, 0)) {
			guns.Add(strip)
		}
	}
	s := Setup{Pattern: Pattern(guns.Pattern())}
	const generations, gliders = 7500, 7500 / 30
	w := worldAfter(t, s, Options{}, generations)
	if !onHashLife(w) || w.Work() > 1_000_000 || w.Population() != 64*(36+5*gliders) {
		t.Errorf("a row of guns took %d work, and has %d cells", w.Work(), w.Population())
	}
}

// Under Life without Death a small soup fills space with no order, and where every count gives a birth, with order.
func TestAutoTriesHashLifeOnceOnWhatFillsSpace(t *testing.T) {
	naive.Slow(t)
	for text, orderly := range map[string]bool{"B12345678/S012345678": true, "B3/S012345678": false} {
		s := Setup{Pattern: Pattern(naive.Noise(rand.New(rand.NewPCG(4, 4)), 20)), Rule: mustParse(t, text)}
		w, tiles := worldAfter(t, s, Options{}, 4000), worldAfter(t, s, Options{Engine: Tiles}, 4000)
		most := tiles.Work() + tiles.Work()/20
		if orderly {
			most = tiles.Work() / 10
		}
		if onHashLife(w) != orderly || w.Work() > most || w.Population() != tiles.Population() {
			t.Errorf("%s took %d work against %d on tiles, and has %d cells against %d", text, w.Work(), tiles.Work(), w.Population(), tiles.Population())
		}
	}
}

func TestAutoLosesLittleOnChaos(t *testing.T) {
	naive.Slow(t)
	// Under B37/S23 a soup boils for ever.
	for _, c := range []struct {
		rule       string
		side, n    int64
		wantTrials bool
	}{
		{"B3/S23", 1024, 5000, false},
		{"B3/S23", 256, 5000, false},
		{"B37/S23", 64, 16_000, true},
	} {
		s := Setup{Pattern: Pattern(naive.Noise(rand.New(rand.NewPCG(4, 4)), c.side)), Rule: mustParse(t, c.rule)}
		w, tiles := worldAfter(t, s, Options{}, c.n), worldAfter(t, s, Options{Engine: Tiles}, c.n)
		checkSameWorld(t, rand.New(rand.NewPCG(5, 5)), w, tiles)
		tried := w.engine.(*auto).ledger.lost > 0
		if onHashLife(w) || tried != c.wantTrials || w.Work() > tiles.Work()+tiles.Work()/20 {
			t.Errorf("%+v: work is %d against %d on tiles; tried HashLife: %v; stayed on it: %v", c, w.Work(), tiles.Work(), tried, onHashLife(w))
		}
	}
}

func TestAutoWaitsForASoupToBurnOut(t *testing.T) {
	s := Setup{Pattern: Pattern(naive.Noise(rand.New(rand.NewPCG(9, 9)), 512))}
	w := worldAfter(t, s, Options{}, 1_000_000)
	if lost := w.engine.(*auto).ledger.lost; !onHashLife(w) || lost != 0 {
		t.Errorf("failed trials cost %d; it ends on HashLife: %v", lost, onHashLife(w))
	}
}

func TestAutoLeavesHashLifeOnABigTreeOfChaos(t *testing.T) {
	naive.Slow(t)
	rng := rand.New(rand.NewPCG(6, 6))
	flat := Setup{Pattern: Pattern(naive.Noise(rng, 512))}
	w := worldAfter(t, worldAfter(t, flat, Options{Engine: HashLife}, 0).Setup(), Options{}, 0)
	if !onHashLife(w) {
		t.Fatal("a big tree did not start on HashLife")
	}
	if err := w.Step(t.Context(), 10_000); err != nil || onHashLife(w) {
		t.Fatalf("it is still on HashLife, or failed: %v", err)
	}
	checkSameWorld(t, rng, w, worldAfter(t, flat, Options{Engine: Tiles}, 10_000))
}

func TestAutoChangesWhenTilesAreFull(t *testing.T) {
	// Under this rule a cell fills a growing square, which a tree holds in almost nothing.
	s := Setup{Pattern: NewPattern(Point{}), Rule: mustParse(t, "B12345678/S012345678")}
	small := Options{MaxMemory: 200_000}
	w := worldAfter(t, s, small, 1000)
	if w.Population() != 2001*2001 {
		t.Errorf("got %d cells", w.Population())
	}
	s.Pattern = worldAfter(t, s, Options{Engine: Tiles}, 500).Setup().Pattern
	if w = worldAfter(t, s, small, 500); w.Population() != 2001*2001 {
		t.Errorf("from a seed too large for tiles, got %d cells", w.Population())
	}

	w = worldAfter(t, Setup{Pattern: Pattern(naive.Noise(rand.New(rand.NewPCG(7, 7)), 16)), Rule: mustParse(t, "B2/S")}, small, 0)
	if err := w.Step(t.Context(), 1e6); !errors.Is(err, ErrMemory) {
		t.Errorf("a pattern that fits neither engine gave the error %v", err)
	}
}

func TestAutoReportsProgressAndStops(t *testing.T) {
	for _, engine := range []Engine{Auto, HashLife} {
		ctx, cancel := context.WithCancel(t.Context())
		var reports []int64
		o := Options{Engine: engine, Progress: func(generation int64) {
			if reports = append(reports, generation); len(reports) == 2 {
				cancel()
			}
		}}
		w := worldAfter(t, Setup{Pattern: Pattern(naive.Noise(rand.New(rand.NewPCG(8, 8)), 64)), Rule: mustParse(t, "B2/S")}, o, 10)
		err := w.Step(ctx, 1e9)
		cancel()
		if !errors.Is(err, context.Canceled) || !slices.IsSorted(slices.Concat([]int64{11}, reports, []int64{w.Generation()})) {
			t.Errorf("engine %q reported %v, and stopped at %d: %v", engine, reports, w.Generation(), err)
		}
	}
}

func TestHashLifeRefusesWhatItCannotRun(t *testing.T) {
	for want, s := range map[string]Setup{
		"not on the board T9,9":    {Board: Board{Edges: rule.Wrapped, Width: 9, Height: 9}},
		"345/2/4 has dying states": {Rule: mustParse(t, "345/2/4")},
	} {
		if _, err := NewWorld(s, Options{Engine: HashLife}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
		worldAfter(t, s, Options{}, 1)
	}
}

func BenchmarkAutoAcorn(b *testing.B) {
	for b.Loop() {
		worldAfter(b, Setup{Pattern: Pattern(acorn)}, Options{}, 100_000)
	}
}
