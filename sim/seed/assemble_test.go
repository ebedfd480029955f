package seed_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/seed"
)

func target(width, height int64, live func(x, y int64) bool) (s seed.Seed) {
	var cells []sim.Point
	for i := range width * height {
		if live(i%width, i/width) {
			cells = append(cells, sim.Point{X: i%width - 7, Y: i/width + 3})
		}
	}
	s.Pattern = sim.NewPattern(cells...)
	return s
}

func TestGollyConfirmsWhatTheGlidersBuild(t *testing.T) {
	naive.Slow(t)
	rng, solid := rand.New(rand.NewPCG(1, 1)), func(_, _ int64) bool { return true }
	words, err := seed.DotText("Happy\nbirthday!", nil)
	if err != nil {
		t.Fatal(err)
	}
	targets := []seed.Seed{
		words, target(1, 1, solid), target(60, 1, solid), target(1, 60, solid), target(20, 20, solid),
		target(30, 30, func(x, y int64) bool { return x%29 == 0 || y%29 == 0 }),
		target(90, 90, func(x, y int64) bool { return x == y }),
		target(24, 24, func(x, y int64) bool { return (x+y)%2 == 0 }),
	}
	for range 12 {
		share := rng.Float64()
		targets = append(targets, target(1+rng.Int64N(40), 1+rng.Int64N(40), func(x, y int64) bool { return x+y == 0 || rng.Float64() < share*share }))
	}
	for i, s := range targets {
		fleet, a, err := seed.Assemble(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		var blocks []sim.Point
		for p := range s.Pattern.Cells() {
			for n := range int64(4) {
				blocks = append(blocks, sim.Point{X: p.X*int64(a.Pitch) + n%2, Y: p.Y*int64(a.Pitch) + n/2})
			}
		}
		rle, _ := write(t, fleet, seed.RLE)
		if !sameShape(gollyFuture(t, rle, "HashLife", int(a.Generations)).Pattern, sim.NewPattern(blocks...)) {
			t.Errorf("Golly does not build target %d", i)
		}
		if dots := s.Pattern.Population(); int64(a.Dots) != dots || fleet.Pattern.Population() != 10*dots || a.Generations > 12*dots+200 {
			t.Errorf("target %d has %d dots, and gets %d cells and %+v", i, dots, fleet.Pattern.Population(), a)
		}
	}
}

func TestTargetsPastTheLimitsAreRefused(t *testing.T) {
	for want, s := range map[string]seed.Seed{
		"nothing to assemble": {},
		"at most 5000 dots":   target(1667, 3, func(_, _ int64) bool { return true }),
		"100000 dots a side":  {Setup: sim.Setup{Pattern: sim.NewPattern(sim.Point{}, sim.Point{Y: 1 << 40})}},
	} {
		if _, _, err := seed.Assemble(t.Context(), s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDotTextTellsAllOfASCIIApart(t *testing.T) {
	seen := map[string]rune{}
	for r := '!'; r <= '~'; r++ {
		s, err := seed.DotText("|"+string(r)+"|", nil)
		picture := draw(s.Pattern, s.Frame)
		if other, twice := seen[picture]; err != nil || twice || s.Frame.H > 9 {
			t.Errorf("%q (like %q): %v\n%s", r, other, err, picture)
		}
		seen[picture] = r
	}
	dots, _ := seed.DotText("Жизнь", nil)
	if outline, err := seed.Text("Жизнь", nil); err != nil || !dots.Pattern.Equal(outline.Pattern) {
		t.Errorf("Cyrillic is not drawn in the outline font: %v", err)
	}
}

var red, yellow, blue = color.RGBA{200, 20, 30, 255}, color.RGBA{255, 220, 0, 255}, color.RGBA{20, 40, 160, 255}

// logo is a disc on white: red on the left, and another colour on the right.
func logo(t *testing.T, right color.RGBA) string {
	img := image.NewRGBA(image.Rect(0, 0, 500, 400))
	for i := range 500 * 400 {
		x, y, c := i%500, i/500, color.RGBA{255, 255, 255, 255}
		if math.Hypot(float64(x-300), float64(y-200)) < 150 {
			c = map[bool]color.RGBA{true: red, false: right}[x < 300]
		}
		img.SetRGBA(x, y, c)
	}
	return encode(t, img, imaging.PNG)
}

func wantHalves(t *testing.T, s seed.Seed, right color.RGBA) {
	t.Helper()
	box := s.Pattern.Bounds()
	for p := range s.Pattern.Cells() {
		if side, got := p.X-box.X-box.W/2, s.Colors(p); side < -1 && got != red || side > 1 && got != right {
			t.Fatalf("%v, in %v, is %v", p, box, got)
		}
	}
}

func TestAPictureKeepsItsColours(t *testing.T) {
	s, err := mustRead(t, logo(t, blue), seed.Options{}).Place(seed.Placement{Width: 700, Height: 333})
	if err != nil {
		t.Fatal(err)
	}
	wantHalves(t, s, blue)

	white := color.NRGBA{255, 255, 255, 255}
	art := mustRead(t, encode(t, squares(9, 1, white, color.NRGBA(blue), color.NRGBA{200, 200, 200, 255}), imaging.PNG), seed.Options{})
	for p := range art.Pattern.Cells() {
		if got := art.Colors(p); got != blue {
			t.Fatalf("the square at %v is %v", p, got)
		}
	}
	if mustRead(t, encode(t, squares(9, 0, white, color.NRGBA{A: 255}, white), imaging.PNG), seed.Options{}).Colors != nil {
		t.Error("black on white has colours")
	}
}

func TestAPictureIsScaledToItsDots(t *testing.T) {
	for asked, want := range map[int]int64{0: 900, 100: 100, 3000: 3000} {
		s := mustRead(t, logo(t, yellow), seed.Options{Target: true, Dots: asked})
		if got, box := s.Pattern.Population(), s.Pattern.Bounds(); got > want || got < want*4/5 || box.W != box.H {
			t.Errorf("asked for %d dots, got %d in %v", asked, got, box)
		}
		wantHalves(t, s, yellow)
	}
	fleet, _, err := seed.Assemble(t.Context(), mustRead(t, logo(t, yellow), seed.Options{Target: true, Dots: 60}))
	if err != nil {
		t.Fatal(err)
	}
	cells := map[color.RGBA]int{}
	for p := range fleet.Pattern.Cells() {
		cells[fleet.Colors(p)]++
	}
	if cells[red] < 200 || cells[yellow] < 200 || cells[color.RGBA{}] > 0 {
		t.Errorf("the gliders' cells by colour: %v", cells)
	}
}
