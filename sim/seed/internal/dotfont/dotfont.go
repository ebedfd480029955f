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

const (
	lineHeight = 10 // capitals take 7 rows, and descenders 2 more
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

// Draw returns the dots of some lines, each centred on x = 0. It reports false if
// the font lacks any character.
func Draw(lines []string) (dots []image.Point, ok bool) {
	for n, line := range lines {
		first, x := len(dots), 0
		for _, r := range plain.Replace(strings.TrimSpace(line)) {
			g, ok := glyphs()[r]
			if !ok {
				return nil, false
			}
			for _, dot := range g.dots {
				dots = append(dots, dot.Add(image.Pt(x, n*lineHeight)))
			}
			x += g.width + letterGap
		}
		for i := first; i < len(dots); i++ {
			dots[i].X -= x / 2
		}
	}
	return dots, true
}
