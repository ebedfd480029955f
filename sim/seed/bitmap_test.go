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
	checkErrors(t, [][2]string{{"P1\n6 5\n0 0 1\n", "PBM"}, {"P5\n99999 99999\n255\n\x00\x00", "limits"}})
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

func TestBMPWithAnUnusedFourthByte(t *testing.T) {
	const headers = 14 + 108
	data := make([]byte, headers)
	copy(data, "BM")
	for at, n := range map[int]uint32{10: headers, 14: 108, 18: 6, 22: 1<<32 - 5, 26: 32<<16 | 1} { // 5 rows, top first
		binary.LittleEndian.PutUint32(data[at:], n)
	}
	s := mustRead(t, string(data)+spell("\xff\xff\xff\x00", "\x00\x00\x00\x00", "", "", ""), seed.Options{})
	if got := draw(s.Pattern, s.Frame); got != sample {
		t.Errorf("got %s", got)
	}
}
