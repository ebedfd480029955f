// Package table reads cells from text as people, spreadsheets and programs save it.
//
// It works in three steps, each of which sees only the result of the one before:
//
//  1. [split] cuts the text into rows and fields, whatever its notation: a [sheet].
//  2. [trim] sets aside the titles, sizes and labels around the values: a [body].
//  3. [readGrid] or [readList] turns the values into cells: a [Table].
//
// Rows and fields are walked afresh each time, so a large grid takes no memory for them.
package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// Form is what a table's values mean.
type Form int

// The forms. Any asks Read to tell from the content.
const (
	Any       Form = iota
	Grid           // a mark for each cell of a board
	Plaintext      // a drawing of a pattern, with "." for dead
	XY             // a row for each live cell: x, then y
	RowCol         // the same, y first
)

func (f Form) isList() bool { return f == XY || f == RowCol }
func (f Form) isGrid() bool { return f == Grid || f == Plaintext }

// MaxSide is the most rows or columns that a grid may have. Plaintext lies on the
// plane, where empty space is free, so it has no such limit.
const MaxSide = 1 << 20

// What is said of a list, in any notation.
const (
	NotOneList = "found %s, but a table is one list: of rows, such as [[0,1,0],[0,0,1]], or of x,y pairs, such as [[1,0],[2,1]]"
	AroundNote = "read the list on line %d, and skipped the text around it"
	PairsNote  = "read the pairs as x,y; use --from rowcol if the row comes first"
)

// Table is what a text was found to hold.
type Table struct {
	Form     Form
	Cells    cell.Pattern
	Frame    cell.Rect     // the size of a grid or drawing
	Loose    bool          // it is a Grid, but drawn as a pattern, with no thought of a board
	Comments []string      // those above the table, with the signs that open them
	Around   []source.Span // the other text that was set aside
	Notes    []string      // a line for each guess
}

func (t *Table) notef(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// Read reads a table in the given form.
func Read(f source.File, want Form) (Table, error) {
	s, err := split(f, want)
	var b body
	if err == nil {
		b, err = s.read(want)
	}
	if err != nil && b.header == nil {
		err = explain(f, want, err)
	}
	return b.Table, err
}

// Rows is a table that another notation, such as JSON, has already cut into rows.
type Rows struct {
	Spans  []source.Span
	Listed bool        // each lists its values with commas, and is no line of text
	Header source.Span // the names of a list's columns, if they stand apart
}

// ReadRows is Read without the search for rows.
func ReadRows(f source.File, rows Rows, want Form) (Table, error) {
	s := sheet{File: f, rows: slices.Values(rows.Spans), sep: ',', listed: rows.Listed}
	if s.header, _ = headerOf(rows.Header); !rows.Listed {
		s.sep = chooseSeparator(head(s.rows), separators...)
	}
	b, err := s.read(want)
	return b.Table, err
}

// read takes the second and third steps.
func (s sheet) read(want Form) (b body, err error) {
	if b, err = trim(s, want); err == nil && holdsCoordinates(&b) {
		err = readList(&b)
	} else if err == nil {
		err = readGrid(&b)
	}
	return b, err
}

var elision = lazy.Regexp(`(?m)(?:\d\.?|True|False),? +(\.\.\.),? +(?:\d|True|False)|[\d\]],?\n *(\.\.\.),?\n *\[|^ *(\.\.\.?)(?: +\.\.\.?)+ *$|^ *(:)\t:$|\s([⋮…])\s`)

// explain replaces an error with its deeper cause, if there is one: the text is mostly
// words, and was never meant as a table, or it was printed with its middle left out.
func explain(f source.File, want Form, err error) error {
	head, balance := source.Head(f.Text, 1<<16), 0
	for line := range (source.Span{Text: head}).Lines() {
		switch text := punctuation.Replace(line.Text); {
		case strings.Trim(text, " \t,") == "" || isComment(line):
		case isProse(text) && !hasKey(text):
			balance++
		default:
			balance--
		}
	}
	if balance > 0 && want == Any {
		return notAPattern(f)
	}
	if m := elision().FindStringSubmatchIndex(head); m != nil {
		at := max(m[2], m[4], m[6], m[8], m[10])
		return f.Errorf(at, "found %q, where printing left cells out; save the table with numpy.savetxt or to_csv",
			head[at:max(m[3], m[5], m[7], m[9], m[11])])
	}
	return err
}

var punctuation = strings.NewReplacer("[", " ", "]", " ", "(", " ", ")", " ", "{", " ", "}", " ", `"`, " ", "'", " ")

func notAPattern(f source.File) error {
	for line := range f.From(0).Lines() {
		if line = line.Trim(); line.Text != "" && !isComment(line) {
			return f.Errorf(line.At, "%w: found %s, but expected RLE, a grid of 0 and 1, or coordinates",
				source.ErrNotAPattern, source.Quote(line.Text))
		}
	}
	return fmt.Errorf("%s: %w: it is empty but for comments", f.Name, source.ErrNotAPattern)
}
