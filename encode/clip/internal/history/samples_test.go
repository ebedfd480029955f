package history

import (
	"math/rand/v2"
	"testing"

	"github.com/lifegif/lifegif/sim"
)

func TestASlideTakesTheSampleUnderEachMiddle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		block := 1 + random.Int64N(5)
		window := func() sim.Window {
			return sim.Window{X: random.Int64N(30) - 15, Y: random.Int64N(30) - 15, Cols: 1 + random.IntN(8), Rows: 1 + random.IntN(8), Block: block}
		}
		was, to := window(), window()
		var old []sim.Rect // each sample holds its own place
		for i := range was.Cols * was.Rows {
			old = append(old, sim.Rect{X: was.X + int64(i%was.Cols)*block, Y: was.Y + int64(i/was.Cols)*block, W: block, H: block})
		}
		got, fill := make([]sim.Rect, to.Cols*to.Rows), sim.Rect{X: 99}
		slide(got, &to, old, &was, fill)
		for i := range got {
			middle, want := sim.Rect{X: to.X + int64(i%to.Cols)*block + block/2, Y: to.Y + int64(i/to.Cols)*block + block/2, W: 1, H: 1}, fill
			for _, place := range old {
				if middle.In(place) {
					want = place
				}
			}
			if got[i] != want {
				t.Fatalf("from %+v to %+v, sample %d is %v, want %v", was, to, i, got[i], want)
			}
		}
	}
}
