package clip_test

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// reel returns the options of a small upright video for a site.
func reel() clip.Options {
	return clip.Options{
		Timing: clip.Timing{FrameRate: 30}, Picture: clip.Picture{Size: image.Pt(108, 192)},
		Site: &clip.Site{Duration: 15 * time.Second}, Output: encode.Options{Format: encode.Y4M},
	}
}

func TestASitesVideoOfAPeriodicSeedIsWholeLoopsOfTheUsualLength(t *testing.T) {
	for name, period := range map[string]int64{"galaxy": 8, "blinker": 2, "glider": 4, "gosper-gun": 30, "simkin-gun": 120, "blinker-puffer": 8} {
		p := plan(t, pattern(t, name), reel())
		if !p.Seamless || p.Frames != 450 || p.Generations%period != 0 || p.FPS > 20 || len(p.Notes) > 0 {
			t.Errorf("%s: seamless %v, %d frames, %d generations at %v a second, notes %q", name, p.Seamless, p.Frames, p.Generations, p.FPS, p.Notes)
		}
		if !slices.Equal(frame(t, p, 0).Pix, frame(t, p, p.Drawn).Pix) {
			t.Errorf("%s: the frame after the last is not the first", name)
		}
	}
}

func TestASitesLoopYieldsToWhatWasAskedFor(t *testing.T) {
	for name, test := range map[string]struct {
		change   func(*clip.Options)
		seamless bool
		frames   int
	}{
		"a length": {func(o *clip.Options) { o.Duration = 7 * time.Second }, true, 210},
		"a pace":   {func(o *clip.Options) { o.FPS = 6 }, true, 440},
		"both":     {func(o *clip.Options) { o.Duration, o.FPS = 7*time.Second, 6 }, false, 210},
		"a number": {func(o *clip.Options) { o.Generations = 20 }, false, 60},
		"a view":   {func(o *clip.Options) { o.View = sim.Rect{W: 9, H: 9} }, false, 450},
	} {
		o := reel()
		test.change(&o)
		if p := plan(t, pattern(t, "galaxy"), o); p.Seamless != test.seamless || p.Frames != test.frames {
			t.Errorf("with %s: seamless %v, %d frames", name, p.Seamless, p.Frames)
		}
	}
}
