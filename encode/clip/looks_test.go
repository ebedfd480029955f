package clip_test

import (
	"bytes"
	"errors"
	"image"
	"testing"
	"time"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

var overhead = clip.Stack{Tilt: new(90.0), Yaw: new(0.0)}

func TestEveryLookShowsTheCellsOfANaiveStepper(t *testing.T) {
	s, view := soup(t, 5, 20, 16), sim.Rect{W: 20, H: 16}
	for _, look := range []clip.Look{clip.Liquid{}, overhead} {
		o := clip.Options{Timing: clip.Timing{Generations: 12, FPS: 10, FrameRate: 30, OnCycle: clip.Continue}, Picture: bare}
		o.Look, o.View, o.Cell = look, view, 12
		frames, _ := pictures(t, s, o)
		for generation := range 12 {
			img := frames[3*generation]
			showsCells(t, img, img.Rect, view, cellsOf(s.Pattern).after(int64(generation), s.Board))
		}
	}
}

// From the side, each row of the picture is a generation, and each column is lit if any cell in it is alive.
func TestAStackHoldsThePastInOrder(t *testing.T) {
	const px, depth, now = 8, 30, 40
	s := pattern(t, "r-pentomino")
	o := clip.Options{Timing: clip.Timing{Start: now, Generations: 1}, Picture: bare, Output: encode.Options{Transparent: true}}
	o.Look, o.View, o.Cell, o.Size = clip.Stack{Depth: depth, Tilt: new(0.0), Yaw: new(0.0)}, sim.Rect{X: -20, Y: -20, W: 40, H: 40}, px, image.Pt(40*px, 400)
	frames, _ := pictures(t, s, o)
	top := solidBounds(frames[0]).Min.Y
	for back := range depth / 2 { // the rest fade
		lit := map[int64]bool{}
		for at := range cellsOf(s.Pattern).after(int64(now-back), s.Board) {
			lit[at.X] = true
		}
		for x := range 40 {
			if got := frames[0].NRGBAAt(x*px+px/2, top+back*px+px/2).A > 127; got != lit[int64(x-20)] {
				t.Fatalf("%d layers down, column %d is lit: %v", back, x-20, got)
			}
		}
	}
}

func solidBounds(img *image.NRGBA) (all image.Rectangle) {
	for i := range len(img.Pix) / 4 {
		if x, y := i%img.Rect.Dx(), i/img.Rect.Dx(); img.Pix[4*i+3] > 60 {
			all = all.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return all
}

func TestFromAboveAStackLiesWhereFlatCellsDo(t *testing.T) {
	for _, name := range []string{"acorn", "glider", "gosper-gun"} {
		o := clip.Options{Timing: clip.Timing{Generations: 9, Step: 4}, Picture: bare}
		o.Cell, o.Camera = 5, clip.Fixed
		want, _ := pictures(t, pattern(t, name), o)
		o.Look = overhead
		got, _ := pictures(t, pattern(t, name), o)
		for i := range want {
			if len(got) != len(want) || !same(got[i], want[i]) {
				t.Fatalf("frame %d of %s differs", i, name)
			}
		}
	}
}

func TestAStackFillsAnUprightFrame(t *testing.T) {
	seeds := map[string]sim.Setup{"soup": soup(t, 1, 30, 30)}
	for _, name := range []string{"acorn", "diehard", "glider", "lwss", "gosper-gun", "pulsar", "block", "hex-glider", "wireworld"} {
		seeds[name] = pattern(t, name)
	}
	for name, s := range seeds {
		o := clip.Options{Picture: clip.Picture{Look: clip.Stack{}, Size: image.Pt(180, 320)}, Output: encode.Options{Format: encode.WebM, Transparent: true}}
		o.Site, o.FrameRate = &clip.Site{Duration: 15 * time.Second}, 30
		p := plan(t, s, o)
		first, last := stillAt(t, p, 0), stillAt(t, p, 14.9)
		if tower := solidBounds(last); tower.Dy() < 320*6/10 || tower.Min.Y < 10 {
			t.Errorf("%s ends at %v", name, tower)
		}
		periodic := p.Cycle.AsGiven && p.Cycle.Kind != sim.Dies
		if opening := solidBounds(first); periodic != (opening.Dy() > 320*6/10) || opening.Dx() < 180/8 || periodic != p.Seamless {
			t.Errorf("%s opens at %v, seamless %v", name, opening, p.Seamless)
		}
	}
}

func TestLoopsHaveNoSeamInAnyLook(t *testing.T) {
	slow(t)
	for _, look := range []clip.Look{clip.Liquid{}, clip.Stack{}, clip.Stack{Orbit: new(360.0)}, clip.Stack{Orbit: new(30.0)}} {
		for _, name := range []string{"glider", "gosper-gun", "pulsar"} {
			p := plan(t, pattern(t, name), clip.Options{Picture: clip.Picture{Look: look, Size: image.Pt(180, 160)}})
			first := frame(t, p, 0)
			if !p.Seamless || distance(first, frame(t, p, p.Drawn)) > 0.01 || distance(first, frame(t, p, p.Drawn/3)) < 0.05 {
				t.Errorf("%s as %+v has a seam, or stands still", name, look)
			}
		}
	}
}

// distance returns the mean difference between the bytes of two pictures.
func distance(a, b image.Image) (mean float64) {
	first, second := imaging.Clone(a).Pix, imaging.Clone(b).Pix
	for i := range first {
		mean += float64(max(first[i], second[i])-min(first[i], second[i])) / float64(len(first))
	}
	return mean
}

func TestNoLookJumpsBetweenFrames(t *testing.T) {
	for _, look := range []clip.Look{clip.Liquid{}, clip.Stack{}} {
		o := clip.Options{Timing: clip.Timing{Start: 9, Generations: 3, FPS: 1, FrameRate: 24}}
		o.Look, o.Size, o.View = look, image.Pt(120, 120), sim.Rect{W: 10, H: 10}
		frames, _ := pictures(t, soup(t, 3, 10, 10), o)
		whole := distance(frames[0], frames[24])
		for i := range 48 {
			if step := distance(frames[i], frames[i+1]); step > whole/4 {
				t.Errorf("%T: after frame %d it changes by %.2f, and in a generation by %.2f", look, i, step, whole)
			}
		}
	}
}

func TestSmallDropsBecomeFlatCells(t *testing.T) {
	apart := func(cell float64) float64 {
		o := clip.Options{Timing: clip.Timing{Start: 20, Generations: 1}, Picture: clip.Picture{Cell: cell, Grid: palettes.NoGrid, Glow: 0.1}}
		flat, _ := pictures(t, soup(t, 1, 30, 30), o)
		o.Look = clip.Liquid{}
		liquid, _ := pictures(t, soup(t, 1, 30, 30), o)
		return distance(flat[0], liquid[0])
	}
	if tiny, small, large := apart(3), apart(3.2), apart(8); tiny != 0 || small > large/20 {
		t.Errorf("liquid differs from flat by %v at 3 px, %v at 3.2 and %v at 8", tiny, small, large)
	}
}

func TestAFrameOfAStackIsTheSameHoweverItIsReached(t *testing.T) {
	slow(t)
	for name, timing := range map[string]clip.Timing{
		"diehard": {Start: 100, Generations: 45, OnCycle: clip.Continue}, "acorn": {Step: 150, Generations: 4500}, "r-pentomino": {Generations: 9, FrameRate: 45},
	} {
		o := clip.Options{Timing: timing, Picture: clip.Picture{Look: clip.Stack{Depth: 6}, Size: image.Pt(60, 90)}}
		frames, p := pictures(t, pattern(t, name), o)
		for _, n := range []int{len(frames) / 2, len(frames) - 1} {
			if !same(frames[n], stillAt(t, p, (float64(n)+0.5)/p.Output.Rate)) {
				t.Errorf("frame %d of %s differs when it is drawn alone", n, name)
			}
		}
	}
}

func TestALabelFollowsItsCellAsAStackTipsOver(t *testing.T) {
	panel := clip.Panel{Seed: pattern(t, "block"), Picture: bare}
	panel.Look, panel.View = clip.Stack{Depth: 1}, sim.Rect{X: -2, Y: -9, W: 20, H: 14}
	panel.Keys = []clip.Key{{Tilt: new(90.0), Yaw: new(0.0)}, {At: time.Second, Tilt: new(40.0), Yaw: new(140.0)}}
	o := clip.Options{Output: encode.Options{Transparent: true}}
	cubes := planFilm(t, o, sceneOf(panel))
	panel.Labels = []clip.Label{{Box: sim.Rect{W: 2, H: 2}}}
	boxed := planFilm(t, o, sceneOf(panel))
	var middles []image.Point
	for _, at := range []float64{0, 0.5, 0.95} {
		cells, box := solidBounds(stillAt(t, cubes, at)), differing(stillAt(t, cubes, at), stillAt(t, boxed, at))
		if !box.Inset(2).In(cells.Inset(-6)) || box.Dx() < cells.Dx() {
			t.Errorf("at %vs the block is at %v, and its box at %v", at, cells, box)
		}
		middles = append(middles, cells.Min)
	}
	if middles[0] == middles[1] || middles[1] == middles[2] {
		t.Errorf("the block stays at %v", middles)
	}
}

func TestAStackGIFMeetsABudgetByShrinking(t *testing.T) {
	slow(t)
	const budget = 60_000
	var file bytes.Buffer
	p, err := clip.Render(t.Context(), &file, pattern(t, "acorn"), clip.Options{Timing: clip.Timing{Generations: 16}, Picture: clip.Picture{Look: clip.Stack{}}, MaxBytes: budget})
	must(t, err)
	if file.Len() > budget || p.Size.X >= 480 || p.Size.Y < p.Size.X {
		t.Errorf("it is %d bytes of %v", file.Len(), p.Size)
	}
}

func TestALookShowsAShortLifeToItsEnd(t *testing.T) {
	for _, look := range []clip.Look{clip.Liquid{}, clip.Stack{}} {
		p := plan(t, pattern(t, "diehard"), clip.Options{Picture: clip.Picture{Look: look, Size: image.Pt(90, 120)}})
		if last := p.Generation(p.Drawn - 1); last != 130 {
			t.Errorf("%T ends on generation %d", look, last)
		}
	}
}

func TestWrongAnglesAreRefused(t *testing.T) {
	tipped := []clip.Key{{Tilt: new(45.0)}}
	for _, p := range []clip.Panel{
		{Picture: clip.Picture{Look: clip.Stack{Depth: 501}}}, {Picture: clip.Picture{Look: clip.Stack{Tilt: new(91.0)}}},
		{Picture: clip.Picture{Look: clip.Stack{Orbit: new(1e9)}}}, {Keys: tipped}, {Keys: tipped, Picture: clip.Picture{Look: clip.Liquid{}}},
	} {
		if err := p.Check(); !errors.Is(err, clip.ErrOptions) {
			t.Errorf("%+v gave %v", p.Look, err)
		}
	}
}
