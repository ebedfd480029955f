package plan

import (
	"context"

	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

const (
	// settleLimit is how far UntilSettled looks.
	settleLimit = 20_000
	// Guns and puffers take a few periods to recognise, so a search goes past the
	// end of the clip by this much.
	searchMargin = 1500
	// A loop of a seed as given skips at most longestOpening generations, or that
	// fraction of a long period.
	longestOpening = 8
	// glanceWork is spent on a cycle that will be reported but cannot shorten the clip.
	glanceWork = 1_000_000
)

// Facts is a seed and what is known of it, which every plan of it shares.
type Facts struct {
	Seed  sim.Setup
	Cycle sim.Cycle
	// affordable is how many generations MaxWork pays for.
	affordable int64
	growth     growth
	product    product
	stream     [2]float64 // as look.Run has it
	// replay answers questions about the run. What it keeps only makes it quicker.
	replay *replay.Replay
}

// study finds out as much about a seed as a request calls for.
func study(ctx context.Context, r PanelRequest) (f Facts, err error) {
	seed, err := r.Load(ctx)
	if err != nil {
		return f, err
	}
	o := r.Replay
	f = Facts{Seed: seed, affordable: sim.Reach, replay: replay.New(replay.Checkpoint{Setup: seed, Options: o})}
	if o.MaxWork > 0 {
		const trial = 4
		w, err := f.replay.Seek(ctx, trial)
		if err != nil {
			return f, err
		}
		f.affordable = max(o.MaxWork/max(w.Work()/trial, 1), 1)
	}

	b := brief{f, r}
	search := sim.Search{Generations: min(r.Start, settleLimit) + b.horizon(), Work: o.MaxWork, Options: o.World}
	continues := b.mode() == Continue && r.Generations != UntilSettled
	if continues && search.Work == 0 {
		search.Work = glanceWork
	}
	f.Cycle, err = sim.FindCycle(ctx, seed, search)
	if err != nil {
		return f, err
	}
	// A longer opening is a story, such as a synthesis, that a loop would leave out.
	f.Cycle.AsGiven = f.Cycle.AsGiven && f.Cycle.Settles <= max(longestOpening, f.Cycle.Period/longestOpening)
	if f.Cycle.Kind == sim.Unknown && r.Start > f.Cycle.Searched && !continues {
		f.Cycle, err = f.cycleFrom(ctx, r.Start, search)
		if err != nil {
			return f, err
		}
	}
	f.product, err = (brief{f, r}).findProduct(ctx)
	if err != nil {
		return f, err
	}
	return brief{f, r}.withGrowth(ctx, o)
}

// horizon returns how many generations past the start to search.
func (b brief) horizon() int64 {
	if b.Generations == UntilSettled {
		return settleLimit
	}
	step := min(max(b.Step, 1), settleLimit)
	n := int64(defaultGenerations)
	switch {
	case b.Generations > 0:
		n = min(b.Generations, sim.Reach/2)
	case b.Duration > 0:
		n = int64(min(b.Duration.Seconds()*max(b.FPS, defaultFPS), timeline.MaxFrames)) * step
	case b.mode() != Continue:
		n = maxLoopFrames * step
	}
	if board := b.Seed.Board; !b.bounded() {
		n += searchMargin
	} else if b.directsFeed() { // ash repeats only once a glider in it has been round the board
		n += 2 * 4 * min(board.Width/gcd(board.Width, board.Height)*board.Height, searchMargin)
	}
	return n
}

// cycleFrom looks for a cycle that lies beyond the reach of a search from the
// seed. It may have begun earlier than it is then said to.
func (f Facts) cycleFrom(ctx context.Context, generation int64, search sim.Search) (sim.Cycle, error) {
	w, err := f.replay.Seek(ctx, generation)
	if err != nil {
		return f.Cycle, err
	}
	c, err := sim.FindCycle(ctx, w.Setup(), search)
	if err != nil || c.Kind == sim.Unknown {
		return f.Cycle, err
	}
	c.AsGiven, c.Searched = false, c.Searched+generation
	if !emits(c) {
		c.Settles += generation
	}
	return c, nil
}

func (f Facts) bounded() bool { return f.Seed.Board.Width > 0 && f.Seed.Board.Height > 0 }

// cycleFrames returns how many drawn generations one cycle takes at a step.
func (f Facts) cycleFrames(step int64) int64 {
	period := max(f.Cycle.Period, 1)
	return period / gcd(period, step)
}

// emits reports whether a cycle grows for ever, and so has no generation at which it settles.
func emits(c sim.Cycle) bool { return c.Kind == sim.Gun || c.Kind == sim.Puffer }

// travels reports whether a cycle's body moves.
func travels(c sim.Cycle) bool { return c.Kind == sim.Spaceship || c.Kind == sim.Puffer }

// spreads reports whether a cycle ever reaches new ground.
func spreads(c sim.Cycle) bool { return travels(c) || c.Kind == sim.Gun || c.Kind == sim.Ash }

// Freezes reports whether a clip from start would, at this step, show only one
// phase of a cycle that stays in place.
func Freezes(c sim.Cycle, start, step int64) bool {
	throughout := c.Kind == sim.Oscillator && start >= c.Settles || c.AsGiven && (c.Kind == sim.Oscillator || c.Kind == sim.Gun)
	return throughout && c.Period > 1 && step%c.Period == 0
}

// oscillates reports whether the whole clip is of one oscillator.
func (b brief) oscillates() bool {
	c := b.Cycle
	return c.Kind == sim.Oscillator && (c.AsGiven || b.Start >= c.Settles) ||
		(c.Kind == sim.Oscillator || c.Kind == sim.Ash) && b.OnCycle == Loop
}

// settled returns a generation by which nothing new happens, as far as is known.
func (b brief) settled() int64 {
	switch c := b.Cycle; {
	case c.Kind == sim.Unknown:
		return b.Start + min(max(c.Searched-b.Start, min(defaultGenerations, b.affordable)), settleLimit)
	case emits(c) && c.AsGiven:
		return b.Start + defaultGenerations
	case emits(c):
		return c.Searched
	}
	return b.Cycle.Settles
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
