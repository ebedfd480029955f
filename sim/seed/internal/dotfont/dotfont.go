// Package dotfont draws words in a dot-matrix font, with strokes one dot wide.
package dotfont

import (
	_ "embed"
	"image"
	"strings"
	"sync"
)

// sheet has bands of glyphs. A band is a line of characters, and then their rows.
//
//go:embed glyphs.txt
var sheet string

// Lengths in dots.
const (
	CapHeight  = 7 // descenders take 2 more
	LineHeight = 10
	spaceWidth = 3
	letterGap  = 1
)

type glyph struct {
	width int
	dots  []image.Point
}

var glyphs = sync.OnceValue(func() map[rune]glyph {
	all := map[rune]glyph{' ': {width: spaceWidth}}
	for band := range strings.SplitSeq(strings.ReplaceAll(sheet, "\r", ""), "\n\n") {
		lines := strings.Split(band, "\n")
		names := strings.Fields(lines[0])
		for y, line := range lines[1:] {
			for i, row := range strings.Fields(line) {
				r := []rune(names[i])[0]
				g := glyph{len(row), all[r].dots}
				for x := range row {
					if row[x] == '#' {
						g.dots = append(g.dots, image.Pt(x, y))
					}
				}
				all[r] = g
			}
		}
	}
	return all
})

// Phones and word processors type these in place of the plain ones.
var plain = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "…", "...", "\u00a0", " ", "❤", "♥", "\ufe0f", "")

// Plain respells words in the characters that the font has, where it can.
func Plain(words string) string { return plain.Replace(words) }

// Has reports whether the font has every character of a line.
func Has(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool { return glyphs()[r].width == 0 })
}

// Draw returns the dots of a line, from (0, 0), and its width.
func Draw(line string) (dots []image.Point, width int) {
	x := 0
	for _, r := range strings.TrimSpace(line) {
		for _, dot := range glyphs()[r].dots {
			dots = append(dots, dot.Add(image.Pt(x, 0)))
		}
		x += glyphs()[r].width + letterGap
	}
	return dots, x - letterGap
}
