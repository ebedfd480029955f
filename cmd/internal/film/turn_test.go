package film_test

import "testing"

func TestAStoredFilmTurnsItsSeed(t *testing.T) {
	p, _, err := openStored(t, "turned.toml").Plan(t.Context(), nil)
	must(t, err)
	if p.Cycle.DX != 0 || p.Cycle.DY != 2 {
		t.Errorf("the ship moves by (%d, %d), want straight down", p.Cycle.DX, p.Cycle.DY)
	}
}
