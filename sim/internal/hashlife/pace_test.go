package hashlife

import (
	"errors"
	"testing"

	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/naive"
)

func TestOnlyALongSteadyCrawlIsHopeless(t *testing.T) {
	const most = 64 * firstWindow
	for name, c := range map[string]struct {
		doneAfter         func(work int64) int64
		workPerFill, goal int64
		want              bool
	}{
		"steady and far":  {func(w int64) int64 { return w / 1000 }, 1e5, 1e9, true},
		"stuck":           {func(int64) int64 { return 0 }, 1e5, 1e3, true},
		"steady and near": {func(w int64) int64 { return w / 1000 }, 1e5, 2e5, false},
		"seldom full":     {func(w int64) int64 { return w / 1000 }, 1e7, 2e6, false},
		"gathering speed": {func(w int64) int64 { return w / 1e6 * w / 1e6 }, 1e5, 1e15, false},
	} {
		var p pace
		got := false
		for work := c.workPerFill; !got && work < most && c.doneAfter(work) < c.goal; work += c.workPerFill {
			got = p.hopeless(milestone{work, c.doneAfter(work)}, c.goal-c.doneAfter(work))
		}
		if got != c.want {
			t.Errorf("%s: hopeless is %v", name, got)
		}
	}
}

// A gun repeats, but there is no room to remember that.
func TestCrampedStepIsRefusedSoon(t *testing.T) {
	naive.Slow(t)
	free := mustNew(t, gun, life, false, plenty)
	u := mustNew(t, gun, life, false, engine.Limits{Memory: 1000 * squareBytes, Jobs: 1})
	done, err := u.Step(t.Context(), 1<<40)
	if !errors.Is(err, engine.ErrCramped) || u.Work() > 8*firstWindow {
		t.Fatalf("advanced %d generations for %d work: %v", done, u.Work(), err)
	}
	mustStep(t, free, done)
	if !u.Pattern().Equal(free.Pattern()) {
		t.Errorf("generation %d is wrong", done)
	}
}
