// Package jsoncells finds the cells in a JSON document, whatever its layout and however
// deep they lie. It hands their rows to package table, which knows what they mean.
package jsoncells

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
	"github.com/lifegif/lifegif/sim/seed/internal/table"
)

// A candidate is a value that could be the cells.
type candidate struct {
	source.Span
	key string
	rows
}

// findings is what a search of a document has met.
type findings struct {
	tables []candidate
	other  source.Span // the longest array that holds no table
	header source.Span
	rules  []source.Span
	keys   int // outside the tables
	roles  roles
}

var (
	cellsKey   = lazy.Regexp(`(?i)^(initial|start)?_?(cells|grid|board|pattern|seed|state|points|coord\w*|a?liv(e|ing)_?(cells)?)$`)
	coloursKey = lazy.Regexp(`(?i)colou?r|palette`)
)

// Read reads the one table in a document that [Find] returned.
func Read(f source.File, document source.Span, want table.Form) (table.Table, error) {
	found := findings{roles: roles{}}
	found.search("", document, 0)
	c, err := found.choose(f, document, want)
	if err != nil {
		return table.Table{}, err
	}
	if c.kind == states {
		found.header = source.Span{Text: "x,y,state"}
	}
	t, err := table.ReadRows(f, table.Rows{Spans: c.spans, Listed: c.kind != lines, Header: found.header}, want)
	if c.kind == states && want == table.Any {
		t.Notes = append(t.Notes, table.PairsNote)
	}
	if t.Around = append(found.rules, t.Around...); found.keys > 1 {
		t.Notes = slices.Insert(t.Notes, 0, fmt.Sprintf(table.AroundNote, f.Line(c.At)))
	}
	return t, err
}

func (f *findings) search(key string, v source.Span, depth int) {
	const maxDepth, maxKeys = 8, 10_000
	if isFlat(v) && table.IsHeader(inside(v).Text) {
		f.header = inside(v)
	} else if strings.EqualFold(key, "rule") && v.Text[0] == '"' {
		f.rules = append(f.rules, source.Span{At: v.At, Text: "rule: " + v.Text})
	} else if rows := f.roles.rowsOf(v); len(rows.spans) > 0 {
		f.tables = append(f.tables, candidate{v, key, rows})
	} else {
		tables := len(f.tables)
		for key, member := range members(v) {
			if depth == maxDepth || isFlat(v) || f.keys > maxKeys {
				break
			}
			if f.keys++; !coloursKey().MatchString(key) {
				f.search(key, member, depth+1)
			}
		}
		if v.Text[0] == '[' && tables == len(f.tables) && len(v.Text) > len(f.other.Text) {
			f.other = v
		}
	}
}

// choose returns the table whose key names it as the cells, or else the only one. That must
// outweigh what was not understood, or a list of settings might be read in place of the cells.
func (f *findings) choose(file source.File, document source.Span, want table.Form) (c candidate, err error) {
	named := slices.DeleteFunc(slices.Clone(f.tables), func(c candidate) bool { return !cellsKey().MatchString(c.key) })
	switch {
	case len(named) == 1:
		return named[0], nil
	case len(f.tables) > 1:
		return c, file.Errorf(f.tables[1].At, table.NotOneList, "a second table")
	case len(f.tables) == 1 && len(f.tables[0].Text) > len(f.other.Text):
		return f.tables[0], nil
	case len(f.other.Text) <= len("[]"):
		return c, file.Errorf(document.At, "%w: it is JSON with no list of rows or of x,y pairs", source.ErrNotAPattern)
	case !isFlat(f.other):
		return c, file.Errorf(f.other.At, `%w: the items of this list are neither rows, such as [0,1,0], nor cells, such as {"x": 1, "y": 2}`, source.ErrNotAPattern)
	case want == table.Any:
		return c, file.Errorf(f.other.At+1, table.NotOneList, "a flat list")
	}
	return candidate{Span: f.other, rows: rows{[]source.Span{inside(f.other)}, values}}, nil
}
