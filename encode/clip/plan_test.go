package clip_test

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

func TestAPlansOwnFiguresDrawTheSameFrames(t *testing.T) {
	short := clip.Timing{Start: 300, Generations: 6}
	for _, test := range []struct {
		name    string
		options clip.Options
		moves   bool
	}{
		{"lwss", clip.Options{Timing: clip.Timing{Step: 3}}, true},
		{"space-rake", clip.Options{}, true},
		{"ten-cell-growth", clip.Options{Timing: clip.Timing{Generations: 4000, Step: 200}}, true},
		{"gosper-gun", clip.Options{Picture: clip.Picture{Palette: palette("wiki")}}, false},
		{"diehard", clip.Options{}, false},
		{"acorn", clip.Options{Timing: short, Picture: clip.Picture{Size: image.Pt(401, 303)}}, false},
		{"acorn", clip.Options{Timing: short, Picture: clip.Picture{Size: image.Pt(31, 24)}}, false},
		{"acorn", clip.Options{Timing: short, Picture: clip.Picture{Size: image.Pt(3, 2)}}, false},
		{"acorn", clip.Options{Timing: short, Picture: clip.Picture{Cell: 2.5}}, false},
		{"acorn", clip.Options{Timing: short, Picture: clip.Picture{Cell: 0.3, Size: image.Pt(100, 77)}}, false},
	} {
		first, o := plan(t, pattern(t, test.name), test.options), test.options
		o.Timing = clip.Timing{Start: first.Start, Step: first.Step, Generations: first.Generations, OnCycle: clip.Continue}
		o.Cell, o.Trail = first.Cell, first.Trail
		if !test.moves {
			o.View = first.View
		}
		again := plan(t, pattern(t, test.name), o)
		for _, n := range []int{0, first.Drawn - 1} {
			if !slices.Equal(frame(t, first, n).Pix, frame(t, again, n).Pix) {
				t.Errorf("%s in %v at %v px a cell: frame %d differs", test.name, first.View, first.Cell, n)
			}
		}
	}
}

func TestNoClipIsBlankWhenItsViewSeesAction(t *testing.T) {
	for _, test := range []struct {
		name    string
		options clip.Options
	}{
		{"space-rake", clip.Options{Picture: clip.Picture{Camera: clip.Fixed}, Timing: clip.Timing{Generations: 50}}},
		{"space-rake", clip.Options{Picture: clip.Picture{View: sim.Rect{W: 40, H: 40}}}},
		{"glider", clip.Options{Picture: clip.Picture{View: sim.Rect{X: 1000, Y: 1000, W: 20, H: 20}}, Timing: clip.Timing{Generations: 5000}}},
		{"gosper-gun", clip.Options{Picture: clip.Picture{View: sim.Rect{X: 600, Y: 586, W: 30, H: 30}}}},
	} {
		test.options.Cell = 1
		f := shoot(t, plan(t, pattern(t, test.name), test.options))
		if !slices.ContainsFunc(f.frames, func(img *image.Paletted) bool { return !painted(img).Empty() }) {
			t.Errorf("%s in %v: all %d frames are empty", test.name, test.options.View, len(f.frames))
		}
	}
}

func TestTheCounterLoopsWithAGun(t *testing.T) {
	p := plan(t, pattern(t, "gosper-gun"), clip.Options{Picture: clip.Picture{Counter: true}})
	if !slices.Equal(frame(t, p, 0).Pix, frame(t, p, p.Drawn).Pix) {
		t.Error("the frame after the last differs from the first")
	}
}

func TestVideoKeepsItsLengthAndEveryFrame(t *testing.T) {
	mp4 := encode.Options{Format: encode.MP4}
	slow := plan(t, pattern(t, "pulsar"), clip.Options{Timing: clip.Timing{OnCycle: clip.Loop}, Output: mp4})
	if (slow.Duration - 33*time.Second).Abs() > time.Second {
		t.Errorf("a slow loop lasts %v", slow.Duration)
	}
	mp4.Rate = 30
	fast := plan(t, pattern(t, "acorn"), clip.Options{Timing: clip.Timing{Generations: 300, Step: 1, Duration: 4 * time.Second}, Output: mp4})
	if fast.Frames != 300 || fast.Duration != 4*time.Second {
		t.Errorf("%d frames in %v, want 300 in 4s", fast.Frames, fast.Duration)
	}
}

func TestABudgetKeepsTheLengthAndAnExactSize(t *testing.T) {
	size := image.Pt(256, 256)
	p, err := clip.Render(t.Context(), &bytes.Buffer{}, soup(t, 1, 64, 64), clip.Options{
		Timing: clip.Timing{Generations: 120}, Picture: clip.Picture{Size: size}, MaxBytes: 40_000,
	})
	must(t, err)
	if p.Step == 1 || p.Size != size || (p.Duration-8*time.Second).Abs() > time.Second/2 {
		t.Errorf("%v for %v at step %d", p.Size, p.Duration, p.Step)
	}
}

func TestASoftBudgetYieldsToWhatWasSet(t *testing.T) {
	for _, budget := range []int64{200_000, 100} {
		p, err := clip.Render(t.Context(), &bytes.Buffer{}, soup(t, 1, 64, 64), clip.Options{
			Timing: clip.Timing{Generations: 120}, Picture: clip.Picture{Cell: 5, Shades: 4}, Site: &clip.Site{MaxBytes: budget},
		})
		must(t, err)
		if gaveUp := strings.Contains(strings.Join(p.Notes, ""), "to fit"); p.Cell != 5 || p.Shades != 4 || gaveUp != (budget > 100) {
			t.Errorf("within %d: cell %v, %d shades, notes %q", budget, p.Cell, p.Shades, p.Notes)
		}
	}
}

func TestHugeNumbersAreHeldOrRefused(t *testing.T) {
	glider := pattern(t, "glider")
	wide := clip.Options{Picture: clip.Picture{Cell: 1.0 / (1 << 50), Size: image.Pt(16384, 2)}}
	if _, err := clip.NewPlan(t.Context(), glider, wide); !errors.Is(err, sim.ErrTooFar) {
		t.Errorf("a view of 2^64 cells gave %v", err)
	}
	if p := plan(t, glider, clip.Options{Timing: clip.Timing{Step: 1 << 55, EndStep: 1<<55 + 1, Duration: time.Second}}); p.Generations != 15<<55 {
		t.Errorf("a glide that barely changes covers %d generations", p.Generations)
	}
	if p := plan(t, glider, clip.Options{Timing: clip.Timing{Step: 1 << 58, Generations: 1 << 60}}); painted(frame(t, p, p.Drawn-1)).Empty() {
		t.Error("the glider is lost near the last generation")
	}
}

func TestAGlideRulesOnlyTheBoard(t *testing.T) {
	p := plan(t, soup(t, 1, 12, 12), clip.Options{
		Timing:  clip.Timing{Generations: 5},
		Picture: clip.Picture{Palette: palette("wiki"), Size: image.Pt(320, 320), EndView: sim.Rect{X: -10, Y: -10, W: 32, H: 32}},
	})
	if got := painted(frame(t, p, 4)); got != image.Rect(100, 100, 221, 221) {
		t.Errorf("lines cover %v", got)
	}
}

func TestALoopThatCannotFitItsFramesSaysSo(t *testing.T) {
	glider := pattern(t, "x = 3, y = 3, rule = B3/S23:T53,53\nbo$2bo$3o!") // period 4 × 53
	if p := plan(t, glider, clip.Options{MaxFrames: 50}); p.Seamless || !strings.Contains(strings.Join(p.Notes, ""), "in 50 frames") {
		t.Errorf("seamless %v, notes %q", p.Seamless, p.Notes)
	}
}

func TestABudgetTakesAShipsGroundBeforeItsSize(t *testing.T) {
	asked := plan(t, pattern(t, "copperhead"), clip.Options{})
	p, err := clip.Render(t.Context(), &bytes.Buffer{}, pattern(t, "copperhead"), clip.Options{MaxBytes: 60_000})
	must(t, err)
	if p.Size != asked.Size || p.Shades != asked.Shades || !strings.Contains(strings.Join(p.Notes, ""), "no grid") {
		t.Errorf("%v in %d shades, notes %q", p.Size, p.Shades, p.Notes)
	}
}

func TestLosslessFormatsShareACamera(t *testing.T) {
	slow(t)
	last := func(f encode.Format) []uint8 {
		return frame(t, plan(t, pattern(t, "seeds-bloom"), clip.Options{
			Timing: clip.Timing{Generations: 250, Step: 10}, Picture: clip.Picture{Shades: 3}, Output: encode.Options{Format: f},
		}), 24).Pix
	}
	if gif := last(encode.GIF); !slices.Equal(gif, last(encode.PNG)) || !slices.Equal(gif, last(encode.Raw)) {
		t.Error("the GIF, the PNGs and the raw frames differ")
	}
}
