package seed

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
)

const (
	maxTextLength = 10_000
	fontSize      = 20 // cells to the em, which makes a stem 3 cells thick
	lineHeight    = 25
	letterGap     = 1 // added to the font's own
)

var textSpelling = strings.NewReplacer(`\n`, "\n", "\r\n", "\n", "\r", "\n", "\t", "    ")

// Text draws words in cells, in Go Bold, which has the Latin, Greek and Cyrillic alphabets.
// A line end, or the two characters \n, starts a new line; lines are centred. A character
// that the font lacks is an error.
func Text(words string) (Seed, error) {
	if len(words) > maxTextLength {
		return Seed{}, fmt.Errorf("the text is %d bytes long, but at most %d can be drawn", len(words), maxTextLength)
	}
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return Seed{}, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: fontSize, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return Seed{}, err
	}
	words = norm.NFC.String(textSpelling.Replace(words))
	var cells cell.Builder
	for i, line := range strings.Split(words, "\n") {
		drawn, err := drawLine(face, strings.TrimSpace(line))
		if err != nil {
			return Seed{}, err
		}
		box := drawn.Bounds()
		addMoved(&cells, drawn, -box.X-box.W/2, int64(i)*lineHeight)
	}
	s := Seed{Format: Words, Name: oneLine(words)}
	s.Pattern = sim.Pattern(cells.Pattern())
	if s.Frame = s.Pattern.Bounds(); s.Frame.Empty() {
		return Seed{}, errors.New("the text has nothing to draw")
	}
	s.move(-s.Frame.X, -s.Frame.Y)
	return s, nil
}

func drawLine(face font.Face, line string) (cell.Pattern, error) {
	var cells cell.Builder
	var x int64
	for _, r := range line {
		if unicode.IsSpace(r) {
			r = ' '
		}
		advance, ok := face.GlyphAdvance(r)
		if !ok || unicode.IsControl(r) || r == unicode.ReplacementChar {
			return cell.Pattern{}, fmt.Errorf("cannot draw %q (%U): the font has Latin, Greek and Cyrillic letters; for others, use a picture of the words as the seed", r, r)
		}
		addMoved(&cells, crispGlyph(face, r), x, 0)
		x += int64(advance.Round()) + letterGap
	}
	return cells.Pattern(), nil
}

// crispGlyph draws a letter at the fraction of a cell where it is least blurred. There
// its stems fill whole cells, and so come out as thick as one another.
func crispGlyph(face font.Face, r rune) cell.Pattern {
	var best cell.Pattern
	leastBlur := math.MaxInt
	for shift := fixed.Int26_6(-32); shift < 32; shift += 8 {
		var cells cell.Builder
		blur := 0
		box, mask, origin, _, _ := face.Glyph(fixed.Point26_6{X: shift}, r)
		for y := range box.Dy() {
			for x := range box.Dx() {
				_, _, _, cover := mask.At(origin.X+x, origin.Y+y).RGBA()
				if blur += int(min(cover, 0xffff-cover)); cover >= 0x8000 {
					cells.Set(int64(box.Min.X+x), int64(box.Min.Y+y), sim.Alive)
				}
			}
		}
		if blur < leastBlur {
			best, leastBlur = cells.Pattern(), blur
		}
	}
	return best
}

func addMoved(cells *cell.Builder, p cell.Pattern, dx, dy int64) {
	for strip := range cell.Strips(p.Moved(dx, dy)) {
		cells.Add(strip)
	}
}
