package typeset_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goitalic"

	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// noto returns the path of a font from Debian's fonts-noto-core or fonts-noto-color-emoji.
func noto(t *testing.T, name string) string {
	path := "/usr/share/fonts/truetype/noto/Noto" + name + ".ttf"
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	return path
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// inked returns the part of a picture that is not blank, on white.
func inked(img image.Image) *image.RGBA {
	flat := image.NewRGBA(img.Bounds())
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, image.Point{}, draw.Over)
	var ink image.Rectangle
	for i := range len(flat.Pix) / 4 {
		if x, y := i%flat.Rect.Dx(), i/flat.Rect.Dx(); slices.Min(flat.Pix[4*i:][:3]) < 128 {
			ink = ink.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return flat.SubImage(ink).(*image.RGBA)
}

func picture(b typeset.Block) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: b.Size})
	for _, g := range slices.Concat(b.Lines...) {
		g.Draw(img, color.Black)
	}
	return inked(img)
}

// strays counts the pixels of a that are like none within 2 px of their place in b.
// hb-view fits glyphs to its pixels.
func strays(a, b *image.RGBA) (count int) {
	for i := range a.Rect.Dx() * a.Rect.Dy() {
		at := image.Pt(i%a.Rect.Dx(), i/a.Rect.Dx())
		want, found := a.RGBAAt(at.X+a.Rect.Min.X, at.Y+a.Rect.Min.Y), false
		for n := range 25 {
			got := b.RGBAAt(at.X+b.Rect.Min.X+n%5-2, at.Y+b.Rect.Min.Y+n/5-2)
			near := func(u, v uint8) bool { return max(u, v)-min(u, v) < 140 }
			found = found || got.A == 0 || near(got.R, want.R) && near(got.G, want.G) && near(got.B, want.B)
		}
		if !found {
			count++
		}
	}
	return count
}

func TestWordsLookAsHarfBuzzDrawsThem(t *testing.T) {
	if _, err := exec.LookPath("hb-view"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	for name, words := range map[string]string{
		"SansArabic-Bold": "لعبة الحياة", "SansHebrew-Bold": "מַזָּל טוֹב", "SansDevanagari-Bold": "जीवन का नियम क्षत्रिय",
		"SansThai-Bold": "ที่นี่มีชีวิต", "SansTamil-Bold": "பிறந்தநாள் கொண்டாட்டம்", "Sans-Bold": "Sự sống AVATAR office",
	} {
		path := noto(t, name)
		want := inked(must(png.Decode(bytes.NewReader(must(exec.CommandContext(t.Context(), "hb-view", "--font-size=64", "-O", "png", path, words).Output())))))
		font := must(typeset.Parse(must(os.ReadFile(path))))
		if !strings.Contains(words, " ") {
			font = nil // the system's choice must be as good
		}
		got := picture(must(typeset.Shape(words, font)).Set(64))
		if off := got.Rect.Size().Sub(want.Rect.Size()); max(off.X, -off.X, off.Y, -off.Y) > 2 || strays(got, want)+strays(want, got) > 0 {
			t.Errorf("%s: %v against %v, and %d pixels differ", name, got.Rect.Size(), want.Rect.Size(), strays(got, want)+strays(want, got))
		}
	}
}

// glyphs names the glyphs of each line, from the left, by their widths.
func glyphs(b typeset.Block) (lines [][]float64) {
	for _, line := range b.Lines {
		widths := []float64{}
		for _, g := range line {
			widths = append(widths, math.Round(1000*(g.Box.Right-g.Box.Left)/b.Em))
		}
		lines = append(lines, widths)
	}
	return lines
}

func plain(words string) [][]float64 { return glyphs(must(typeset.Shape(words, nil)).Set(20)) }

func TestBothDirectionsInOneLine(t *testing.T) {
	noto(t, "SansHebrew-Bold")
	for words, fromLeft := range map[string]string{
		"ab אב cd": "ab בא cd", "אב ab גד": "דג ab בא", "a אב 12 גד": "a דג 12 בא", "אב!": "!בא",
	} {
		var want []float64
		for _, r := range fromLeft {
			want = append(want, append(plain(string(r))[0], 0)[0]) // a space alone is trimmed
		}
		if got := plain(words)[0]; !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", words, got, want)
		}
	}
}

func TestLettersComeFromTheFirstFontThatHasThem(t *testing.T) {
	noto(t, "ColorEmoji")
	hebrew := must(typeset.Parse(must(os.ReadFile(noto(t, "SerifHebrew-Regular")))))
	line := must(typeset.Shape("אaक🎉♥♥️1️⃣👨‍👩‍👧", hebrew)).Set(20)
	var colored []bool
	for _, g := range line.Lines[0] {
		colored = append(colored, g.Colored())
	}
	if n := len(slices.DeleteFunc(slices.Clone(colored), func(c bool) bool { return !c })); len(colored) != 8 || n != 4 || line.Emoji() == nil {
		t.Errorf("the glyphs in colour are %v", colored)
	}
	if got := glyphs(line)[0]; !slices.Contains(got, plain("a")[0][0]) || slices.Contains(got, plain("א")[0][0]) {
		t.Errorf("the order of the fonts is wrong: %v", got)
	}
	if serif := must(typeset.Installed("noto serif")); reflect.DeepEqual(glyphs(must(typeset.Shape("a", serif)).Set(20)), plain("a")) {
		t.Error("an installed family is not used")
	}
	if _, err := typeset.Installed("No Such Sans"); err == nil {
		t.Error("a family that is not installed was found")
	}
	if _, err := typeset.Shape("a\U0010fffd", nil); err == nil || !strings.Contains(err.Error(), "U+10FFFD") {
		t.Errorf("a character that no font has gave %v", err)
	}
}

func TestTheBuiltInFontNeedsNoScan(t *testing.T) {
	if words := os.Getenv("TYPESET_WORDS"); words != "" {
		_, _ = typeset.Shape(words, nil)
		return
	}
	noto(t, "SansThai-Bold")
	cache := t.TempDir()
	for _, words := range []string{"Ünï “Жизнь” – ♥\u00a0x\u200d", "ก"} {
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
		again.Env = append(os.Environ(), "TYPESET_WORDS="+words, "XDG_CACHE_HOME="+cache)
		must(again.Output())
		if indexes := must(filepath.Glob(cache + "/*/*")); (len(indexes) > 0) != (words == "ก") {
			t.Errorf("%q left %v", words, indexes)
		}
		if testing.Short() {
			break
		}
	}
}

func TestFitting(t *testing.T) {
	for _, c := range []struct {
		words string
		room  image.Point
		want  string
	}{
		{"Tick\r\nand tock\r\n", image.Pt(300, 300), "Tick\nand tock"},
		{"A little too long", image.Pt(165, 300), "A little too long"},
		{"The last is not one lonely word", image.Pt(250, 300), "The last is not\none lonely word"},
		{"well-known things", image.Pt(90, 300), "well-\nknown\nthings"},
		{"Donaudampfschiff", image.Pt(90, 300), "Donaudampfschiff"},
		{"one two three four five six", image.Pt(45, 22), "one two\nthree fo…"},
	} {
		b := must(typeset.Shape(c.words, nil)).Fit(20, c.room)
		if !reflect.DeepEqual(glyphs(b), plain(c.want)) || b.Size.X > c.room.X || b.Size.Y > c.room.Y {
			t.Errorf("%q in %v takes %v: %v, want %v", c.words, c.room, b.Size, glyphs(b), plain(c.want))
		}
	}
	short := func(line string) bool { return len([]rune(line)) <= 4 }
	if got := typeset.Break("规则只有，图案无穷。 ab cd", short); got != "规则只\n有，图案\n无穷。\nab\ncd" {
		t.Errorf("got %q", got)
	}
}

func TestADamagedFontIsAnError(t *testing.T) {
	data := slices.Clone(goitalic.TTF)
	offsets := binary.BigEndian.Uint32(data[bytes.Index(data, []byte("loca"))+8:])
	copy(data[offsets+20:], "\xff\xff")
	if _, err := typeset.Parse(data); err == nil {
		t.Error("a glyph past the end of the file was accepted")
	}
}

func FuzzFit(f *testing.F) {
	f.Add("Happy 40th,\nЖизнь! a\u0301\u202eb\u2067c\u200f", uint8(90), uint8(40))
	f.Add("\u200d", uint8(0), uint8(0))
	f.Fuzz(func(t *testing.T, words string, width, height uint8) {
		text, err := typeset.Shape(words, nil)
		if err != nil {
			return
		}
		if b := text.Fit(20, image.Pt(int(width), int(height))); len(b.Lines) > 1 && b.Size.Y > int(height) || b.Letters().Rect.Size() != b.Size {
			t.Errorf("it takes %v", b.Size)
		}
	})
}
