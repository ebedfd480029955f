package clip_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

func TestTheFrameAfterALoopIsItsFirst(t *testing.T) {
	names := []string{
		"block", "blinker", "pulsar", "pentadecathlon", "glider", "lwss", "copperhead", "sir-robin",
		"gosper-gun", "space-rake", "blinker-puffer", "pi-heptomino", "x = 3, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!",
	}
	rapid.Check(t, func(t *rapid.T) {
		o := clip.Options{
			Timing: clip.Timing{
				OnCycle: clip.Loop, Start: rapid.Int64Range(0, 40).Draw(t, "start"), Step: rapid.Int64Range(1, 7).Draw(t, "step"),
			},
			Picture: clip.Picture{
				Palette: palette(rapid.SampledFrom(palettes.Names()).Draw(t, "palette")),
				Grid:    rapid.SampledFrom([]palettes.Grid{"", palettes.NoGrid, palettes.Gap, palettes.Lines}).Draw(t, "grid"),
				Shape:   rapid.SampledFrom([]clip.Shape{clip.Square, clip.Round, clip.Dot}).Draw(t, "shape"),
				Cell:    rapid.SampledFrom([]float64{1, 3, 4, 7, 0.5, 2.5, 0.3}).Draw(t, "cell"),
				Size:    rapid.SampledFrom([]image.Point{{}, {}, {151, 200}}).Draw(t, "size"),
				Trail:   rapid.IntRange(clip.NoTrail, 20).Draw(t, "trail"),
				Shades:  rapid.IntRange(0, 8).Draw(t, "shades"),
			},
		}
		p := plan(t, pattern(t, rapid.SampledFrom(names).Draw(t, "pattern")), o)
		if !p.Seamless || p.Start < o.Start {
			t.Fatalf("seamless %v from %d", p.Seamless, p.Start)
		}
		for _, n := range []int{0, 1, p.Drawn / 2} {
			if !slices.Equal(frame(t, p, n).Pix, frame(t, p, n+p.Drawn).Pix) {
				t.Fatalf("frames %d and %d differ", n, n+p.Drawn)
			}
		}
	})
}

func TestPeriodicSeedsLoopWithNoOptions(t *testing.T) {
	for name, want := range map[string]int{"block": 1, "blinker": 2, "pulsar": 3, "gosper-gun": 30, "simkin-gun": 120} {
		p := plan(t, pattern(t, name), clip.Options{})
		if !p.Seamless || p.Frames != want || !strings.Contains(strings.Join(p.Notes, ""), "--on-cycle continue") {
			t.Errorf("%s: %d frames, seamless %v, notes %q; want %d", name, p.Frames, p.Seamless, p.Notes, want)
		}
	}
}

func TestALoopStartsAsSoonAsThePictureRepeats(t *testing.T) {
	pulsar := pattern(t, "pulsar")
	if p := plan(t, pulsar, clip.Options{Picture: clip.Picture{Palette: palette("mono")}}); p.Start != 0 {
		t.Errorf("in two colours the loop starts at %d, want 0", p.Start)
	}
	loop := plan(t, pulsar, clip.Options{})
	run := shoot(t, plan(t, pulsar, clip.Options{Timing: clip.Timing{Generations: 30, OnCycle: clip.Continue}})).frames
	if n := loop.Start; n == 0 || slices.Equal(run[n-1].Pix, run[n+2].Pix) || !slices.Equal(run[n].Pix, frame(t, loop, 0).Pix) {
		t.Errorf("generation %d is not the first from which the picture repeats", n)
	}
	if loop.FPS > 6 || loop.Trail > 1 {
		t.Errorf("a pulsar plays at %v fps with a trail of %d", loop.FPS, loop.Trail)
	}
}

func TestShipsAreFollowedClearOfTheEdgeOverMovingGround(t *testing.T) {
	for _, name := range []string{"glider", "lwss", "copperhead", "weekender", "sir-robin"} {
		bare := plan(t, pattern(t, name), clip.Options{Picture: clip.Picture{Grid: palettes.NoGrid}})
		for n, img := range shoot(t, bare).frames {
			if ship := painted(img); ship.Empty() || !ship.In(img.Rect.Inset(1)) {
				t.Fatalf("%s covers %v of %v in frame %d", name, ship, img.Rect, n)
			}
		}
		p := plan(t, pattern(t, name), clip.Options{})
		margin := func(n int) []uint8 { return frame(t, p, n).Pix[:p.Size.X*int(p.Cell)] }
		if !bare.Seamless || !p.Seamless || slices.Equal(margin(0), margin(1)) {
			t.Errorf("%s: seamless %v, or the ground stands still", name, p.Seamless)
		}
	}
}

func TestAGunsWindowShowsItsStreamAtAnyStart(t *testing.T) {
	gun := pattern(t, "gosper-gun")
	near, far := plan(t, gun, clip.Options{}), plan(t, gun, clip.Options{Timing: clip.Timing{Start: 1e9}})
	if !gun.Pattern.Bounds().In(near.View) || near.View.H < 20 || near.View.W > 60 || far.View != near.View || far.Frames != 30 {
		t.Errorf("the views are %v and %v", near.View, far.View)
	}
}

func TestAWindowThatAShipHasYetToReachIsNoEnding(t *testing.T) {
	slow(t)
	ahead := clip.Picture{View: sim.Rect{X: 60, Y: 45, W: 20, H: 20}}
	for _, name := range []string{"glider", "gosper-gun"} {
		f := shoot(t, plan(t, pattern(t, name), clip.Options{Picture: ahead}))
		if !slices.ContainsFunc(f.frames, func(img *image.Paletted) bool { return !painted(img).Empty() }) {
			t.Errorf("%s: all %d frames are empty", name, len(f.frames))
		}
	}
}

func TestVideoRepeatsWholeLoops(t *testing.T) {
	p := plan(t, pattern(t, "gosper-gun"), clip.Options{
		Timing: clip.Timing{Generations: 100, OnCycle: clip.Loop}, Output: encode.Options{Format: encode.MP4},
	})
	if !p.Seamless || p.Frames != 90 {
		t.Errorf("%d frames, seamless %v; want 90", p.Frames, p.Seamless)
	}
}

func TestWhatCannotLoopSaysWhy(t *testing.T) {
	for want, test := range map[string]struct {
		name    string
		options clip.Options
	}{
		"no cycle":       {"acorn", clip.Options{Timing: clip.Timing{Generations: 100}}},
		"a larger -n":    {"gosper-gun", clip.Options{Timing: clip.Timing{Generations: 29}}},
		"camera follows": {"glider", clip.Options{Picture: clip.Picture{Camera: clip.Fixed}}},
	} {
		test.options.OnCycle = clip.Loop
		if _, err := clip.NewPlan(t.Context(), pattern(t, test.name), test.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", test.name, err, want)
		}
		test.options.OnCycle = ""
		if p := plan(t, pattern(t, test.name), test.options); p.Seamless {
			t.Errorf("%s looped when left to choose", test.name)
		}
	}
}
