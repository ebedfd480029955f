package table

import (
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// grouped matches a number that reads as 1 in one country and as 1000 in another.
var grouped = lazy.Regexp(`^-?[1-9]\d{0,2}[.,]\d{3}$`)

// A listReader reads a body that has a row for each cell.
type listReader struct {
	*body
	roles  []role
	live   []cell.Point
	count  int64 // the entries, dead ones too
	first  entry
	plain  bool        // some coordinate has no decimals
	dotted source.Span // the first that may have a thousands mark
}

// An entry is one row of a list.
type entry struct {
	fields [index + 1]source.Span // by role
	keyed  bool                   // they name themselves, as in "x=3"
}

// readList is the third step, for a list of coordinates.
func readList(b *body) error {
	l := listReader{body: b, roles: columnRoles(b)}
	for row := range b.rows {
		if err := l.add(row); err != nil {
			return err
		}
	}
	if l.plain && l.dotted.Text != "" {
		return b.Errorf(l.dotted.At, "found %s, which may hold a decimal or a thousands mark; write it without", source.Quote(l.dotted.Text))
	}
	if b.header == nil && b.want == Any && !l.first.keyed {
		b.notef(PairsNote)
	}
	if b.header == nil && !l.first.keyed && !b.listed && len(l.live) > 0 && !slices.Contains(l.roles, state) {
		l.trimEnds()
	}
	var cells cell.Builder
	for _, at := range l.live {
		cells.Set(at.X, at.Y, cell.Alive)
	}
	if b.Cells = cells.Pattern(); l.count == 0 {
		b.notef("the list has a header, but no cells")
	} else if b.Cells.Population() == 0 && l.first.fields[state].Text+l.first.fields[death].Text == "" {
		return b.Errorf(l.first.fields[across].At, "found no live cell, since every state is blank; write 1 there, or delete that column")
	} else if b.Cells.Population() == 0 {
		b.notef("no cell in the list has the state 1, so none is alive")
	}
	return l.checkSizes()
}

func (l *listReader) add(row source.Span) error {
	e, err := l.entryOf(row)
	if err != nil || e == (entry{}) {
		return err
	}
	if l.count++; l.count == 1 {
		l.first = e
	}
	if e.keyed != l.first.keyed {
		return l.Errorf(row.At, "found %s, but either every line names its x and y, or none does", source.Quote(row.Text))
	}
	if g := e.fields[generation]; g.Text != l.first.fields[generation].Text {
		return l.Errorf(max(g.At, row.At), "found a second generation, %s, but a seed is one; keep only its lines", source.Quote(g.Text))
	}
	var place [2]int64
	for i, field := range [2]source.Span{e.fields[across], e.fields[down]} {
		n, ok := integer(field.Text)
		if field.Text == "" {
			return l.Errorf(row.At, "found %s, with a number missing; a cell needs both x and y", source.Quote(row.Trim().Text))
		} else if !ok || n < -cell.Reach || n > cell.Reach {
			return l.Errorf(field.At, "found %s, but a cell is two whole numbers, each within 2^60", source.Quote(field.Text))
		}
		if place[i] = n; !strings.ContainsAny(field.Text, ".,") {
			l.plain = true
		} else if l.dotted.Text == "" && grouped().MatchString(field.Text) {
			l.dotted = field
		}
	}
	alive, err := l.isAlive(e, row)
	if alive {
		l.live = append(l.live, cell.Point{X: place[0], Y: place[1]})
	}
	return err
}

func (l *listReader) entryOf(row source.Span) (e entry, err error) {
	for column, field := range l.sep.fields(row) {
		switch key, value := cutKey(field.Text); {
		case key != "" && e.fields[roleOf(key)].Text == "":
			e.fields[roleOf(key)], e.keyed = source.Span{At: field.At, Text: value}, true
		case value == "":
		case column < len(l.roles) && key == "":
			e.fields[l.roles[column]] = field
		default:
			return e, l.Errorf(field.At, "found %s, but each line gives one cell, as x,y", source.Quote(value))
		}
	}
	return e, nil
}

// isAlive reads an entry's state. A cell that has none is alive, as it is listed.
func (l *listReader) isAlive(e entry, row source.Span) (bool, error) {
	field, stated := e.fields[state], !e.keyed && slices.Contains(l.roles, state)
	reversed := field.Text == "" && e.fields[death].Text != ""
	if reversed {
		field = e.fields[death]
	}
	switch m := markOf(field.Text); {
	case m == notAMark:
		return false, l.Errorf(field.At, "found %s, but a cell's state is 0 or 1", source.Quote(field.Text))
	case m == missing && stated && l.header == nil:
		return false, l.Errorf(row.At, "found %s, with a number missing; the first line has x, y and a state", source.Quote(row.Trim().Text))
	case m == missing:
		return !stated, nil
	case reversed && m != markOf("dead") && m != markOf("alive"): // these mean the same under any name
		return !marks[m].alive, nil
	default:
		return marks[m].alive, nil
	}
}

// trimEnds drops what only looks like a cell at either end of bare pairs: a last "-1 -1"
// well apart from cells counted from 0, and a first pair past all the others on both
// axes, which is the size of their board unless the lines above say otherwise.
func (l *listReader) trimEnds() {
	above := numbersIn(l.sizes...)
	doubtful := func() bool { return len(l.live) > 3 && !slices.Contains(above, l.count) }
	if n := len(l.live) - 1; doubtful() && l.want == Any && l.live[n] == (cell.Point{X: -1, Y: -1}) &&
		!slices.ContainsFunc(l.live[:n], func(p cell.Point) bool { return min(p.X, p.Y) < 0 || p == cell.Point{} }) {
		l.notef("skipped the last pair, -1 -1, which seems to end the list; --from xy reads it as a cell")
		l.live, l.count = l.live[:n], l.count-1
	}
	// A size may also have its axes the other way round, or hold cells counted from 1.
	line, size := l.Line(l.first.fields[across].At), l.live[0]
	within := func(x, y int64) bool {
		return doubtful() && len(above) < 2 && !slices.ContainsFunc(l.live[1:], func(p cell.Point) bool { return min(p.X, p.Y) < 0 || p.X > x || p.Y > y })
	}
	switch {
	case l.want == Any && within(size.X-1, size.Y-1):
		l.notef("skipped line %d, which seems to give the size; --from xy reads it as a cell", line)
		l.live, l.count = l.live[1:], l.count-1
	case within(size.X, size.Y), within(size.Y, size.X):
		l.notef("read line %d as a cell; delete it if it gives the size", line)
	case l.want == Any && !l.numbered && strings.HasPrefix(l.Text, "0,1\n"):
		l.notef("read line 1 as a cell; delete it if it numbers the columns, as pandas does")
	}
}
