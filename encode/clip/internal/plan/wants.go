package plan

import (
	"cmp"
	"context"
	"math"

	"github.com/lifegif/lifegif/sim"
)

// suitLook fills in the defaults that a panel's look has of its own.
func (r *PanelRequest) suitLook() {
	r.wants = r.Look.Wants(r.Cell)
	r.Grid = cmp.Or(r.Grid, r.wants.Grid)
	// Raw frames and pictures are counted on to be one for each generation asked for.
	counted := !r.Medium.SelfPlaying && !r.Medium.Video && (r.Generations != 0 || !r.Medium.ConstantRate)
	r.wants.Smooth = r.wants.Smooth && r.FrameRate == 0 && r.Step <= 1 && !counted
}

// keepInStep gives a scene's panels one pace and length, where their looks want several: the least that any does.
func (s SceneRequest) keepInStep() {
	for i := range s.Panels {
		own := &s.Panels[i].wants
		for _, other := range s.Panels {
			own.FPS, own.Drawn = leastWanted(own.FPS, other.wants.FPS), leastWanted(own.Drawn, other.wants.Drawn)
		}
	}
}

// leastWanted returns the lesser of two, of which 0 is no wish.
func leastWanted[T int64 | float64](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// pace returns the usual generations drawn a second. A look's slow one gives way to a long run.
func (r PanelRequest) pace() float64 {
	const patience = 20 // seconds
	if r.wants.FPS == 0 || r.Generations == UntilSettled {
		return defaultFPS
	}
	return min(max(float64(r.Generations/max(r.Step, 1)/patience), r.wants.FPS), defaultFPS)
}

// smoothRate returns the frames a second of a pace, for a look that wants frames between generations, or else 0.
func (r PanelRequest) smoothRate(fps float64) float64 {
	const inGIF, inVideo = 18, 30
	switch {
	case !r.wants.Smooth:
	case r.Medium.SelfPlaying && fps < defaultFPS:
		return fps * math.Round(inGIF/fps)
	case !r.Medium.SelfPlaying && fps < inVideo:
		return inVideo
	}
	return 0
}

// forLook returns b with the frame rate that its look wants, and the facts.
func (b brief) forLook(ctx context.Context) (brief, error) {
	fps := cmp.Or(b.FPS, b.pace())
	if b.FPS == 0 && b.mode() == Loop {
		fps = b.cycleFPS(1)
	}
	b.FrameRate, b.wants.Smooth = cmp.Or(b.FrameRate, b.smoothRate(fps)), false
	if !b.lasts() || b.Cycle.Kind != sim.Gun {
		return b, nil
	}
	const flight = 400
	w, err := b.replay.Seek(ctx, b.Cycle.Searched+flight)
	if err != nil {
		return b, err
	}
	from, to := b.Seed.Pattern.Bounds(), w.Bounds()
	dx, dy := float64(2*(to.X-from.X)+to.W-from.W), float64(2*(to.Y-from.Y)+to.H-from.H)
	b.stream = [2]float64{dx / max(math.Hypot(dx, dy), 1), dy / max(math.Hypot(dx, dy), 1)}
	return b, nil
}

// lasts reports whether the look keeps the past in sight.
func (r PanelRequest) lasts() bool { return r.wants.Lasting > 0 }

// lookGenerations returns the usual generations of a look. It would be a pity to stop just short of a seed's end.
func (b brief) lookGenerations(step int64) int64 {
	const shortLife, ending = 200, 2 // drawn generations
	usual, life := cmp.Or(b.wants.Drawn*step, defaultGenerations), b.Cycle.Settles-b.Start
	if b.wants.Drawn > 0 && !b.inStep && (b.Cycle.Kind == sim.Dies || b.Cycle.Kind == sim.Still) && life/step <= shortLife {
		return max(usual, life+ending*step)
	}
	return usual
}
