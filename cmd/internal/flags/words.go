package flags

import (
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// shortLine is the most letters that read well across a picture of the usual size.
const shortLine = 16

// layOut breaks a long --text into lines, or it would be a thin strip of specks.
// A user who gives line ends or a board's size has laid it out already.
func (w World) layOut(text string) string {
	if hasLineEnds(text) || w.Board != (Size{}) || w.RuleHasBoard() {
		return text
	}
	// A letter is half as wide as a line is tall, so this makes a block of 5:2.
	letters := int(math.Ceil(math.Sqrt(5 * float64(ansi.StringWidth(text)))))
	return ansi.Wordwrap(text, max(letters, shortLine), "")
}

func hasLineEnds(text string) bool {
	return strings.ContainsAny(text, "\r\n") || strings.Contains(text, `\n`)
}
