package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/request"
)

func TestBriefHelpIsOneScreen(t *testing.T) {
	lines := strings.Split(strings.TrimSuffix(briefHelp(), "\n"), "\n")
	if len(lines) > 24 || slices.ContainsFunc(lines, func(line string) bool { return len(line) > helpWidth }) {
		t.Errorf("it is past 24 lines of %d columns:\n%s", helpWidth, briefHelp())
	}
}

func TestBriefHelpShowsOnlyWhatIsAccepted(t *testing.T) {
	for _, e := range slices.Concat(briefExamples, briefFlags) {
		args := append(strings.Fields(strings.TrimPrefix(e.command, "lifegif ")), "--format", "mp4")
		parsed, err := parserFor(args).Parse(args)
		if err == nil {
			_, err = request.Typed(parsed).Outline()
		}
		if err != nil {
			t.Errorf("%s: %v", e.command, err)
		}
	}
}
