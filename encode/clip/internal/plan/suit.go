package plan

import (
	"math"
	"sort"

	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// suitedPace returns a timeline shaped to the seed, where the pace was left open and
// the usual one would show too little.
func (b brief) suitedPace() (timeline.Timeline, bool) {
	if b.Step > 0 || b.glides() || b.inStep || b.Generations > 0 || b.mode() == Loop {
		return timeline.Timeline{}, false
	}
	suits := b.Site.Feed && b.Duration > 0 && b.FPS == 0
	ends, life := b.Cycle.Kind == sim.Dies || b.Cycle.Kind == sim.Still, b.settled()-b.Start
	switch {
	case b.growth.generation > 0:
		return b.growing(), true
	case suits && ends && life > 0 && (b.Generations == UntilSettled || life < b.drawable(defaultFPS)):
		return b.toAnEnd(life), true
	case suits && b.Generations == 0 && life > 0 && b.directsFeed() && b.leavesAsh() && b.intoAsh(life) < b.drawable(defaultFPS):
		frames := b.intoAsh(life)
		return b.filled(b.timeline(b.Start, 1, int(frames), b.fillingFPS(frames))), true
	case suits && b.Generations == UntilSettled && b.fitted() > b.drawable(fastestChosenFPS):
		frames := b.drawable(fastestChosenFPS)
		return b.filled(b.eased(max(life+2*defaultFPS, frames), frames, b.fillingFPS(frames))), true
	}
	return timeline.Timeline{}, false
}

// fromStatic starts a soup at its first generation after all, if little of its life comes after its static.
func (b brief) fromStatic() brief {
	if b.PastStatic && b.directsFeed() && b.Cycle.Kind != sim.Unknown && b.settled() < 2*b.Start {
		b.Start = 0
	}
	return b
}

// leavesAsh reports whether the seed ends in blinking debris, with no ship to go with.
func (f Facts) leavesAsh() bool {
	return f.Cycle.Kind == sim.Oscillator || f.Cycle.Kind == sim.Ash && f.product.bounds.Empty()
}

// intoAsh returns how many generations show a life, and a little of what it leaves.
func (b brief) intoAsh(life int64) int64 {
	const slowest = 3
	if !b.bounded() { // on a board, a long period is only a glider going round
		life += b.Cycle.Period
	}
	return max(life+life/10, b.drawable(slowest))
}

// toAnEnd spreads a seed's whole life over the Duration, and rests on how it ends.
func (b brief) toAnEnd(life int64) timeline.Timeline {
	const slowest = 2
	if b.dies() && b.trail(1) == 0 {
		life--
	}
	moving, rest := b.PanelRequest, ending*3/4
	if b.dies() && b.directsFeed() {
		rest = ending / 2 // there is little left to look at
	}
	if b.Direction != timeline.Bounce {
		moving.Duration -= min(rest, b.playing()/5)
	}
	frames := min(life+1, max(moving.drawable(fastestChosenFPS), 2))
	t := b.filled(b.eased(life, frames, max(moving.fillingFPS(frames), slowest)))
	t.Rest = max(t.Rest, 0)
	return t
}

// eased returns a timeline whose last frame is n generations on. Its step rises from 1,
// so that the opening can be followed, and falls to 1 again for the ending.
func (b brief) eased(n, frames int64, fps float64) timeline.Timeline {
	t := b.timeline(b.Start, 1, int(frames), fps)
	if n < frames {
		return t
	}
	const rise, fall = 0.35, 0.15 // of the clip
	totals := func(cruise float64) []float64 {
		list := make([]float64, frames)
		for i := 1; i < len(list); i++ {
			along := float64(i) / float64(frames)
			list[i] = list[i-1] + math.Pow(cruise, timeline.Out.Along(min(along/rise, (1-along)/fall, 1)))
		}
		return list
	}
	const fineness = 64
	cruise := 1 + float64(sort.Search(int(n)*fineness, func(i int) bool { return totals(1 + float64(i)/fineness)[frames-1] >= float64(n) }))/fineness
	list := totals(cruise)
	for i, total := range list {
		past := int64(math.Round(total * float64(n) / max(list[frames-1], 1)))
		if i > 0 && i < len(list)-1 && total-list[i-1] > 3 {
			past -= past % 2 // blinkers then hold still, and the eye goes to the action
		}
		t.Listed = append(t.Listed, b.Start+past)
	}
	return t
}
