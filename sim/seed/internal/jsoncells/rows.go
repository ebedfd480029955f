package jsoncells

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
	"github.com/lifegif/lifegif/sim/seed/internal/table"
)

// rows is a table's rows, and how they are written.
type rows struct {
	spans []source.Span
	kind  kind
}

type kind int

const (
	lines  kind = iota // as in a text file
	values             // with commas between them
	states             // as a pair and its state: "1,0,true"
)

// roles remembers what each key stands for, since every cell repeats the same few.
type roles map[string]string

var (
	pairKey    = lazy.Regexp(`^[(\[]?\s*(-?\d+\s*,\s*-?\d+)\s*[)\]]?$`)
	placeKey   = lazy.Regexp(`(?i)^(pos|position|coord\w*|location|xy)$`)
	spacedRows = lazy.Regexp(`^(?:[.O*o]{2,}( [.O*o]+)+|[01]{3,}( [01]{3,})+)$`)
)

// rowsOf returns the rows of a string that draws cells, or of a value whose members are
// all rows of one kind. Any other value has none.
func (r roles) rowsOf(v source.Span) (all rows) {
	if v.Text[0] == '"' {
		return drawingIn(stringOf(v))
	}
	for key, member := range members(v) {
		var next rows
		if pair := pairKey().FindStringSubmatch(key); pair != nil && !strings.ContainsAny(member.Text, "[{") {
			next = rows{spans: []source.Span{{At: member.At, Text: pair[1] + "," + member.Text}}, kind: states}
		} else if v.Text[0] == '[' {
			next = r.item(member)
		}
		if len(next.spans) == 0 || len(all.spans) > 0 && next.kind != all.kind {
			return rows{}
		}
		all.spans, all.kind = append(all.spans, next.spans...), next.kind
	}
	// Strings of one character are the cells of a single row.
	if all.kind == lines && !slices.ContainsFunc(all.spans, func(row source.Span) bool { return len(row.Text) > 1 }) {
		return rows{}
	}
	return all
}

// item returns what an item of an array stands for: a row of a grid or of a list, or a
// row of a list for each object in it.
func (r roles) item(v source.Span) rows {
	one := func(row source.Span, k kind) rows {
		return rows{[]source.Span{row}, k}
	}
	switch {
	case isFlat(v):
		return one(inside(v), values)
	case v.Text[0] == '"' && !table.IsWords(stringOf(v).Text):
		return one(stringOf(v), lines)
	case v.Text[0] == '{':
		if row, pair := r.cell(v); isPlaced(row) {
			return one(row, values)
		} else if pair != "" {
			return one(source.Span{At: v.At, Text: pair + "," + cmp.Or(row.Text, "1")}, states)
		}
	case v.Text[0] == '[':
		var cells []source.Span
		var marks []string
		for _, object := range members(v) {
			row, _ := r.cell(object)
			if state, ok := strings.CutPrefix(row.Text, "state="); isPlaced(row) {
				cells = append(cells, row)
			} else if ok && !strings.Contains(state, ",") {
				marks = append(marks, state)
			} else {
				return rows{}
			}
		}
		if cells == nil {
			return one(source.Span{At: v.At, Text: strings.Join(marks, ",")}, values)
		} else if marks == nil {
			return rows{spans: cells, kind: values}
		}
	}
	return rows{}
}

// cell spells an object as "x=1,y=2,state=true".
func (r roles) cell(object source.Span) (row source.Span, pair string) {
	pair, fields := r.fields(object, 2)
	return source.Span{At: object.At, Text: strings.Join(fields, ",")}, pair
}

func isPlaced(row source.Span) bool {
	return strings.Contains(row.Text, "x=") && strings.Contains(row.Text, "y=")
}

// fields returns the members of an object that have a role, with those of the objects in
// it, and the pair in one such as "position": [1, 2].
func (r roles) fields(object source.Span, depth int) (pair string, fields []string) {
	for key, v := range members(object) {
		if _, known := r[key]; !known {
			r[key] = table.RoleName(key)
		}
		switch {
		case v.Text[0] == '{' && depth > 1:
			_, inner := r.fields(v, depth-1)
			fields = append(fields, inner...)
		case isFlat(v) && strings.Count(v.Text, ",") == 1 && placeKey().MatchString(key):
			pair = inside(v).Text
		case r[key] != "" && r[key] != "id":
			fields = append(fields, r[key]+"="+v.Text)
		}
	}
	return pair, fields
}

// drawingIn returns the rows of a string that draws cells, on lines or between spaces.
func drawingIn(text source.Span) rows {
	if spacedRows().MatchString(text.Text) {
		text.Text = strings.ReplaceAll(text.Text, " ", "\n")
	}
	if !strings.Contains(strings.TrimSpace(text.Text), "\n") || table.IsWords(text.Text) {
		return rows{}
	}
	return rows{spans: slices.Collect(text.Lines())}
}
