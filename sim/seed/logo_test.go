package seed_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/sim/seed"
)

// discs paints a row of them, each 50 px wide.
func discs(ground color.NRGBA, margin int, colors ...color.NRGBA) *image.NRGBA {
	img := imaging.New(60*len(colors)-10+2*margin, 50+2*margin, ground)
	for i := range len(colors) * 60 * 50 {
		if x, y := i/50, i%50; math.Hypot(float64(x%60)-24.5, float64(y)-24.5) < 25 {
			img.SetNRGBA(x+margin, y+margin, colors[x/60])
		}
	}
	return img
}

func TestAllButALogosGroundCounts(t *testing.T) {
	lemon, mist, navy := color.NRGBA{255, 240, 120, 255}, color.NRGBA{228, 228, 232, 255}, color.NRGBA{10, 20, 70, 255}
	for name, c := range map[string]struct {
		img    image.Image
		format imaging.Format
		discs  float64
	}{
		"pale":             {discs(white, 9, black, lemon, mist), imaging.PNG, 3},
		"pale, in a JPEG":  {discs(white, 9, black, lemon, silver), imaging.JPEG, 3},
		"on nothing":       {discs(nothing, 9, black, white), imaging.PNG, 2},
		"white on black":   {discs(black, 9, white, silver), imaging.PNG, 2},
		"on its own navy":  {discs(navy, 9, white, color.NRGBA{90, 0, 0, 255}), imaging.PNG, 2},
		"solid, cut close": {discs(white, 0, black), imaging.PNG, 1},
	} {
		for _, o := range []seed.Options{{}, {Target: true, Dots: 2000}} {
			s := mustRead(t, encode(t, c.img, c.format), o)
			box := s.Pattern.Bounds()
			count := float64(s.Pattern.Population()) / (math.Pi / 4 * float64(box.H*box.H))
			if math.Abs(count/c.discs-1) > 0.08 || strings.Contains(fmt.Sprint(s.Notes), "--invert") {
				t.Errorf("%s, %+v: %.2f discs in %v, and the notes %q", name, o, count, box, s.Notes)
			}
		}
	}
}

func TestAPhotographOnWhiteIsReadByItsTones(t *testing.T) {
	img, rng := discs(white, 9, black, silver), rand.New(rand.NewPCG(1, 2))
	for i, v := range img.Pix {
		if v < 255 {
			img.Pix[i] += uint8(rng.IntN(20))
		}
	}
	if box := mustRead(t, encode(t, img, imaging.PNG), seed.Options{}).Pattern.Bounds(); box.W != 50 {
		t.Errorf("the cells span %v", box)
	}
}

const sampleSVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 5"><path d="M2 1h1v1h1v2H1V3h2V2H2z"/></svg>`

func TestSVG(t *testing.T) {
	for _, data := range []string{sampleSVG, "\ufeff<?xml version='1.0'?>\r\n<!-- a -->" + sampleSVG, packed(sampleSVG), "\xff\xfe" + strings.Join(strings.Split(sampleSVG, ""), "\x00") + "\x00"} {
		if s := mustRead(t, data, seed.Options{}); draw(s.Pattern, s.Pattern.Bounds()) != ".o./..o/ooo" {
			t.Errorf("got %.99s", draw(s.Pattern, s.Frame))
		}
	}
	_, err := seed.ReadImage(strings.NewReader(swap(sampleSVG, "<path", "\n<text")), "logo.svg")
	if err == nil || !strings.HasPrefix(err.Error(), "logo.svg:2:") {
		t.Errorf("got %v", err)
	}
}

func TestWebPKeepsItsColours(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); testing.Short() || err != nil && os.Getenv("CI") == "" {
		t.Skip("it needs ffmpeg")
	}
	orange := color.NRGBA{0xff, 0x5a, 0x1f, 0xff}
	for _, lossless := range []string{"0", "1"} {
		path := filepath.Join(t.TempDir(), "logo.webp")
		ffmpeg := exec.CommandContext(t.Context(), "ffmpeg", "-v", "error", "-i", "-", "-pix_fmt", "bgra", "-lossless", lossless, "-quality", "95", path)
		ffmpeg.Stdin = strings.NewReader(encode(t, discs(white, 20, orange), imaging.PNG))
		if out, err := ffmpeg.CombinedOutput(); err != nil {
			t.Fatal(err, string(out))
		}
		data, _ := os.ReadFile(path)
		img, err := seed.ReadImage(strings.NewReader(string(data)), path)
		if err != nil {
			t.Fatal(err)
		}
		for at, want := range map[int]color.NRGBA{0: white, 45: orange} {
			got := color.NRGBAModel.Convert(img.At(at, at)).(color.NRGBA)
			if math.Hypot(float64(got.R)-float64(want.R), math.Hypot(float64(got.G)-float64(want.G), float64(got.B)-float64(want.B))) > 4 {
				t.Errorf("lossless=%s: got %v, want %v", lossless, got, want)
			}
		}
	}
}
