package flags

import (
	"cmp"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/lifegif/lifegif/sim/seed"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// shortLine is the most letters that read well across a picture of the usual size.
const shortLine = 16

// letter is the width of a font's average letter and the height of its lines, in cells.
type letter struct{ width, height int }

var outlineLetter, dotLetter = letter{13, 25}, letter{6, 10}

// write makes the seed of --text, for a frame of some shape, which may be zero.
func (s Source) write(w World, frame Size) (seed.Seed, error) {
	font, err := w.LoadFont()
	switch {
	case err != nil:
		return seed.Seed{}, err
	case s.Assemble:
		return seed.DotText(dotLetter.wrap(*s.Text, cmp.Or(frame, Size{X: 16, Y: 9})), font)
	}
	return seed.Text(w.layOut(*s.Text, frame), font)
}

// layOut breaks --text into lines, or it would be a thin strip of specks. The frame may be zero.
// A user who gives line ends or a board's size has laid it out already.
func (w World) layOut(text string, frame Size) string {
	if hasLineEnds(text) || w.Board != (Size{}) || w.RuleHasBoard() {
		return text
	}
	if frame != (Size{}) {
		return outlineLetter.wrap(text, frame)
	}
	// A letter is half as wide as a line is tall, so this makes a block of 5:2.
	letters := int(math.Ceil(math.Sqrt(5 * float64(ansi.StringWidth(text)))))
	return wrapTo(text, max(letters, shortLine))
}

// wrap breaks words into the lines that make letters largest in a frame of some shape.
// It keeps the line ends of a user who gave any.
func (l letter) wrap(text string, frame Size) string {
	if hasLineEnds(text) {
		return text
	}
	height := min(float64(frame.Y)/float64(frame.X), 1) // the ends of a tall frame lie under a site's buttons
	best, least := text, 0.0
	for letters := min(ansi.StringWidth(text), 200); letters > 0; letters-- {
		wrapped, widest := wrapTo(text, letters), 0
		lines := strings.Split(wrapped, "\n")
		for _, line := range lines {
			widest = max(widest, ansi.StringWidth(line))
		}
		// Another line must make the letters clearly larger.
		if span := max(float64(l.width*widest), float64(l.height*len(lines))/height); least == 0 || span < 0.9*least {
			best, least = wrapped, span
		}
	}
	return best
}

func wrapTo(text string, letters int) string {
	return typeset.Break(text, func(line string) bool { return ansi.StringWidth(line) <= letters })
}

func hasLineEnds(text string) bool {
	return strings.ContainsAny(text, "\r\n") || strings.Contains(text, `\n`)
}
