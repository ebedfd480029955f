package clip_test

import (
	"image"
	"image/draw"
	"slices"
	"testing"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// span returns the share of a picture's shorter side that its cells span.
func span(img *image.Paletted) float64 {
	cells := painted(img)
	return float64(max(cells.Dx(), cells.Dy())) / float64(min(img.Rect.Dx(), img.Rect.Dy()))
}

// bare draws live cells alone.
var bare = clip.Picture{Palette: palette("mono"), Grid: palettes.NoGrid}

func TestAVideoIsFilledWithItsCells(t *testing.T) {
	slow(t)
	for name, generations := range map[string]int64{
		"acorn": clip.UntilSettled, "rabbits": 0, "thunderbird": 0, "puffer-train": 0, "space-rake": 0, "gosper-gun": 0, "lwss": 0, "pulsar": 0,
		"r-pentomino": 0, "glider": 0, "blinker": 0,
	} {
		o := clip.Options{
			Timing: clip.Timing{Generations: generations, Duration: 10 * time.Second, FrameRate: 3}, Site: &clip.Site{},
			Picture: bare, Output: encode.Options{Format: encode.Y4M},
		}
		o.Size = image.Pt(180, 320)
		var spans []float64
		for _, img := range shoot(t, plan(t, pattern(t, name), o)).frames {
			spans = append(spans, span(img))
		}
		if sorted := slices.Sorted(slices.Values(spans)); spans[0] < 0.35 || sorted[len(sorted)/10] < 0.35 {
			t.Errorf("%s spans %.2f", name, spans)
		}
	}
}

func TestAGrowingSeedOpensCloseAndInTheMiddle(t *testing.T) {
	for _, name := range []string{"acorn", "r-pentomino", "rabbits"} {
		p := plan(t, pattern(t, name), clip.Options{Picture: bare})
		first := frame(t, p, 0)
		cells := painted(first)
		if off := cells.Min.Add(cells.Max).Sub(p.Size); span(first) < 0.35 || max(off.X, -off.X, off.Y, -off.Y) > 4 {
			t.Errorf("%s opens at %v in %v", name, cells, p.Size)
		}
	}
}

func TestASparseSeedIsShownGrowing(t *testing.T) {
	// Two seeds that grow for ever, 5,000 cells apart.
	p := plan(t, pattern(t, "6bo$4bob2o$4bobo$4bo$2bo$obo5000$bo$3bo$2o2b3o!"), clip.Options{Picture: bare, MaxWork: 1e6})
	first, last := frame(t, p, 0), frame(t, p, p.Drawn-1)
	if p.Generations < 10_000 || p.Cell < 8 || span(first) < 0.2 || span(last) < 0.5 {
		t.Errorf("it opens at %v px a cell and spans %.2f, then %.2f after %d generations", p.Cell, span(first), span(last), p.Generations)
	}
}

func TestTheCameraGoesWithAShipThatLeavesAsh(t *testing.T) {
	// A lightweight spaceship leaves a pair of cells that die, and three that become a block.
	p := plan(t, pattern(t, "bo2bo20b2o$o24bo$o3bo$4o9$25b2o!"), clip.Options{Picture: bare, Timing: clip.Timing{Generations: 400, OnCycle: clip.Continue}})
	for _, i := range []int{100, 250, 399} {
		img := frame(t, p, i)
		if cells := painted(img); cells.Dx() < p.Size.X/20 || cells.Dx() > p.Size.X/2 || !cells.In(img.Rect.Inset(1)) {
			t.Errorf("frame %d has cells at %v, in %v", i, cells, p.Size)
		}
	}
}

func TestASeedThatDiesEndsOnItsLastLight(t *testing.T) {
	for _, o := range []clip.Options{
		{}, {Picture: bare}, {Output: encode.Options{Format: encode.MP4}},
		{Timing: clip.Timing{Duration: 15 * time.Second, FrameRate: 30}, Site: &clip.Site{}, Output: encode.Options{Format: encode.MP4}},
	} {
		o.Grid = palettes.NoGrid
		p := plan(t, pattern(t, "diehard"), o)
		if last := p.Generation(p.Drawn - 1); last < 129 || painted(frame(t, p, p.Drawn-1)).Empty() {
			t.Errorf("%+v: it ends on generation %d, with %v painted", o.Timing, last, painted(frame(t, p, p.Drawn-1)))
		}
	}
}

func TestATallSeedKeepsClearOfACaptionInASafeArea(t *testing.T) {
	o := clip.Options{Picture: bare}
	o.Size, o.Site, o.Caption = image.Pt(270, 480), &clip.Site{Safe: image.Rect(30, 70, 240, 310)}, "Sir Robin"
	words := painted(frame(t, plan(t, sim.Setup{}, o), 0))
	img := frame(t, plan(t, pattern(t, "sir-robin"), o), 0)
	draw.Draw(img, words, image.Black, image.Point{}, draw.Src)
	if cells := painted(img); cells.Min.Y <= words.Max.Y {
		t.Errorf("the cells are at %v, and the caption at %v", cells, words)
	}
}
