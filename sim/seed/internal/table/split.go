package table

import (
	"iter"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A sheet is a text cut into rows, and the separator that cuts those into fields.
type sheet struct {
	source.File
	Table  // what the notation itself has told
	rows   iter.Seq[source.Span]
	sep    separator
	header header // the names of a list's columns, once they are known
	listed bool   // the rows are the items of an array, and not lines
}

// What a table is like is judged by its first rows, and their first bytes and fields.
const (
	headRows   = 200
	headBytes  = 2048
	headFields = 1 << 14
)

// split is the first step. It finds the rows of an array in a program, or of
// plain lines, and then the separator.
func split(f source.File, want Form) (s sheet, err error) {
	if want == Plaintext {
		return sheet{File: f, rows: lines(f.From(0)), sep: drawn}, nil
	}
	s = sheet{File: f, listed: true}
	s.Text = withoutBoxes(withoutNumpyTypes(f.Text))
	switch {
	case want != Grid && isMap(s.Text):
		err = s.splitMap(want)
	case isArray(s.Text):
		err = s.splitArray(want)
	default:
		s.rows, s.listed = lines(source.Span{Text: onePairALine(s.Text)}), false
	}
	if err != nil {
		return s, err
	}
	candidates := separators
	if s.listed {
		candidates = candidates[1:] // tabs only indent an array
	}
	if s.sep == drawn {
		s.sep = chooseSeparator(head(s.rows), candidates...)
	}
	return s, nil
}

var pairsInALine = lazy.Regexp(`(?m)^ *(?:-?\d+,-?\d+(?: +|; *)){2,}-?\d+,-?[1-9]`)

// onePairALine breaks up a line such as "1,0 2,1 0,2". Several are a grid with decimal commas.
func onePairALine(text string) string {
	found := pairsInALine().FindAllStringIndex(source.Head(text, headFields), 2)
	if len(found) != 1 {
		return text
	}
	line, _, _ := strings.Cut(text[found[0][0]:], "\n")
	return strings.Replace(text, line, strings.NewReplacer(" ", "\n", ";", "\n").Replace(line), 1)
}

// head returns the start of the first rows that are neither blank nor comments.
func head(rows iter.Seq[source.Span]) (sample []source.Span) {
	for row := range rows {
		if row.Text = source.Head(row.Text, headBytes); strings.Trim(row.Text, " ") != "" && !isComment(row) {
			if sample = append(sample, row); len(sample) == headRows {
				break
			}
		}
	}
	return sample
}

var (
	// Markdown's rule may have one dash to a field, and its header may be empty.
	markdownTop = lazy.Regexp(`(?m)^(?:([ |]*\|)|.*\|.*)\n([ :|-]*-[ :|-]*)$`)
	border      = lazy.Regexp(`^(?:[-+=|: \t]*[=─━═][-+=|: \t]*|[─━═┌┐└┘├┤┬┴┼╔╗╚╝╭╮╰╯]+|[-:| ]*(?:--|:)[-: ]*\|[ :]*-[-:| ]*|[-| ]*--\+--[-+| ]*)$`)
	signsBorder = lazy.Regexp(`^\+[-+]*-[-+]*\+$`)
	barInside   = lazy.Regexp(`(?m)^[ \t]*[^|\s#!%/+-].*\||^[#+]\||^(?:[^|\n]\|){2,}[^|\n]$`)
)

// lines yields a text's lines as rows, without the borders and rules that frame them.
func lines(text source.Span) iter.Seq[source.Span] {
	top := source.Head(text.Text, 1<<14)
	// Lines of "+" and "-" are cells, unless other lines draw those.
	signs := !strings.Contains(top, "\n|") && slices.ContainsFunc(strings.Fields(top), func(word string) bool {
		return strings.Trim(word, "+-") == "" && strings.Contains(word, "+") && !signsBorder().MatchString(word)
	}) || strings.Trim(top, "+- \n") == ""
	var rule source.Span
	if m := markdownTop().FindStringSubmatchIndex(top); m != nil && strings.Contains(top[m[4]:m[5]], "|") &&
		(strings.ContainsAny(strings.ReplaceAll(top[m[4]:m[5]], "--", ":"), ":") || !strings.Contains(top[m[1]:], "-")) {
		if rule = text.Slice(m[4], m[5]); m[2] >= 0 {
			rule = text.Slice(m[2], m[5])
		}
	}
	frames := []string{"||", "││", "║║", `""`, "''", "()", "[]", "{}", "<>"}
	if barInside().MatchString(top) {
		frames = frames[1:]
	}
	return func(yield func(source.Span) bool) {
		for line := range text.Lines() {
			tight := line.Trim().Text
			mayFrame := tight != "" && (tight[0] < '0' || tight[0] > '9') && tight[0] != '.' && len(tight) < headFields
			if line.At >= rule.At && line.At < rule.End() || mayFrame && (!signs || strings.Trim(tight, "+-") != "") && (border().MatchString(tight) || signsBorder().MatchString(tight)) {
				continue
			}
			if !yield(unframe(line, frames)) {
				return
			}
		}
	}
}

// unframe removes a comment after a row, and the bars, quotes or brackets around it.
func unframe(row source.Span, frames []string) source.Span {
	for _, opener := range [...]string{"#", "//", "%"} {
		if i := strings.Index(row.Text, opener); i > 1 && row.Text[i-1] <= ' ' && !isComment(row) && isProse(row.Text[i+len(opener):]) {
			row = row.Slice(0, i-1)
		}
	}
	tight := row.Trim()
	tight.Text = strings.TrimSuffix(tight.Text, ",")
	for _, sides := range frames {
		n := len(sides) / 2
		if len(tight.Text) < 2*n || tight.Text[:n] != sides[:n] || !strings.HasSuffix(tight.Text, sides[n:]) {
			continue
		}
		if inner := tight.Slice(n, len(tight.Text)-n); n > 1 || sides == "||" || !strings.Contains(inner.Text, sides[1:]) && (len(inner.Text) > 1 || tight == row.Trim()) {
			return inner
		}
	}
	return row
}

var (
	sheetError = lazy.Regexp(`^#(N/A|NAME\?|[A-Z/0]+!)`)                  // a formula that failed
	wordy      = lazy.Regexp(`^ .*[1-9A-NP-Za-np-z]|^[1-9A-NP-Za-np-z] `) // after "#": words, numbers or a tag such as "C"
)

// CommentOpeners are the signs with which a comment may start.
const CommentOpeners = "!#%/"

// isComment reports whether a row is a comment. "#" also draws live cells, so a row
// that starts with one is a comment only if it goes on as no row of cells would.
func isComment(row source.Span) bool {
	text := strings.TrimLeft(row.Text, " \t\"")
	switch {
	case text == "":
		return false
	case text[0] == '!', text[0] == '%', strings.HasPrefix(text, "//"):
		return true
	case text[0] != '#' || sheetError().MatchString(source.Head(text, 8)):
		return false
	}
	text = strings.TrimLeft(text, "#")
	return IsHeader(text) || isProse(text) || wordy().MatchString(source.Head(text, 256))
}
