package seed_test

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/sim/seed"
)

func TestNetpbm(t *testing.T) {
	digits := spell("0", "1", "", "", "")
	for name, text := range map[string]string{
		"plain PBM":          "P1\n6 5\n" + spaced,
		"with no spaces":     "P1\n# a comment\n6 5\n" + spell("0", "1", "", "", "\n"),
		"wrapped":            "P1 6 5\r\n" + digits[:13] + "\r\n" + digits[13:],
		"with comments":      "P1\n6 5\n" + spell("0", "1", " ", "", " # row 1\n"),
		"raw PBM":            "P4\n6 5\n\x20\x10\x70\x00\x84",
		"plain PGM":          "P2\n6 5\n255\n" + spell("255", "0", " ", "", "\n"),
		"PGM of two levels":  "P2\n6 5\n1\n" + spell("1", "0", " ", "", "\n"),
		"PGM of many levels": "P2\n6 5\n1000\n" + spell("1000", "3", " ", "", "\n"),
		"raw PGM":            "P5\n6 5\n255\n" + spell("\xff", "\x00", "", "", ""),
		"plain PPM":          "P3\n6 5\n15\n" + spell("15 15 15", "4 0 0", " ", "", "\n"),
	} {
		if s := mustRead(t, text, seed.Options{}); draw(s.Pattern, s.Frame) != sample || !s.Grid || len(s.Notes) > 0 {
			t.Errorf("%s: got %s, with the notes %q", name, draw(s.Pattern, s.Frame), s.Notes)
		}
	}
	if s := mustRead(t, "P1\n4 4\n1100 1100 0011 0011\n", seed.Options{}); s.Pattern.Population() != 8 {
		t.Errorf("a beacon was taken for pixel art: %s", draw(s.Pattern, s.Frame))
	}
	for text, want := range map[string]string{"P4\n8 2\n#\n": "..o...oo/....o.o.", "P5 3 1 255\n#\xff\n": "o.o"} {
		if s := mustRead(t, text, seed.Options{}); draw(s.Pattern, s.Frame) != want {
			t.Errorf("pixels that look like a comment: got %s, want %s", draw(s.Pattern, s.Frame), want)
		}
	}
	checkErrors(t, [][2]string{{"P6 1 1 65535\n\x00\x00\x00\x00\x00\x00", "16 bits"}, {"P1\n6 5\n0 0 1\n", "PBM"}, {"P5\n99999 99999\n255\n\x00\x00", "limits"}})
}

// ruled draws the sample with a line between its cells, and around them if framed.
func ruled(cell, line int, ink, live, dead color.Color, framed bool) *image.NRGBA {
	pitch, edge := cell+line, 0
	if framed {
		edge = line
	}
	img := imaging.New(6*pitch-line+2*edge, 5*pitch-line+2*edge, ink)
	for y, row := range strings.Split(sample, "/") {
		for x, c := range row {
			square := imaging.New(cell, cell, map[rune]color.Color{'o': live, '.': dead}[c])
			img = imaging.Paste(img, square, image.Pt(edge+x*pitch, edge+y*pitch))
		}
	}
	return img
}

func TestRuledGridsOfAnySize(t *testing.T) {
	for _, size := range [][2]int{{2, 1}, {3, 1}, {3, 2}, {4, 1}, {5, 2}, {6, 3}, {9, 1}, {12, 7}, {24, 8}, {40, 12}} {
		for _, ink := range []color.Color{silver, black, color.Gray{240}, color.Gray{100}} {
			for _, framed := range []bool{true, false} {
				img := ruled(size[0], size[1], ink, black, white, framed)
				name := fmt.Sprintf("cells of %d px, lines of %d px in %v, framed %v", size[0], size[1], ink, framed)
				s := mustRead(t, encode(t, img, imaging.PNG), seed.Options{})
				if got := draw(s.Pattern, s.Frame); got != sample {
					t.Errorf("%s: got %.80s", name, got)
				}
				s = mustRead(t, encode(t, plotted(img), imaging.PNG), seed.Options{})
				if got := draw(s.Pattern, s.Pattern.Bounds()); framed && got != sample {
					t.Errorf("%s, in a margin: got %.80s", name, got)
				}
			}
		}
	}
}

func TestSmoothedGridsAreReadOrNoted(t *testing.T) {
	enlarged := func(cell, line int) seed.Seed {
		img := ruled(cell, line, silver, black, white, true)
		return mustRead(t, encode(t, imaging.Resize(img, img.Rect.Dx()*5/4, 0, imaging.Linear), imaging.PNG), seed.Options{})
	}
	for _, size := range [][2]int{{24, 8}, {20, 10}, {16, 5}, {12, 1}} {
		if s := enlarged(size[0], size[1]); draw(s.Pattern, s.Frame) != sample {
			t.Errorf("cells and lines of %v px: got %.80s", size, draw(s.Pattern, s.Frame))
		}
	}
	if s := enlarged(2, 1); draw(s.Pattern, s.Frame) != sample && len(s.Notes) == 0 {
		t.Errorf("got %v cells of a blurred grid, and no note", s.Frame)
	}
}

func TestBMPHeaders(t *testing.T) {
	const bitFields = 3
	for name, c := range map[string]struct {
		header, bits, compression uint32
		masks                     []uint32
		dead, alive               string
	}{
		"an unused fourth byte":  {108, 32, 0, nil, "\xff\xff\xff\x00", "\x00\x00\x00\x00"},
		"an unused alpha":        {124, 32, bitFields, []uint32{0xff0000, 0xff00, 0xff, 0xff000000}, "\xff\xff\xff\x00", "\x00\x00\x00\x00"},
		"masks in the header":    {56, 32, bitFields, []uint32{0xff000000, 0xff0000, 0xff00}, "\x00\xff\xff\xff", "\xff\x00\x00\x00"},
		"masks after the header": {40, 16, bitFields, []uint32{0xf800, 0x7e0, 0x1f}, "\xff\xff", "\x00\x00"},
	} {
		data := make([]byte, 14+max(c.header, 52))
		copy(data, "BM")
		fields := []uint32{uint32(len(data)), c.header, 6, 1<<32 - 5, c.bits<<16 | 1, c.compression, 0, 0, 0, 0, 0} // 5 rows, top first
		for i, n := range append(fields, c.masks...) {
			binary.LittleEndian.PutUint32(data[10+4*i:], n)
		}
		if s := mustRead(t, string(data)+spell(c.dead, c.alive, "", "", ""), seed.Options{}); draw(s.Pattern, s.Frame) != sample {
			t.Errorf("%s: got %s", name, draw(s.Pattern, s.Frame))
		}
	}
	checkForms(t, seed.Grid, []form{{"a title like a BMP's", "BMX track, as a grid\n" + commas, "line 1"}})
}
