package svg_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim/seed/internal/svg"
)

func samples(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.svg")
	all := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = string(data)
	}
	return all
}

func TestPicturesMatchLibrsvg(t *testing.T) {
	if _, err := exec.LookPath("rsvg-convert"); testing.Short() || err != nil && os.Getenv("CI") == "" {
		t.Skip("it needs rsvg-convert, and a second")
	}
	for path, data := range samples(t) {
		got, err := svg.Decode(data)
		if err != nil || !svg.Is(data) {
			t.Fatalf("%s: %v", path, err)
		}
		size := got.Bounds().Size()
		out, err := exec.CommandContext(t.Context(), "rsvg-convert", "-w", fmt.Sprint(size.X), "-h", fmt.Sprint(size.Y), path).Output()
		if err != nil {
			t.Fatal(err)
		}
		want, err := png.Decode(bytes.NewReader(out))
		if err != nil {
			t.Fatal(err)
		}
		// An edge may be shaded otherwise, but no patch of 2x2 pixels.
		for i := range size.X * size.Y {
			x, y := i%size.X, i/size.X
			if differs(got, want, x, y) && differs(got, want, x+1, y) && differs(got, want, x, y+1) && differs(got, want, x+1, y+1) {
				t.Errorf("%s: (%d, %d) is %v, want %v", path, x, y, got.At(x, y), want.At(x, y))
				break
			}
		}
	}
}

func differs(a, b image.Image, x, y int) bool {
	r1, g1, b1, a1 := a.At(x, y).RGBA()
	r2, g2, b2, a2 := b.At(x, y).RGBA()
	apart := func(u, v uint32) uint32 { return max(u, v) - min(u, v) }
	return max(apart(r1, r2), apart(g1, g2), apart(b1, b2), apart(a1, a2)) > 24<<8
}

func TestWhatCannotBeDrawnIsRefused(t *testing.T) {
	doubling := `<g id="n0"/>`
	for n := range 25 {
		doubling += fmt.Sprintf(`<g id="n%d"><use href="#n%d"/><use href="#n%[2]d"/></g>`, n+1, n)
	}
	cases := map[string]string{
		`<text>Acme</text>`:                                    "2:7: cannot draw <text>",
		`<image href="logo.png"/>`:                             "<image>",
		`<use href="testdata/styles.svg#disc"/>`:               "not inside this file",
		`<rect width="1" height="1" fill="url(a.svg#b)"/>`:     "not inside this file",
		`<style>@import url(a.css);</style>`:                   "@import",
		`<style>g > path {fill: red}</style>`:                  "g > path",
		`<g style="filter: blur(2px)"/>`:                       "the filter of this <g>",
		`<pattern id="p"/><path d="M0 0h1v1" fill="url(#p)"/>`: "<pattern>",
		`<path d="M0 0h1v1" fill="var(--a)"/>`:                 "the colour",
		`<path d="M0 0 1"/>`:                                   "as a number",
		`<path d="M0 0h1e30v1"/>`:                              "so far outside",
		`<g id="a"><use href="#a"/></g>`:                       "hold themselves",
		`<path d="M0 0`:                                        "cannot read this SVG",
	}
	if !testing.Short() {
		cases[doubling] = "so many shapes"
	}
	for inside, want := range cases {
		_, err := svg.Decode("<svg viewBox='0 0 90 9'>\n" + inside + "</svg>")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", inside, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		img, err := svg.Decode(data)
		if err == nil && (img.Bounds().Empty() || !img.Bounds().In(image.Rect(0, 0, 1600, 1600))) {
			t.Fatalf("a picture of %v", img.Bounds())
		}
		if err != nil && strings.ContainsAny(err.Error(), "\x1b\n\r") {
			t.Fatalf("unsafe text: %q", err)
		}
	})
}
