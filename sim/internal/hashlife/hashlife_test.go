package hashlife

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

var (
	life   rule.Rule
	plenty = engine.Limits{Memory: 4 << 30, Jobs: 1}
	glider = naive.Drawing(".o/..o/ooo")
	acorn  = naive.Drawing(".o/...o/oo..ooo")
	gun    = naive.GosperGun()
)

func soup(rng *rand.Rand, side int64) cell.Pattern {
	var b cell.Builder
	for range side * side / 2 {
		b.Set(rng.Int64N(side), rng.Int64N(side), cell.Alive)
	}
	return b.Pattern()
}

func mustNew(t testing.TB, p cell.Pattern, r rule.Rule, odd bool, l engine.Limits) *Universe {
	t.Helper()
	u, err := New(p, r, odd, l)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func mustStep(t testing.TB, e engine.Engine, n int64) {
	t.Helper()
	if done, err := e.Step(t.Context(), n); done != n || err != nil {
		t.Fatalf("advanced %d of %d generations: %v", done, n, err)
	}
}

// plainRun steps a cell at a time. It keeps a grid, since the map of package naive
// would make these long runs ten times slower.
func plainRun(p cell.Pattern, r rule.Rule, odd bool, n int64) cell.Pattern {
	table, other := rule.Tables(r)
	if odd {
		table, other = other, table
	}
	for range n {
		area := p.Bounds().Grown(1)
		neighbourhoods := make([]uint16, area.W*area.H)
		for at := range p.Cells() {
			for i := range int64(9) {
				neighbourhoods[(at.Y-area.Y+1-i/3)*area.W+at.X-area.X+1-i%3] |= 1 << i
			}
		}
		var b cell.Builder
		for i, neighbourhood := range neighbourhoods {
			if table.Next(int(neighbourhood)) {
				b.Set(area.X+int64(i)%area.W, area.Y+int64(i)/area.W, cell.Alive)
			}
		}
		p, table, other = b.Pattern(), other, table
	}
	return p
}

func checkCells(t *testing.T, u *Universe, want cell.Pattern) {
	t.Helper()
	if u.Population() != want.Population() || u.Bounds() != want.Bounds() || !u.Pattern().Equal(want) {
		t.Fatalf("got %d cells in %v, which are not the %d in %v", u.Population(), u.Bounds(), want.Population(), want.Bounds())
	}
}

func checkRead(t *testing.T, u *Universe, p cell.Pattern, w cell.Window) {
	t.Helper()
	want, block := w, max(w.Block, 1)
	cell.Blank(&want)
	for at := range p.Cells() {
		col, row := (at.X-w.X)/block, (at.Y-w.Y)/block
		switch {
		case at.X < w.X || at.Y < w.Y || col >= int64(w.Cols) || row >= int64(w.Rows):
		case block == 1:
			want.States[row*int64(w.Cols)+col] = cell.Alive
		default:
			want.Counts[row*int64(w.Cols)+col]++
		}
	}
	cell.Blank(&w)
	if u.Read(&w); !slices.Equal(w.States, want.States) || !slices.Equal(w.Counts, want.Counts) {
		t.Fatalf("wrong answer for %d×%d blocks of %d at (%d, %d)", w.Cols, w.Rows, w.Block, w.X, w.Y)
	}
}

// randomWindow returns a window that covers, or nearly covers, a cell of near.
func randomWindow(rng *rand.Rand, near cell.Rect) cell.Window {
	w := cell.Window{Cols: rng.IntN(40), Rows: rng.IntN(40), Block: rng.Int64N(2 << rng.IntN(7))}
	if rng.IntN(5) == 0 {
		w.Block = rng.Int64N(2 << rng.IntN(53))
	}
	block := max(w.Block, 1)
	w.X = near.X + rng.Int64N(near.W+1) - rng.Int64N(int64(w.Cols+1))*block
	w.Y = near.Y + rng.Int64N(near.H+1) - rng.Int64N(int64(w.Rows+1))*block
	if rng.IntN(4) == 0 {
		w.Block = 1 << rng.IntN(10)
		w.X, w.Y = w.X&-w.Block, w.Y&-w.Block+1
	}
	return w
}

var rules = []string{
	"B3/S23", "B36/S23", "B2/S", "B1357/S1357", "B2-a/S12", "B2/S013V", "B3678/S34678",
	"B03/S23", "B0123478/S01234678", "B017/S1",
	"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAA8A", // not symmetric
}

func TestAgreesWithNaiveStepper(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, name := range rules {
		r, _, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(r.String(), func(t *testing.T) {
			for range naive.Rounds(6) {
				far := int64(1) << rng.IntN(59)
				p := soup(rng, 2+rng.Int64N(40)).Moved(rng.Int64N(2*far)-far, rng.Int64N(2*far)-far)
				odd := rng.IntN(2) == 0
				u := mustNew(t, p, r, odd, plenty)
				for range 6 {
					n := rng.Int64N(2 << rng.IntN(6))
					mustStep(t, u, n)
					p, odd = plainRun(p, r, odd, n), odd != (n%2 == 1)
					checkCells(t, u, p)
					for range 4 {
						checkRead(t, u, p, randomWindow(rng, p.Bounds()))
					}
				}
			}
		})
	}
}

func TestCollectingKeepsTheCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, squares := range []int64{700, 1000, 1500} {
		p := soup(rng, 64)
		u := mustNew(t, p, life, false, engine.Limits{Memory: squares * squareBytes, Jobs: 1})
		free := mustNew(t, p, life, false, plenty)
		for range 6 {
			n := 1 + rng.Int64N(200)
			mustStep(t, u, n)
			mustStep(t, free, n)
			p = plainRun(p, life, false, n)
			checkCells(t, u, p)
			checkRead(t, u, p, randomWindow(rng, p.Bounds()))
		}
		if int64(u.size()) > squares+200 || int64(free.size()) < 2*squares {
			t.Errorf("with room for %d squares it holds %d, and without a cap %d", squares, u.size(), free.size())
		}
	}
}

func TestRoomGrowsOnlyWhenNeeded(t *testing.T) {
	u := mustNew(t, acorn, life, false, plenty)
	u.room = 500
	mustStep(t, u, 5206)
	if u.Population() != 633 || u.room <= 500 || u.room == u.maxRoom {
		t.Errorf("acorn ends with %d cells, and room for %d squares", u.Population(), u.room)
	}
}

func TestOutOfMemoryLeavesAWholeGeneration(t *testing.T) {
	seeds, _, _ := rule.Parse("B2/S")
	p := soup(rand.New(rand.NewPCG(3, 3)), 8)
	u := mustNew(t, p, seeds, false, engine.Limits{Memory: 600 * squareBytes, Jobs: 1})
	done, err := u.Step(t.Context(), 1<<40)
	if !errors.Is(err, engine.ErrMemory) || done == 0 {
		t.Fatalf("advanced %d generations: %v", done, err)
	}
	checkCells(t, u, plainRun(p, seeds, false, done))
	if _, err := New(u.Pattern(), seeds, false, engine.Limits{Memory: 1000, Jobs: 1}); !errors.Is(err, engine.ErrMemory) {
		t.Errorf("a pattern larger than the cap gave the error %v", err)
	}
}

func TestLongSteps(t *testing.T) {
	u := mustNew(t, glider, life, false, plenty)
	var moved int64
	for _, n := range []int64{1e9, 1 << 30, 1<<31 + 4, 1 << 32, 1e18 + 12} {
		mustStep(t, u, n)
		moved += n / 4
		checkCells(t, u, glider.Moved(moved, moved))
	}
	u = mustNew(t, gun, life, false, plenty)
	mustStep(t, u, 30e15)
	if want := int64(36 + 5e15); u.Population() != want {
		t.Errorf("the gun and its gliders have %d cells, want %d", u.Population(), want)
	}
}

func TestTooFarIsRefused(t *testing.T) {
	start := glider.Moved(cell.Reach-1000, 0)
	u := mustNew(t, start, life, false, plenty)
	done, err := u.Step(t.Context(), cell.Reach)
	if !errors.Is(err, cell.ErrTooFar) {
		t.Fatalf("a glider left the plane, with the error %v", err)
	}
	checkCells(t, u, plainRun(start, life, false, done))

	flood, _, _ := rule.Parse("B12345678/S012345678")
	u = mustNew(t, naive.Drawing("o"), flood, false, plenty)
	done, err = u.Step(t.Context(), 1<<40)
	if side := 2*done + 1; !errors.Is(err, cell.ErrTooFar) || u.Population() != side*side {
		t.Errorf("a flood has %d cells after %d generations: %v", u.Population(), done, err)
	}
}

func TestReadOfAVastPattern(t *testing.T) {
	flood, _, _ := rule.Parse("B12345678/S012345678")
	u := mustNew(t, naive.Drawing("o"), flood, false, plenty)
	mustStep(t, u, 1<<28)
	for _, block := range []int64{3, 1000, 65535, 1 << 16, 12345677, 1<<40 + 1, math.MaxInt64 / 64} {
		w := cell.Window{X: -1<<28 - 3*block + 5, Y: 1<<28 - 7*block - 1, Cols: 40, Rows: 10, Block: block}
		cell.Blank(&w)
		u.Read(&w)
		for i, got := range w.Counts {
			part := cell.Rect{X: w.X + int64(i%w.Cols)*block, Y: w.Y + int64(i/w.Cols)*block, W: block, H: block}.Intersect(u.Bounds())
			if want := min(part.W*part.H, math.MaxUint32); int64(got) != want {
				t.Fatalf("block %d of side %d counts %d, want %d", i, block, got, want)
			}
		}
	}
}

func TestCancelAndBudgetLeaveAWholeGeneration(t *testing.T) {
	p := soup(rand.New(rand.NewPCG(4, 4)), 400)
	u, twin := mustNew(t, p, life, false, plenty), mustNew(t, p, life, false, plenty)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reported []int64
	u.Progress = func(done int64) {
		if reported = append(reported, done); len(reported) == 3 {
			cancel()
		}
	}
	done, err := u.Step(ctx, 1<<50)
	if !errors.Is(err, context.Canceled) || len(reported) != 3 || reported[2] != done || done == 0 {
		t.Fatalf("advanced %d generations, and reported %v: %v", done, reported, err)
	}
	before := u.Work()
	more, err := u.StepWithin(t.Context(), 1<<50, engine.Budget{Credit: 5000})
	if spent := u.Work() - before; !errors.Is(err, engine.ErrBudget) || spent > 5100 {
		t.Fatalf("spent %d of 5000: %v", spent, err)
	}
	mustStep(t, u, 1000)
	mustStep(t, twin, done+more+1000)
	checkCells(t, u, twin.Pattern())
}

func TestChangingTheStepKeepsWhatWasLearnt(t *testing.T) {
	u := mustNew(t, gun, life, false, plenty)
	mustStep(t, u, 1<<20)
	first := u.Work()
	mustStep(t, u, 30)
	mustStep(t, u, 1<<20-30)
	before := u.Work()
	mustStep(t, u, 1<<20)
	if again := u.Work() - before; again > first/2 {
		t.Errorf("a step cost %d at first, and %d after other steps", first, again)
	}
}

func BenchmarkAcorn(b *testing.B) {
	for b.Loop() {
		mustStep(b, mustNew(b, acorn, life, false, plenty), 100_000)
	}
}

func BenchmarkGunToABillion(b *testing.B) {
	for b.Loop() {
		mustStep(b, mustNew(b, gun, life, false, plenty), 1e9)
	}
}

// BenchmarkSoup shows what a unit of work costs, for each kernel.
func BenchmarkSoup(b *testing.B) {
	p := soup(rand.New(rand.NewPCG(5, 5)), 256)
	for _, name := range []string{"Life", "HighLife"} {
		r, _, _ := rule.Parse(name)
		b.Run(name, func(b *testing.B) {
			var work int64
			for b.Loop() {
				u := mustNew(b, p, r, false, plenty)
				mustStep(b, u, 2048)
				work += u.Work()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/work")
		})
	}
}
