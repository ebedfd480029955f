package gallery

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// fullLine is the length from which a line may have ended for want of room.
const fullLine = 50

var (
	// LifeViewer's instructions are no part of a description. One may have been cut short.
	viewerScript = regexp.MustCompile(`(?s)\[\[\s.*?(\]\]|$)`)
	hasWords     = regexp.MustCompile(`\pL\pL.* | .*\pL\pL`)
	// An address, an item of a list, or a label such as "Left:" starts its own line.
	startsLine   = regexp.MustCompile(`^(https?://|www\.|[-*•] |\d\d?[.)] |\S+: )`)
	startsSmall  = regexp.MustCompile(`^\(?\p{Ll}`)
	endsLine     = regexp.MustCompile(`(:|(https?://|www\.)\S+)$`)
	endsSentence = regexp.MustCompile(`[.!?]["')]*$`)
)

// describe turns a file's comments into paragraphs, one to a line. It joins the
// lines that were broken only to fit the file, so that the page can wrap them itself.
func describe(comments []string) string {
	var text strings.Builder
	last := ""
	for line := range strings.Lines(viewerScript.ReplaceAllString(strings.Join(comments, "\n"), "")) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || text.Len() == 0:
		case continues(last, line):
			text.WriteByte(' ')
		default:
			text.WriteByte('\n')
		}
		text.WriteString(line)
		last = line
	}
	return text.String()
}

func continues(line, next string) bool {
	if !hasWords.MatchString(line) || endsLine.MatchString(line) || startsLine.MatchString(next) {
		return false
	}
	return startsSmall.MatchString(next) || strings.HasSuffix(line, ",") ||
		utf8.RuneCountInString(line) >= fullLine && !endsSentence.MatchString(line)
}
