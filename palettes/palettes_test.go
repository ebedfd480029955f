package palettes_test

import (
	"fmt"
	"image/color"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/lifegif/lifegif/palettes"
)

func Example() {
	ember, _ := palettes.Named("ember")
	fmt.Println(ember.Background, palettes.Ramp(0.5, ember.Alive...))
	// Output: {11 13 23 255} {255 194 71 255}
}

// luminance and contrast are as WCAG 2 defines them.
func luminance(c color.RGBA) float64 {
	linear := func(v uint8) float64 {
		if s := float64(v) / 255; s > 0.04045 {
			return math.Pow((s+0.055)/1.055, 2.4)
		}
		return float64(v) / 255 / 12.92
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func contrast(a, b color.RGBA) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x/y, y/x)
}

func TestLiveCellsStandOutInEveryBuiltIn(t *testing.T) {
	var light, safe int
	for _, name := range palettes.Names() {
		p, ok := palettes.Named(name)
		if !ok || p.Description == "" {
			t.Fatalf("%s does not load, or has no description", name)
		}
		worst := math.Inf(1)
		for i := range 65 {
			live := palettes.Ramp(float64(i)/64, p.Alive...)
			for j := range 65 {
				worst = min(worst, contrast(live, palettes.Ramp(float64(j)/64, append(p.Trail, p.Background)...)))
			}
		}
		if worst < 4.5 {
			t.Errorf("%s: contrast falls to %.2f:1", name, worst)
		}
		if luminance(p.Background) > 0.5 {
			light++
		}
		if p.ColorBlindSafe {
			safe++
		}
	}
	if n := len(palettes.Names()); n < 12 || light < 3 || n-light < 3 || safe < 3 {
		t.Errorf("%d palettes, %d light, %d colour-blind safe", n, light, safe)
	}
}

func rgb(n int) color.RGBA { return color.RGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 255} }

func TestReadsTheFirstReleasesFile(t *testing.T) {
	data, err := os.ReadFile("testdata/release-1.toml")
	if err != nil {
		t.Fatal(err)
	}
	want := palettes.Palette{
		Name: "Harbour", Description: "Lamps on water", Background: rgb(0x001122),
		Alive: []color.RGBA{rgb(0xffffff), rgb(0xffcc66)}, Trail: []color.RGBA{rgb(0x224466)},
		Dying: []color.RGBA{rgb(0x88aacc), rgb(0x446688)}, Lines: rgb(0x112233),
		AgeFrames: 5, TrailFrames: 7, Grid: palettes.Lines, ColorBlindSafe: true,
	}
	fromNotepad := "\ufeff" + strings.ReplaceAll(strings.ReplaceAll(string(data), "\r", ""), "\n", "\r\n")
	asUTF16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(string(data))
	for _, text := range []string{string(data), fromNotepad, asUTF16, "# caf\xe9\n" + string(data)} {
		if got, err := palettes.Read(strings.NewReader(text), "f"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestBadFilesSayWhy(t *testing.T) {
	const start = "background = \"#000\"\nalive = \"#fff\"\n"
	for text, want := range map[string]string{
		"":                            "needs background and alive",
		start + `trail = ["#12"]`:     `p.toml:3:9: found "#12"`,
		start + "[trail]\na = 1":      "a table",
		start + `age-frames = "x"`:    "p.toml:3:14: age-frames takes no string",
		start + `trail = [5]`:         "in quotes",
		start + "trail = \x93red\x94": "save the file as UTF-8",
		start + `lines = "reddish"`:   `p.toml:3:9: found "reddish"`,
		start + `trails = "#123"`:     `p.toml:3:1: found the key "trails"`,
		start + `grid = "dots"`:       "none, gap or lines",
		start + `trail-frames = -1`:   "from 0 to",
		start + `age-frames = 99999`:  "from 1 to",
		"background = #000000":        "p.toml:1:",
	} {
		if _, err := palettes.Read(strings.NewReader(text), "p.toml"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFromColors(t *testing.T) {
	p, err := palettes.FromColors("#102030, #fff,0a0b0c")
	if err != nil || p.Background != rgb(0x102030) || p.Alive[0] != rgb(0xffffff) || p.Trail[0] != rgb(0x0a0b0c) {
		t.Errorf("got %+v, %v", p, err)
	}
	p, err = palettes.FromColors("navy, Gold,bed")
	if err != nil || p.Background != rgb(0x000080) || p.Alive[0] != rgb(0xffd700) || p.Trail[0] != rgb(0xbbeedd) {
		t.Errorf("got %+v, %v", p, err)
	}
	for _, bad := range []string{"black,#white", "black,whit", "#000", "#000,#fff,#111,#222", "#000,#ffff", "#000,#+12345"} {
		if _, err := palettes.FromColors(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("background = \"#000\"\nalive = [\"#fff\", \"#f80\"]\ntrail-frames = 3")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := palettes.Read(strings.NewReader(text), "f"); err == nil && (len(p.Alive) == 0 || len(p.Trail) == 0) {
			t.Errorf("accepted an incomplete palette: %+v", p)
		}
	})
}

func TestLinesShowOnEveryLightBuiltIn(t *testing.T) {
	for _, name := range palettes.Names() {
		if p, _ := palettes.Named(name); luminance(p.Background) > 0.5 && contrast(p.Lines, p.Background) < 1.45 {
			t.Errorf("%s: its lines have a contrast of %.2f", name, contrast(p.Lines, p.Background))
		}
	}
}
