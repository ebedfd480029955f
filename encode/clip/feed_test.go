package clip_test

import (
	"image"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/examples"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// reel returns the options of a small upright video for a site.
func reel() clip.Options {
	return clip.Options{
		Timing: clip.Timing{FrameRate: 30}, Picture: clip.Picture{Size: image.Pt(108, 192)},
		Site: &clip.Site{Duration: 15 * time.Second}, Output: encode.Options{Format: encode.Y4M},
	}
}

func TestASitesVideoOfAPeriodicSeedIsWholeLoopsOfTheUsualLength(t *testing.T) {
	for name, period := range map[string]int64{"galaxy": 8, "blinker": 2, "glider": 4, "gosper-gun": 30, "simkin-gun": 120, "blinker-puffer": 8, "bosco": 166} {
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

func TestASitesVideoSpreadsAShortLifeOverItsLength(t *testing.T) {
	for number := range uint64(8) {
		s, err := seed.Soup{Number: number + 1, Density: 0.5, Symmetry: seed.D8, Width: 90, Height: 90}.Seed()
		must(t, err)
		o := reel()
		o.Start = 30
		p := plan(t, s.Setup, o)
		late, last := p.Generation(p.Drawn*85/100), p.Generation(p.Drawn-1)
		if p.Frames != 450 || late >= p.Cycle.Settles || last < p.Cycle.Settles {
			t.Errorf("soup %d settles at %d, but its %d frames reach %d late on, and end at %d", number+1, p.Cycle.Settles, p.Frames, late, last)
		}
	}
}

func TestEveryBuiltInPatternIsLargeInASitesVideo(t *testing.T) {
	names, err := fs.Glob(examples.Patterns, "*.rle")
	must(t, err)
	if testing.Short() {
		names = []string{"block", "bosco", "diehard", "hex-glider"}
	}
	for _, name := range names {
		o := reel()
		o.Picture, o.Tween = bare, clip.NoTween
		o.Size = image.Pt(108, 192)
		f := &spans{every: 5}
		must(t, plan(t, pattern(t, strings.TrimSuffix(name, ".rle")), o).Encode(t.Context(), f))
		if sorted := slices.Sorted(slices.Values(f.seen)); sorted[len(sorted)/10] < 0.35 {
			t.Errorf("%s spans %.2f", name, f.seen)
		}
	}
}

// spans is an encoder that notes the span of the cells in some of its frames.
type spans struct {
	every, frames int
	seen          []float64
}

func (s *spans) WriteFrame(img *image.Paletted, delay time.Duration) error {
	for range (delay + time.Millisecond) / (time.Second / 30) {
		if s.frames%s.every == 0 {
			s.seen = append(s.seen, span(img))
		}
		s.frames++
	}
	return nil
}

func (s *spans) Close() error { return nil }

func TestACloseCameraKeepsTheActionInThePicture(t *testing.T) {
	slow(t)
	for _, name := range []string{"diehard", "bosco", "ob2o$3o$bo!", "2o$2bo$3bo$3bo$3bo$2bo$2o!", "2b2o$3o$bo!"} {
		o := reel()
		o.Picture, o.Tween = bare, clip.NoTween
		o.Size = image.Pt(108, 192)
		p := plan(t, pattern(t, name), o)
		w, err := sim.NewWorld(pattern(t, name), sim.Options{})
		must(t, err)
		for at := time.Duration(0); at < p.Duration; at += time.Second / 10 {
			still, err := p.At(at)
			must(t, err)
			must(t, w.Step(t.Context(), still.Start-w.Generation()))
			if core := w.Core(); !core.In(still.View) {
				t.Errorf("%s at %v: %v is not within %v", name, at, core, still.View)
			}
		}
	}
}

func TestASoupThatIsOverEarlyIsShownFromItsStart(t *testing.T) {
	s, err := seed.Soup{Number: 1, Density: 0.85, Width: 40, Height: 40}.Seed()
	must(t, err)
	o := reel()
	o.Start, o.Subject.PastStatic = 30, true
	if p := plan(t, s.Setup, o); p.Cycle.Settles >= 30 || p.Start != 0 {
		t.Errorf("it settles at %d, and the clip starts at %d", p.Cycle.Settles, p.Start)
	}
	if p := plan(t, soup(t, 1, 90, 90), o); p.Start != 30 {
		t.Errorf("a soup that lasts starts at %d", p.Start)
	}
}

func TestCellsUseTheRoomBelowACaptionCounterAndGraph(t *testing.T) {
	o := reel()
	o.Picture, o.Generations, o.FrameRate = bare, clip.UntilSettled, 1
	o.Size, o.Site.Safe = image.Pt(270, 480), image.Rect(32, 67, 237, 315)
	o.Caption, o.Counter, o.Graph = "X", true, true
	overlays := painted(frame(t, plan(t, sim.Setup{}, o), 0))
	p := plan(t, pattern(t, "r-pentomino"), o)
	for at := range 15 {
		still, err := p.At(time.Duration(at) * time.Second)
		must(t, err)
		w, err := sim.NewWorld(pattern(t, "r-pentomino"), sim.Options{})
		must(t, err)
		must(t, w.Step(t.Context(), still.Start))
		if top := float64(w.Core().Y-still.View.Y) * still.Cell; top < float64(overlays.Max.Y) {
			t.Errorf("after %d s the cells start at y = %.0f, under overlays that reach %d", at, top, overlays.Max.Y)
		}
	}
}
