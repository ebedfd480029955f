package table

import (
	"fmt"
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// An oddity counts rows of one kind, and keeps the offset of the first.
type oddity struct{ count, first int }

func (o *oddity) add(at int) {
	if o.count++; o.count == 1 {
		o.first = at
	}
}

func (b *body) noteLines(o oddity, what string) {
	if o.count == 1 {
		b.notef("%s (line %d)", what, b.Line(o.first))
	} else if o.count > 1 {
		b.notef("%s (line %d, and %d more)", what, b.Line(o.first), o.count-1)
	}
}

// noteOddities tells of everything in a grid that could have been meant otherwise.
func (g *gridReader) noteOddities() {
	w, h := g.Frame.W, g.Frame.H
	g.noteLines(g.short, fmt.Sprintf("padded a short row to %d cells with dead ones", w))
	if int64(g.gaps.count) < h-1 { // a blank after every row is only double spacing
		g.noteLines(g.gaps, "skipped a blank line between rows")
	}
	g.noteLines(g.holes, "read an empty field as a dead cell")
	g.noteLines(g.empty, "skipped a row of empty fields, since the other rows write their dead cells")
	g.noteLines(g.shifted, "ignored uneven indentation")
	// Three or four pairs of 0 and 1 may as well list the cells of a block.
	if g.want == Any && g.sep != drawn && g.dead == zero && w == 2 && (h == 3 || h == 4) {
		g.notef("read the pairs of 0 and 1 as a grid; use --from xy if they are coordinates")
	}
	if g.want == Any && g.Form == Grid && min(w, h) == 1 && max(w, h) > 3 {
		g.notef("read a grid of %dx%d cells; if it was flattened, save it with a line for each row", w, h)
	}
}

// checkSizes holds the numbers above a grid against it. A lone one may be a count of
// anything. Of several, two must be its size, or hold it if its rows may be cut short.
func (g *gridReader) checkSizes() error {
	numbers, w, h := numbersIn(g.sizes...), g.Frame.W, g.Frame.H
	ragged := g.dead == missing || g.Form == Plaintext
	fits := len(numbers) == 1 || slices.Contains(numbers, w) && slices.Contains(numbers, h) || ragged && holds(numbers, g.Cells.Bounds())
	return g.reportSizes(fits, fmt.Sprintf("which is %d wide and %d high", w, h))
}

// checkSizes holds the numbers above a list against it, since they may be a damaged pair.
// Each line of several must give a board that holds the cells, or end in their count.
// So must one line at least.
func (l *listReader) checkSizes() error {
	fits := func(row source.Span) bool {
		numbers := numbersIn(row)
		return numbers[len(numbers)-1] == l.count || holds(numbers, l.Cells.Bounds())
	}
	odd := slices.ContainsFunc(l.sizes, func(row source.Span) bool { return len(numbersIn(row)) > 1 && !fits(row) })
	return l.reportSizes(!odd && slices.ContainsFunc(l.sizes, fits), fmt.Sprintf("which is %d cells", l.count))
}

// holds reports whether one number, or two in a row, give a board with room for cells
// that are counted from 0 or from 1.
func holds(numbers []int64, cells cell.Rect) bool {
	for i, a := range numbers {
		b := numbers[min(i+1, len(numbers)-1)]
		if (i+1 < len(numbers) || i == 0) && (cells.In(cell.Rect{W: a + 1, H: b + 1}) || cells.In(cell.Rect{W: b + 1, H: a + 1})) {
			return true
		}
	}
	return false
}

func (b *body) reportSizes(fits bool, found string) error {
	const most = 8
	if len(b.sizes) > 0 && !fits || len(b.sizes) > most {
		first := b.sizes[0].Trim()
		return b.Errorf(first.At, "found %s, but that is neither cells nor the size of what follows, %s", source.Quote(first.Text), found)
	} else if len(b.sizes) > 0 {
		b.noteLines(oddity{len(b.sizes), b.sizes[0].At}, "skipped what gives the size or a count")
	}
	return nil
}
