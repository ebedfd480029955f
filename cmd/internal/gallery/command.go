package gallery

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

// unzip has wildcards of its own. A backslash tames them in a member's name, but
// in the archive's only brackets do.
var (
	inMember  = regexp.MustCompile(`[][*?\\]|^-`)
	inArchive = regexp.MustCompile(`[[*?]`)
)

// command returns the line that renders a source to a file. It returns "" if the
// line would hold a control character, which no quotes make safe to paste.
func command(from source, r request.Request, file string) string {
	pipe, seed := "", filepath.ToSlash(from.path)
	if !from.builtIn && (strings.HasPrefix(seed, "-") || !strings.ContainsAny(seed, "./")) {
		seed = "./" + seed // or it might be taken for a flag or a command
	}
	if from.member != "" {
		pipe = console.Command("unzip", "-p", inArchive.ReplaceAllString(seed, `[$0]`), inMember.ReplaceAllString(from.member, `\$0`)) + " | "
		seed = "-"
	}
	line := pipe + "lifegif " + console.Command(printed(r).With(request.Pattern, seed).With("output", file).Words()...)
	if line != console.Clean(line) {
		return ""
	}
	return line
}

// printed drops what a card's command leaves unsaid: the format is in the file's
// name, and the path of ffmpeg is of no use to a reader.
func printed(r request.Request) request.Request { return r.Without("format", "ffmpeg") }
