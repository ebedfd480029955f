package sim_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/byteplane"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

func setupOf(t *testing.T, text string, cells naive.Cells) sim.Setup {
	t.Helper()
	r, b, err := sim.RuleOptions{Marks: true}.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return sim.Setup{Pattern: sim.Pattern(cells.Pattern()), Rule: r, Board: b}
}

func worldAfter(t *testing.T, s sim.Setup, o sim.Options, generation int64) *sim.World {
	t.Helper()
	w, err := sim.NewWorld(s, o)
	if err == nil {
		err = w.Step(t.Context(), generation)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// checkWorld holds all that a world tells to the cells that it should have.
func checkWorld(t *testing.T, rng *rand.Rand, w *sim.World, cells naive.Cells) {
	t.Helper()
	want := sim.Pattern(cells.Pattern())
	if !w.Setup().Pattern.Equal(want) || w.Population() != want.Population() || w.Bounds() != want.Bounds() {
		t.Fatalf("generation %d has %d cells in %v, want %d in %v", w.Generation(), w.Population(), w.Bounds(), want.Population(), want.Bounds())
	}
	for _, block := range []int64{1, 2 + rng.Int64N(8), 70} {
		at := want.Bounds()
		window := sim.Window{X: at.X + rng.Int64N(20) - 10, Y: at.Y + rng.Int64N(20) - 10, Cols: 1 + rng.IntN(80), Rows: 1 + rng.IntN(40), Block: block}
		states, counts := make([]sim.State, window.Cols*window.Rows), make([]uint32, window.Cols*window.Rows)
		for p, state := range cells {
			if x, y := int((p.X-window.X)/block), int((p.Y-window.Y)/block); p.X >= window.X && p.Y >= window.Y && x < window.Cols && y < window.Rows {
				states[y*window.Cols+x] = state
				counts[y*window.Cols+x]++
			}
		}
		if w.Read(&window); block == 1 && !slices.Equal(window.States, states) || block > 1 && !slices.Equal(window.Counts, counts) {
			t.Fatalf("generation %d reads wrongly in blocks of %d", w.Generation(), block)
		}
	}
}

func TestManyStatesAndLongRangesMatchTheNaiveStepper(t *testing.T) {
	anywhere := []string{"", ":T70,9", ":P9,66", ":T0,8", ":P8,0"}
	odd := []string{":T9+2,8", ":T9,8-3", ":K8*+1,9", ":K9,8*", ":C9,8", ":S9"}
	for i, name := range []string{
		"WireWorld", "Langtons-Ant", "LifeSuper", "B2/S34HHistory", "B13/S012VSuper", "R1,C4,S2-4,B2,NN",
		"R2,C0,M1,S7..12,B7..9,NM", "R3,C5,S4-9,B5-7,N3", "R2,C0,S3-11,B0-2,9", "R4,C0,M0,S20..44,B22..30,NM",
		"R6,C3,M0,S20..60,B24..40,NM", "R2,C0,S3-11,B0-4",
	} {
		rng, boards := rand.New(rand.NewPCG(uint64(i), 1)), anywhere
		if i < 6 {
			boards = slices.Concat(anywhere, odd)
		}
		if testing.Short() {
			boards = []string{"", boards[1+i%(len(boards)-1)]}
		}
		for _, board := range boards {
			t.Run(name+board, func(t *testing.T) {
				s := setupOf(t, name+board, nil)
				area := cell.Rect{X: -9, Y: 55, W: 20, H: 14}
				if s.Board != (sim.Board{}) {
					area = cell.Rect{W: 70, H: 70}.Intersect(cell.Rect(s.Board.Bounds()))
				}
				cells := naive.Soup(rng, area, s.Rule.States())
				s.Pattern = sim.Pattern(cells.Pattern())
				worlds := []*sim.World{worldAfter(t, s, sim.Options{Engine: sim.Tiles}, 0)}
				if rule.Rule(s.Rule).Transition() != nil && board == "" {
					worlds = append(worlds, worldAfter(t, s, sim.Options{Engine: sim.HashLife}, 0))
				}
				for _, n := range []int64{1, 2, 5, 3} {
					for g := range n {
						cells = cells.Step(rule.Rule(s.Rule), rule.Board(s.Board), (worlds[0].Generation()+g)%2 == 1)
					}
					for _, w := range worlds {
						if err := w.Step(t.Context(), n); err != nil {
							t.Fatal(err)
						}
						checkWorld(t, rng, w, cells)
					}
				}
			})
		}
	}
}

func TestByteTilesHashTheirCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	s := setupOf(t, "R1,C200,S2-3,B3", naive.Soup(rng, cell.Rect{X: -100, Y: -70, W: 200, H: 150}, 200))
	p, err := byteplane.New(cell.Pattern(s.Pattern), rule.Rule(s.Rule), rule.Board{}, false, engine.Limits{Memory: 1 << 30, Jobs: 2})
	for i := 0; i < 20 && err == nil; i++ {
		for _, r := range []cell.Rect{cell.Everywhere, {X: -rng.Int64N(90), Y: -rng.Int64N(90), W: rng.Int64N(150), H: rng.Int64N(150)}} {
			if p.Hash(r) != cell.HashOf(cell.Crop(p.Pattern(), r)) {
				t.Fatalf("generation %d has the wrong hash in %v", i, r)
			}
		}
		_, err = p.Step(t.Context(), 1)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// From step 9,977 the ant builds a highway, which gains 12 cells in 104 steps.
func TestEveryEngineTakesTheAntDownItsHighway(t *testing.T) {
	s := setupOf(t, "Langtons-Ant", naive.Cells{{}: 5})
	want := worldAfter(t, s, sim.Options{Engine: sim.Tiles}, 11_000+104*100)
	if gain := want.Population() - worldAfter(t, s, sim.Options{}, 11_000).Population(); gain != 1200 {
		t.Errorf("gained %d cells", gain)
	}
	// The small cap makes HashLife forget its futures many times.
	for _, o := range []sim.Options{{}, {Engine: sim.HashLife}, {Engine: sim.HashLife, MaxMemory: 200_000}} {
		if got := worldAfter(t, s, o, want.Generation()); !got.Setup().Pattern.Equal(want.Setup().Pattern) {
			t.Errorf("%+v has %d cells, want %d", o, got.Population(), want.Population())
		}
	}
}

func TestByteEnginesStopWithAWholeGeneration(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	const far = sim.Reach - 20
	for _, e := range []sim.Engine{sim.Tiles, sim.HashLife} {
		for _, c := range []struct {
			ctx    context.Context
			x      int64
			memory int64
			want   error
		}{{cancelled, 0, 0, context.Canceled}, {t.Context(), 0, 300_000, sim.ErrMemory}, {t.Context(), far, 0, sim.ErrTooFar}} {
			t.Run(fmt.Sprint(e, c.want), func(t *testing.T) {
				s := setupOf(t, "B1/S1History", naive.Cells{{X: c.x}: 1})
				w := worldAfter(t, s, sim.Options{Engine: e, MaxMemory: c.memory}, 0)
				if err := w.Step(c.ctx, 5000); !errors.Is(err, c.want) {
					t.Fatalf("got the error %v", err)
				}
				s.Pattern = s.Pattern.Moved(-c.x, 0)
				if want := worldAfter(t, s, sim.Options{}, w.Generation()); !w.Setup().Pattern.Equal(want.Setup().Pattern.Moved(c.x, 0)) {
					t.Errorf("generation %d is not whole", w.Generation())
				}
			})
		}
	}
}

func TestByteTilesSkipWholePeriods(t *testing.T) {
	const far = 1e15 + 7
	wire := naive.Cells{{X: 0}: 2, {X: 1}: 1}
	for x := range int64(9) {
		wire[cell.Point{X: 2 + x}] = 3
	}
	s := setupOf(t, "WireWorld:T11,3", wire)
	for _, o := range []sim.Options{{}, {Progress: func(int64) {}}} {
		if !worldAfter(t, s, o, far).Setup().Pattern.Equal(worldAfter(t, s, o, int64(far)%11).Setup().Pattern) {
			t.Error("the electron is in the wrong place")
		}
	}
}
