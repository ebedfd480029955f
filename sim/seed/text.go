package seed

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

const (
	maxTextLength = 10_000

	// The built-in font is fitted to the cells, letter by letter.
	crispSize  = 20 // cells to the em, which makes a stem 3 cells thick
	lineHeight = 25
	letterGap  = 1 // added to the font's own

	// Other letters may join, and have finer strokes. They are sampled where they stand.
	sampledSize = 32
)

var textSpelling = strings.NewReplacer(`\n`, "\n", "\r\n", "\n", "\r", "\n", "\t", "    ")

// Text draws words in cells, in any script, and an emoji as its shape. A line end, or the two
// characters \n, starts a new line; lines are centred. The font may be nil, for Go Bold.
// A character that no font has, the system's included, is an error.
func Text(words string, font *typeset.Font) (Seed, error) {
	text, err := shape(words, font)
	if err != nil {
		return Seed{}, err
	}
	return textSeed(words, text, sampledSize)
}

// textSeed makes cells of words at some size, or at the one that suits the built-in font.
func textSeed(words string, text *typeset.Text, size float64) (Seed, error) {
	lines := text.Set(size).Lines
	if text.BuiltIn() {
		lines = crispLines(text.Set(crispSize).Lines)
	}
	return wordsSeed(words, sample(lines...), lines)
}

func shape(words string, font *typeset.Font) (*typeset.Text, error) {
	if len(words) > maxTextLength {
		return nil, fmt.Errorf("the text is %d bytes long, but at most %d can be drawn", len(words), maxTextLength)
	}
	return typeset.Shape(textSpelling.Replace(words), font)
}

func wordsSeed(words string, cells cell.Pattern, lines [][]typeset.Glyph) (Seed, error) {
	s := Seed{Format: Words, Name: oneLine(textSpelling.Replace(words))}
	s.Pattern, s.Artwork = sim.Pattern(cells), func() Artwork { return lettering(lines) }
	if s.Frame = s.Pattern.Bounds(); s.Frame.Empty() {
		return Seed{}, errors.New("the text has nothing to draw")
	}
	s.move(-s.Frame.X, -s.Frame.Y)
	return s, nil
}

// crispLines gives each letter whole cells, and a gap from the next.
func crispLines(lines [][]typeset.Glyph) [][]typeset.Glyph {
	for row, line := range lines {
		x := 0.0
		for i, g := range line {
			line[i] = crispGlyph(g.Moved(x-g.X, float64(row*lineHeight)-g.Y))
			x += math.Round(math.Round(g.Advance*64)/64) + letterGap
		}
		box := sample(line).Bounds()
		for i, g := range line {
			line[i] = g.Moved(float64(-box.X-box.W/2), 0)
		}
	}
	return lines
}

// crispGlyph moves a letter to the fraction of a cell where it is least blurred. There
// its stems fill whole cells, and so come out as thick as one another.
func crispGlyph(g typeset.Glyph) (best typeset.Glyph) {
	leastBlur := math.MaxInt
	for shift := -0.5; shift < 0.5; shift += 0.125 {
		shifted, blur := g.Moved(shift, 0), 0
		mask := image.NewAlpha(shifted.Bounds())
		shifted.Draw(mask, color.Opaque)
		for _, cover := range mask.Pix {
			blur += int(min(cover, 0xff-cover))
		}
		if blur < leastBlur {
			best, leastBlur = shifted, blur
		}
	}
	return best
}

// sample makes a cell alive where a letter or an emoji covers half of it.
func sample(lines ...[]typeset.Glyph) cell.Pattern {
	var cells cell.Builder
	for _, line := range lines {
		letters := image.NewAlpha(boundsOf(line))
		for _, g := range line {
			if !g.Colored() {
				g.Draw(letters, color.Opaque)
				continue
			}
			emoji := image.NewNRGBA(g.Bounds())
			g.Draw(emoji, color.Opaque)
			addCovered(&cells, withoutFeatures(emoji))
		}
		addCovered(&cells, letters)
	}
	return cells.Pattern()
}

// withoutFeatures returns the shape of an emoji, less its darkest parts. A face keeps its eyes and mouth.
func withoutFeatures(emoji *image.NRGBA) *image.Alpha {
	brightness := func(i int) uint8 { return slices.Max(emoji.Pix[4*i:][:3]) }
	shape := image.NewAlpha(emoji.Rect)
	var tones []uint8
	for i := range shape.Pix {
		if emoji.Pix[4*i+3] > 0 {
			tones = append(tones, brightness(i))
		}
	}
	slices.Sort(tones)
	for i := range shape.Pix {
		if alpha := emoji.Pix[4*i+3]; alpha > 0 && brightness(i) >= tones[len(tones)/2]/3*2 {
			shape.Pix[i] = alpha
		}
	}
	return shape
}

func addCovered(cells *cell.Builder, mask *image.Alpha) {
	for i, cover := range mask.Pix {
		if cover >= 0x80 {
			cells.Set(int64(mask.Rect.Min.X+i%mask.Stride), int64(mask.Rect.Min.Y+i/mask.Stride), sim.Alive)
		}
	}
}
