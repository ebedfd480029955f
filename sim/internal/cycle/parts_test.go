package cycle

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// scatter returns up to n cells of three states, in a band wider than two words.
func scatter(r *rand.Rand, n int) cell.Pattern {
	cells := map[cell.Point]cell.State{}
	left := r.Int64N(100) - 80
	for range r.IntN(n) {
		cells[cell.Point{X: left + r.Int64N(150), Y: r.Int64N(12) - 6}] = cell.State(1 + r.IntN(3))
	}
	var b cell.Builder
	for at, state := range cells {
		b.Set(at.X, at.Y, state)
	}
	return b.Pattern()
}

func TestWithoutMatchesAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		p, q := scatter(r, 900), scatter(r, 900)
		want, others := maps.Collect(p.Cells()), maps.Collect(q.Cells())
		maps.DeleteFunc(want, func(at cell.Point, state cell.State) bool { return others[at] == state })
		if got := maps.Collect(without(p, q).Cells()); !maps.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

// flood is the plain way to find the cluster that holds a cell.
func flood(cells map[cell.Point]cell.State, from cell.Point, gap int64) map[cell.Point]cell.State {
	reached := map[cell.Point]cell.State{from: cells[from]}
	for queue := []cell.Point{from}; len(queue) > 0; queue = queue[1:] {
		for at, state := range cells {
			if reached[at] == cell.Dead && max(abs(at.X-queue[0].X), abs(at.Y-queue[0].Y)) <= gap {
				reached[at], queue = state, append(queue, at)
			}
		}
	}
	return reached
}

func TestClustersMatchAFloodFill(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		p, gap := scatter(r, 200), 1+r.Int64N(8)
		cells, total := maps.Collect(p.Cells()), int64(0)
		for _, c := range new(clusterer).clusters(p, gap) {
			first := c.strips[0]
			got, want := c.pattern(), flood(cells, cell.Point{X: first.X + int64(bits.TrailingZeros64(first.Bits)), Y: first.Y}, gap)
			if !maps.Equal(maps.Collect(got.Cells()), want) || c.bounds != got.Bounds() || c.population != got.Population() {
				t.Fatalf("gap %d: got %d cells in %v, want %v", gap, c.population, c.bounds, want)
			}
			total += c.population
		}
		if total != p.Population() {
			t.Fatalf("the clusters hold %d of %d cells", total, p.Population())
		}
	}
}

func TestRhythmMatchesTryingEveryPeriod(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		changes, period, regular := make([]int64, 60), 1+r.IntN(12), 30+r.IntN(30)
		for i := range changes {
			if changes[i] = r.Int64N(2); period <= i && i < regular {
				changes[i] = changes[i-period]
			}
		}
		var want int64
		for p, longest := 1, 0; p < len(changes); p++ {
			n := 0
			for p+n < len(changes) && changes[n] == changes[p+n] {
				n++
			}
			if n > longest {
				want, longest = int64(p), n
			}
		}
		if got, steady := longestRepeat(changes); got != want || !steady {
			t.Fatalf("longestRepeat(%v) = %d, %v; want %d", changes, got, steady, want)
		}
	}
}

// A lightweight spaceship has 9 and 12 cells by turns, so the population of a gun
// that fires them in step swings ever wider.
func TestBeatSeesThroughShipsThatSwell(t *testing.T) {
	s := search{runner: &runner{work: 1000}, hashes: make([]cell.Hash, 300)}
	for generation := range int64(300) {
		s.populations = append(s.populations, 100+generation%44+generation/44*(9+generation%2*3))
	}
	if got, steady := s.trend(commonLag); !steady || got.period != 44 || got.growth <= 0 {
		t.Errorf("got %+v, %v; want growth with period 44", got, steady)
	}
}

// Sweeps may be thought to meet when they only come close, but never the reverse.
func TestSweepsMeetWhenTheirBoxesDo(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	random := func() sweep {
		return sweep{cell.Rect{X: r.Int64N(30), Y: r.Int64N(30), W: 1 + r.Int64N(5), H: 1 + r.Int64N(5)}, r.Int64N(5) - 2, r.Int64N(5) - 2}
	}
	within := func(s, u sweep, gap, steps int64) bool {
		for i := range steps {
			box := s.box.Moved(i*s.dx, i*s.dy).Grown(gap)
			for j := range steps {
				if !box.Intersect(u.box.Moved(j*u.dx, j*u.dy)).Empty() {
					return true
				}
			}
		}
		return false
	}
	for range 500 {
		s, u := random(), random()
		if meets := s.meets(u); !meets && within(s, u, 2, 100) || meets && !within(s, u, 4, 200) {
			t.Fatalf("%v.meets(%v) = %v", s, u, meets)
		}
	}
}
