package timeline

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestASyncedTimelineCoversTheSameRun(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		steady := Timeline{
			Step: 1, Drawn: 1 + rng.IntN(100), FPS: []float64{1, 7.5, 15, 23, 30, 50}[rng.IntN(6)], Rate: []float64{0, 24, 30, 60}[rng.IntN(4)],
			Direction: []Direction{Forward, Reverse, Bounce}[rng.IntN(3)], Hold: time.Duration(rng.IntN(2)) * time.Second, Rest: time.Duration(rng.IntN(2)) * time.Second / 3,
		}
		if rng.IntN(3) == 0 {
			steady.Loop, steady.Rest = steady.Drawn, 0
		}
		hits := make([]time.Duration, rng.IntN(20))
		for i := range hits {
			hits[i] = time.Duration(rng.Int64N(int64(steady.Length())))
		}
		slices.Sort(hits)
		synced := steady.Synced(hits, func(at time.Duration) float64 { return 1 + math.Sin(at.Seconds()) })
		points, last := synced.synced.steady, steady.Frames()-1
		for i := 1; i <= last; i++ {
			if f := synced.Frame(i); points[i] < points[i-1]-1e-6 || f.Index < 0 || f.Index > steady.Drawn || f.Swell <= -1 || f.Swell > 1 {
				t.Fatalf("%+v with hits %v: frame %d is %+v, at %v after %v", steady, hits, i, f, points[i], points[i-1])
			}
		}
		ends := synced.Frame(last).Index == steady.Frame(last).Index || steady.Seamless() && points[last] == float64(last+1)
		if points[0] != 0 || !ends {
			t.Fatalf("%+v with hits %v: it runs through %v", steady, hits, points)
		}
	}
}

func TestAHitLandsOnAWholeGeneration(t *testing.T) {
	steady := Timeline{Step: 1, Drawn: 92, FPS: 23, Rate: 30}
	synced := steady.Synced([]time.Duration{time.Second, 1500 * time.Millisecond, 3 * time.Second}, func(time.Duration) float64 { return 1 })
	for frame, want := range map[int]int{29: 0, 34: 34, 44: 34, 49: 68, 89: 68} {
		if f := synced.Frame(frame); f.Index != want || f.Phase != 0 {
			t.Errorf("frame %d is %+v, want it at rest on %d", frame, f, want)
		}
	}
}
