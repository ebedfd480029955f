// Package rulefile reads Golly's rule files, and finds them by name.
//
// The formats are described under "Rule format" in Golly's help.
package rulefile

import (
	"fmt"
	"iter"
	"strings"
	"sync/atomic"

	"github.com/lifegif/lifegif/sim/internal/rule"
)

// File is the text of a rule file, or a part of one.
type File struct {
	Path string // for messages
	Line int    // the lines that come before Text
	Text string
}

// line is a line that is neither blank nor a comment.
type line struct {
	path   string
	number int
	text   string
}

func (l line) errorf(format string, args ...any) error {
	if strings.Contains(l.text, "\uFFFD") {
		format += "; some letters cannot be read, so save the file as UTF-8"
	}
	return fmt.Errorf("%s:%d: %w", l.path, l.number, fmt.Errorf(format, args...))
}

func (f File) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		number := f.Line
		for text := range strings.Lines(f.Text) {
			number++
			text, _, _ = strings.Cut(text, "#")
			if text = strings.TrimSpace(text); text != "" && !yield(line{f.Path, number, text}) {
				return
			}
		}
	}
}

// end returns the last line, for an error about what is missing.
func (f File) end() line {
	return line{f.Path, f.Line + strings.Count(strings.TrimSuffix(f.Text, "\n"), "\n") + 1, ""}
}

// split cuts a file before each line that starts with a prefix, and yields the pieces
// that start so.
func (f File) split(prefix string) iter.Seq[File] {
	return func(yield func(File) bool) {
		for f.Text != "" {
			piece, rest := f, ""
			if end := strings.Index(f.Text, "\n"+prefix); end >= 0 {
				piece.Text, rest = f.Text[:end+1], f.Text[end+1:]
			}
			if strings.HasPrefix(piece.Text, prefix) && !yield(piece) {
				return
			}
			f.Line, f.Text = f.Line+strings.Count(piece.Text, "\n"), rest
		}
	}
}

// cutHeading returns the words of the first line, and the rest.
func (f File) cutHeading() (words []string, body File) {
	heading, text, _ := strings.Cut(f.Text, "\n")
	return strings.Fields(heading), File{f.Path, f.Line + 1, text}
}

// The sections that can define a rule, by their headings.
var definitions = map[string]func(File) (rule.Definition, error){"@TABLE": readTable, "@TREE": readTree}

// contents is the sections of a rule file that matter here.
type contents struct {
	kind         string // the heading of the first definition, or "" if there is none
	body, colors File
}

func (f File) contents() (c contents) {
	for section := range f.split("@") {
		words, body := section.cutHeading()
		if heading := words[0]; heading == "@COLORS" {
			c.colors = body
		} else if definitions[heading] != nil && c.kind == "" {
			c.kind, c.body = heading, body
		}
	}
	return c
}

// source is all that a rule is made from.
type source struct {
	contents
	name     string
	portable bool
}

type compiled struct {
	source
	rule rule.Rule
}

// A command asks for its rule several times, and a gallery for each seed.
var latest atomic.Pointer[compiled]

func (s source) rule() (rule.Rule, error) {
	if c := latest.Load(); c != nil && c.source == s {
		return c.rule, nil
	}
	r, err := s.compile(s.name, s.portable)
	if err == nil {
		latest.Store(&compiled{s, r})
	}
	return r, err
}

// compile makes a rule of c's definition.
func (c contents) compile(name string, portable bool) (rule.Rule, error) {
	d, err := definitions[c.kind](c.body)
	if err != nil {
		return rule.Rule{}, err
	}
	d.Name, d.Portable = name, portable
	d.Colors, err = readColors(c.colors, d.States)
	if err != nil {
		return rule.Rule{}, err
	}
	d.Text = fmt.Sprintf("@RULE %s\n\n%s\n%s\n", name, c.kind, strings.TrimSpace(c.body.Text))
	if text := strings.TrimSpace(c.colors.Text); text != "" {
		d.Text += "\n@COLORS\n" + text + "\n"
	}
	r, err := rule.Define(d)
	if err != nil {
		return rule.Rule{}, line{c.body.Path, max(c.body.Line, 1), ""}.errorf("%w", err)
	}
	return r, nil
}
