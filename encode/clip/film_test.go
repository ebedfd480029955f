package clip_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

var filmSize = image.Pt(320, 180)

// barePanel is white cells on black, at 10 frames a second.
func barePanel(t *testing.T, name string, seconds time.Duration) clip.Panel {
	return clip.Panel{
		Seed: pattern(t, name), Timing: clip.Timing{Duration: seconds * time.Second, FPS: 10},
		Picture: clip.Picture{Palette: palette("mono"), Trail: clip.NoTrail, Grid: palettes.NoGrid, View: sim.Rect{X: -20, Y: -15, W: 64, H: 36}},
	}
}

func sceneOf(panels ...clip.Panel) clip.Scene { return clip.Scene{Panels: panels} }

func planFilm(t *testing.T, o clip.Options, scenes ...clip.Scene) *clip.Plan {
	t.Helper()
	if o.Size.X == 0 {
		o.Size = filmSize
	}
	p, err := clip.NewFilm(t.Context(), scenes, o)
	must(t, err)
	return p
}

func stillAt(t *testing.T, p *clip.Plan, seconds float64) *image.NRGBA {
	t.Helper()
	img, err := p.Still(t.Context(), time.Duration(math.Round(seconds*1000))*time.Millisecond)
	must(t, err)
	return imaging.Clone(img)
}

// differing returns the bounds of the pixels in which two pictures differ.
func differing(a, b *image.NRGBA) (all image.Rectangle) {
	for i := range a.Pix {
		if x, y := i%a.Stride/4, i/a.Stride; a.Pix[i] != b.Pix[i] {
			all = all.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return all
}

// showsCells checks a part of a picture against a naive stepper, at the middle of each cell.
func showsCells(t *testing.T, img *image.NRGBA, part image.Rectangle, view sim.Rect, want cells) {
	t.Helper()
	px := min(part.Dx()/int(view.W), part.Dy()/int(view.H))
	corner := part.Min.Add(part.Size().Sub(image.Pt(int(view.W), int(view.H)).Mul(px)).Div(2))
	for i := range view.W * view.H {
		x, y := i%view.W, i/view.W
		if lit := img.NRGBAAt(corner.X+int(x)*px+px/2, corner.Y+int(y)*px+px/2).R > 127; lit != want[sim.Point{X: view.X + x, Y: view.Y + y}] {
			t.Errorf("the cell at %d,%d is lit: %v", view.X+x, view.Y+y, lit)
			return
		}
	}
}

func TestKeysRunPauseAndFall(t *testing.T) {
	panel := barePanel(t, "r-pentomino", 5)
	for second, generation := range []int64{0, 20, 20, 10} {
		panel.Keys = append(panel.Keys, clip.Key{At: time.Duration(second) * time.Second, Generation: &generation})
	}
	p := planFilm(t, clip.Options{}, sceneOf(panel))
	for frame, img := range shoot(t, p).frames {
		// After the last key, the run goes on at its own pace.
		want := int64([]int{2 * frame, 20, 40 - frame, frame - 20, frame - 20}[frame/10])
		if p.Generation(frame) != want {
			t.Fatalf("frame %d is of generation %d, want %d", frame, p.Generation(frame), want)
		}
		showsCells(t, imaging.Clone(img), img.Rect, panel.View, cellsOf(panel.Seed.Pattern).after(want, sim.Board{}))
	}
}

func TestEases(t *testing.T) {
	for ease, want := range map[clip.Ease]int64{"": 40, clip.EaseIn: 10, clip.EaseOut: 70, clip.EaseInOut: 25} {
		panel := barePanel(t, "glider", 0)
		panel.Keys = []clip.Key{{At: 2 * time.Second, Generation: new(int64(160)), Ease: ease}}
		if p := planFilm(t, clip.Options{}, sceneOf(panel)); p.Drawn != 20 || p.Generation(5) != want {
			t.Errorf("%q: after a quarter of %d frames it is at generation %d, want %d", ease, p.Drawn, p.Generation(5), want)
		}
	}
}

func TestAGlideCrossesScalesAndBillionsOfGenerations(t *testing.T) {
	const far = 1_000_000_000 // a glider goes that many cells in four times the generations
	panel := barePanel(t, "glider", 5)
	near := panel.View
	panel.Keys = []clip.Key{
		{Generation: new(int64(0)), View: near},
		{At: 2 * time.Second, View: sim.Rect{X: -far / 2, Y: -far / 16, W: 2 * far, H: far * 9 / 8}},
		{At: 4 * time.Second, Generation: new(int64(4 * far)), View: near.Moved(far, far)},
	}
	p := planFilm(t, clip.Options{}, sceneOf(panel))
	start, middle := stillAt(t, p, 0), stillAt(t, p, 2)
	showsCells(t, stillAt(t, p, 4), start.Rect, near, cellsOf(panel.Seed.Pattern))
	if speck := differing(middle, imaging.New(filmSize.X, filmSize.Y, color.Black)); speck.Empty() || !speck.In(image.Rect(157, 87, 163, 93)) {
		t.Errorf("halfway, the glider is at %v", speck)
	}
	quarter, err := p.At(time.Second)
	must(t, err)
	if want := math.Sqrt(5 * 320.0 / (2 * far)); math.Abs(quarter.Cell/want-1) > 1e-3 {
		t.Errorf("halfway out a cell is %g px, but a steady zoom gives %g", quarter.Cell, want)
	}
}

func TestPanelsRunInStep(t *testing.T) {
	names := []string{"glider", "blinker", "diehard", "r-pentomino"}
	var scene clip.Scene
	for _, name := range names {
		scene.Panels = append(scene.Panels, barePanel(t, name, 2))
	}
	size := image.Pt(272, 158) // for panels of 130x73, in gutters of 4
	img := stillAt(t, planFilm(t, clip.Options{Picture: clip.Picture{Size: size}}, scene), 1.7)
	for i, p := range scene.Panels {
		showsCells(t, img, image.Rect(0, 0, 130, 73).Add(image.Pt(4+i%2*134, 4+i/2*77)), p.View, cellsOf(p.Seed.Pattern).after(17, sim.Board{}))
	}
	if line, gutter := img.NRGBAAt(134, 20), img.NRGBAAt(135, 20); line.R == 0 || line.R > 127 || gutter.R != 0 {
		t.Errorf("the line round a panel is %v, and the gutter %v", line, gutter)
	}
}

func TestAFadeTakesTheFirstHalfSecondOfItsScene(t *testing.T) {
	block, next := sceneOf(barePanel(t, "block", 1)), sceneOf(barePanel(t, "block", 1))
	next.Panels[0].View.X += 10
	cut := planFilm(t, clip.Options{}, block, next)
	next.FadeIn = true
	fade := planFilm(t, clip.Options{}, block, next)
	if fade.Duration != 2*time.Second || fade.Scene(9) != 0 || fade.Scene(10) != 1 {
		t.Errorf("it lasts %v", fade.Duration)
	}
	var old, fresh []uint8
	for tenth := 10.0; tenth <= 15; tenth++ {
		img := stillAt(t, fade, tenth/10)
		old, fresh = append(old, 255-img.NRGBAAt(102, 77).R), append(fresh, img.NRGBAAt(52, 77).R)
	}
	for _, levels := range [][]uint8{old, fresh} {
		if levels[0] != 0 || levels[5] != 255 || !slices.IsSorted(levels) || len(slices.Compact(slices.Clone(levels))) != 6 {
			t.Errorf("the blocks go and come by %v and %v", old, fresh)
		}
	}
	if !differing(stillAt(t, cut, 1), stillAt(t, fade, 1.5)).Empty() {
		t.Error("a cut does not go straight to where a fade ends")
	}
}

// labelled returns what some labels change at a time, in a scene of a glider.
func labelled(t *testing.T, o clip.Options, seconds float64, labels ...clip.Label) (image.Rectangle, *image.NRGBA) {
	t.Helper()
	panel := barePanel(t, "glider", 3)
	bare := stillAt(t, planFilm(t, o, sceneOf(panel)), seconds)
	panel.Labels = labels
	img := stillAt(t, planFilm(t, o, sceneOf(panel)), seconds)
	return differing(bare, img), img
}

func TestALabelShowsOnlyInItsTime(t *testing.T) {
	l := clip.Label{Text: "Hello", From: time.Second, To: 2 * time.Second}
	for seconds, want := range map[float64]string{0.9: "hidden", 1.1: "faint", 1.5: "whole", 1.9: "faint", 2.1: "hidden"} {
		changed, img := labelled(t, clip.Options{}, seconds, l)
		var brightest uint8
		for i := range changed.Dx() * changed.Dy() {
			brightest = max(brightest, img.NRGBAAt(changed.Min.X+i%changed.Dx(), changed.Min.Y+i/changed.Dx()).R)
		}
		if got := []string{"hidden", "faint", "whole"}[min(brightest, 1)+brightest/255]; got != want {
			t.Errorf("at %vs it is %s, want %s", seconds, got, want)
		}
	}
}

func TestLabelsStandAtTheirPlacesInsideTheSafeArea(t *testing.T) {
	safe := image.Rect(40, 20, 300, 150)
	o := clip.Options{Site: &clip.Site{Safe: safe}}
	for _, place := range clip.Places() {
		at, _ := labelled(t, o, 0, clip.Label{Text: "Hi", Place: place})
		middle := at.Min.Add(at.Max).Div(2).Sub(safe.Min)
		got := strings.Trim([]string{"top", "", "bottom"}[middle.Y*3/safe.Dy()]+"-"+[]string{"left", "", "right"}[middle.X*3/safe.Dx()], "-")
		if got != strings.TrimPrefix(string(place), "center") {
			t.Errorf("a label for the %s is at %v", place, at)
		}
		long := clip.Label{Text: strings.Repeat("many words ", 40), Place: place}
		if at, _ := labelled(t, o, 0, long, long, clip.Label{Text: "Large", Place: place, Scale: 10}); !at.In(safe) || at.Dy() < safe.Dy()/2 {
			t.Errorf("large labels for the %s cover %v", place, at)
		}
	}
}

func TestLabelsWrapAndDoNotCoverEachOther(t *testing.T) {
	short := clip.Label{Text: "Hi"}
	one, _ := labelled(t, clip.Options{}, 0, short)
	two, _ := labelled(t, clip.Options{}, 0, short, short)
	long, _ := labelled(t, clip.Options{}, 0, clip.Label{Text: "These words are a great deal too many for one line of it"})
	if one.Dy() < filmSize.Y/12 || two.Dy() < 2*one.Dy() || long.Dy() < one.Dy()*3/2 || long.Dx() > filmSize.X*3/4 {
		t.Errorf("one label covers %v, two %v, and a long one %v", one, two, long)
	}
}

func TestABoxRidesWithAShipAndARingMarksACell(t *testing.T) {
	for _, seconds := range []float64{0, 0.8, 2.4} {
		moved := int(seconds*10+0.5) / 4 * 5
		ship := image.Rect(100, 75, 115, 90).Add(image.Pt(moved, moved))
		box, _ := labelled(t, clip.Options{}, seconds, clip.Label{Box: sim.Rect{W: 3, H: 3}, Velocity: [2]float64{0.25, 0.25}})
		if !ship.Inset(-1).In(box) || !box.In(ship.Inset(-4)) {
			t.Errorf("at %vs the box covers %v, and the ship %v", seconds, box, ship)
		}
	}
	sign, _ := labelled(t, clip.Options{}, 0, clip.Label{Text: "here", Cell: &sim.Point{X: 20, Y: 10}})
	if middle := (sign.Min.X + sign.Max.X) / 2; middle < 201 || middle > 203 || sign.Max.Y < 130 || sign.Max.Y > 136 {
		t.Errorf("a sign for the cell at 202,127 px covers %v", sign)
	}
	if gone, _ := labelled(t, clip.Options{}, 0, clip.Label{Text: "far", Cell: &sim.Point{X: 1 << 58}, Box: sim.Rect{X: 1 << 58, W: 9, H: 9}}); !gone.Empty() {
		t.Errorf("a label out of view covers %v", gone)
	}
}

func TestAPictureKeepsItsShapeAndColourInAGIF(t *testing.T) {
	blue, panel := color.NRGBA{32, 128, 255, 255}, barePanel(t, "glider", 9)
	l := clip.Label{Image: imaging.New(2, 4, blue), Place: "right", From: 100 * time.Millisecond, To: 900 * time.Millisecond}
	if at, _ := labelled(t, clip.Options{}, 0.5, l); at.Dx() != at.Dy()/2 || at.Dy() < filmSize.Y/4 {
		t.Errorf("it covers %v", at)
	}
	panel.Labels = []clip.Label{l}
	if got := imaging.Clone(frame(t, planFilm(t, clip.Options{}, sceneOf(panel)), 5)).NRGBAAt(300, 90); got != blue {
		t.Errorf("it is %v", got)
	}
}

func TestWhatAFilmLeavesOutGetsANote(t *testing.T) {
	panel := barePanel(t, "glider", 1)
	panel.FrameRate, panel.Labels = 60, []clip.Label{{Text: "late", From: 5 * time.Second}}
	panel.Keys = []clip.Key{{At: 3 * time.Second, Generation: new(int64(9))}}
	notes := strings.Join(planFilm(t, clip.Options{}, sceneOf(panel)).Notes, "\n")
	for _, want := range []string{"from 5s is never shown", "key at 3s is never reached", "faster than 50"} {
		if !strings.Contains(notes, want) {
			t.Errorf("no note says %q: %s", want, notes)
		}
	}
}

func TestAFilmKeepsToAFrameLimitAndASizeBudget(t *testing.T) {
	slow(t)
	busy := clip.Panel{Seed: soup(t, 1, 80, 45), Timing: clip.Timing{Duration: 2 * time.Second}}
	if p := planFilm(t, clip.Options{MaxFrames: 50}, sceneOf(busy), sceneOf(busy)); p.Frames != 50 || p.Duration != 4*time.Second {
		t.Errorf("got %d frames in %v", p.Frames, p.Duration)
	}
	var file strings.Builder
	p := planFilm(t, clip.Options{MaxBytes: 60_000, Output: encode.Options{Format: encode.GIF}}, sceneOf(busy), sceneOf(busy))
	must(t, p.Write(t.Context(), &file))
	if file.Len() > 60_000 || file.Len() < 20_000 || p.Duration != 4*time.Second || !strings.Contains(strings.Join(p.Notes, ""), "to fit 60 kB") {
		t.Errorf("got %d bytes in %v, and the notes %q", file.Len(), p.Duration, p.Notes)
	}
}

func TestACaptionLeavesTheTopRowOfASmallBoard(t *testing.T) {
	seed := pattern(t, "2o$2o!")
	seed.Board = sim.Board{Edges: "dead", Width: 8, Height: 8}
	p := plan(t, seed, clip.Options{Picture: clip.Picture{Palette: palette("mono"), Grid: palettes.NoGrid, Size: image.Pt(240, 240), Caption: "A caption of some length"}})
	empty := plan(t, sim.Setup{Board: seed.Board}, clip.Options{Picture: clip.Picture{Palette: palette("mono"), Size: image.Pt(240, 240), Caption: "A caption of some length"}})
	if block := differing(stillAt(t, p, 0), stillAt(t, empty, 0)); block.Dy() != 2*int(p.Cell) || block.Overlaps(painted(frame(t, empty, 0))) {
		t.Errorf("the block covers %v at %v px a cell", block, p.Cell)
	}
}
