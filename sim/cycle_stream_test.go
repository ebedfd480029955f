package sim_test

import (
	"encoding/base64"
	"testing"

	"github.com/lifegif/lifegif/sim"
)

// conveyorRule is a rule in which a lone cell flies east at one cell a generation,
// and an upright domino stands still and fires one every other generation. The
// ships are so close that their stream is one cluster, as one of Corderships is.
func conveyorRule() string {
	const north, west, centre, southWest, south, northWest = 128, 32, 16, 4, 2, 256
	var table [64]byte
	for around := range 512 {
		has := func(cells int) bool { return around&cells == cells }
		stands := has(centre|north) || has(centre|south)
		flies := has(west) && !has(northWest) && !has(southWest)
		fired := has(west|southWest) && !has(centre)
		if stands || flies || fired {
			table[around/8] |= 128 >> (around % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(table[:])
}

func TestGunWhoseStreamCannotBeTakenApart(t *testing.T) {
	gun := specimen(t, "x = 1, y = 2, rule = "+conveyorRule()+"\no$o!")
	if got := worldAt(t, gun, 200).Population(); got != 2+100 {
		t.Fatalf("the gun has %d cells after 100 periods", got)
	}
	for name, c := range map[string]struct {
		setup sim.Setup
		want  sim.Cycle
	}{
		"alone":            {gun, sim.Cycle{Kind: sim.Gun, Period: 2, AsGiven: true}},
		"two of them":      {beside(t, gun, "o$o!", 7, 200), sim.Cycle{Kind: sim.Gun, Period: 2, AsGiven: true}},
		"with a stray":     {beside(t, gun, "o!", 50, 9), sim.Cycle{Kind: sim.Gun, Period: 2}},
		"aimed at another": {beside(t, gun, "o$o!", 5000, 0), sim.Cycle{Kind: sim.Unknown}},
	} {
		got := findCycle(t, c.setup, 600)
		if got.Searched = 0; got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
