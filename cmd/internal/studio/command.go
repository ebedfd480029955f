package studio

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/sim"
)

// command is the line that renders the request, and the uploads that it needs.
type command struct {
	Line  string   `json:"line"`
	Files []upload `json:"files"`
}

// unseen matches what console.Clean would spell out, but for a line end, which one can see.
var unseen = regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x9f\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]+`)

// command returns the command of a call whose seed has that rule.
func (c call) command(rule sim.Rule) *command {
	r := c.withRule(rule)
	// Such characters stand within single quotes. Raw, they would act on the terminal that they are pasted into.
	line := unseen.ReplaceAllStringFunc(r.Command(), func(text string) string {
		var octal strings.Builder
		for _, b := range []byte(text) {
			fmt.Fprintf(&octal, `\%03o`, b)
		}
		return `'"$(printf '` + octal.String() + `')"'`
	})
	var needs []upload
	for _, s := range r.Given() {
		flag, _ := request.Named(s.Name)
		if file, ok := c.uploads[s.Values[0]]; ok && flag.Path != "" {
			needs = append(needs, file)
		}
	}
	return &command{line, append(needs, c.filesOf(rule)...)}
}

// withRule returns the request as shown, made to find an uploaded rule in the folder that it is run in.
func (c call) withRule(rule sim.Rule) request.Request {
	if _, beside := c.uploads[c.shown.Source.Seed]; beside || len(c.filesOf(rule)) == 0 {
		return c.shown
	}
	return c.shown.With("rule-dir", append([]string{"."}, c.shown.World.RuleDir...)...)
}

// filesOf returns the uploads that define a rule, or lend it their colours.
func (c call) filesOf(rule sim.Rule) []upload {
	return slices.DeleteFunc(c.ruleFiles(), func(file upload) bool {
		stem := strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name))
		family, shared := strings.CutSuffix(stem, "-shared")
		return !strings.EqualFold(stem, rule.String()) && (!shared || !strings.HasPrefix(rule.String(), family+"-"))
	})
}

func (c call) ruleFiles() (list []upload) {
	for _, name := range slices.Sorted(maps.Keys(c.uploads)) {
		if slices.Contains([]string{".rule", ".table", ".tree"}, path.Ext(name)) {
			list = append(list, c.uploads[name])
		}
	}
	return list
}
