package cycle

import (
	"testing"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/plane"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

func drawn(rows ...string) cell.Pattern {
	var b cell.Builder
	for y, row := range rows {
		for x, c := range row {
			if c == 'o' {
				b.Set(int64(x), int64(y), cell.Alive)
			}
		}
	}
	return b.Pattern()
}

func TestOnlyStillLifesHalveAGunsPeriod(t *testing.T) {
	life := Universe{Start: func(p cell.Pattern, odd bool) (engine.Hasher, error) {
		return plane.New(p, rule.Rule{}, odd, engine.Limits{Jobs: 1, Memory: 1 << 30})
	}}
	r := newRunner(t.Context(), life, 1<<30)
	boat := []string{".......oo", ".......o.o", "........o"}
	// The glider takes the boat away, and a period later it is back.
	now, later := drawn(".o", "..o", "ooo....oo", boat[1], boat[2]), drawn("", "", boat[0], boat[1], boat[2])
	if got := r.shotPeriod(62, now, later, false); got != 31 {
		t.Errorf("with a boat the period is %d, want 31", got)
	}
	if blinker := drawn("ooo"); r.shotPeriod(62, blinker, blinker, false) != 62 {
		t.Error("a blinker was taken for a still life")
	}
}
