package table

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A separator is the character between the fields of a row.
type separator byte

const (
	drawn  separator = 0   // none: each character is a cell
	spaces separator = ' ' // any run of white space
)

var separators = []separator{'\t', ';', '|', ',', ':', spaces}

// fields yields the fields of a row with their column numbers, free of padding and quotes.
func (sep separator) fields(row source.Span) iter.Seq2[int, source.Span] {
	return func(yield func(int, source.Span) bool) {
		if sep == drawn {
			for column, i, more := 0, 0, true; more && i < len(row.Text); column++ {
				_, size := utf8.DecodeRuneInString(row.Text[i:])
				more, i = yield(column, row.Slice(i, i+size)), i+size
			}
			return
		}
		row := sep.trim(row)
		for column, more := 0, row.Text != ""; more; column++ {
			var field source.Span
			if field, row, more = sep.cut(row); !yield(column, field) {
				return
			}
		}
	}
}

// trim removes what ends a row in some other notation, as in MATLAB's "0, 1, 0;".
func (sep separator) trim(row source.Span) source.Span {
	if sep != '\t' || strings.Trim(row.Text, " ") == "" {
		row = row.Trim()
	}
	if n := len(row.Text); n > 0 && row.Text[n-1] != byte(sep) && (row.Text[n-1] == ';' || row.Text[n-1] == ',') {
		row = row.Slice(0, n-1)
	}
	return row
}

// cut takes the first field off a row.
func (sep separator) cut(row source.Span) (field, rest source.Span, more bool) {
	text := row.Text
	end := 0
	for end < len(text) && text[end] == ' ' {
		end++
	}
	if end < len(text) && text[end] == '"' {
		end += 1 + max(strings.IndexByte(text[end+1:], '"'), 0)
	}
	for end < len(text) && text[end] != byte(sep) && (sep != spaces || text[end] > ' ') {
		end++
	}
	field = unquote(row.Slice(0, end))
	if end == len(text) {
		return field, source.Span{}, false
	}
	if rest = row.From(end + 1); sep == spaces {
		rest = rest.Trim()
	}
	return field, rest, rest.Text != "" || sep != spaces
}

// unquote removes padding and quotes, and the "=" or "'" that keeps a spreadsheet
// from reformatting a value.
func unquote(field source.Span) source.Span {
	if text := field.Text; len(text) == 1 && text[0] > '\'' && text[0] != '=' {
		return field
	}
	const quotes = " \t\n\"'“”‘’"
	text := strings.TrimLeft(strings.TrimPrefix(field.Trim().Text, `="`), quotes)
	return source.Span{At: field.Trim().End() - len(text), Text: strings.TrimRight(text, quotes)}
}

// markOf returns the mark that one of sep's fields spells.
func (sep separator) markOf(field string) mark {
	if sep == drawn {
		return drawnMark(field)
	}
	return markOf(field)
}

// first returns the text of up to n fields of a row, but for empty ones at its end.
func (sep separator) first(row source.Span, n int) []string {
	var texts []string
	for column, field := range sep.fields(row) {
		if column == n {
			break
		}
		texts = append(texts, field.Text)
	}
	for len(texts) > 0 && texts[len(texts)-1] == "" {
		texts = texts[:len(texts)-1]
	}
	return texts
}

// chooseSeparator returns the separator that finds the most values in some rows.
func chooseSeparator(rows []source.Span, candidates ...separator) separator {
	best, most := drawn, 0
	for _, sep := range candidates {
		if n := sep.countValues(rows); n > most && (sep != spaces || !spacesAreCells(rows)) {
			best, most = sep, n
		}
	}
	if countDrawn(rows) > most {
		return drawn
	}
	return best
}

// countValues counts the values in the rows that sep splits.
func (sep separator) countValues(rows []source.Span) (total int) {
	for _, row := range rows {
		values, columns, blanks := 0, 0, 0
		for _, field := range sep.fields(row) {
			if columns++; field.Text == "" {
				blanks++
			} else if _, value := cutKey(field.Text); value != "" && isValue(value) {
				values++
			}
		}
		// A row of blanks may be indentation, or a ragged end, around other values.
		if values > 0 || blanks == columns {
			values += blanks
		}
		// One separator at the end may only close the row, as in "3,4;".
		if (columns > 2 || columns == 2 && (sep != ';' || !strings.HasSuffix(row.Text, ";"))) && 2*values >= columns {
			total += values
		}
	}
	return total
}

// spacesAreCells reports whether spaces stand among live marks that are all alike, and
// so are dead cells. "11" is two such marks, unless every row is a pair of numbers.
func spacesAreCells(rows []source.Span) bool {
	seen, sizes, pairs, runs := notAMark, 0, true, false
	for _, row := range rows {
		fields := spaces.first(row, headFields)
		if isProse(row.Text) && !hasKey(row.Text) {
			continue
		} else if numbersIn(row) != nil && slices.ContainsFunc(fields, func(f string) bool { return markOf(f) != zero && strings.Trim(f, "1") != "" }) {
			sizes += min(len(fields)-1, 1) // or, if there are many, pairs
			continue
		}
		pairs = pairs && len(fields) == 2
		for _, field := range fields {
			if len(field) > 1 && strings.Trim(field, "1") == "" {
				field, runs = "1", true
			}
			if m := markOf(field); isValue(field) || hasKey(field) {
				if !marks[m].alive || seen != notAMark && m != seen {
					return false
				}
				seen = m
			}
		}
	}
	return seen != notAMark && (!pairs || !runs) && 3*sizes < len(rows)
}

// countDrawn counts the cells in the rows that could be drawn a character to a cell.
func countDrawn(rows []source.Span) int {
	total := 0
	for _, row := range rows {
		cells, gaps := 0, false
		var kinds uint64
		for _, char := range drawn.fields(row.Trim()) {
			m := drawnMark(char.Text)
			if m == missing {
				gaps = true
				continue
			}
			cells++
			kinds |= 1 << m
		}
		if kinds&(1<<notAMark) == 0 && (!gaps || kinds&(kinds-1) == 0) {
			total += cells
		}
	}
	return total
}
