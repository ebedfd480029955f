package seed

import (
	"math"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/seed/internal/dotfont"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// DotText is Text in as few cells as can be read, which suits Assemble. With no font, words
// in ASCII get a dot-matrix font, 7 cells tall.
func DotText(words string, font *typeset.Font) (Seed, error) {
	text, err := shape(words, font)
	// A heart has dots too, for a system with no emoji.
	if font == nil && len(words) <= maxTextLength && (err != nil || text.BuiltIn()) {
		lines := strings.Split(dotfont.Plain(textSpelling.Replace(words)), "\n")
		if !slices.ContainsFunc(lines, func(line string) bool { return !dotfont.Has(line) }) {
			return dotMatrix(words, lines)
		}
	}
	if err != nil {
		return Seed{}, err
	}
	const smallest, usualDots = 16, 900
	dots := float64(sample(text.Set(sampledSize).Lines...).Population())
	return textSeed(words, text, math.Floor(min(max(sampledSize*math.Sqrt(usualDots/dots), smallest), sampledSize)))
}

// dotMatrix draws lines in dots. Their artwork is Go Bold, with each line fitted over its dots.
func dotMatrix(words string, lines []string) (Seed, error) {
	var cells cell.Builder
	var artwork [][]typeset.Glyph
	for row, line := range lines {
		dots, width := dotfont.Draw(line)
		if len(dots) == 0 {
			continue
		}
		left, top := -(width+1)/2, row*dotfont.LineHeight
		for _, dot := range dots {
			cells.Set(int64(left+dot.X), int64(top+dot.Y), sim.Alive)
		}
		glyphs, err := boldLine(strings.TrimSpace(line))
		if err != nil {
			return Seed{}, err
		}
		artwork = append(artwork, spanning(glyphs, float64(left), float64(width), float64(top+dotfont.CapHeight)))
	}
	return wordsSeed(words, cells.Pattern(), artwork)
}

// boldLine sets a line in Go Bold, from (0, 0), as tall as the dots. A narrow O stands in
// for its zero, whose slash is out of place in a greeting.
func boldLine(line string) ([]typeset.Glyph, error) {
	const em, narrow = dotfont.CapHeight / 0.723, 0.8 // the first by the height of its capitals
	text, err := typeset.Shape(strings.ReplaceAll(line, "0", "O"), nil)
	if err != nil {
		return nil, err
	}
	glyphs, x := text.Set(em).Lines[0], 0.0
	for i, letter := range []rune(line) {
		g := glyphs[i].Moved(-glyphs[i].X, -glyphs[i].Y)
		if letter == '0' {
			g = g.Scaled(narrow, 1)
		}
		glyphs[i], x = g.Moved(x, 0), x+g.Advance
	}
	return glyphs, nil
}

// spanning stretches and spaces a line of glyphs to a width, and puts it on a baseline.
func spanning(line []typeset.Glyph, left, width, baseline float64) []typeset.Glyph {
	const overhang, widest = 0.2, 1.1 // a bold stem is wider than a dot
	first, last := line[0], line[len(line)-1]
	from, natural := first.X+first.Box.Left, last.X+last.Box.Right-first.X-first.Box.Left
	left, width = left-overhang, width+2*overhang
	scale := min(width/natural, widest)
	gap := (width - natural*scale) / float64(max(len(line)-1, 1))
	for i, g := range line {
		line[i] = g.Moved(-from, 0).Scaled(scale, 1).Moved(left+gap*float64(i), baseline)
	}
	return line
}
