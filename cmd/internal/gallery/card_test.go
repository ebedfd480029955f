package gallery

import (
	"fmt"
	"image/gif"
	"os"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim/seed"
)

func TestCardsSuitTheirSeeds(t *testing.T) {
	workIn(t, nil)
	_, m := build(t, options("block", "pulsar", "lwss", "gosper-gun", "r-pentomino", "diehard"))
	for i, want := range []struct {
		fate    string
		settles int64 // 0 for a loop
	}{
		{"Still life", 0},
		{"Oscillator, period 3", 0},
		{"Spaceship, c/2 orthogonal, period 4", 0},
		{"Gun, period 30", 0},
		{"Settles at generation 1,103 into ash and ships, period 2", 1103},
		{"Dies out at generation 130", 130},
	} {
		c := m.Patterns[i]
		if got := captionOf(c).Fate; got != want.fate || c.Seamless != (want.settles == 0) {
			t.Errorf("%s: %s; seamless: %v", c.Name, got, c.Seamless)
		}
		if want.settles > 0 && (int64(c.Frames)*c.Step < want.settles || c.PosterAt < want.settles/4 || c.PosterAt >= want.settles) {
			t.Errorf("%s: %d frames at step %d, with a poster of generation %d", c.Name, c.Frames, c.Step, c.PosterAt)
		}
		file, err := os.Open("site/" + c.Output)
		must(t, err)
		g, err := gif.DecodeAll(file)
		must(t, err)
		must(t, file.Close())
		if len(g.Image) != c.Frames || c.Frames > cardFrames || g.Config.Width != cardSide || g.Config.Height != cardSide {
			t.Errorf("%s: %d frames of %dx%d", c.Name, len(g.Image), g.Config.Width, g.Config.Height)
		}
	}
}

func TestASeedThatGrowsForEverStopsAtItsBudget(t *testing.T) {
	if testing.Short() {
		t.Skip("it spends a whole budget")
	}
	workIn(t, nil)
	_, m := build(t, options("maze"))
	c := m.Patterns[0]
	if c.Error != "" || c.Cycle.Searched >= 20_000 || c.Frames > cardFrames || int64(c.Frames)*c.Step > c.Cycle.Searched {
		t.Errorf("%+v, %+v", c.Cycle, c.Rendering)
	}
}

func TestACardIsSqueezedIntoItsBudget(t *testing.T) {
	workIn(t, nil)
	o := options("pi-heptomino")
	o.MaxBytes = 80_000
	_, m := build(t, o)
	if size := len(readTree(t, "site")["cards/pi-heptomino.gif"]); size == 0 || size > 80_000 || !strings.Contains(m.Patterns[0].Command, "--max-size") {
		t.Errorf("%d bytes, by %s", size, m.Patterns[0].Command)
	}
}

func TestASqueezedCardIsNoSlideShow(t *testing.T) {
	if testing.Short() {
		t.Skip("it searches a budget twice")
	}
	workIn(t, nil)
	o := options("diehard")
	o.Request, o.MaxBytes = o.Request.With("look", "stack").With("size", "96x96"), 60_000
	_, m := build(t, o)
	c := m.Patterns[0]
	if c.Step < 3 || c.Bytes > o.MaxBytes || float64(c.Frames)/c.Duration < 7 || int64(c.Frames)*c.Step < 130 {
		t.Errorf("%+v", c.Rendering)
	}
}

func TestAPosterFallsOnAGeneration(t *testing.T) {
	ship, err := seed.Read(strings.NewReader(glider), seed.Options{})
	must(t, err)
	for n := range int64(4) {
		plan, err := clip.NewPlan(t.Context(), ship.Setup, clip.Options{Timing: clip.Timing{Generations: 5 + n, FPS: 5, FrameRate: 20, OnCycle: clip.Continue}})
		must(t, err)
		if frame := posterFrame(plan, plan.Cycle); frame == 0 || frame%4 != 0 {
			t.Errorf("of %d generations at 4 frames each, the poster is frame %d", 5+n, frame)
		}
	}
}

func TestAFailureToRenderIsRemembered(t *testing.T) {
	workIn(t, nil)
	o := options("block", "pulsar")
	o.Request = o.Request.With("board", "8x8") // too small for a pulsar
	build(t, o)
	before := readTree(t, "site")
	s, m := build(t, o)
	if s.Failed != 1 || s.Unchanged != 1 || m.Patterns[1].Inputs == "" {
		t.Errorf("summary: %#v", s)
	}
	sameTrees(t, readTree(t, "site"), before)
}

func TestTheContactSheetComesInPages(t *testing.T) {
	files := tree{}
	for i := range sheetCards + 1 {
		files[fmt.Sprintf("in/%03d.rle", i)] = block
	}
	workIn(t, files)
	o := options("in")
	o.Request = o.Request.With("cell", "4")
	_, m := build(t, o)
	if len(m.Sheets) != 2 {
		t.Fatalf("%d sheets", len(m.Sheets))
	}
	last, err := imaging.Open("site/" + m.Sheets[1].Output)
	must(t, err)
	const middle = gutter + thumbSide/2
	if red, _, _, _ := last.At(middle, middle).RGBA(); last.Bounds().Dx() != 2*middle || red < 0x8000 {
		t.Errorf("the last sheet is %v, with %v where the block should be", last.Bounds(), last.At(middle, middle))
	}
}

func TestSpeedsAreWrittenAsPublished(t *testing.T) {
	for want, v := range map[string][3]int64{
		"c/4 diagonal": {1, -1, 4}, "c/2 orthogonal": {-2, 0, 4}, "2c/7 orthogonal": {0, 2, 7},
		"(2,1)c/6": {-1, -2, 6}, "c/12 diagonal": {8, 8, 96}, "c orthogonal": {1, 0, 1},
	} {
		if got := speed(v[0], v[1], v[2]); got != want {
			t.Errorf("speed%v = %q, want %q", v, got, want)
		}
	}
}

// BenchmarkCollection builds a gallery of $LIFEGIF_PATTERNS, or else of the built-in patterns.
func BenchmarkCollection(b *testing.B) {
	o := options()
	if path := os.Getenv("LIFEGIF_PATTERNS"); path != "" {
		o = options(path)
	}
	o.Folder = b.TempDir()
	run := func(b *testing.B) {
		s, err := tryBuild(b, o)
		must(b, err)
		b.ReportMetric(float64(s.Rendered), "rendered")
		b.ReportMetric(float64(s.Failed), "failed")
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			must(b, os.RemoveAll(o.Folder))
			run(b)
		}
	})
	b.Run("second", func(b *testing.B) {
		run(b)
		for b.Loop() {
			run(b)
		}
	})
}
