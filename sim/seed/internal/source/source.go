// Package source turns the bytes of a file into clean text, and names places in it.
package source

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ErrNotAPattern is wrapped by errors about content that is plainly no pattern.
var ErrNotAPattern = errors.New("not a Life pattern")

// File is UTF-8 text whose lines end in "\n", and the name that messages give it.
type File struct{ Name, Text string }

// Span is a piece of a File's text, and the offset at which it starts.
type Span struct {
	At   int
	Text string
}

// From returns the text from an offset on.
func (f File) From(at int) Span { return Span{at, f.Text[at:]} }

// Find returns the first place where text stands.
func (f File) Find(text string) Span { return Span{max(strings.Index(f.Text, text), 0), text} }

// Line returns the number of the line that holds an offset.
func (f File) Line(at int) int { return strings.Count(f.Text[:min(at, len(f.Text))], "\n") + 1 }

// Errorf returns an error that opens with the name, line and column of an offset.
func (f File) Errorf(at int, format string, args ...any) error {
	at = min(at, len(f.Text))
	start := strings.LastIndexByte(f.Text[:at], '\n') + 1
	column := utf8.RuneCountInString(f.Text[start:at]) + 1
	return fmt.Errorf("%s:%d:%d: %w", f.Name, f.Line(at), column, fmt.Errorf(format, args...))
}

// End returns the offset just past s.
func (s Span) End() int { return s.At + len(s.Text) }

// Slice returns the part of s from index i up to j.
func (s Span) Slice(i, j int) Span { return Span{s.At + i, s.Text[i:j]} }

// From returns the part of s from index i on.
func (s Span) From(i int) Span { return s.Slice(i, len(s.Text)) }

// Trim returns s without spaces, tabs and line ends at either end.
func (s Span) Trim() Span {
	i, j := 0, len(s.Text)
	for i < j && s.Text[i] <= ' ' {
		i++
	}
	for i < j && s.Text[j-1] <= ' ' {
		j--
	}
	return s.Slice(i, j)
}

// Lines yields the lines of s, without their ends.
func (s Span) Lines() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		at := s.At
		for line := range strings.Lines(s.Text) {
			if !yield(Span{at, strings.TrimSuffix(line, "\n")}) {
				return
			}
			at += len(line)
		}
	}
}

// Head returns at most n bytes of text, cut between characters.
func Head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

// Quote returns the start of text in quotes, safe to show in a terminal.
func Quote(text string) string {
	if head := Head(text, 32); head != text {
		text = head + "…"
	}
	return strconv.Quote(text)
}

// Printable returns a copy of text as one line of valid UTF-8, free of characters
// that move a terminal's cursor or turn the direction of writing.
func Printable(text string) string {
	return strings.Clone(strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)))
}
