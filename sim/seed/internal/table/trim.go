package table

import (
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A body is the rows of values in a sheet, and what the lines around them said.
type body struct {
	sheet
	want        Form
	isCellsFile bool          // a "!" comment stands above them
	titles      []source.Span // lines of words around them
	sizes       []source.Span // lines of a few numbers around them
	numbered    bool          // a row above them counts the columns

	height int    // the rows that hold a value
	used   []bool // for each column up to the last that has a value: some row has one there
	span   int    // the columns, with the empty ones after those
	labels int    // the last column that names or counts the rows, or -1
}

const (
	maxComments = 1000
	ifWrong     = "--from names the format if that is wrong"
)

// trim is the second step. It sets aside the lines above and below the values that are
// not shaped like them, and the columns at the left that label them.
func trim(s sheet, want Form) (body, error) {
	b := body{sheet: s, want: want, labels: -1}
	usual := shapeOf(head(s.rows), s.sep)
	start := b.trimTop(usual)
	isPlaintext := want == Plaintext || s.sep == drawn && (b.isCellsFile || usual.marks[dot])
	limited := !isPlaintext && !want.isList() && !usual.numeric && !usual.keyed && b.header == nil
	end, err := b.trimBottom(usual, start, limited)
	b.rows = func(yield func(source.Span) bool) {
		for row := range s.rows {
			if row.At >= end || row.At >= start && !isComment(row) && !yield(row) {
				return
			}
		}
	}
	if err == nil {
		err = b.measure(limited)
	}
	if err != nil {
		return b, err
	}
	if len(b.titles) > 2*b.height+2 || b.height == 0 && b.header == nil && (!b.isCellsFile || len(b.titles) > 0) {
		return b, notAPattern(b.File)
	}
	b.trimLeft(head(b.rows), usual)
	if b.Around = append(b.Around, b.titles...); len(b.titles) > 0 {
		b.noteLines(oddity{len(b.titles), b.titles[0].At}, "skipped "+source.Quote(b.titles[0].Trim().Text)+", which is not cells")
	}
	return b, nil
}

// trimTop returns the offset at which the values start. Blank rows just above them stay,
// since they may be dead cells.
func (b *body) trimTop(usual shape) (start int) {
	for row := range b.rows {
		fields := b.sep.first(row, headFields)
		names, named := usual.headerIn(row)
		switch {
		case isComment(row):
			if b.keepComment(row, usual); b.sep != drawn {
				continue
			}
		case row.At-start > MaxSide || len(b.titles)+len(b.sizes) > maxComments:
			return start
		case len(fields) == 0 || row.Trim().Text == "":
			continue
		case strings.HasPrefix(strings.ToLower(fields[0]), "sep="): // Excel's hint
		case b.sep != drawn && len(fields) == 1 && strings.Trim(row.Text, "# \t") == "": // an empty comment
		case named && !b.want.isGrid():
			b.header = names
		case b.header != nil || b.numbered:
			return start
		case b.isColumnCount(fields, usual, usual.below(row, 1)):
			b.numbered = true
			b.notef("skipped line %d, which counts the columns; %s", b.Line(row.At), ifWrong)
		case usual.isSize(row), (b.want == Any && usual.isStub(row) || usual.leadsIn(row)) && numbersIn(row) != nil:
			b.sizes = append(b.sizes, row)
		case usual.isTitle(row), b.want == Any && usual.isStub(row), usual.leadsIn(row) && !startsWithDigit().MatchString(fields[0]):
			b.titles = append(b.titles, row)
		default:
			return start
		}
		start = row.At + 1
	}
	return start
}

func (b *body) keepComment(row source.Span, usual shape) {
	text := source.Head(row.Trim().Text, 4096)
	if b.isCellsFile = b.isCellsFile || text[0] == '!'; len(b.Comments) == maxComments {
		return
	}
	words := source.Span{At: row.At, Text: strings.TrimLeft(text, CommentOpeners)}
	if names, ok := usual.headerIn(words); ok && b.sep != drawn && !b.want.isGrid() {
		b.header = names // as numpy.savetxt writes one
		return
	}
	b.Comments = append(b.Comments, text)
}

// trimBottom returns the offset at which the values end.
func (b *body) trimBottom(usual shape, start int, limited bool) (end int, err error) {
	var last [32]source.Span
	n := 0
	for row := range b.rows {
		if last[n%len(last)], n = row, n+1; limited && n > 2*MaxSide+maxComments { // with room for double spacing
			return 0, b.tooLarge(row, "rows")
		}
	}
	isBlank := func(row source.Span) bool { return strings.Trim(row.Text, " \t,;") == "" }
	end, above := len(b.Text), len(b.titles)
	for i := n - 1; i > max(n-len(last), 0) && last[(i-1)%len(last)].At >= start; i-- {
		row, apart := last[i%len(last)], isBlank(last[(i-1)%len(last)])
		if isBlank(row) || isComment(row) {
			continue
		}
		if !b.isLastWord(row, usual) && !usual.isTitle(row) && (!apart || b.header == nil || !isProse(row.Text)) || b.numbered && !apart && !isProse(row.Text) {
			break
		}
		b.titles = append(b.titles, row)
		end = row.At
	}
	slices.Reverse(b.titles[above:])
	return end, nil
}

// isLastWord reports whether a row is a count or an end mark. After a list, any lone number
// but -1 is half a pair.
func (b *body) isLastWord(row source.Span, usual shape) bool {
	text, isGrid := row.Trim().Text, !usual.numeric && b.header == nil && usual.width > 2
	if text == "-1" || text == "-1 -1" {
		return isGrid || usual.widthOf(row) < usual.width
	}
	return isGrid && !strings.ContainsAny(text, ",;|\t") && (len(numbersIn(row)) < 3 && usual.isSize(row) || b.want == Any && text != "1" && usual.isStub(row))
}

func (b *body) tooLarge(at source.Span, what string) error {
	return b.Errorf(at.At, "found more than %d %s, the most that a grid may have; save a larger pattern as RLE", MaxSide, what)
}

// measure counts the rows that hold a value, and finds the columns that do.
func (b *body) measure(limited bool) error {
	for row := range b.rows {
		filled := 0
		for column, field := range b.sep.fields(row) {
			if b.span = max(b.span, column+1); b.span > MaxSide && (limited || b.sep != drawn) {
				return b.tooLarge(field, "columns")
			}
			if field.Text != "" && field.Text != " " {
				for len(b.used) <= column {
					b.used = append(b.used, false)
				}
				b.used[column], filled = true, 1
			}
		}
		if b.height += filled; b.height > MaxSide && limited {
			return b.tooLarge(row, "rows")
		}
	}
	return nil
}
