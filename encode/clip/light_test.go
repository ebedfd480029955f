package clip_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// oneFrame draws generation start of a pattern at 10 px a cell, from 10 cells before the origin.
func oneFrame(t tester, rle string, start int64, picture clip.Picture, output encode.Options) *image.NRGBA {
	t.Helper()
	picture.Cell, picture.View, picture.Grid = 10, sim.Rect{X: -10, Y: -10, W: 32, H: 24}, palettes.NoGrid
	frames, _ := pictures(t, pattern(t, rle), clip.Options{Timing: clip.Timing{Start: start, Generations: 1}, Picture: picture, Output: output})
	return frames[0]
}

func TestGlowFallsAwaySmoothly(t *testing.T) {
	var weaker uint8
	for _, glow := range []float64{0.2, 0.6, 1} {
		img := oneFrame(t, "2o$2o!", 0, clip.Picture{Palette: palette("mono"), Glow: glow}, encode.Options{})
		if inside, beside := img.NRGBAAt(110, 110).G, img.NRGBAAt(122, 110).G; inside != 255 || beside <= weaker {
			t.Errorf("glow %v: the cell is %d, and beside it %d, after %d", glow, inside, beside, weaker)
		}
		weaker = img.NRGBAAt(122, 110).G
		for x := 122; x < 300; x++ {
			if fall := int(img.NRGBAAt(x, 110).G) - int(img.NRGBAAt(x+1, 110).G); fall < 0 || fall > 12 {
				t.Fatalf("glow %v: it falls by %d at %d", glow, fall, x)
			}
		}
	}
}

func TestGlowAddsInLinearLight(t *testing.T) {
	between := func(rle string) float64 {
		return linear(oneFrame(t, rle, 0, clip.Picture{Palette: palette("mono"), Glow: 1}, encode.Options{}).NRGBAAt(130, 110).G)
	}
	if one, two := between("2o$2o!"), between("2o2b2o$2o2b2o!"); math.Abs(two/one-2) > 0.25 {
		t.Errorf("one block sheds %.4f, and two shed %.4f", one, two)
	}
}

func TestAGIFKeepsCloseToTrueColour(t *testing.T) {
	o := clip.Options{Timing: clip.Timing{Generations: 20, FrameRate: 25, OnCycle: clip.Continue}, Picture: clip.Picture{Glow: 0.6, Cell: 6, Shades: 3}}
	want, _ := pictures(t, soup(t, 2, 30, 20), o)
	var file bytes.Buffer
	_, err := clip.Render(t.Context(), &file, soup(t, 2, 30, 20), o)
	must(t, err)
	g, err := gif.DecodeAll(&file)
	must(t, err)
	shown := image.NewNRGBA(want[0].Rect)
	for i, img := range g.Image {
		draw.Draw(shown, img.Rect, img, img.Rect.Min, draw.Over)
		var squares float64
		for j, v := range shown.Pix {
			squares += math.Pow(float64(v)-float64(want[i].Pix[j]), 2)
		}
		if rms := math.Sqrt(squares / float64(len(shown.Pix)*3/4)); rms > 5 {
			t.Errorf("frame %d is off by %.1f levels", i, rms)
		}
	}
}

func TestTransparentEdgesKeepTheirCellsColour(t *testing.T) {
	red := palettes.Palette{Background: color.RGBA{0, 0, 60, 255}, Alive: []color.RGBA{{255, 40, 0, 255}}}.Complete()
	img := oneFrame(t, "2o$2o!", 0, clip.Picture{Palette: red, Shape: clip.Round}, encode.Options{Transparent: true})
	partial := 0
	for i := 0; i < len(img.Pix); i += 4 {
		c := img.Pix[i:][:4]
		if c[3] > 40 && (c[0] < 250 || c[1] < 30 || c[1] > 50 || c[2] > 5) {
			t.Fatalf("a pixel is %v", c)
		} else if c[3] > 0 && c[3] < 255 {
			partial++
		}
	}
	if img.NRGBAAt(105, 105).A != 255 || img.NRGBAAt(0, 0).A != 0 || partial < 40 {
		t.Errorf("a cell is %v and the ground %v, with %d pixels between", img.NRGBAAt(105, 105), img.NRGBAAt(0, 0), partial)
	}
}

func TestTransparentTrailsAndGlowArePartlyClear(t *testing.T) {
	trail := oneFrame(t, "3o!", 1, clip.Picture{Trail: 4}, encode.Options{Transparent: true}).NRGBAAt(105, 105)
	lit := oneFrame(t, "2o$2o!", 0, clip.Picture{Glow: 0.6}, encode.Options{Transparent: true})
	for name, c := range map[string]color.NRGBA{"a trail": trail, "the glow": lit.NRGBAAt(124, 110)} {
		if c.A < 30 || c.A > 200 {
			t.Errorf("%s is %v", name, c)
		}
	}
	if far := lit.NRGBAAt(0, 110); far.A != 0 {
		t.Errorf("the picture's edge would show: %v", far)
	}
}

func TestANewbornBlendsItsParents(t *testing.T) {
	own := map[int64]color.RGBA{0: {255, 0, 0, 255}, 1: {255, 0, 0, 255}, 2: {0, 0, 255, 255}}
	frames, _ := pictures(t, pattern(t, "3o!"), clip.Options{
		Timing:  clip.Timing{Start: 1, Generations: 1},
		Picture: clip.Picture{Palette: palette("mono"), ColorBy: clip.ByOrigin, Cell: 10, View: sim.Rect{X: -10, Y: -10, W: 32, H: 24}},
		Subject: clip.Subject{Colors: func(p sim.Point) color.RGBA { return own[p.X] }},
	})
	img := frames[0]
	if stayed := img.NRGBAAt(115, 105); stayed.R < 253 || stayed.G > 8 || stayed.B > 8 {
		t.Errorf("the cell that stayed is %v", stayed)
	}
	if born := img.NRGBAAt(115, 95); born.R <= born.B || born.B < 60 || born.G > born.B {
		t.Errorf("the child of two reds and a blue is %v", born)
	}
}

func TestColourByTimeTurnsWithBirths(t *testing.T) {
	frames, _ := pictures(t, pattern(t, "3o5b2o$8b2o!"), clip.Options{
		Timing:  clip.Timing{Generations: 41, OnCycle: clip.Continue},
		Picture: clip.Picture{Palette: palette("mono"), ColorBy: clip.ByTime, Cell: 1, View: sim.Rect{W: 10, H: 2}},
	})
	if early, late := frames[2], frames[22]; early.NRGBAAt(0, 0) == late.NRGBAAt(0, 0) || early.NRGBAAt(8, 0) != late.NRGBAAt(8, 0) {
		t.Errorf("the blinker's tip goes from %v to %v, and the block from %v to %v", early.At(0, 0), late.At(0, 0), early.At(8, 0), late.At(8, 0))
	}
}

func TestColoursThatDoNotLoopGetANote(t *testing.T) {
	for _, name := range []string{"pulsar", "glider", "gosper-gun", "pentadecathlon"} {
		for _, by := range []clip.ColorBy{clip.ByTime, clip.ByOrigin} {
			p := plan(t, pattern(t, name), clip.Options{Picture: clip.Picture{ColorBy: by, Cell: 3}})
			first, next := inColor(frame(t, p, 0)), inColor(frame(t, p, p.Drawn))
			if noted := strings.Contains(strings.Join(p.Notes, ""), "seam"); noted == p.Seamless || p.Seamless && !same(first, next) {
				t.Errorf("%s by %s: said to be seamless: %v; is: %v; notes %q", name, by, p.Seamless, same(first, next), p.Notes)
			}
		}
	}
}

func TestARunThatGrowsTooLargeToColourIsRefusedUnrendered(t *testing.T) {
	o := clip.Options{Timing: clip.Timing{Generations: 2e6, Step: 1e5}, Picture: clip.Picture{ColorBy: clip.ByTime}}
	o.OnCycle = clip.Continue
	if _, err := clip.NewPlan(t.Context(), pattern(t, "gosper-gun"), o); err == nil || !strings.Contains(err.Error(), "--color-by age") {
		t.Errorf("got %v", err)
	}
}
