package clip

import (
	"context"
	"errors"
	"image"
	"reflect"

	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// checkpointGap is the fewest generations between a viewer's checkpoints.
const checkpointGap = 64

// Viewer paints any generation of a seed through any view, with the ages and
// trails that a clip would give it. Going on by one Step is cheapest. To go back it
// replays from a few saved generations, which lie closer together nearer the
// present. It is not safe for concurrent use.
type Viewer struct {
	// Step is the generations from frame to frame, and so those that ages and
	// trails see; 0 means 1. It may change between calls of Show, as may Cycle.
	Step int64
	// Cycle, if it is known, shortens an oscillator's trail as a clip does.
	Cycle sim.Cycle

	seed     sim.Setup
	replay   *replay.Replay
	made     look // what the scene was made for
	scene    scene.Scene
	renderer *scene.Renderer
}

// look is all that decides a viewer's scene.
type look struct {
	Picture
	phase, step int64
	cycle       sim.Cycle
}

// NewViewer returns a viewer of a seed.
func NewViewer(seed sim.Setup, o sim.Options) *Viewer {
	return &Viewer{seed: seed, replay: replay.New(replay.Checkpoint{Setup: seed, Options: replay.Options{World: o}})}
}

// Shot is a painted generation.
type Shot struct {
	Image      *image.Paletted // overwritten by the next Show; index 0 is the background
	Population int64
	Bounds     sim.Rect // of all the cells, in view or not
}

// Show paints a generation. p must have a View; its camera fields are ignored, as are
// Graph, Glow and ColorBy, and hexagons are drawn as squares.
// After an error, such as the context's, the viewer can still be used.
func (v *Viewer) Show(ctx context.Context, generation int64, p Picture) (Shot, error) {
	if generation < 0 || generation > sim.Reach {
		return Shot{}, sim.ErrTooFar
	}
	step := max(v.Step, 1)
	if l := (look{p, generation % step, step, v.Cycle}); v.renderer == nil || !reflect.DeepEqual(l, v.made) {
		if err := v.load(l); err != nil {
			return Shot{}, err
		}
	}
	// A checkpoint short of the warm-up of a distant frame spares a pan or a step back the jump.
	frame := int(generation / step)
	if first := generation - int64(v.scene.Style.Warmup())*step; first > 0 && v.replay.Distance(first)/step > 2*checkpointGap {
		if err := v.save(ctx, first-checkpointGap*step); err != nil {
			return Shot{}, err
		}
	}
	img, err := v.renderer.Paint(ctx, frame)
	if err != nil {
		return Shot{}, err
	}
	w, err := v.replay.Seek(ctx, generation)
	if err != nil {
		return Shot{}, err
	}
	return Shot{img, w.Population(), w.Bounds()}, v.save(ctx, generation)
}

func (v *Viewer) load(l look) error {
	p := l.Picture
	if p.View.Empty() {
		return errors.New("a viewer's picture needs a View")
	}
	if err := p.validate(); err != nil {
		return err
	}
	s, err := plan.Window(v.seed, l.cycle, timeline.Timeline{Start: l.phase, Step: l.step, FPS: 1}, p.complete())
	if err == nil {
		v.made, v.scene, v.renderer = l, s, scene.NewRenderer(s, v.replay)
	}
	return err
}

// save keeps a checkpoint every so often, and thins out those further back.
func (v *Viewer) save(ctx context.Context, generation int64) error {
	if v.replay.Distance(generation) < checkpointGap {
		return nil
	}
	_, err := v.replay.Save(ctx, generation)
	v.replay.Thin(generation)
	return err
}
