package clip_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

func firstPicture(t *testing.T, p *clip.Plan) image.Image {
	t.Helper()
	img, err := p.Still(t.Context(), 0)
	must(t, err)
	return img
}

func brightnessOf(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

func sameColor(a, b color.Color) bool {
	return color.RGBAModel.Convert(a) == color.RGBAModel.Convert(b)
}

// everyState returns a row with one cell in each state from 1, under a rule that changes none.
func everyState(t *testing.T, states int) sim.Setup {
	t.Helper()
	var row strings.Builder
	for state := range states - 1 {
		if state >= 24 {
			row.WriteByte(byte('p' + state/24 - 1))
		}
		row.WriteByte(byte('A' + state%24))
	}
	return pattern(t, fmt.Sprintf("x=%d,y=1,rule=Many\n%s!\n@RULE Many\n@TABLE\nn_states:%d\nneighborhood:vonNeumann\nsymmetries:none\n1,1,1,1,1,1\n",
		states-1, &row, states))
}

func TestWireworldHasItsOwnColoursInEveryFrame(t *testing.T) {
	const px = 4
	s := pattern(t, "wireworld")
	view, own := s.Pattern.Bounds(), s.Rule.Colors()
	if head, tail, wire := brightnessOf(own[1]), brightnessOf(own[2]), brightnessOf(own[3]); head <= tail || tail <= wire {
		t.Errorf("head, tail and wire are as bright as %d, %d and %d", head, tail, wire)
	}
	for _, rate := range []float64{0, 30} {
		p := plan(t, s, clip.Options{
			Timing:  clip.Timing{FPS: 10, FrameRate: rate},
			Picture: clip.Picture{View: view, Cell: px},
		})
		f := shoot(t, p)
		w, err := sim.NewWorld(s, sim.Options{})
		must(t, err)
		for n := 0; n < len(f.frames); n += max(int(rate)/10, 1) {
			must(t, w.Step(t.Context(), p.Generation(n)-w.Generation()))
			window := sim.Window{X: view.X, Y: view.Y, Cols: int(view.W), Rows: int(view.H)}
			w.Read(&window)
			for i, state := range window.States {
				if got := f.frames[n].At(i%window.Cols*px+px/2, i/window.Cols*px+px/2); !sameColor(got, own[state]) {
					t.Fatalf("at rate %v, frame %d has %v for state %d", rate, n, got, state)
				}
			}
		}
		if !p.Seamless || p.Generations != 36 {
			t.Errorf("at rate %v, %d generations are drawn, seamless: %v", rate, p.Generations, p.Seamless)
		}
	}
}

func TestInAPaletteWiresAreDimmerThanElectrons(t *testing.T) {
	// These colours give the wire more light than the electron's head, as Golly's do.
	s := pattern(t, "x=6,y=1,rule=WireWorld\nBA4C!\n@RULE WireWorld\n@COLORS\n1 0 0 255\n2 255 255 255\n3 255 160 0\n")
	for _, name := range palettes.Names() {
		look := palette(name)
		img := frame(t, plan(t, s, clip.Options{
			Timing:  clip.Timing{Generations: 1},
			Picture: clip.Picture{Palette: look, View: s.Pattern.Bounds().Grown(1), Cell: 1},
		}), 0)
		contrast := func(x int) float64 {
			return math.Abs(float64(brightnessOf(img.At(x, 1))) - float64(brightnessOf(look.Background)))
		}
		if !sameColor(img.At(0, 0), look.Background) || contrast(3) == 0 || contrast(3) >= min(contrast(1), contrast(2)) {
			t.Errorf("in %s, tail, head and wire stand out by %v, %v and %v", name, contrast(1), contrast(2), contrast(3))
		}
	}
}

func TestElectronsShowWhenCellsShareAPixel(t *testing.T) {
	s := pattern(t, "x=16,y=1,rule=WireWorld\n8CBA6C!\n@RULE WireWorld\n@COLORS\n1 255 255 255\n2 0 0 255\n3 90 0 0\n")
	img := frame(t, plan(t, s, clip.Options{
		Timing:  clip.Timing{Generations: 1},
		Picture: clip.Picture{View: sim.Rect{X: s.Pattern.Bounds().X, Y: s.Pattern.Bounds().Y, W: 16, H: 4}, Cell: 0.25},
	}), 0)
	for x, state := range []int{3, 3, 1, 3} {
		if got := img.At(x, 0); !sameColor(got, s.Rule.Colors()[state]) {
			t.Errorf("pixel %d is %v, not state %d", x, got, state)
		}
	}
}

func TestAnyNumberOfStatesLeavesRoomForTrailsAndLabels(t *testing.T) {
	const px = 6
	for _, states := range []int{3, 30, 128, 129, 200, 250, 256} {
		s := everyState(t, states)
		view := sim.Rect{X: s.Pattern.Bounds().X, Y: s.Pattern.Bounds().Y - 20, W: 256, H: 41}
		p := plan(t, s, clip.Options{
			Timing: clip.Timing{Generations: 1},
			Picture: clip.Picture{
				View: view, Cell: px, Trail: 48, Shades: 48, Shape: clip.Round, Grid: palettes.Lines, Counter: true, Caption: "states",
			},
		})
		if n := len(frame(t, p, 0).Palette); n > 255 {
			t.Errorf("%d states take %d colours", states, n)
		}
		img := firstPicture(t, p)
		for state, want := range s.Rule.Colors()[1:] {
			if got := img.At(state*px+px/2, 20*px+px/2); !sameColor(got, want) {
				t.Fatalf("state %d of %d is %v, want %v", state+1, states, got, want)
			}
		}
		if noted := strings.Contains(strings.Join(p.Notes, ""), "no trail"); noted != (states == 256) {
			t.Errorf("%d states have the notes %q", states, p.Notes)
		}
	}
}

// coverOf returns how many pixels' worth of white a picture has, and where their middle is.
func coverOf(img image.Image) (area, x, y float64) {
	size := img.Bounds().Size()
	for i := range size.X * size.Y {
		light := math.Pow(float64(brightnessOf(img.At(i%size.X, i/size.X)))/255, 2.2)
		area, x, y = area+light, x+light*(float64(i%size.X)+0.5), y+light*(float64(i/size.X)+0.5)
	}
	return area, x / area, y / area
}

var whiteOnBlack = palettes.Palette{Background: color.RGBA{A: 255}, Alive: []color.RGBA{{255, 255, 255, 255}}, Grid: palettes.NoGrid}

func TestHexagonsTileWithTheirSixNeighbours(t *testing.T) {
	for _, px := range []float64{3, 8, 12.5, 40} {
		draw := func(at ...sim.Point) image.Image {
			s := pattern(t, "x=1,y=1,rule=B/S0123456H\no!")
			s.Pattern = sim.NewPattern(at...)
			return firstPicture(t, plan(t, s, clip.Options{Picture: clip.Picture{Palette: whiteOnBlack, View: sim.Rect{X: -2, Y: -2, W: 5, H: 5}, Cell: px}}))
		}
		one := draw(sim.Point{})
		area, x, y := coverOf(one)
		if want := px * px * math.Sqrt(3) / 2; math.Abs(area/want-1) > 0.08 {
			t.Errorf("a cell of %v px covers %.1f, but a hexagon covers %.1f", px, area, want)
		}
		if tip, corner := one.At(int(x), int(y-0.53*px)), one.At(int(x+0.45*px), int(y-0.42*px)); px == 40 && (brightnessOf(tip) < 200 || brightnessOf(corner) > 0) {
			t.Errorf("a hexagon's tip is %v, and a square's corner %v", tip, corner)
		}
		ring := []sim.Point{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}}
		for i, at := range ring {
			sin, cos := math.Sincos(float64(i) * math.Pi / 3)
			if _, nx, ny := coverOf(draw(at)); math.Hypot(nx-x-px*cos, ny-y-px*sin) > 0.2 {
				t.Errorf("at %v px, the neighbour %v is drawn %.2f, %.2f away", px, at, nx-x, ny-y)
			}
		}
		all := draw(append(ring, sim.Point{})...)
		for angle := 0.0; angle < 2*math.Pi; angle += 0.1 {
			if c := all.At(int(x+0.55*px*math.Cos(angle)), int(y+0.55*px*math.Sin(angle))); brightnessOf(c) < 225 {
				t.Fatalf("at %v px, there is a crack of %v between hexagons", px, c)
			}
		}
	}
}

func TestAHexagonalBoardIsWholeInAnyPicture(t *testing.T) {
	s := pattern(t, "x=6,y=5,rule=B/S0123456H:P6,5\n6o$6o$6o$6o$6o!")
	for _, size := range []image.Point{{}, {200, 60}, {90, 200}} {
		p := plan(t, s, clip.Options{Picture: clip.Picture{Palette: whiteOnBlack, Size: size}})
		if area, _, _ := coverOf(firstPicture(t, p)); math.Abs(area/(p.Cell*p.Cell*math.Sqrt(3)/2)-30) > 0.5 {
			t.Errorf("at %v, %.0f pixels show 30 cells of %v px", size, area, p.Cell)
		}
	}
}

func TestLinesUnderHexagonsAreAHoneycomb(t *testing.T) {
	const px = 30
	look := whiteOnBlack
	look.Lines = color.RGBA{B: 200, A: 255}
	s := pattern(t, "#CXRLE Pos=0,0\nx=1,y=1,rule=B/S0123456H\no!")
	img := firstPicture(t, plan(t, s, clip.Options{Picture: clip.Picture{Palette: look, Grid: palettes.Lines, View: sim.Rect{X: -3, Y: -3, W: 7, H: 7}, Cell: px}}))
	x, y := float64(img.Bounds().Dx())/2, float64(img.Bounds().Dy())/2
	bluest := func(angle, from, to float64) (most uint32) {
		for d := from * px; d < to*px; d += 0.5 {
			_, _, blue, _ := img.At(int(x+d*math.Cos(angle)), int(y+d*math.Sin(angle))).RGBA()
			most = max(most, blue>>8)
		}
		return most
	}
	for i := range 6 {
		if angle := float64(i) * math.Pi / 3; bluest(angle, 0.7, 1.3) > 0 || bluest(angle, 1.3, 1.7) < 100 {
			t.Errorf("neighbour %d has %d of blue inside, and %d at its far edge", i, bluest(angle, 0.7, 1.3), bluest(angle, 1.3, 1.7))
		}
	}
}

// The first frame of a loop is held to that of a clip which starts one loop later.
func TestLoopsAreSeamlessUnderEveryFamily(t *testing.T) {
	for _, name := range []string{"wireworld", "hex-glider", "bug", "x=2,y=2,rule=/2/3\n2A$2B!"} {
		for _, rate := range []float64{0, 20} {
			o := clip.Options{Timing: clip.Timing{FPS: 10, FrameRate: rate}, Picture: clip.Picture{Size: image.Pt(160, 160), Glow: rate / 40}}
			loop := plan(t, pattern(t, name), o)
			o.Start, o.OnCycle = loop.Start+loop.Generations, clip.Loop
			later := plan(t, pattern(t, name), o)
			first, again := firstPicture(t, loop), firstPicture(t, later)
			if !loop.Seamless || first.Bounds() != again.Bounds() {
				t.Fatalf("%s at rate %v: seamless %v", name, rate, loop.Seamless)
			}
			for i := range 160 * 160 {
				if a, b := brightnessOf(first.At(i%160, i/160)), brightnessOf(again.At(i%160, i/160)); max(a, b)-min(a, b) > 1 {
					t.Fatalf("%s at rate %v: pixel %d goes from %d to %d at the seam", name, rate, i, a, b)
				}
			}
		}
	}
}

func TestAGrowingMassOfHexagonsEndsWhileTheyShow(t *testing.T) {
	slow(t)
	s := pattern(t, "hex-snowflake")
	if p := plan(t, s, clip.Options{}); p.Cell < 2 || !slices.ContainsFunc(p.Notes, func(n string) bool { return strings.Contains(n, "-n") }) {
		t.Errorf("its cells are %v px, with the notes %q", p.Cell, p.Notes)
	}
	if p := plan(t, s, clip.Options{Timing: clip.Timing{Generations: 300}}); p.Drawn != 300 {
		t.Errorf("%d of 300 generations are drawn", p.Drawn)
	}
}

func TestFlatHexagonsTakeFewColours(t *testing.T) {
	p := plan(t, pattern(t, "hex-glider"), clip.Options{Picture: clip.Picture{Size: image.Pt(200, 200)}})
	if n := len(frame(t, p, 0).Palette); n > 40 {
		t.Errorf("the table has %d colours", n)
	}
}

func TestADensePatternKeepsItsTextureBelowAPixel(t *testing.T) {
	slow(t)
	p := plan(t, pattern(t, "rule-30"), clip.Options{
		Timing:  clip.Timing{Generations: 200},
		Picture: clip.Picture{Palette: whiteOnBlack, Cell: 0.5, Camera: clip.Fixed},
	})
	img, levels := frame(t, p, p.Frames-1), map[uint8]int{}
	for _, index := range img.Pix {
		levels[(brightnessOf(img.Palette[index])+31)/64]++
	}
	if min(levels[1], levels[2], levels[3]) < 500 {
		t.Errorf("the pixels with 0 to 4 cells' light number %v", levels)
	}
}
