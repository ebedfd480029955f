package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A shape is what most rows of a sheet are like. A line at the top or bottom that is
// nothing like them is no part of the table. One that is nearly like them stays, so that
// a typo is reported and not skipped.
type shape struct {
	sample   []source.Span
	sep      separator
	width    int              // the commonest number of fields
	marks    [len(marks)]bool // those that the cells are written with
	spelt    bool             // one of them means dead
	even     bool             // the rows are all as wide, but for sizes and stubs
	padded   bool             // and some row ends in a dead cell
	numeric  bool             // most rows hold coordinates
	keyed    bool             // most name their values, as in "x=3"
	labelled bool             // most open with a word
}

func shapeOf(sample []source.Span, sep separator) shape {
	s := shape{sample: sample, sep: sep}
	most := func(is func(fields []string) bool) bool {
		others := slices.DeleteFunc(slices.Clone(sample), func(row source.Span) bool { return is(append(sep.first(row, 8), "", "", "", "")) })
		return sep != drawn && 2*len(others) < len(sample)
	}
	s.numeric = most(func(f []string) bool {
		return slices.ContainsFunc(f[1:], isCoordinate) || f[3] == "" && isCoordinate(f[0])
	})
	s.keyed = most(func(f []string) bool { return hasKey(f[0]) && hasKey(f[1]) })
	s.labelled = most(func(f []string) bool { return !isValue(f[0]) || s.numeric && unicode.IsLetter(rune((f[0] + " ")[0])) })
	rows := slices.DeleteFunc(slices.Clone(sample), func(row source.Span) bool {
		return sep == drawn && (isProse(row.Text) || isDashes(row)) || sep != drawn && sep.countValues([]source.Span{row}) == 0
	})
	widths := map[int]int{}
	for _, row := range rows {
		if w := s.widthOf(row); widths[w]+1 >= widths[s.width] {
			s.width = w
		}
		widths[s.widthOf(row)]++
	}
	for _, row := range rows {
		if w := s.widthOf(row); w == s.width || w > 1 && numbersIn(row) == nil {
			for _, field := range sep.fields(row) {
				m := sep.markOf(field.Text)
				s.marks[m], s.spelt = m > missing, s.spelt || m.isDead()
			}
		}
	}
	s.marks[one], s.marks[ring] = s.marks[one] || s.marks[zero], s.marks[ring] || s.marks[dot]
	rows = slices.DeleteFunc(rows, func(row source.Span) bool { return s.isShort(row) || s.isSize(row) || s.isTitle(row) })
	s.even = len(rows) > 2 && !slices.ContainsFunc(rows, func(row source.Span) bool { return s.widthOf(row) != s.width })
	s.padded = s.even && slices.ContainsFunc(rows, func(row source.Span) bool {
		fields := sep.first(row.Trim(), headFields)
		return len(fields) > 0 && sep.markOf(fields[len(fields)-1]).isDead()
	})
	return s
}

// widthOf counts a row's fields. Empty ones at its end count only if it has others.
func (s shape) widthOf(row source.Span) int {
	if fields := s.sep.first(row, headFields); s.sep == drawn || len(fields) > 0 && !slices.Contains(fields, "") {
		return len(fields)
	}
	return strings.Count(row.Text, string(rune(s.sep))) + 1
}

// below returns up to n rows of the sample that follow one.
func (s shape) below(row source.Span, n int) []source.Span {
	i, _ := slices.BinarySearchFunc(s.sample, row.End(), func(r source.Span, at int) int { return r.At - at })
	return s.sample[i:min(i+n, len(s.sample))]
}

// count returns how many of some fields could be values of this table, and how many not.
func (s shape) count(fields ...string) (values, others int) {
	for _, field := range fields {
		_, isNumber := number(field)
		if m := s.sep.markOf(field); s.marks[m] || isNumber && s.sep != drawn || s.keyed && hasKey(field) && len(fields) > 1 {
			values++
		} else if m != missing {
			others++
		}
	}
	return values, others
}

// isTitle reports whether a row is words.
func (s shape) isTitle(row source.Span) bool {
	fields := s.sep.first(row, headFields)
	values, others := s.count(fields...)
	opening, _ := s.count(fields[:min(len(fields), 2)]...)
	switch {
	case others == 0 || symbols().MatchString(source.Head(row.Text, 256)) || startsWithDigit().MatchString(source.Head(row.Text, 64)) && !isProse(row.Text):
		return false
	case s.sep == drawn && isDashes(row): // which are dead cells, unless those have another mark
		return s.spelt
	case s.sep == drawn:
		return isProse(row.Text) || len(fields) != s.width && word().MatchString(source.Head(row.Text, 256)) || values == 0 && len(fields) == 1 && unicode.IsLetter(rune(row.Text[0]))
	case s.labelled && others == 1 && strings.ContainsRune(row.Text, rune(s.sep)) && (s.sep != spaces || s.numeric && len(fields) == s.width && values > 1):
		return false
	case s.sep == spaces: // which also part the words of a sentence
		return values == 0 || fields[1] == "=" || opening < 2 && values <= 2*others && isProse(row.Text)
	case len(fields) == 2 && isCoordinate(fields[1]) && !s.numeric: // "Size,10"
		return fields[0] != ""
	case fields[0] == "": // where dead cells are blank, a word among them is a typo
		return values == 0 && (others > 1 || s.spelt)
	}
	first, _ := s.count(fields[0])
	return first == 0 && (values == 0 || values <= others && len(fields) < s.width && !slices.Contains(fields, ""))
}

var (
	numbersLine     = lazy.Regexp(`^[\s"]*(?:0|[1-9]\d{0,11})(?:[\s",;|x×]+\d{1,12}){0,4}(?: 0\.\d+)?[\s",;|]*$`)
	word            = lazy.Regexp(`[ac-np-wy]\pL\pL|\pL\pL[ac-np-wy]|^\pL+=|^[ac-np-wy][a-z ]`) // "box" may be cells
	symbols         = lazy.Regexp(`^[^\pL\d]*(?:[#*@][,=:]|[,=:][#*@])[^\pL\d]*$`)              // cells, with a dead mark that is not known
	stub            = lazy.Regexp(`^(?:1\d{0,5}|[A-NP-Za-np-z])$`)
	startsWithDigit = lazy.Regexp(`^\W*\d`)
	digits          = lazy.Regexp(`\d+`)
)

func isDashes(row source.Span) bool { return strings.Trim(row.Text, "- ") == "" }

// numbersIn returns the numbers on lines that each hold a few, and nothing else.
func numbersIn(rows ...source.Span) (numbers []int64) {
	for _, row := range rows {
		for _, d := range digits().FindAllString(numbersLine().FindString(source.Head(row.Text, 4096)), -1) {
			n, _ := integer(d)
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// isSize reports whether a row is a few numbers, such as a size or a count, that cannot
// be a row of this table.
func (s shape) isSize(row source.Span) bool {
	if numbersIn(row) == nil {
		return false
	}
	fields := s.sep.first(row.Trim(), headFields)
	_, others := s.count(fields...)
	return others > 0 || s.sep == drawn && s.marks[zero] && slices.Contains(fields, " ") ||
		s.widthOf(row) != s.width && slices.ContainsFunc(fields, func(f string) bool { return isCoordinate(f) && !s.marks[markOf(f)] })
}

// isShort reports whether a row is one letter or a few digits, and narrower than the rest.
func (s shape) isShort(row source.Span) bool {
	return s.widthOf(row) < s.width && stub().MatchString(source.Head(row.Trim().Text, 8))
}

// isStub reports whether a line such as "100" or "X" is a count or a title, and not a short
// row of cells, because the rows write even their last dead cells.
func (s shape) isStub(row source.Span) bool {
	return !s.numeric && s.isShort(row) && (s.padded || s.even && slices.Contains(numbersIn(row), int64(s.width)))
}

// headerIn returns the names in a row, if they belong to the columns of a list.
// "rows,cols" may as well stand over a grid's size.
func (s shape) headerIn(row source.Span) (header, bool) {
	names, ok := headerOf(row)
	below := s.below(row, 2)
	return names, ok && (len(below) < 2 || len(s.sep.first(below[1], headFields)) <= len(names)+1 && (s.sep != drawn || s.width < 3))
}

// leadsIn reports whether a row is above the table however much it looks like one of
// its rows: it stands above a list's header, or is a size above a count or a title.
func (s shape) leadsIn(row source.Span) bool {
	below := s.below(row, 3)
	if !s.labelled && slices.ContainsFunc(below, func(next source.Span) bool { _, ok := s.headerIn(next); return ok && next.Text != unnamedStack }) {
		return true
	}
	return len(below) > 1 && (len(numbersIn(below[0])) == 1 && s.isSize(below[0]) || numbersIn(row) != nil && s.numeric && s.isTitle(below[0])) &&
		slices.Max(append(numbersIn(row), 0)) >= slices.Max(append(numbersIn(s.sample[len(s.sample)-1]), 2))
}
