package table

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A mark is one way to write a cell. All spellings of one, such as "1", "1.0e+00" and
// "TRUE", are the same mark.
type mark uint8

const (
	notAMark mark = iota
	missing       // an empty field, or a word for one
	zero
	one
	dot
	ring // the letter O
	star
	black // a square, which a dark theme uses for the background
	circle
	plus
	ampersand
	hash
)

// marks lists the spellings of each mark, in lower case. Those above come first. Shapes
// that a grid could set against each other must be different marks.
var marks = [...]struct {
	spellings string
	alive     bool
}{
	missing:   {"na nan n/a #n/a null none nil <na>", false},
	zero:      {"0 false falsch faux falso onwaar", false},
	one:       {"1 true wahr vrai verdadero verdadeiro vero waar", true},
	dot:       {".", false},
	ring:      {"o", true},
	star:      {"*", true},
	black:     {"⬛", true},
	circle:    {"○", false},
	plus:      {"+", true},
	ampersand: {"&", true},
	hash:      {"#", true},
	{"x ×", true}, {"@", true}, {"255", true},
	{"■", true}, {"█", true}, {"▓", true}, {"●", true}, {"•", true}, {"◼", true}, {"✓ ✔", true},
	{"🟩", true}, {"🟨", true}, {"🟦", true}, {"🟥", true},
	{"t", true}, {"y yes", true}, {"on", true}, {"a alive", true}, {"l live", true},
	{"- – —", false}, {"_", false}, {"~", false}, {"□", false}, {"░", false}, {"·", false}, {"◻", false}, {"⬜", false},
	{"f", false}, {"n no", false}, {"off", false}, {"d dead", false}, {"b", false},
}

func (m mark) isDead() bool { return m > missing && !marks[m].alive }

// turns reports whether a mark takes the other meaning beside one that shares its own:
// "O" or "+" is dead beside "X", and "⬛" beside a colour; "0" and "○" are alive among dots.
func (m mark) turns() bool { return m == zero || m == ring || m >= black && m <= ampersand }

var markBySpelling, markByByte = indexMarks()

func indexMarks() (bySpelling map[string]mark, byByte [256]mark) {
	bySpelling = map[string]mark{}
	for m, entry := range marks {
		for s := range strings.FieldsSeq(entry.spellings) {
			bySpelling[s] = mark(m)
			if len(s) == 1 {
				byByte[s[0]], byByte[strings.ToUpper(s)[0]] = mark(m), mark(m)
			}
		}
	}
	return bySpelling, byByte
}

// markOf returns the mark that a field spells.
func markOf(field string) mark {
	switch len(field) {
	case 0:
		return missing
	case 1:
		return markByByte[field[0]]
	}
	if n, ok := number(field); ok {
		switch n {
		case 0:
			return zero
		case 1:
			return one
		}
		field = strconv.FormatFloat(n, 'g', -1, 64)
	}
	return markBySpelling[strings.ToLower(source.Head(field, 16))]
}

// drawnMark is markOf for a character in a row with no separators. There, most
// initials would make cells of ordinary words.
func drawnMark(char string) mark {
	switch char {
	case " ":
		return missing
	case "a", "d", "f", "l", "n", "t", "y", "A", "D", "L", "N", "Y":
		return notAMark
	}
	return markOf(char)
}

// number reads a decimal number, written with a point or a comma.
func number(field string) (float64, bool) {
	if field == "" || len(field) > 64 || strings.Trim(field, "0123456789+-.,eE") != "" || strings.HasSuffix(field, ",") {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
	return n, err == nil
}

// integer reads a whole number exactly, even one written as "3.0" or "3e+00".
func integer(field string) (int64, bool) {
	if n, err := strconv.ParseInt(field, 10, 64); err == nil {
		return n, true
	}
	n, ok := number(field)
	return int64(n), ok && n == math.Trunc(n) && math.Abs(n) < 1<<53
}

// isValue reports whether a field could be a cell or a coordinate.
func isValue(field string) bool {
	_, isNumber := number(field)
	return isNumber || markOf(field) != notAMark
}

// isCoordinate reports whether a field is a number that no grid would hold.
func isCoordinate(field string) bool {
	n, ok := number(field)
	return ok && n != 0 && n != 1
}

// isProse reports whether text is mostly letters and digits that draw no cell and
// spell no value.
func isProse(text string) bool {
	words, cells := 0, 0
	for word := range strings.FieldsFuncSeq(source.Head(text, 1024), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;|:", r)
	}) {
		if isValue(word) {
			cells++
			continue
		}
		for _, r := range word {
			if drawnMark(string(r)) == notAMark {
				words++
			} else if r >= utf8.RuneSelf || !unicode.IsLetter(r) || !strings.ContainsAny(word, "aeiuAEIU") {
				cells++
			}
		}
	}
	return words > cells
}

// IsWords reports whether text is neither cells nor a comment on them.
func IsWords(text string) bool { return isProse(text) && !isComment(source.Span{Text: text}) }
