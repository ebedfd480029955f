package clip_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// wander moves a viewer about as a person would, and checks each stop.
func wander(t *rapid.T, v *clip.Viewer, p clip.Viewport, check func(generation int64, p clip.Viewport, shot clip.Snapshot)) {
	generation := rapid.Int64Range(0, 150).Draw(t, "start")
	for range 12 {
		frames := rapid.SampledFrom([]int64{1, 1, 1, 0, -1, -1, 5, 70, -70}).Draw(t, "frames")
		generation = max(generation+frames*v.Step, 0)
		if rapid.IntRange(0, 3).Draw(t, "pan") == 0 {
			p.View = p.View.Moved(rapid.Int64Range(-5, 5).Draw(t, "dx"), rapid.Int64Range(-5, 5).Draw(t, "dy"))
		}
		shot, err := v.Show(t.Context(), generation, p)
		must(t, err)
		check(generation, p, shot)
	}
}

func TestAViewerPaintsWhatAClipWould(t *testing.T) {
	seeds := []sim.Setup{soup(t, 1, 24, 20), pattern(t, "pulsar"), pattern(t, "gosper-gun"), pattern(t, "brians-brain")}
	seeds[3].Pattern, seeds[3].Board = seeds[0].Pattern, seeds[0].Board
	rapid.Check(t, func(t *rapid.T) {
		s := seeds[rapid.IntRange(0, len(seeds)-1).Draw(t, "seed")]
		v := clip.NewViewer(s, sim.Options{})
		v.Step = rapid.Int64Range(1, 3).Draw(t, "step")
		p := clip.Viewport{View: sim.Rect{W: 24, H: 20}, Shades: 16, Cell: rapid.SampledFrom([]float64{1, 2, 8, 0.5}).Draw(t, "cell")}
		turn, checked := 0, rapid.IntRange(1, 12).Draw(t, "checked") // a plan for every stop would be slow
		wander(t, v, p, func(generation int64, p clip.Viewport, shot clip.Snapshot) {
			if turn++; turn != checked {
				return
			}
			want := plan(t, s, clip.Options{
				Timing:  clip.Timing{Start: generation, Step: v.Step, Generations: 1, OnCycle: clip.Continue},
				Picture: clip.Picture{View: p.View, Shades: p.Shades, Cell: p.Cell, Camera: clip.Fixed},
			})
			if want.Cycle.Kind == sim.Oscillator && want.Cycle.AsGiven {
				v.Cycle = want.Cycle
				var err error
				shot, err = v.Show(t.Context(), generation, p)
				must(t, err)
			} else if want.Cycle.Kind == sim.Oscillator {
				return // a settled soup keeps the trail that it began with
			}
			if !reflect.DeepEqual(shot.Image, frame(t, want, 0)) {
				t.Fatalf("generation %d through %v differs from the clip's frame", generation, p.View)
			}
		})
	})
}

func TestAViewerShowsTheCellsOfANaiveStepper(t *testing.T) {
	s := soup(t, 2, 24, 20)
	history := []cells{cellsOf(s.Pattern)}
	rapid.Check(t, func(t *rapid.T) {
		v := clip.NewViewer(s, sim.Options{})
		v.Step = rapid.Int64Range(1, 3).Draw(t, "step")
		p := clip.Viewport{View: sim.Rect{W: 24, H: 20}, Cell: 1, Trail: clip.NoTrail}
		wander(t, v, p, func(generation int64, p clip.Viewport, shot clip.Snapshot) {
			for int64(len(history)) <= generation {
				history = append(history, history[len(history)-1].after(1, s.Board))
			}
			want := history[generation]
			if shot.Population != int64(len(want)) {
				t.Fatalf("generation %d has %d cells, want %d", generation, shot.Population, len(want))
			}
			for i, shade := range shot.Image.Pix {
				if at := (sim.Point{X: p.View.X + int64(i%24), Y: p.View.Y + int64(i/24)}); want[at] != (shade != 0) {
					t.Fatalf("generation %d: %v has shade %d", generation, at, shade)
				}
			}
		})
	})
}

func TestAViewerDoesNotRepeatALongJump(t *testing.T) {
	const far = 3000
	s := soup(t, 3, 512, 512)
	s.Rule = pattern(t, "seeds-bloom").Rule // it never settles, so every generation is work
	v, p := clip.NewViewer(s, sim.Options{}), clip.Viewport{Palette: palette("mono"), Trail: 2, View: sim.Rect{W: 20, H: 20}}
	effort := func(generation int64) int64 {
		ctx := &counting{Context: t.Context()}
		_, err := v.Show(ctx, generation, p)
		must(t, err)
		return ctx.asked
	}
	jump := effort(far)
	for back := range int64(20) {
		p.View.X++
		if got := effort(far - back); got*2 > jump {
			t.Fatalf("going back by %d took %d turns of the engine, and the whole jump %d", back, got, jump)
		}
	}
}

// counting counts how often an engine asks whether to go on.
type counting struct {
	context.Context
	asked int64
}

func (c *counting) Err() error {
	c.asked++
	return c.Context.Err()
}

func TestAViewerOutlivesItsErrors(t *testing.T) {
	s, p := soup(t, 4, 24, 20), clip.Viewport{View: sim.Rect{W: 24, H: 20}}
	v := clip.NewViewer(s, sim.Options{})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := v.Show(cancelled, 500, p); !errors.Is(err, context.Canceled) {
		t.Errorf("with a cancelled context: %v", err)
	}
	if _, err := v.Show(t.Context(), -1, p); !errors.Is(err, sim.ErrTooFar) {
		t.Errorf("at generation -1: %v", err)
	}
	if _, err := v.Show(t.Context(), 0, clip.Viewport{}); err == nil {
		t.Error("a picture with no view was painted")
	}
	got, err := v.Show(t.Context(), 30, p)
	must(t, err)
	want, err := clip.NewViewer(s, sim.Options{}).Show(t.Context(), 30, p)
	must(t, err)
	if !reflect.DeepEqual(got, want) {
		t.Error("after errors, the picture differs from a new viewer's")
	}
}
