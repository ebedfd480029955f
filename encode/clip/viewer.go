package clip

import (
	"context"
	"errors"
	"image"
	"reflect"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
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

	seed    sim.Setup
	replay  *replay.Replay
	made    viewing // what the panel was made for
	panel   scene.Panel
	reader  *scene.Reader
	painter look.Painter
	overlay *overlay.Overlay
}

// Viewport is what a Viewer looks through. Its fields mean what a Picture's do, but it must have a View.
type Viewport struct {
	Palette       palettes.Palette
	Trail, Shades int
	Grid          palettes.Grid
	View          sim.Rect
	Cell          float64
	Size          image.Point
	Caption       string
}

// viewing is all that decides a viewer's panel.
type viewing struct {
	Viewport
	phase, step int64
	cycle       sim.Cycle
}

// NewViewer returns a viewer of a seed.
func NewViewer(seed sim.Setup, o sim.Options) *Viewer {
	return &Viewer{seed: seed, replay: replay.New(replay.Checkpoint{Setup: seed, Options: replay.Options{World: o}})}
}

// Snapshot is a painted generation.
type Snapshot struct {
	Image      *image.Paletted // overwritten by the next Show; index 0 is the background
	Population int64
	Bounds     sim.Rect // of all the cells, in view or not
}

// Show paints a generation in the flat look, with hexagons as squares. After an error,
// such as the context's, the viewer can still be used.
func (v *Viewer) Show(ctx context.Context, generation int64, viewport Viewport) (Snapshot, error) {
	if generation < 0 || generation > sim.Reach {
		return Snapshot{}, sim.ErrTooFar
	}
	step := max(v.Step, 1)
	if l := (viewing{viewport, generation % step, step, v.Cycle}); v.reader == nil || !reflect.DeepEqual(l, v.made) {
		if err := v.load(l); err != nil {
			return Snapshot{}, err
		}
	}
	// A checkpoint short of the warm-up of a distant frame spares a pan or a step back the jump.
	frame := int(generation / step)
	if first := generation - int64(v.panel.Style.Warmup())*step; first > 0 && v.replay.Distance(first)/step > 2*checkpointGap {
		if err := v.save(ctx, first-checkpointGap*step); err != nil {
			return Snapshot{}, err
		}
	}
	f, err := v.reader.Frame(ctx, frame)
	if err != nil {
		return Snapshot{}, err
	}
	img := v.painter.Paint(&f.Frame).(*image.Paletted)
	v.overlay.DrawFixtures(raster.NewCanvas(img), f.Figures)
	w, err := v.replay.Seek(ctx, generation)
	if err != nil {
		return Snapshot{}, err
	}
	return Snapshot{img, w.Population() - w.Walls(), w.Bounds()}, v.save(ctx, generation)
}

// Count is sim.World.Count at a generation. That of the last Show costs least.
func (v *Viewer) Count(ctx context.Context, generation int64, cells sim.Rect, neighbours []sim.Point) (states []sim.State, counts []uint8, _ error) {
	w, err := v.replay.Seek(ctx, generation)
	if err == nil {
		states, counts = w.Count(cells, neighbours)
	}
	return states, counts, err
}

func (v *Viewer) load(l viewing) error {
	if l.View.Empty() {
		return errors.New("a viewer's viewport needs a View")
	}
	picture := Picture{Palette: l.Palette, Trail: l.Trail, Shades: l.Shades, Grid: l.Grid, View: l.View, Cell: l.Cell, Size: l.Size, Caption: l.Caption}.request()
	if err := picture.Check(); err != nil {
		return err
	}
	p, err := plan.Endless(v.seed, l.cycle, timeline.Timeline{Start: l.phase, Step: l.step, FPS: 1}, picture)
	if err == nil {
		v.made, v.panel, v.reader = l, p, scene.NewReader(p, v.replay)
		v.painter, v.overlay = p.Style.Look.Painter(p.Style), overlay.New(p.Overlay)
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
