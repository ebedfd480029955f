package seed

import (
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

var lifeBlock = lazy.Regexp(`(?m)^\s*#P(\s+-?\d+\s+-?\d+)?[ \t]*\n\s*[.*O]`)

// hasLifeBlocks knows a Life 1.05 file that has lost its first line.
func hasLifeBlocks(text string) bool {
	head := source.Head(text, 1<<14)
	return strings.Contains(head, "#P") && lifeBlock().MatchString(head)
}

// readLife reads Life 1.05, which draws blocks of cells at the places given by "#P",
// and Life 1.06, which lists coordinates. Like Golly, it takes both in one file.
func (d *draft) readLife() error {
	var rule source.Span
	var next sim.Point // where the next drawn row starts
	gap := int64(0)    // blank lines in a block, which count only if it goes on
	drawing := false
	for line := range d.file.From(0).Lines() {
		line = line.Trim()
		var err error
		switch tag, rest := cutTag(line); {
		case line.Text == "":
			gap++
			continue
		case lifeSignature().MatchString(source.Head(line.Text, 16)) || tag == "N" && rest.Text == "":
		case tag == "P" && rest.Text == "":
			drawing = false
		case tag == "P":
			next, err = d.readPair(rest)
			drawing = false
		case tag == "R" || tag == "r":
			rule = rest
		case tag != "":
			d.tagged(tag, rest.Text)
		case strings.ContainsAny(line.Text[:1], ".*Oo"):
			if drawing && gap > 0 && len(d.Notes) == 0 {
				d.notef(`skipped a blank line above line %d, as Golly does; Life 1.05 writes an empty row as "."`, d.file.Line(line.At))
			}
			err = d.readLifeRow(line, next)
			next.Y, drawing = next.Y+1, true
		default:
			var p sim.Point
			p, err = d.readPair(line)
			d.cells.Set(p.X, p.Y, sim.Alive)
		}
		if gap = 0; err != nil {
			return err
		}
	}
	d.Pattern = d.pattern()
	if err := d.setRule(rule); err != nil {
		return err
	}
	d.moveTo(sim.Point{})
	return nil
}

func (d *draft) readPair(text source.Span) (sim.Point, error) {
	words := strings.FieldsFunc(source.Head(text.Text, 256), func(r rune) bool { return r <= ' ' || r == ',' || r == ';' })
	if len(words) == 2 {
		if p, ok := pointOf(words[0], words[1]); ok {
			return p, nil
		}
	}
	return sim.Point{}, d.file.Errorf(text.At, "found %s, but a place is two whole numbers, x and y, each within 2^60", source.Quote(text.Text))
}

func (d *draft) readLifeRow(row source.Span, start sim.Point) error {
	for i, c := range row.Text {
		switch c {
		case '*', 'O', 'o':
			d.cells.Set(start.X+int64(i), start.Y, sim.Alive)
		case '.':
		default:
			return d.file.Errorf(row.At+i, `found %q, but a cell is "." or "*"`, string(c))
		}
	}
	return nil
}
