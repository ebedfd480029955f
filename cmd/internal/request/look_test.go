package request_test

import (
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/request"
)

func TestALooksSoupGrowsWithItsRulesRange(t *testing.T) {
	for rule, want := range map[string]int64{"Life": 44, "R2,C0,S6-9,B7-8": 88, "Bosco": 110} {
		j, err := request.New().With("seed", "1").With("look", "stack").With("rule", rule).Prepare(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got := j.Seed.Board.Width; got != want {
			t.Errorf("%s has a board %d wide", rule, got)
		}
	}
}
