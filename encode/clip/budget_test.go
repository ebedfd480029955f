package clip_test

import (
	"bytes"
	"image/gif"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/encode/clip"
)

func TestABudgetIsMetWithoutCuttingTheClipShort(t *testing.T) {
	slow(t)
	for _, budget := range []int64{5_000_000, 400_000, 150_000, 40_000, 8_000} {
		var file bytes.Buffer
		p, err := clip.Render(t.Context(), &file, soup(t, 1, 64, 64), clip.Options{
			Timing: clip.Timing{Generations: 120}, Picture: clip.Picture{Cell: 6}, MaxBytes: budget,
		})
		must(t, err)
		size, roomy := int64(file.Len()), budget == 5_000_000
		decoded, err := gif.DecodeAll(&file)
		must(t, err)
		if size > budget || !roomy && size < budget/2 || int64(len(decoded.Image))*p.Step < 120 || (len(p.Notes) == 0) != roomy {
			t.Errorf("within %d: %d bytes, %d frames at step %d, notes %q", budget, size, len(decoded.Image), p.Step, p.Notes)
		}
	}
}

func TestABudgetKeepsALoopSeamless(t *testing.T) {
	slow(t)
	for name, budget := range map[string]int64{"gosper-gun": 3000, "copperhead": 12_000, "sir-robin": 20_000} {
		var file bytes.Buffer
		p, err := clip.Render(t.Context(), &file, pattern(t, name), clip.Options{MaxBytes: budget})
		must(t, err)
		if int64(file.Len()) > budget || !p.Seamless || !slices.Equal(frame(t, p, 0).Pix, frame(t, p, p.Drawn).Pix) {
			t.Errorf("%s: %d bytes, seamless %v, notes %q", name, file.Len(), p.Seamless, p.Notes)
		}
	}
}

func TestAnImpossibleBudgetNamesTheSmallestSize(t *testing.T) {
	_, err := clip.Render(t.Context(), io.Discard, soup(t, 1, 64, 64), clip.Options{MaxBytes: 100})
	if err == nil || !strings.Contains(err.Error(), "the smallest reached was") {
		t.Errorf("got %v", err)
	}
}

func TestMaxFramesTakesAStepThatKeepsTheLoop(t *testing.T) {
	if p := plan(t, pattern(t, "simkin-gun"), clip.Options{MaxFrames: 50}); !p.Seamless || p.Frames != 40 || p.Step != 3 {
		t.Errorf("%d frames at step %d, seamless %v", p.Frames, p.Step, p.Seamless)
	}
}

func TestMaxWorkShortensAClipOrFails(t *testing.T) {
	large := soup(t, 1, 512, 512)
	if p := plan(t, large, clip.Options{MaxWork: 6400}); p.Frames < 20 || p.Frames > 200 {
		t.Errorf("%d frames", p.Frames)
	}
	if _, err := clip.NewPlan(t.Context(), large, clip.Options{MaxWork: 100, Timing: clip.Timing{Start: 1e9}}); err == nil {
		t.Error("a billion generations came within the budget")
	}
}

func TestAStepThatDoesNotDivideTheRunKeepsItsLength(t *testing.T) {
	o := clip.Options{Timing: clip.Timing{Generations: 101}}
	asked := plan(t, pattern(t, "acorn"), o)
	o.MaxBytes = 8000
	if p := plan(t, pattern(t, "acorn"), o); p.Step == 1 || p.Generations != 101 || shoot(t, p).length() != asked.Duration {
		t.Errorf("%d generations at step %d last %v, want %v", p.Generations, p.Step, p.Duration, asked.Duration)
	}
}
