package clip_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

func TestTiming(t *testing.T) {
	const s = time.Second
	video := encode.Options{Format: encode.MP4, Rate: 30}
	for name, test := range map[string]struct {
		timing        clip.Timing
		output        encode.Options
		drawn, frames int
		step          int64
		length        time.Duration
	}{
		"nothing":              {clip.Timing{}, encode.Options{}, 500, 500, 1, 500 * s / 15},
		"a step rounds up":     {clip.Timing{Generations: 10, Step: 3, FPS: 4}, encode.Options{}, 4, 4, 3, s},
		"30 fps":               {clip.Timing{Generations: 300, FPS: 30}, encode.Options{}, 300, 300, 1, 10 * s},
		"too fast for a GIF":   {clip.Timing{Generations: 100, FPS: 60}, encode.Options{}, 100, 100, 1, 2 * s},
		"duration":             {clip.Timing{Duration: 4 * s}, encode.Options{}, 60, 60, 1, 4 * s},
		"part of a frame":      {clip.Timing{Duration: 2500 * time.Millisecond}, encode.Options{}, 37, 37, 1, 2500 * time.Millisecond},
		"duration has hold":    {clip.Timing{Duration: 4 * s, Hold: s}, encode.Options{}, 45, 45, 1, 4 * s},
		"duration picks fps":   {clip.Timing{Duration: 5 * s, Generations: 50}, encode.Options{}, 50, 50, 1, 5 * s},
		"duration picks step":  {clip.Timing{Duration: 5 * s, Generations: 600}, encode.Options{}, 150, 150, 4, 5 * s},
		"duration beside fps":  {clip.Timing{Duration: 5 * s, Generations: 600, FPS: 10}, encode.Options{}, 50, 50, 12, 5 * s},
		"duration beside step": {clip.Timing{Duration: 5 * s, Generations: 600, Step: 6}, encode.Options{}, 100, 100, 6, 5 * s},
		"a rate repeats":       {clip.Timing{Duration: 15 * s, Hold: s}, video, 210, 450, 1, 15 * s},
	} {
		p := plan(t, soup(t, 1, 64, 64), clip.Options{Timing: test.timing, Output: test.output, Picture: clip.Picture{Cell: 1}})
		f := shoot(t, p)
		if len(f.frames) != test.drawn || p.Frames != test.frames || p.Step != test.step || f.length() != test.length || p.Duration != test.length {
			t.Errorf("%s: %d drawn, %d written, step %d, %v", name, len(f.frames), p.Frames, p.Step, f.length())
		}
	}
}

func TestARunStopsAboutTwoSecondsAfterItSettles(t *testing.T) {
	for name, settles := range map[string]int{"diehard": 129, "pi-heptomino": 173} {
		p := plan(t, pattern(t, name), clip.Options{Picture: clip.Picture{Palette: palette("mono"), Cell: 1}})
		ending := (&film{delays: shoot(t, p).delays[settles:]}).length()
		if p.Seamless || ending.Round(time.Millisecond) != 2*time.Second || len(p.Notes) != 1 {
			t.Errorf("%s ends with %v, and notes %q", name, ending, p.Notes)
		}
		short := plan(t, pattern(t, name), clip.Options{Timing: clip.Timing{Generations: int64(settles + 12), OnCycle: clip.Stop}})
		if short.Frames > settles+12 || short.Duration > time.Duration(settles+12)*time.Second/15+time.Microsecond {
			t.Errorf("%s: %d frames and %v are more than was asked for", name, short.Frames, short.Duration)
		}
	}
}

func TestUntilSettled(t *testing.T) {
	all := clip.Options{Timing: clip.Timing{Generations: clip.UntilSettled}}
	p := plan(t, pattern(t, "acorn"), all)
	if last := p.Generation(p.Drawn - 1); last < 5206 || p.Duration > 40*time.Second {
		t.Errorf("acorn ends at %d after %v", last, p.Duration)
	}
	all.Camera = clip.Fixed
	p = plan(t, pattern(t, "acorn"), all)
	if max(p.View.W, p.View.H) > 320 || min(p.View.W, p.View.H) < 168 {
		t.Errorf("acorn's ash is shown in %v", p.View)
	}
	all.Camera = ""
	p = plan(t, pattern(t, "x = 3, y = 3, rule = B34/S34:T64,64\n3o$3o$obo$3o$b2o$o!"), all)
	if p.Cycle.Kind == sim.Unknown && (p.Generations < 20000 || !strings.Contains(strings.Join(p.Notes, ""), "not settled")) {
		t.Errorf("chaos is covered for %d generations, with notes %q", p.Generations, p.Notes)
	}
}

func TestAStepGlidesAtAnEvenRate(t *testing.T) {
	p := plan(t, pattern(t, "gosper-gun"), clip.Options{Timing: clip.Timing{EndStep: 4096, Duration: 10 * time.Second}})
	for n := 1; n < p.Drawn; n++ {
		step, want := float64(p.Generation(n)-p.Generation(n-1)), math.Pow(4096, float64(n-1)/float64(p.Drawn-2))
		if step < 1 || math.Abs(step-want) > 1+want/6 {
			t.Fatalf("the step to frame %d is %v, want about %.1f", n, step, want)
		}
	}
}

func TestWrongOptionsAreRefused(t *testing.T) {
	for want, o := range map[string]clip.Options{
		"drop one":     {Timing: clip.Timing{Generations: 1, Step: 1, FPS: 1, Duration: time.Second}},
		"leaves":       {Timing: clip.Timing{Hold: time.Second, Duration: time.Second}},
		"2^60":         {Timing: clip.Timing{Step: 1 << 59, Duration: time.Minute}},
		"too many":     {Timing: clip.Timing{Generations: 1 << 50}},
		"--fps":        {Timing: clip.Timing{FPS: math.NaN()}},
		"use 642x480":  {Picture: clip.Picture{Size: image.Pt(641, 480)}, Output: encode.Options{Format: encode.MP4}},
		"16384":        {Picture: clip.Picture{Size: image.Pt(20000, 1)}},
		"64 megapixel": {Picture: clip.Picture{Size: image.Pt(10000, 10000)}},
		"--shape":      {Picture: clip.Picture{Shape: "star"}},
	} {
		if _, err := clip.NewPlan(t.Context(), pattern(t, "block"), o); !errors.Is(err, clip.ErrOptions) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	huge := clip.Options{Picture: clip.Picture{View: sim.Rect{W: 1 << 58, H: 1 << 58}, Cell: 1000}}
	if _, err := clip.NewPlan(t.Context(), pattern(t, "block"), huge); err == nil || !strings.Contains(err.Error(), "16384") {
		t.Errorf("a huge view gave %v", err)
	}
}

func TestAChosenStepKeepsACycleMoving(t *testing.T) {
	const s = time.Second
	for _, test := range []struct {
		name string
		o    clip.Options
	}{
		{"pulsar", clip.Options{Timing: clip.Timing{Generations: 500, Duration: 6 * s}}},
		{"blinker", clip.Options{Timing: clip.Timing{Generations: 500, Duration: 10 * s}}},
		{"gosper-gun", clip.Options{Timing: clip.Timing{Generations: 1800, Duration: 2 * s}}},
		{"pulsar", clip.Options{Timing: clip.Timing{Generations: 150, OnCycle: clip.Continue}, MaxFrames: 50}},
		{"pulsar", clip.Options{Timing: clip.Timing{Duration: 10 * s}, MaxBytes: 50_000}},
		{"toad", clip.Options{Timing: clip.Timing{Duration: 10 * s}, MaxBytes: 10_000}},
	} {
		p := plan(t, pattern(t, test.name), test.o)
		if p.Step == 1 || slices.Equal(frame(t, p, p.Drawn-2).Pix, frame(t, p, p.Drawn-1).Pix) {
			t.Errorf("%s stands still at step %d", test.name, p.Step)
		}
	}
}

func TestAVideoOfFewFramesKeepsItsHoldAndLength(t *testing.T) {
	slow(t)
	rapid.Check(t, func(t *rapid.T) {
		tenths := func(least, most int) time.Duration {
			return time.Duration(rapid.IntRange(least, most).Draw(t, "tenths")) * time.Second / 10
		}
		timing := clip.Timing{Generations: rapid.Int64Range(1, 200).Draw(t, "n"), Hold: tenths(1, 20)}
		timing.Duration = timing.Hold + tenths(1, 100)
		p := plan(t, pattern(t, "acorn"), clip.Options{Timing: timing, Output: encode.Options{Format: encode.Y4M}})
		if written := float64(p.Frames) / p.Output.Rate; math.Abs(written-timing.Duration.Seconds()) > 1e-6 || p.Output.Rate < max(p.FPS, 15)-1e-6 {
			t.Fatalf("%d frames at %v a second, drawn at %v", p.Frames, p.Output.Rate, p.FPS)
		}
	})
}

func TestWholeLoopsKeepToTheirBounds(t *testing.T) {
	const s = time.Second
	loop := func(d time.Duration) clip.Timing { return clip.Timing{OnCycle: clip.Loop, Duration: d} }
	video := encode.Options{Format: encode.MP4, Rate: 30}
	for _, test := range []struct {
		name   string
		o      clip.Options
		drawn  int
		length time.Duration
	}{
		{"simkin-gun", clip.Options{Timing: loop(2 * s)}, 60, 2 * s},
		{"simkin-gun", clip.Options{Timing: clip.Timing{OnCycle: clip.Loop, Duration: 2 * s, Step: 1}}, 120, 2400 * time.Millisecond},
		{"gosper-gun", clip.Options{Timing: loop(4 * s), MaxFrames: 50}, 30, 4 * s},
		{"gosper-gun", clip.Options{Timing: loop(30 * s), MaxFrames: 350}, 330, 30 * s},
		{"gosper-gun", clip.Options{Timing: loop(2500 * time.Millisecond), Output: video}, 30, 2 * s},
		{"gosper-gun", clip.Options{Timing: loop(2500 * time.Millisecond), Output: video, Site: &clip.Site{MinDuration: 2500 * time.Millisecond}}, 60, 4 * s},
		{"simkin-gun", clip.Options{Timing: loop(60 * s), Output: video, Site: &clip.Site{MaxDuration: 60 * s}}, 840, 56 * s},
		{"pulsar", clip.Options{Timing: clip.Timing{Generations: 600}, Output: video, Site: &clip.Site{MaxDuration: 140 * s}}, 600, 40 * s},
	} {
		if p := plan(t, pattern(t, test.name), test.o); p.Drawn != test.drawn || p.Duration != test.length {
			t.Errorf("%s: %d frames in %v, want %d in %v", test.name, p.Drawn, p.Duration, test.drawn, test.length)
		}
	}
}
