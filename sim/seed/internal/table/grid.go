package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A gridReader reads a body that has a mark for each cell.
type gridReader struct {
	*body
	legend
	cells  cell.Builder
	ragged bool // the rows of a drawing differ in length
	// Rows of which the user should be told.
	short, holes, empty, gaps, shifted oddity
}

// smallDrawing is the most cells in a drawing that is taken for a pattern when it has no
// margin. A larger one is more likely a board full of soup.
const smallDrawing = 16 * 16

// readGrid is the third step, for a grid.
func readGrid(b *body) error {
	tallies, err := tallyMarks(b)
	if err != nil {
		return err
	}
	g := gridReader{body: b}
	if g.legend, err = legendOf(b, tallies); err != nil {
		return err
	}
	if b.want == Any && b.labels >= 0 && b.width() == 1 && len(tallies) > 0 {
		return b.Errorf(tallies[0].first.At, "found a label and one value on each line, but a grid has a value for each column, and a list has x,y")
	}
	b.Form = Grid
	if b.want == Plaintext || b.want == Any && b.sep == drawn && (g.dead == dot || b.isCellsFile || g.isSolid()) {
		b.Form = Plaintext
	}
	if b.sep != drawn {
		g.readFields()
	} else if err := g.readDrawing(); err != nil {
		return err
	}
	if b.Cells = g.cells.Pattern(); b.Cells.Population() == 0 && len(b.titles) > 0 && b.height < 3 {
		return notAPattern(b.File)
	}
	// Rows that differ, with nothing alive, draw their cells with a mark that means dead.
	if b.Cells.Population() == 0 && g.short.count+g.holes.count+g.shifted.count > 0 {
		return b.Errorf(tallies[0].first.At, "found only %s and blanks, and both mean dead; write a live cell as 1", source.Quote(tallies[0].first.Text))
	}
	tight := b.Cells.Bounds() == b.Frame && b.Frame.W*b.Frame.H <= smallDrawing
	b.Loose = b.want == Any && b.sep == drawn && (g.ragged || tight)
	g.noteOddities()
	return g.checkSizes()
}

// isSolid reports whether a drawing is plaintext that happens to have no dead cell.
func (g *gridReader) isSolid() bool {
	for row := range g.rows {
		if g.dead != missing || strings.Contains(row.Text, " ") {
			return false
		}
	}
	return g.alive[ring] || g.alive[star]
}

// readFields reads a grid with separators. If it writes its dead cells, rows and
// columns with nothing in them are no part of it; if not, they are dead cells.
func (g *gridReader) readFields() {
	spelt, pending := g.dead != missing, -1
	if g.Frame.W = int64(g.span - g.labels - 1); spelt {
		g.Frame.W = int64(g.width())
	}
	for row := range g.rows {
		x, columns, hole, filled := int64(0), 0, false, false
		for column, field := range g.sep.fields(row) {
			if column <= g.labels {
				continue
			}
			if columns, filled = columns+1, filled || field.Text != ""; spelt && (column >= len(g.used) || !g.used[column]) {
				continue
			}
			m := markOf(field.Text)
			if hole = hole || m == missing; g.alive[m] {
				g.cells.Set(x, g.Frame.H, cell.Alive)
			}
			x++
		}
		switch {
		case columns == 0 && (g.labels < 0 || row.Trim().Text == ""):
			pending = row.At
			continue
		case spelt && !filled && len(g.sep.first(row, g.labels+1)) == 0:
			g.empty.add(row.At)
			continue
		case spelt && x < g.Frame.W:
			g.short.add(row.At)
		case spelt && hole:
			g.holes.add(row.At)
		}
		if pending >= 0 && g.Frame.H > 0 {
			g.gaps.add(pending)
		}
		g.Frame.H, pending = g.Frame.H+1, -1
	}
	if first := slices.Index(g.used[g.labels+1:], true); spelt && len(g.used)-1-g.labels-first > g.width() {
		g.notef("skipped a column of empty fields, since the other columns write their dead cells")
	}
}

// readDrawing reads a grid with a character for each cell.
func (g *gridReader) readDrawing() error {
	var y int64
	spelt, pending, indent, pitch, width := g.dead != missing, -1, -1, g.pitch(), g.width()
	for row := range g.rows {
		tight := row.Trim()
		if tight.Text == "" && (spelt || row.Text == "") {
			if pending = row.At; (g.Form == Plaintext || !spelt) && (g.Frame.H > 0 || g.isCellsFile) {
				y, pending = y+1, -1
			}
			continue
		}
		if !spelt {
			row.Text = strings.Trim(row.Text, "\t")
		} else {
			if indent >= 0 && tight.At-row.At != indent {
				g.shifted.add(row.At)
			}
			row, indent = tight, tight.At-row.At
		}
		if pending >= 0 && y > 0 {
			g.gaps.add(pending)
		}
		for column, char := range drawn.fields(row) {
			if m := drawnMark(char.Text); g.alive[m] {
				g.cells.Set(int64(column/pitch), y, cell.Alive)
			} else if m == missing && spelt {
				return g.Errorf(char.At, "found a space, but this grid writes its dead cells")
			}
		}
		y, pending = y+1, -1
		n := utf8.RuneCountInString(row.Text)
		if spelt && g.Form == Grid && n < width {
			g.short.add(row.At)
		}
		cells := int64((n + pitch - 1) / pitch)
		g.ragged = g.ragged || g.Frame.W > 0 && cells != g.Frame.W
		g.Frame.W, g.Frame.H = max(g.Frame.W, cells), y
	}
	return nil
}

// pitch returns 2 for a drawing that makes its cells square in a terminal, with a
// space after each mark or two block characters for each, and otherwise 1.
func (g *gridReader) pitch() int {
	if g.want == Plaintext || g.isCellsFile {
		return 1
	}
	spaced, doubled, parity, beside := g.dead == missing, true, -1, false
	for row := range g.rows {
		previous, count := "", 0
		for column, char := range drawn.fields(row) {
			alive := g.alive[drawnMark(char.Text)]
			if column%2 == 1 && char.Text != previous || alive && char.Text != "█" && char.Text != "▓" {
				doubled = false
			}
			if alive {
				spaced, parity, count = spaced && (parity < 0 || parity == column%2), column%2, count+1
			}
			if previous = char.Text; !spaced && !doubled {
				return 1
			}
		}
		doubled, beside = doubled && count%2 == 0, beside || count > 1
	}
	if !beside || !spaced && !doubled {
		return 1
	}
	g.notef("read every two characters as one cell; --from cells reads each as a cell")
	return 2
}
