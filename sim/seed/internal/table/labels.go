package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// countsUp reports whether labels run 0, 1, 2… or 1, 2, 3… or A, B, C… In a slice of a
// larger table, numbers may start anywhere.
func countsUp(labels []string, sliced bool) bool {
	var last int64
	for i, label := range labels {
		n, ok := integer(label)
		mayStart := ok && sliced
		if !ok && len(label) <= 3 {
			n, ok = 0, label != ""
			for _, letter := range strings.ToUpper(label) {
				n, ok = n*26+int64(letter-'A'+1), ok && letter >= 'A' && letter <= 'Z'
			}
		}
		if !ok || i == 0 && !mayStart && n != 0 && n != 1 || i > 0 && (n != last+1 || label[0] > '9' != (labels[0][0] > '9')) {
			return false
		}
		last = n
	}
	return true
}

// countsColumns reports whether fields count upward, perhaps after a corner.
func countsColumns(all []string) bool {
	fields := all
	for len(fields) > 1 && (fields[0] == "" || strings.HasPrefix(fields[0], "Unnamed: ")) { // pandas' name for an old index
		fields = fields[1:]
	}
	if len(fields) > 1 && (!isValue(fields[0]) && len(fields[0]) > 1 || len(fields) > 3 && roleOf(fields[0]).isAxis()) {
		fields = fields[1:]
	}
	// With no corner, "-1,0,1" is more likely a cell and its state.
	corner := len(fields) < len(all)
	return (len(fields) > 2 || len(fields) == 2 && (corner || strings.EqualFold(fields[0], "a"))) &&
		countsUp(fields, corner || len(fields) > 2 && !strings.HasPrefix(fields[0], "-"))
}

// isColumnCount reports whether a row counts the columns. Bare numbers could be data, and
// so they are if the form is given. So is ",0,1" above rows that are indented too.
func (b *body) isColumnCount(fields []string, usual shape, below []source.Span) bool {
	_, bare := number(fields[0])
	if b.sep == drawn || !countsColumns(fields) || b.want != Any && bare && len(fields) == usual.width {
		return false
	}
	if len(below) > 0 && usual.labelled && strings.HasPrefix(below[0].Text, fields[0]+" ") && fields[0] != "" {
		return false // "add 1 2" above "add 4 4"
	}
	corner := len(fields) - 3
	return corner < 0 || fields[corner] != "" || len(below) > 0 && len(b.sep.first(below[0], corner+1)) > corner
}

// trimLeft sets aside a first column that only names or counts the rows. If the form is
// given, numbers there are data, unless a line above names or counts the columns too.
func (b *body) trimLeft(sample []source.Span, usual shape) {
	column := func(i int) (texts []string) {
		for _, row := range sample {
			if fields := b.sep.first(row, i+8); len(fields) > 0 {
				texts = append(texts, append(fields, make([]string, i)...)[i])
			}
		}
		return texts
	}
	if b.sep == drawn || b.header != nil || b.height < 2 || b.width() < 2 {
		return
	}
	first, large := slices.Index(b.used, true), func() bool { return b.height > 2 && b.width() > 2 }
	labels := column(first)
	counts := (b.numbered || large() && (b.want == Any || len(b.titles) > 0)) && countsUp(labels, b.numbered)
	names := !slices.ContainsFunc(labels, func(label string) bool { return isValue(label) || hasKey(label) })
	// A command before each pair must always be the same one, for another may erase a cell.
	if same := len(slices.Compact(slices.Clone(labels))) == 1; usual.numeric && usual.labelled && (same || b.sep == spaces && !b.numbered) {
		names = same && !hasKey(labels[0])
	}
	if len(labels) == 0 || !counts && !names {
		return
	}
	what := "column, which labels"
	// pandas adds an index each time that a table is loaded and saved.
	for b.labels = first; counts && large() && b.labels < first+8 && slices.Equal(column(b.labels+1), labels); {
		b.labels++
		what = fmt.Sprintf("%d columns, which label", b.labels-first+1)
	}
	b.notef("skipped the first %s the rows; %s", what, ifWrong)
}

// width counts the columns that hold a value.
func (b *body) width() int {
	return len(slices.DeleteFunc(slices.Clone(b.used[b.labels+1:]), func(used bool) bool { return !used }))
}
