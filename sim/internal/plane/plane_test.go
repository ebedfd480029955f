package plane

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

var limits = engine.Limits{Memory: 1 << 30, Jobs: 1}

func start(t testing.TB, cells naive.Cells, r rule.Rule, odd bool) *Plane {
	t.Helper()
	p, err := New(cells.Pattern(), r, odd, limits)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func step(t testing.TB, p *Plane, n int64) {
	t.Helper()
	if done, err := p.Step(t.Context(), n); done != n || err != nil {
		t.Fatalf("stepped %d of %d: %v", done, n, err)
	}
}

// patches returns a few soups on or near the corners of tiles, around a point.
func patches(rng *rand.Rand, around cell.Point, states int) naive.Cells {
	cells := naive.Cells{}
	for range 1 + rng.IntN(3) {
		near := func() int64 { return side*(rng.Int64N(3)-1) - rng.Int64N(14) + 2 }
		r := cell.Rect{X: around.X + near(), Y: around.Y + near(), W: 1 + rng.Int64N(12), H: 1 + rng.Int64N(12)}
		maps.Copy(cells, naive.Soup(rng, r, states))
	}
	return cells
}

func within(cells naive.Cells, r cell.Rect) naive.Cells {
	part := maps.Clone(cells)
	maps.DeleteFunc(part, func(at cell.Point, _ cell.State) bool {
		return !(cell.Rect{X: at.X, Y: at.Y, W: 1, H: 1}).In(r)
	})
	return part
}

// compare holds every way of reading p to the cells that it should have.
func compare(t *testing.T, rng *rand.Rand, p *Plane, cells naive.Cells) {
	t.Helper()
	want := cells.Pattern()
	if !p.Pattern().Equal(want) {
		t.Fatal("the cells differ")
	}
	if rng.IntN(3) == 0 {
		return // so that what is cached falls more than a step behind
	}
	if p.Population() != want.Population() || p.Bounds() != want.Bounds() || p.Hash(cell.Everywhere) != cell.HashOf(want) {
		t.Fatalf("population, bounds or hash differ: %d in %v, want %d in %v", p.Population(), p.Bounds(), want.Population(), want.Bounds())
	}

	all := want.Bounds().Grown(3)
	w := cell.Window{Block: []int64{0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 8, 16, 63, 64, 65, 1000, 1 << 50}[rng.IntN(17)]}
	block := max(w.Block, 1)
	w.Cols, w.Rows = 1+rng.IntN(int(200/block)+2), 1+rng.IntN(int(100/block)+2)
	w.X, w.Y = all.X+rng.Int64N(all.W)-rng.Int64N(int64(w.Cols)*block), all.Y+rng.Int64N(all.H)-rng.Int64N(int64(w.Rows)*block)
	r, plain := cell.Covered(&w), w
	part := within(cells, r)
	cell.Blank(&plain)
	for at, state := range part {
		if i := (at.Y-w.Y)/block*int64(w.Cols) + (at.X-w.X)/block; block == 1 {
			plain.States[i] = state
		} else {
			plain.Counts[i]++
		}
	}
	cell.Blank(&w)
	if p.Read(&w); !slices.Equal(w.States, plain.States) || !slices.Equal(w.Counts, plain.Counts) {
		t.Fatalf("a window on %v with blocks of %d differs", r, w.Block)
	}
	if p.Hash(r) != cell.HashOf(part.Pattern()) {
		t.Fatalf("the hash of %v differs", r)
	}
}

func TestRandomRulesAgreeWithNaive(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		r, odd := naive.RandomRule(rng), rng.IntN(2) == 0
		cells := patches(rng, []cell.Point{{}, {X: 1 << 59, Y: -1 << 59}}[rng.IntN(2)], r.States())
		t.Run(r.String(), func(t *testing.T) {
			p := start(t, cells, r, odd)
			for range 7 {
				compare(t, rng, p, cells)
				n := rng.Int64N(4)
				step(t, p, n)
				for range n {
					cells, odd = cells.Step(r, rule.Board{}, odd), !odd
				}
			}
		})
	}
}

// Life settles, so its tiles sleep, wake and are freed. Here a sweep follows every step.
func TestLongRunsAgreeWithNaive(t *testing.T) {
	naive.Slow(t)
	rng := rand.New(rand.NewPCG(2, 2))
	for range 12 {
		cells := patches(rng, cell.Point{}, 2)
		p := start(t, cells, rule.Rule{}, false)
		for range 300 {
			step(t, p, 1)
			p.sweepEmpty()
			cells = cells.Step(rule.Rule{}, rule.Board{}, false)
			compare(t, rng, p, cells)
		}
	}
}

func TestWindowsOnALargeSoup(t *testing.T) {
	naive.Slow(t)
	rng := rand.New(rand.NewPCG(3, 3))
	for _, name := range []string{"Life", "Fireworks"} {
		r, _, _ := rule.Parse(name)
		cells := naive.Soup(rng, cell.Rect{X: -70, Y: -5, W: 200, H: 75}, r.States())
		for i := range int64(300) {
			cells[cell.Point{X: 0, Y: 100 + i*side*int64(r.States()%2)}] = cell.Alive // many tiles, so that windows look theirs up
		}
		p := start(t, cells, r, false)
		for range 100 {
			compare(t, rng, p, cells)
		}
	}
}

// A soup this large is cut into several shares, and grows new tiles as it goes.
func TestSharesAgreeWithOneGoroutine(t *testing.T) {
	soup := naive.Noise(rand.New(rand.NewPCG(4, 4)), 1024)
	for _, name := range []string{"Life", "tlife", "Star Wars"} {
		r, _, _ := rule.Parse(name)
		one, _ := New(soup, r, false, limits)
		many, _ := New(soup, r, false, engine.Limits{Memory: limits.Memory, Jobs: 3})
		for range 20 {
			many.crew.restUntil, many.crew.nextStart = time.Time{}, time.Time{}
			step(t, one, 3)
			step(t, many, 3)
			if one.Hash(cell.Everywhere) != many.Hash(cell.Everywhere) || one.Work() != many.Work() || !maps.Equal(one.ids, many.ids) {
				t.Fatalf("%s: the cells, the work or the tiles differ", name)
			}
		}
		if len(many.shares) < 3 || !one.Pattern().Equal(many.Pattern()) {
			t.Errorf("%s: there were %d shares, or the cells differ", name, len(many.shares))
		}
	}
}

func TestSettledTilesCostNothing(t *testing.T) {
	cells := naive.Cells{}
	for i := range int64(3000) {
		cells[cell.Point{X: i/3*1_000_003 + i%3, Y: i / 3}] = cell.Alive // blinkers, far apart
	}
	p := start(t, cells, rule.Rule{}, false)
	step(t, p, 2)
	work := p.Work()
	step(t, p, 1<<50+1)
	if p.Work() != work || !p.Pattern().Equal(cells.Step(rule.Rule{}, rule.Board{}, false).Pattern()) {
		t.Errorf("the blinkers took %d more work, or are out of step", p.Work()-work)
	}
}

var rPentomino = naive.Cells{{X: 1}: 1, {X: 2}: 1, {Y: 1}: 1, {X: 1, Y: 1}: 1, {X: 1, Y: 2}: 1}

// BenchmarkWatch does what the cycle detector does.
func BenchmarkWatch(b *testing.B) {
	for b.Loop() {
		p := start(b, rPentomino, rule.Rule{}, false)
		for range 2000 {
			_, _ = p.Step(b.Context(), 1)
			p.Hash(p.Bounds())
		}
	}
}

func BenchmarkNew(b *testing.B) {
	pattern := rPentomino.Pattern()
	for b.Loop() {
		_, _ = New(pattern, rule.Rule{}, false, limits)
	}
}
