package clip_test

import (
	"flag"
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// Every pixel is held to a model that remembers, for each cell, how many frames
// it has been alive or dead.
func TestFramesShowTheAgesAndTrailsOfANaiveStepper(t *testing.T) {
	shade := func(n uint8) color.RGBA { return color.RGBA{n, 255 - n, 7, 255} }
	look := palettes.Palette{
		Alive: []color.RGBA{shade(1), shade(2), shade(3)}, AgeFrames: 3,
		Trail: []color.RGBA{shade(4), shade(5)}, TrailFrames: 2,
	}
	sides := rapid.SampledFrom([]int64{1, 2, 9, 63, 64, 65})
	rapid.Check(t, func(t *rapid.T) {
		s := soup(t, rapid.Uint64().Draw(t, "soup"), sides.Draw(t, "width"), sides.Draw(t, "height"))
		view := s.Board.Bounds().Grown(2).Moved(rapid.Int64Range(-3, 3).Draw(t, "x"), rapid.Int64Range(-3, 3).Draw(t, "y"))
		s.Board.Edges = rapid.SampledFrom([]string{"wrap", "dead", ""}).Draw(t, "edges")
		if s.Board.Edges == "" {
			s.Board = sim.Board{}
		}
		start, step := rapid.Int64Range(0, 9).Draw(t, "start"), rapid.Int64Range(1, 3).Draw(t, "step")
		px := rapid.SampledFrom([]int{1, 2, 3, 4, 9}).Draw(t, "cell")
		f := shoot(t, plan(t, s, clip.Options{
			Timing:  clip.Timing{Start: start, Step: step, Generations: 5, OnCycle: clip.Continue},
			Picture: clip.Picture{Palette: look, Trail: 2, View: view, Cell: float64(px), Grid: palettes.NoGrid},
		}))
		if want := int(4/step + 1); len(f.frames) != want || f.frames[0].Rect.Max != image.Pt(int(view.W)*px, int(view.H)*px) {
			t.Fatalf("%d frames of %v, want %d", len(f.frames), f.frames[0].Rect, want)
		}

		now, run := cellsOf(s.Pattern).after(start%step, s.Board), map[sim.Point]int{} // frames alive, or minus frames dead
		for n := -int(start / step); n < len(f.frames); n, now = n+1, now.after(step, s.Board) {
			for at, frames := range run {
				if !now[at] {
					run[at] = min(frames, 0) - 1
				}
			}
			for at := range now {
				run[at] = max(run[at], 0) + 1
			}
			for i := 0; n >= 0 && i < len(f.frames[n].Pix); i++ {
				x, y := i%f.frames[n].Stride, i/f.frames[n].Stride
				want := color.RGBA{A: 255}
				if frames := run[sim.Point{X: view.X + int64(x/px), Y: view.Y + int64(y/px)}]; frames > 0 {
					want = look.Alive[min(frames, 3)-1]
				} else if frames < 0 && frames >= -2 {
					want = look.Trail[-frames-1]
				}
				if got := f.frames[n].At(x, y); got != want {
					t.Fatalf("frame %d at %d,%d is %v, want %v", n, x, y, got, want)
				}
			}
		}
	})
}

func TestBelowAPixelEveryLiveCellLightsItsPixel(t *testing.T) {
	s := pattern(t, "acorn")
	live := cellsOf(s.Pattern).after(400, s.Board)
	view := sim.Rect{X: -201, Y: -203, W: 420, H: 420}
	for _, cell := range []float64{0.5, 1.0 / 3, 1.0 / 7, 0.3, 0.07, 0.8} {
		img := frame(t, plan(t, s, clip.Options{
			Timing:  clip.Timing{Start: 400, Generations: 1, OnCycle: clip.Continue},
			Picture: clip.Picture{Palette: palette("mono"), View: view, Cell: cell},
		}), 0)
		brightest := func(x, y, reach int) (most uint8) {
			for i := range (2*reach + 1) * (2*reach + 1) {
				most = max(most, img.At(x+i%(2*reach+1)-reach, y+i/(2*reach+1)-reach).(color.RGBA).R)
			}
			return most
		}
		reach := 0
		if block := 1 / cell; block != float64(int(block)) {
			reach = 1 // the cell's block straddles pixels
		}
		for at := range live {
			if got := brightest(int((float64(at.X-view.X)+0.5)*cell), int((float64(at.Y-view.Y)+0.5)*cell), reach); got < 60 {
				t.Fatalf("at %v px a cell, %v is only %d bright", cell, at, got)
			}
		}
	}
}

func TestDensityBrightensAPixel(t *testing.T) {
	img := frame(t, plan(t, pattern(t, "o7b4o$8b4o$8b4o$8b4o!"), clip.Options{
		Timing:  clip.Timing{Generations: 1, OnCycle: clip.Continue},
		Picture: clip.Picture{Palette: palette("mono"), View: sim.Rect{W: 12, H: 4}, Cell: 0.25},
	}), 0)
	grey := func(x int) uint8 { return img.At(x, 0).(color.RGBA).R }
	if grey(1) != 0 || grey(0) < 100 || grey(0) > 200 || grey(2) != 255 {
		t.Errorf("one cell, none and sixteen are %d, %d and %d", grey(0), grey(1), grey(2))
	}
}

func TestGridsAndShapes(t *testing.T) {
	for name, test := range map[string]struct {
		picture clip.Picture
		want    string
	}{
		"gap":   {clip.Picture{Grid: palettes.Gap}, "...... .##### .##### .##### .##### .#####"},
		"lines": {clip.Picture{Grid: palettes.Lines}, "+++++++ +#####+ +#####+ +#####+ +#####+ +#####+ +++++++"},
		"round": {clip.Picture{Shape: clip.Round}, ".+##+. +####+ ###### ###### +####+ .+##+."},
	} {
		p := test.picture
		p.Palette, p.Cell, p.View = palette("mono"), 6, sim.Rect{W: 1, H: 1}
		img := frame(t, plan(t, pattern(t, "2o$2o!"), clip.Options{Picture: p}), 0)
		var got strings.Builder
		for i, index := range img.Pix {
			if i > 0 && i%img.Stride == 0 {
				got.WriteByte(' ')
			}
			grey := img.Palette[index].(color.RGBA).R
			got.WriteByte(".+#"[min(grey, 1)+grey/255])
		}
		if got.String() != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got.String(), test.want)
		}
	}
}

func TestABoardIsCentredInAnySize(t *testing.T) {
	p := plan(t, soup(t, 1, 10, 10), clip.Options{Picture: clip.Picture{Palette: palette("wiki"), Size: image.Pt(300, 104)}})
	if got, want := painted(frame(t, p, 0)), image.Rect(100, 2, 201, 103); p.Size != image.Pt(300, 104) || got != want {
		t.Errorf("the ruled board covers %v of %v, want %v", got, p.Size, want)
	}
}

func TestDyingStatesHaveTheirOwnShade(t *testing.T) {
	img := frame(t, plan(t, pattern(t, "x = 3, y = 1, rule = /2/3\nAB.!"), clip.Options{
		Picture: clip.Picture{Palette: palette("mono"), View: sim.Rect{W: 3, H: 1}, Cell: 1},
	}), 0)
	if grey := img.At(1, 0).(color.RGBA).R; img.At(0, 0) != (color.RGBA{255, 255, 255, 255}) || grey < 60 || grey > 200 || img.Pix[2] != 0 {
		t.Errorf("alive, dying and dead are %v, %v and %v", img.At(0, 0), img.At(1, 0), img.At(2, 0))
	}
}

func TestLabelsFitTheirAreaAndAreAntiAliased(t *testing.T) {
	area := image.Rect(20, 30, 220, 200)
	for _, caption := range []string{"Hi", strings.Repeat("many words ", 40), strings.Repeat("W", 200), "two\nlines \x1b[31m"} {
		img := frame(t, plan(t, sim.Setup{}, clip.Options{Site: &clip.Site{Safe: area}, Picture: clip.Picture{
			Palette: palette("mono"), Size: image.Pt(240, 240), Caption: caption, Counter: true,
		}}), 0)
		greys := slices.Compact(slices.Sorted(slices.Values(img.Pix)))
		if ink := painted(img); !ink.In(area) || ink.Dy() < area.Dy()*3/4 || len(greys) < 5 {
			t.Errorf("%.20q covers %v in %d greys", caption, ink, len(greys))
		}
	}
}

func TestACounterWrapsInASmallPicture(t *testing.T) {
	for _, start := range []int64{1000, 1e15} {
		img := frame(t, plan(t, pattern(t, "block"), clip.Options{
			Timing:  clip.Timing{Start: start, Generations: 1, OnCycle: clip.Continue},
			Picture: clip.Picture{Size: image.Pt(64, 64), View: sim.Rect{X: 100, W: 8, H: 8}, Counter: true},
		}), 0)
		if ink := painted(img); !ink.In(img.Rect.Inset(3)) || ink.Dy() < 12 {
			t.Errorf("at generation %d it covers %v", start, ink)
		}
	}
}

func TestAPlansOwnCellSizeLeavesTheSameRoomForLabels(t *testing.T) {
	for _, size := range []image.Point{{}, {400, 300}, {300, 500}} {
		for _, name := range []string{"glider", "lwss", "gosper-gun"} {
			o := clip.Options{Picture: clip.Picture{Size: size, Caption: "Hi", Counter: true}}
			first := plan(t, pattern(t, name), o)
			o.Cell = first.Cell
			if again := plan(t, pattern(t, name), o); again.View != first.View {
				t.Errorf("%s in %v: the view was %v, and is %v", name, size, first.View, again.View)
			}
		}
	}
}

func TestACaptionHidesTheCellsBehindIt(t *testing.T) {
	o := clip.Options{Picture: clip.Picture{Caption: "Legible", Size: image.Pt(240, 240)}}
	alone, over := frame(t, plan(t, sim.Setup{}, o), 0), plan(t, soup(t, 1, 60, 60), o)
	ink, img := painted(alone), frame(t, over, 0)
	for i := range ink.Dx() * ink.Dy() {
		if x, y := ink.Min.X+i%ink.Dx(), ink.Min.Y+i/ink.Dx(); alone.ColorIndexAt(x, y) != 0 && img.At(x, y) != alone.At(x, y) {
			t.Fatalf("a cell shows through at %d,%d", x, y)
		}
	}
}

func TestAFrameIsTheSameHoweverItIsReached(t *testing.T) {
	for _, camera := range []clip.Camera{clip.Fixed, clip.Follow, clip.Zoom} {
		o := clip.Options{
			Timing:  clip.Timing{Start: 20, Step: 7, Generations: 420},
			Picture: clip.Picture{Camera: camera, Size: image.Pt(160, 160), Counter: true},
		}
		f := shoot(t, plan(t, pattern(t, "r-pentomino"), o))
		o.World.Engine = sim.HashLife
		p := plan(t, pattern(t, "r-pentomino"), o)
		for _, n := range []int{0, 1, 30, 59} {
			if !slices.Equal(frame(t, p, n).Pix, f.frames[n].Pix) {
				t.Errorf("%s: frame %d alone by HashLife differs from the stream by tiles", camera, n)
			}
		}
	}
}
