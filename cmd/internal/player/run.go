package player

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// scene is all that can differ between two pictures of one seed.
type scene struct {
	generation int64
	view       sim.Rect
	scale      float64
	palette    string
	cycle      sim.Cycle
	counts     bool // of neighbours, in place of the picture
}

// frame is a scene, drawn.
type frame struct {
	scene
	rows       []string
	population int64
	cells      sim.Rect // their bounds, in view or not
}

// run is a seed being played. Its slow work is done in commands, which leave the
// keys free, and answer with the messages below.
type run struct {
	Seed
	ctx    context.Context
	stop   context.CancelFunc
	viewer *clip.Viewer
	cycle  *sim.Cycle // nil until the search ends

	// The viewer paints one scene at a time. abandon is nil while it is idle.
	painting scene
	abandon  context.CancelFunc
}

type (
	painted struct {
		run *run
		frame
		err error
	}
	searched struct {
		run   *run
		cycle sim.Cycle
	}
)

func newRun(ctx context.Context, seed Seed, step int64) *run {
	r := &run{Seed: seed, viewer: clip.NewViewer(seed.Setup, seed.request.World.Options(0))}
	r.viewer.Step = step
	r.ctx, r.stop = context.WithCancel(ctx)
	return r
}

// search looks for the cycle, on one core so as not to slow the picture.
func (r *run) search() tea.Cmd {
	return func() tea.Msg {
		cycle := sim.Cycle{Kind: sim.Unknown}
		// A world that cannot be run is reported by paint.
		_ = safely(func() error {
			found, err := sim.FindCycle(r.ctx, r.Setup, sim.Search{Options: r.request.World.Options(1)})
			if err == nil {
				cycle = found
			}
			return err
		})
		return searched{r, cycle}
	}
}

func (r *run) paint(s scene, picture clip.Viewport, c canvas) tea.Cmd {
	ctx, cancel := context.WithCancel(r.ctx)
	r.painting, r.abandon = s, cancel
	r.viewer.Cycle, picture.View, picture.Cell = s.cycle, c.slant.behind(s.view), s.scale
	return func() tea.Msg {
		defer cancel()
		done := painted{run: r}
		done.err = safely(func() error {
			shot, err := r.viewer.Show(ctx, s.generation, c.suit(picture))
			if err == nil {
				done.frame = frame{s, c.draw(c.slant.apply(shot.Image, s.view, s.scale)), shot.Population, c.slant.onScreen(shot.Bounds)}
			}
			if err == nil && s.counts {
				done.rows, err = r.counts(ctx, s, c.slant)
			}
			return err
		})
		return done
	}
}
