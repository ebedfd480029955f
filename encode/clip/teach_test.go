package clip_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// A lesson's marks are told by their colour beside the digit, and its digits by their pixels.
func TestALessonShowsEachCountAndFate(t *testing.T) {
	const px, side = 40, 14
	for _, rule := range []string{"Life", "HighLife", "345/2/4", "B13/S012V"} {
		s := soup(t, 4, side, side)
		var err error
		s.Rule, _, err = sim.ParseRule(rule)
		must(t, err)
		w, err := sim.NewWorld(s, sim.Options{})
		must(t, err)
		var now, next sim.Window
		for _, window := range []*sim.Window{&now, &next} {
			*window = sim.Window{Block: 1, Cols: side, Rows: side}
			must(t, w.Step(t.Context(), 1))
			w.Read(window)
		}
		p := plan(t, s, clip.Options{Timing: clip.Timing{Start: 1, Generations: 1, FPS: 1, FrameRate: 100}, Picture: clip.Picture{Explain: true, Cell: px, Palette: palette("mono")}})
		counts, fates, changed := stillAt(t, p, 0.45), stillAt(t, p, 0.5), stillAt(t, p, 0.99)
		if !differing(counts, stillAt(t, p, 0)).Empty() || !differing(fates, stillAt(t, p, 0.75)).Empty() {
			t.Errorf("%s: the picture changes within a part of the lesson", rule)
		}
		digits := map[string]int{}
		for i, state := range now.States {
			x, y, count := i%side, i/side, 0
			for n := range 9 {
				if n != 4 && (n%2 == 1 || rule != "B13/S012V") && now.States[(y+n/3-1+side)%side*side+(x+n%3-1+side)%side] == sim.Alive {
					count++
				}
			}
			lives := next.States[i] == sim.Alive
			want := map[[2]bool]byte{{false, true}: 'g', {true, true}: 'b', {true, false}: 'r'}[[2]bool{state == sim.Alive, lives}]
			if got := hue(fates.NRGBAAt(x*px+11, y*px+11)); got != want || hue(counts.NRGBAAt(x*px+11, y*px+11)) != 0 {
				t.Fatalf("%s: the cell at %d,%d has the mark %q, want %q", rule, x, y, got, want)
			}
			if lit := changed.NRGBAAt(x*px+11, y*px+11).R > 230; lit != lives {
				t.Fatalf("%s: at the end the cell at %d,%d is lit: %v", rule, x, y, lit)
			}
			digit := string(imaging.Crop(counts, image.Rect(8, 8, 32, 32).Add(image.Pt(x*px, y*px))).Pix)
			if other, seen := digits[digit]; seen && other != count && state <= sim.Alive {
				t.Fatalf("%s: the counts %d and %d look the same", rule, other, count)
			}
			digits[digit] = count
		}
		if len(digits) > 2*9+2 {
			t.Errorf("%s: %d kinds of cell are more than there are counts and states", rule, len(digits))
		}
	}
}

// hue returns the initial of a colour's strongest channel, or 0 for a grey.
func hue(c color.NRGBA) byte {
	switch most := max(c.R, c.G, c.B); {
	case most-min(c.R, c.G, c.B) < 40:
		return 0
	case most == c.R:
		return 'r'
	case most == c.G:
		return 'g'
	}
	return 'b'
}

func TestALessonLoopsWithNoOtherOption(t *testing.T) {
	p := plan(t, pattern(t, "glider"), clip.Options{Picture: clip.Picture{Explain: true}})
	if !p.Seamless || p.Generations != 4 || p.FPS > 0.5 || p.Cell < 64 || len(p.Notes) > 0 {
		t.Errorf("the plan is %+v", p)
	}
	if first, again := frame(t, p, 0), frame(t, p, p.Drawn); !differing(imaging.Clone(first), imaging.Clone(again)).Empty() {
		t.Error("the frame after the last is not the first")
	}
}

func TestAStripShowsItsGenerationsInRows(t *testing.T) {
	const px, count = 20, 7
	s, view := pattern(t, "r-pentomino"), sim.Rect{X: -10, Y: -6, W: 20, H: 14}
	p := plan(t, s, clip.Options{
		Timing: clip.Timing{Start: 2, Step: 3}, Output: encode.Options{Format: encode.PNG},
		Picture: clip.Picture{Strip: count, Cell: px, View: view, Palette: palette("mono"), Grid: "none"},
	})
	img, found := stillAt(t, p, 0), int64(0)
	ruled := func(x, y int) bool { return img.NRGBAAt(x, y).R == 102 }
	for i := range len(img.Pix) / 4 { // each picture is known by the top left corner of its border
		if x, y := i%p.Size.X, i/p.Size.X; ruled(x+1, y) && ruled(x, y+1) && ruled(x+100, y) && ruled(x, y+100) {
			showsCells(t, img, image.Rect(1, 1, 1+20*px, 1+14*px).Add(image.Pt(x, y)), view, cellsOf(s.Pattern).after(2+3*found, sim.Board{}))
			found++
		}
	}
	if found != count || p.Frames != 1 || p.Size.Y < 2*14*px {
		t.Errorf("%d pictures are in %d frames of %v", found, p.Frames, p.Size)
	}
}

func TestWhatCannotBeTaughtIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		seed string
		clip.Options
	}{
		"a rule of states": {"wireworld", clip.Options{Picture: clip.Picture{Explain: true}}},
		"small cells":      {"glider", clip.Options{Picture: clip.Picture{Explain: true, Cell: 8}}},
		"a step":           {"glider", clip.Options{Picture: clip.Picture{Explain: true}, Timing: clip.Timing{Step: 2}}},
		"a long strip":     {"glider", clip.Options{Picture: clip.Picture{Strip: 101}}},
		"no room":          {"glider", clip.Options{Picture: clip.Picture{Strip: 50, Size: image.Pt(90, 90)}}},
		"a glow in an SVG": {"glider", clip.Options{Picture: clip.Picture{Glow: 0.5}, Output: encode.Options{Format: encode.SVG}}},
	} {
		if _, err := clip.NewPlan(t.Context(), pattern(t, c.seed), c.Options); !errors.Is(err, clip.ErrOptions) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestALabelTakesItsSideAndColourAndCoversNoneOfItsCells(t *testing.T) {
	const px = 5
	green := color.RGBA{0, 255, 0, 255}
	for _, box := range []sim.Rect{{X: 10, Y: 1, W: 4, H: 4}, {X: -20, Y: -15, W: 9, H: 9}, {X: -19, Y: -14, W: 44, H: 34}} {
		cells := image.Rect(0, 0, int(box.W)*px, int(box.H)*px).Add(image.Pt(int(box.X+20)*px, int(box.Y+15)*px))
		_, outlined := labelled(t, clip.Options{}, 0, clip.Label{Box: box, Color: green})
		for _, side := range clip.Places() {
			_, img := labelled(t, clip.Options{}, 0, clip.Label{Text: "Look here", Box: box, Place: side, Color: green})
			words := differing(outlined, img)
			if words.Empty() || !differing(imaging.Crop(outlined, cells), imaging.Crop(img, cells)).Empty() {
				t.Errorf("%s of %v: the words at %v cover the cells at %v", side, box, words, cells)
			}
			off := words.Min.Add(words.Max).Sub(cells.Min).Sub(cells.Max)
			turn := math.Mod(math.Round(math.Atan2(float64(off.Y), float64(off.X)/3)/math.Pi*4)+8, 8)
			if got := []clip.Place{"right", "bottom-right", "bottom", "bottom-left", "left", "top-left", "top", "top-right"}[int(turn)]; box.W == 4 && side != "center" && got != side {
				t.Errorf("words for the %s stand at the %s", side, got)
			}
		}
	}
	ring, img := labelled(t, clip.Options{}, 0, clip.Label{Cell: &sim.Point{X: 12, Y: 3}, Color: green})
	if ring.Dx() > 20 || ring.Dy() > 20 || hue(img.NRGBAAt(ring.Min.X+1, (ring.Min.Y+ring.Max.Y)/2)) != 'g' {
		t.Errorf("a bare ring takes %v, or is not green", ring)
	}
}

func TestALessonOfAnyLengthShowsItsFatesOverALegibleLegend(t *testing.T) {
	dark := clip.Panel{Seed: pattern(t, "blinker"), Timing: clip.Timing{Duration: 7 * time.Second}, Picture: clip.Picture{Explain: true, Palette: palette("mono")}}
	light := dark
	light.Palette = palette("wiki")
	p := planFilm(t, clip.Options{Picture: clip.Picture{Size: image.Pt(640, 360)}}, sceneOf(dark, light))
	img := stillAt(t, p, 4)
	if differing(img, stillAt(t, p, 0)).Empty() {
		t.Error("the fates are never shown")
	}
	legend := func(x int) *image.NRGBA { return imaging.Crop(img, image.Rect(x, 300, x+308, 350)) }
	if !differing(legend(8), legend(324)).Empty() {
		t.Error("two legends on one ground differ")
	}
}

func TestALessonIsWholeLoopsInAVideoOrADuration(t *testing.T) {
	video := encode.Options{Format: encode.Y4M}
	for generations, o := range map[int64]clip.Options{
		4:  {Output: video},
		8:  {Output: video, Timing: clip.Timing{Duration: 33 * time.Second, FrameRate: 30}},
		12: {Timing: clip.Timing{Duration: time.Minute}},
	} {
		o.Explain = true
		if p := plan(t, pattern(t, "glider"), o); !p.Seamless || p.Generations != generations || o.Duration > 0 && p.Duration.Round(time.Millisecond) != o.Duration {
			t.Errorf("want a loop of %d generations; the plan is %+v", generations, p)
		}
	}
}

func TestALessonFillsAPhonesSafeArea(t *testing.T) {
	p := plan(t, pattern(t, "glider"), clip.Options{
		Picture: clip.Picture{Explain: true, Size: image.Pt(1080, 1920)}, Output: encode.Options{Format: encode.Y4M},
		Site: &clip.Site{Safe: image.Rect(130, 270, 950, 1260), Duration: 15 * time.Second},
	})
	if !p.Seamless || 5*p.Cell < 1080/2 {
		t.Errorf("the glider and its counts span less than half the width, or do not loop: %+v", p)
	}
}

func TestALessonShowsItsLastFatesBeforeARest(t *testing.T) {
	picture := clip.Picture{Explain: true, Cell: 20}
	plain := plan(t, pattern(t, "r-pentomino"), clip.Options{Picture: picture, Timing: clip.Timing{Generations: 2}})
	rests := plan(t, pattern(t, "r-pentomino"), clip.Options{Picture: picture, Timing: clip.Timing{Generations: 2, EndHold: time.Second}})
	if !differing(stillAt(t, plain, 8), stillAt(t, rests, 8)).Empty() {
		t.Error("a rest changes the last generation's lesson")
	}
}

func TestALessonKeepsToALimitOnFrames(t *testing.T) {
	for _, name := range []string{"pentadecathlon", "r-pentomino"} {
		for _, length := range []time.Duration{0, 40 * time.Second} {
			o := clip.Options{Picture: clip.Picture{Explain: true}, Timing: clip.Timing{Duration: length}}
			free := plan(t, pattern(t, name), o)
			o.MaxFrames = 350
			if p := plan(t, pattern(t, name), o); p.Frames > o.MaxFrames || p.Generations != free.Generations || p.Duration != free.Duration {
				t.Errorf("%s has %d frames of %d generations in %v, for %d in %v", name, p.Frames, p.Generations, p.Duration, free.Generations, free.Duration)
			}
		}
	}
}
