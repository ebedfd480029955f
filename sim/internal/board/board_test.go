package board

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/plane"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

var limits = engine.Limits{Memory: 1 << 30, Jobs: 1}

// everyKind returns each kind of board that can have the given size.
func everyKind(t *testing.T, w, h, shift int64) (boards []rule.Board) {
	for _, form := range []string{
		"P%[1]d,%[2]d", "P0,%[2]d", "P%[1]d,0", "T%[1]d,%[2]d", "T0,%[2]d", "T%[1]d,0",
		"T%[1]d%+[3]d,%[2]d", "T%[1]d,%[2]d%+[3]d", "C%[1]d,%[2]d", "S%[1]d",
		"K%[1]d*,%[2]d", "K%[1]d,%[2]d*", "K%[1]d*+1,%[2]d", "K%[1]d,%[2]d*+1",
	} {
		_, b, err := rule.Parse("Life:" + fmt.Sprintf(form, w, h, shift))
		if err != nil {
			t.Fatal(err)
		}
		boards = append(boards, b)
	}
	return boards
}

// rim returns a soup in each corner of a board, and at a place on each edge.
func rim(rng *rand.Rand, b rule.Board, states int) naive.Cells {
	inside, cells := b.Bounds().Intersect(cell.Rect{X: -70, Y: -70, W: 200, H: 200}), naive.Cells{}
	for _, x := range []int64{0, rng.Int64N(inside.W), inside.W - 1} {
		for _, y := range []int64{0, rng.Int64N(inside.H), inside.H - 1} {
			patch := cell.Rect{X: inside.X + x, Y: inside.Y + y, W: 1, H: 1}.Grown(3)
			for at, state := range naive.Soup(rng, patch.Intersect(inside), states) {
				cells[at] = state
			}
		}
	}
	return cells
}

func TestAgreesWithNaive(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	sizes := []int64{1, 2, 3, 63, 64, 65, 129}
	if testing.Short() {
		sizes = []int64{1, 3, 65}
	}
	for _, w := range sizes {
		for _, h := range sizes {
			for _, b := range everyKind(t, w, h, rng.Int64N(300)-150) {
				r, odd := naive.RandomRule(rng), rng.IntN(2) == 0
				cells := rim(rng, b, r.States())
				board, err := New(cells.Pattern(), r, b, odd, limits)
				if err != nil {
					t.Fatal(err)
				}
				for generation := 1; generation <= 4; generation++ {
					cells, odd = cells.Step(r, b, odd), !odd
					if _, err := board.Step(t.Context(), 1); err != nil {
						t.Fatal(err)
					}
					want := cells.Pattern()
					if !board.Pattern().Equal(want) || board.Population() != want.Population() ||
						board.Bounds() != want.Bounds() || board.Hash(cell.Everywhere) != cell.HashOf(want) {
						t.Fatalf("%s:%s differs at generation %d", r, b, generation)
					}
				}
			}
		}
	}
}

// Long runs let tiles fall asleep, be freed, and be woken across a seam.
func TestGlidersCrossEverySeam(t *testing.T) {
	naive.Slow(t)
	for i, b := range append(everyKind(t, 200, 128, 37), everyKind(t, 127, 190, -64)...) {
		cells := naive.Cells{}
		for _, at := range [][2]int64{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
			cells[cell.Point{X: 100 + at[0], Y: 70 + at[1]}] = cell.Alive
			cells[cell.Point{X: 30 - at[0], Y: 50 + int64(i) - at[1]}] = cell.Alive
		}
		board, err := New(cells.Pattern(), rule.Rule{}, b, false, limits)
		if err != nil {
			t.Fatal(err)
		}
		for range 2000 {
			cells = cells.Step(rule.Rule{}, b, false)
		}
		if _, err := board.Step(t.Context(), 2000); err != nil || !board.Pattern().Equal(cells.Pattern()) {
			t.Errorf("%s differs; error %v", b, err)
		}
	}
}

func TestSkippingPeriodsChangesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	skipped := 0
	for range naive.Rounds(40) {
		for _, b := range everyKind(t, 4+rng.Int64N(5), 4+rng.Int64N(3), 1) {
			if b.Width == 0 || b.Height == 0 {
				continue
			}
			r := naive.RandomRule(rng)
			p := naive.Soup(rng, b.Bounds(), r.States()).Pattern()
			board, err := New(p, r, b, false, limits)
			if err != nil {
				t.Fatal(err)
			}
			plain, err := plane.NewFenced(p, r, plane.Fence{Inside: b.Bounds(), Seams: seams(b)}, false, limits)
			if err != nil {
				t.Fatal(err)
			}
			for range 4 {
				n := rng.Int64N(900)
				done, err := board.Step(t.Context(), n)
				if _, plainErr := plain.Step(t.Context(), n); done != n || err != nil || plainErr != nil || !board.Pattern().Equal(plain.Pattern()) {
					t.Fatalf("%s:%s differs after %d of %d steps; errors %v, %v", r, b, done, n, err, plainErr)
				}
			}
			if board.Work() < plain.Work() {
				skipped++
			}
		}
	}
	if skipped < naive.Rounds(10) {
		t.Errorf("only %d boards skipped anything", skipped)
	}
}

func TestFalseHashMatchIsNoPeriod(t *testing.T) {
	p, err := plane.New(naive.Cells{{}: cell.Alive}.Pattern(), rule.Rule{}, false, limits)
	if err != nil {
		t.Fatal(err)
	}
	r := repeat{mark: p.Hash(cell.Everywhere), stride: 2, limit: 1, kept: new(p.Pattern().Moved(1, 0))}
	if r.watch(p, 2, limits.Memory); r.period != 0 || r.kept != nil {
		t.Errorf("other cells with the same hash gave %+v", r)
	}
}
