package gallery

import (
	"strings"
	"testing"
)

func TestLinesBrokenToFitAFileAreJoined(t *testing.T) {
	const full = "This line runs on until the file has no more room for"
	// A bar is a break that goes, and a newline is one that stays.
	for _, text := range []string{
		"A small ship|that was found by hand.",
		"Found by Ann,|Bea and Cy",
		full + "|Herschels.",
		full + "|2004.",
		"A short title\nAnn Other, 2011",
		full + " it.\nAnother thought.",
		full + "\nwww.example.com/a\nhttps://example.com/b\nand more words",
		full + " these:\none of them\n- another\n2. a third\nleft: the last",
		"A drawing\n.o.\nooo\no.o",
	} {
		comments := strings.Split(strings.ReplaceAll(text, "|", "\n"), "\n")
		if got, want := describe(comments), strings.ReplaceAll(text, "|", " "); got != want {
			t.Errorf("%q became %q, want %q", comments, got, want)
		}
	}
}

func TestADescriptionHasNoBlankLinesOrViewerScripts(t *testing.T) {
	comments := []string{"", "one thing", "", "another thing", "[[ ZOOM 4", "THEME 6 ]]", "The end. [[ GPS 2…"}
	if got, want := describe(comments), "one thing\nanother thing\nThe end."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
