package gallery

import (
	"fmt"
	"math/big"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/sim"
)

// class is what the page files a card under. It is the kind of the seed's cycle,
// but that a seed which only ends as a still life or an oscillator is not one.
type class struct{ ID, Name, Plural string }

var (
	settling  = class{"settles", "Settles", "Settling"}
	unsettled = class{string(sim.Unknown), "Unsettled", "Unsettled"}
	classes   = []class{
		{string(sim.Still), "Still life", "Still lifes"},
		{string(sim.Oscillator), "Oscillator", "Oscillators"},
		{string(sim.Spaceship), "Spaceship", "Spaceships"},
		{string(sim.Gun), "Gun", "Guns"},
		{string(sim.Puffer), "Puffer", "Puffers"},
		settling,
		{string(sim.Dies), "Dies out", "Dying out"},
		unsettled,
	}
	endings = map[sim.Kind]string{sim.Still: "a still life", sim.Oscillator: "an oscillator", sim.Spaceship: "a spaceship", sim.Ash: "ash and ships"}
)

// caption is a seed's fate, in the words of the page.
type caption struct {
	Class  class
	Detail string // the little that fits on a card
	Fate   string // all of it
	// These are to search and sort by, and 0 where they do not apply.
	Period, Lifespan int64
	DX, DY           int64 // cells moved in a period
}

func captionOf(c card) caption {
	kind := c.Cycle.Kind
	period, settles := flags.Or(c.Cycle.Period, 0), flags.Or(c.Cycle.Settles, 0)
	dx, dy := flags.Or(c.Cycle.DX, 0), flags.Or(c.Cycle.DY, 0)
	t := caption{Class: unsettled}
	for _, class := range classes {
		if class.ID == string(kind) {
			t.Class = class
		}
	}
	motion := "period " + grouped(period)
	if dx != 0 || dy != 0 {
		motion = speed(dx, dy, period) + ", " + motion
	}

	switch {
	case kind == sim.Unknown:
		t.Fate = fmt.Sprintf("No cycle found in %s generations", grouped(c.Cycle.Searched))
	case kind == sim.Dies:
		t.Detail, t.Fate, t.Lifespan = "at "+grouped(settles), "Dies out at generation "+grouped(settles), settles
	case kind == sim.Ash || !c.AsGiven && settles > 0:
		t.Class, t.Detail, t.Lifespan = settling, "at "+grouped(settles), settles
		if t.Fate = fmt.Sprintf("Settles at generation %s into %s", grouped(settles), endings[kind]); kind != sim.Still {
			t.Fate += ", " + motion
		}
	case kind == sim.Still:
		t.Fate, t.Period = t.Class.Name, 1
	default:
		t.Detail, t.Fate, t.Period = "period "+grouped(period), t.Class.Name+", "+motion, period
		if dx != 0 || dy != 0 {
			t.Detail, t.DX, t.DY = speed(dx, dy, period), dx, dy
		}
	}
	return t
}

// speed writes a velocity as Life's literature does: c/4 diagonal, 2c/5 orthogonal, (2,1)c/6.
func speed(dx, dy, period int64) string {
	dx, dy = max(dx, -dx), max(dy, -dy)
	far, near := max(dx, dy), min(dx, dy)
	if near != 0 && near != far {
		return fmt.Sprintf("(%d,%d)c/%d", far, near, period)
	}
	ratio, text := big.NewRat(far, max(period, 1)), "c"
	if n := ratio.Num().Int64(); n != 1 {
		text = fmt.Sprint(n, text)
	}
	if !ratio.IsInt() {
		text += "/" + ratio.Denom().String()
	}
	if near == 0 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}

var english = message.NewPrinter(language.English)

// grouped writes a number with commas.
func grouped(n int64) string { return english.Sprint(n) }
