package gallery

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/sim"
)

// unzip has wildcards of its own. A backslash tames them in a member's name, but
// in the archive's only brackets do.
var (
	inMember  = regexp.MustCompile(`[][*?\\]|^-`)
	inArchive = regexp.MustCompile(`[[*?]`)
)

// command returns the line that renders a source to a file. It returns "" if the
// line would hold a control character, which no quotes make safe to paste.
func command(from source, rule sim.Rule, r request.Request, file string) string {
	before, seed := "", filepath.ToSlash(from.path)
	if !from.builtIn && (strings.HasPrefix(seed, "-") || !strings.ContainsAny(seed, "./")) {
		seed = "./" + seed // or it might be taken for a flag or a command
	}
	if from.member != "" {
		names := []string{inArchive.ReplaceAllString(seed, `[$0]`), inMember.ReplaceAllString(from.member, `\$0`)}
		before, seed = console.Command(append([]string{"unzip", "-p"}, names...)...)+" | ", "-"
		if found, _, err := r.World.ReadOptions("").Rules.Parse(rule.String()); err != nil || found != rule {
			// A pipe would leave the rule's file behind, which is in the archive or beside it.
			folder := strings.TrimSuffix(file, path.Ext(file)) + "-files"
			before = console.Command(slices.Concat([]string{"unzip", "-qjo"}, names, ruleFiles(from.archive), []string{"-d", folder})...) + " && "
			seed, r = path.Join(folder, path.Base(from.member)), r.With("rule-dir", r.World.Beside(from.path).RuleDir...)
		}
	}
	line := before + "lifegif " + console.Command(printed(r).With(request.Pattern, seed).With("output", file).Words()...)
	if line != console.Clean(line) {
		return ""
	}
	return line
}

// ruleFiles returns a wildcard for each kind of rule file in an archive. unzip fails
// on one that matches nothing.
func ruleFiles(archive fs.FS) (wildcards []string) {
	// What cannot be listed holds no rule that was read.
	_ = fs.WalkDir(archive, ".", func(name string, _ fs.DirEntry, _ error) error {
		if w := "*" + path.Ext(name); slices.Contains([]string{"*.rule", "*.table", "*.tree"}, w) && !slices.Contains(wildcards, w) {
			wildcards = append(wildcards, w)
		}
		return nil
	})
	return wildcards
}

// printed drops what a card's command leaves unsaid: the format is in the file's
// name, and the path of ffmpeg is of no use to a reader.
func printed(r request.Request) request.Request { return r.Without("format", "ffmpeg") }
