package seed

import (
	"slices"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/rule"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// mcellGames are MCell's families whose "#RULE" is in a notation that we know. Another
// family's may look like one, and mean something else.
var mcellGames = []string{"", "life", "generations", "larger than life"}

// readMCell reads Mirek's Cellebration, and centres the cells on their board as Golly does.
func (d *draft) readMCell() error {
	settings := map[string]source.Span{}
	for line := range d.file.From(0).Lines() {
		switch tag, rest := cutTag(line.Trim()); tag {
		case "GAME", "RULE", "GOLLY", "BOARD", "WRAP":
			if _, seen := settings[tag]; !seen {
				settings[tag] = rest
			}
		case "D", "N":
			d.tagged(tag, rest.Text)
		case "":
			if rest.Text != "" {
				return d.file.Errorf(rest.At, `found %s, but each line of an MCell file starts with "#"`, source.Quote(rest.Text))
			}
		}
	}
	rule, translated := settings["GOLLY"]
	if game := settings["GAME"]; !translated {
		if rule = settings["RULE"]; d.options.Rule == "" && !slices.Contains(mcellGames, strings.ToLower(game.Text)) {
			return d.file.Errorf(game.At, "found the MCell game %s, but only Life, Generations and Larger than Life are supported", source.Quote(game.Text))
		}
	}
	if err := d.setRule(rule); err != nil {
		return err
	}
	d.aged = settings["GAME"].Text == "" || strings.EqualFold(settings["GAME"].Text, "life")
	runs := runReader{draft: d, firstPrefix: 'a', lastPrefix: 'j'}
	for line := range d.file.From(0).Lines() {
		if tag, rest := cutTag(line.Trim()); tag == "L" {
			if _, _, err := runs.read(rest); err != nil {
				return err
			}
		}
	}
	d.Pattern = d.pattern()
	if size, ok := settings["BOARD"]; ok {
		return d.setMCellBoard(size, settings["WRAP"].Text == "1")
	}
	return nil
}

func (d *draft) setMCellBoard(size source.Span, wraps bool) error {
	width, height, _ := strings.Cut(strings.ToLower(size.Text), "x")
	p, ok := pointOf(strings.TrimSpace(width), strings.TrimSpace(height))
	if !ok || p.X < 1 || p.Y < 1 {
		return d.file.Errorf(size.At, "found %s, but a board is like 200x100", source.Quote(size.Text))
	}
	d.Board, d.placed = sim.Board{Edges: rule.Walled, Width: p.X, Height: p.Y}, true
	if wraps {
		d.Board.Edges = rule.Wrapped
	}
	cells := d.Pattern.Bounds()
	d.move(max(p.X+1-cells.W, 0)/2, max(p.Y+1-cells.H, 0)/2)
	return nil
}
