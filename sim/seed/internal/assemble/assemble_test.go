package assemble

import (
	"context"
	"errors"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

type world map[image.Point]bool

// step shares no code with the planner.
func (w world) step() world {
	neighbours, next := map[image.Point]int{}, world{}
	for p := range w {
		for _, d := range []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			neighbours[p.Add(d)]++
		}
	}
	for p, n := range neighbours {
		if n == 3 || n == 2 && w[p] {
			next[p] = true
		}
	}
	return next
}

func worldOf(points []image.Point, by image.Point) world {
	w := world{}
	for _, p := range points {
		w[p.Add(by)] = true
	}
	return w
}

func isGlider(points []image.Point) bool {
	later := worldOf(points, image.Point{}).step().step().step().step()
	return len(points) == 5 && slices.ContainsFunc([]image.Point{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}, func(d image.Point) bool {
		return maps.Equal(later, worldOf(points, d))
	})
}

func scattered(rng *rand.Rand, width, height int, share float64) (dots []image.Point) {
	for i := range width * height {
		if i == 0 || rng.Float64() < share {
			dots = append(dots, image.Pt(i%width, i/width))
		}
	}
	return dots
}

func TestGlidersBuildTheDotsAndNoSooner(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 25 {
		dots := scattered(rng, 1+rng.IntN(9), 1+rng.IntN(9), 1.2*rng.Float64())
		f, err := Plan(t.Context(), dots)
		if err != nil {
			t.Fatal(err)
		}
		w, want := worldOf(slices.Concat(f.Cells...), image.Point{}), world{}
		for i, dot := range dots {
			if maps.Copy(want, worldOf(block, dot.Mul(Pitch))); !isGlider(f.Cells[i][:5]) || !isGlider(f.Cells[i][5:]) {
				t.Fatalf("%v are not two gliders", f.Cells[i])
			}
		}
		for generation := range f.Generations {
			if generation < leadIn && len(w) != 10*len(dots) || maps.Equal(w, want) {
				t.Fatalf("for %v, generation %d has %d cells", dots, generation, len(w))
			}
			w = w.step()
		}
		if !maps.Equal(w, want) {
			t.Fatalf("%v were not built", dots)
		}
	}
}

// The index and the test that skips ahead must miss no meeting that plain stepping finds.
func TestNoMeetingIsMissed(t *testing.T) {
	rng, all, met := rand.New(rand.NewPCG(2, 2)), recipes(), 0
	for range 30_000 {
		a := &burst{recipe: all[rng.IntN(len(all))], place: image.Pt(rng.IntN(99)-50, rng.IntN(99)-50), time: rng.IntN(99)}
		b := &burst{recipe: all[rng.IntN(len(all))], time: a.time + rng.IntN(1+rng.IntN(150))}
		b.place = a.place.Add(image.Pt(rng.IntN(21)-10, rng.IntN(21)-10).Mul(Pitch))
		want := false
		for time := b.time + 1; time < b.time+400 && !want; time++ {
			var room [2][2]sprite
			for _, s := range b.sprites(room[0][:0], time) {
				want = want || slices.ContainsFunc(a.sprites(room[1][:0], time), s.touches)
			}
		}
		flying := traffic{}
		flying.add(a)
		if got := slices.ContainsFunc(slices.Collect(flying.around(b)), b.meets); got != want {
			t.Fatalf("%+v meets %+v: got %v", b, a, got)
		} else if got {
			met++
		}
	}
	if met < 1000 {
		t.Errorf("only %d pairs met", met)
	}
}

func TestPlanStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Plan(ctx, []image.Point{{}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkPlan(b *testing.B) {
	for _, c := range []struct {
		name  string
		side  int
		share float64
	}{{"code", 29, 0.5}, {"solid", 70, 1}, {"sparse", 220, 0.1}} {
		dots := scattered(rand.New(rand.NewPCG(1, 1)), c.side, c.side, c.share)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				f, _ := Plan(b.Context(), dots)
				b.ReportMetric(float64(f.Generations)/float64(len(dots)), "generations/dot")
			}
		})
	}
}
