package seed

import (
	"fmt"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/rule"
	"github.com/lifegif/lifegif/sim/internal/rulefile"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// cutRules sets aside the rule files that follow a pattern in its own file.
func (d *draft) cutRules() error {
	const heading = "@RULE"
	pattern, _, found := strings.Cut(d.file.Text, "\n"+heading)
	if strings.HasPrefix(firstContent(d.file.From(0)).Text, heading) && d.options.Format == "" {
		return fmt.Errorf("%s: %w: it is a rule file; give its name to --rule, and its folder to --rule-dir", d.file.Name, ErrNotAPattern)
	}
	if found {
		d.library.Inline = rulefile.File{Path: d.file.Name, Line: d.file.Line(len(pattern)), Text: d.file.Text[len(pattern)+1:]}
		d.file.Text = pattern
	}
	return nil
}

// setRule takes the rule that the file states, if any, unless the options override it.
func (d *draft) setRule(stated source.Span) (err error) {
	var r rule.Rule
	var own, asked rule.Board
	name, suffix, _ := strings.Cut(stated.Text, ":")
	if d.options.Rule != "" {
		if r, asked, err = d.library.Parse(d.options.Rule); err != nil {
			return err
		}
		if !strings.Contains(d.options.Rule, ":") {
			own, err = rule.ParseBoard(suffix, r)
		}
	} else if stated.Text != "" {
		r, own, err = d.library.Parse(stated.Text)
	}
	if err != nil {
		return d.file.Errorf(stated.At, "%w", err)
	}
	plain := r.Unmarked()
	if d.couldMark = plain != r; d.couldMark {
		d.markStates = r.States()
	}
	if _, fromFile := r.FromFile(); d.options.Rule != "" && !fromFile {
		d.markStates = max(d.markStates, markStates(name))
	}
	switch marks := d.options.Rules != nil && d.options.Rules.Marks; {
	case !d.couldMark:
	case marks && r.States() >= d.markStates:
		d.markStates = 0
	case d.walled && !marks:
		r = r.WithWalls()
	case !marks:
		r = plain
	}
	d.Rule, d.Board, d.asked = sim.Rule(r), sim.Board(own), sim.Board(asked)
	return nil
}

// markStates returns the states of the History or Super rule that a name seems to be, or 0.
func markStates(name string) int {
	switch name = strings.ToLower(strings.TrimSpace(name)); {
	case strings.HasSuffix(name, "super"):
		return rule.SuperStates
	case strings.Contains(name, "history"):
		return rule.HistoryStates
	}
	return 0
}

// stateOf returns what n cells in one of the file's states are under the rule.
func (d *draft) stateOf(state int, n int64) (sim.State, error) {
	switch {
	case d.walled && rule.Interferes(state) && state < d.Rule.States():
		return sim.State(state), nil
	case state < d.markStates:
		if state == rule.Wall {
			d.walls += n
		}
		d.marked = d.marked || state > 1
		return sim.State(state % 2), nil
	case d.markStates == 0 && state < d.Rule.States():
		return sim.State(state), nil
	case d.aged && d.markStates == 0 && d.Rule.States() == 2:
		return sim.Alive, nil
	case d.options.Rule != "":
		d.cut += n
		return sim.Dead, nil
	case d.markStates > 0:
		return 0, fmt.Errorf("found a cell in state %d, but the states of its rule end at %d", state, d.markStates-1)
	}
	return 0, fmt.Errorf("found a cell in state %d, but the states of %s end at %d; name the pattern's rule, as in --rule LifeHistory",
		state, d.Rule, d.Rule.States()-1)
}

// noteStates says what became of the states that the rule lacks.
func (d *draft) noteStates() {
	if d.walls > 0 {
		d.notef("read %s in state F as dead, since %s has no walls", countCells(d.walls), d.Rule)
	} else if d.marked && d.couldMark {
		d.notef("read the marked cells as plain live and dead ones; --marks keeps and draws the marks")
	}
	if d.cut > 0 {
		d.notef("dropped %s in states that %s lacks", countCells(d.cut), d.Rule)
	}
}
