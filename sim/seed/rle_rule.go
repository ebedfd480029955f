package seed

import (
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

var (
	ruleKey   = lazy.Regexp(`(?i)\brule(?:_?string)?["']?[ \t]*[=:]\s*(?:["']([^"'\n]+)["']|([^\s"]*[^\s",.}]))`)
	ruleShape = lazy.Regexp(`(?i)\bB\d[\w-]*/S[\w-]*`)
)

// strayRule returns the rule that a mangled header names, or a key beside the runs, as in
// JSON or YAML. A rule that is only mentioned may be another pattern's, so it gets a note.
func (d *draft) strayRule(text source.Span) source.Span {
	text.Text = source.Head(text.Text, 4096)
	if m := ruleKey().FindStringSubmatchIndex(text.Text); m != nil {
		if rule := text.Slice(max(m[2], m[4]), max(m[3], m[5])); rule.Text != "null" && rule.Text != "None" {
			return rule
		}
	}
	if m := ruleShape().FindStringIndex(text.Text); m != nil && d.options.Rule == "" && len(d.Notes) < 10 {
		if rule := text.Slice(m[0], m[1]); !strings.EqualFold(rule.Text, "B3/S23") {
			d.notef("ignored %s on line %d, outside the RLE; --rule sets a rule", source.Quote(rule.Text), d.file.Line(rule.At))
		}
	}
	return source.Span{}
}

// restOfRecord returns what follows the runs, up to the end of the braces that hold them
// or to another pattern. A header starts a file of its own, unless that is in quotes.
func restOfRecord(body source.Span, headed bool) source.Span {
	runs, after, _ := strings.Cut(body.Text, "!")
	rest := source.Span{At: body.At + len(runs) + 1, Text: source.Head(after, 4096)}
	if headed && !strings.HasPrefix(rest.Trim().Text, `"`) {
		return source.Span{}
	}
	depth := 0
	for i, c := range rest.Text {
		switch c {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth < 0 || c == '$' || strings.HasPrefix(rest.Text[i:], "x =") {
			return rest.Slice(0, i)
		}
	}
	return rest
}
