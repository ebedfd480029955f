package seed

import (
	"fmt"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
	"github.com/lifegif/lifegif/sim/internal/rulefile"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A draft is a seed while it is read. A reader sets the rule, adds the cells and, if its
// format gives them a place on the board, moves them there.
type draft struct {
	Seed
	options Options
	file    source.File

	library rulefile.Library

	// markStates is how many History or Super states the file may have, if they are to be
	// read as plain cells: the odd ones alive, and the even ones dead.
	markStates int
	marked     bool      // there was one past Alive
	couldMark  bool      // the rule has a form that keeps them
	walled     bool      // the pattern has walls, so the marks that interfere are kept
	aged       bool      // under a two-state rule they are ages, and all alive, as MCell's are
	asked      sim.Board // the suffix of Options.Rule
	placed     bool      // the cells are where they belong on the file's board

	cells      cell.Builder
	long       []run
	live       int64
	walls, cut int64 // cells read as dead: walls, and states the rule lacks
}

func newDraft(o Options) *draft {
	d := &draft{options: o}
	if o.Rules != nil {
		d.library = rulefile.Library{Archive: o.Rules.Archive, Folders: rulefile.Dirs(o.Rules.Dirs...), Admit: o.Rules.Admit}
	}
	return d
}

// A run of longRun cells or more waits until the whole file is known to be within the
// limit, so that a few bytes cannot take much memory and then be refused.
const longRun = 512

type run struct {
	x, y, n int64
	state   sim.State
}

// addRun adds n cells in one of the file's states, from (x, y) rightward.
func (d *draft) addRun(x, y, n int64, state int) error {
	s, err := d.stateOf(state, n)
	if err != nil || s == sim.Dead {
		return err
	}
	if d.live += n; d.live > maxLiveCells {
		return fmt.Errorf("found a run that makes %d live cells, but %w", d.live, errTooManyCells)
	}
	if n < longRun {
		d.cells.Run(x, y, n, s)
	} else {
		d.long = append(d.long, run{x, y, n, s})
	}
	return nil
}

// pattern returns the cells added so far.
func (d *draft) pattern() sim.Pattern {
	for _, r := range d.long {
		d.cells.Run(r.x, r.y, r.n, r.state)
	}
	d.long = nil
	return sim.Pattern(d.cells.Pattern())
}

// gollyOrigin returns where Golly's (0, 0) lies: in the middle of a board.
func gollyOrigin(b sim.Board) sim.Point { return sim.Point{X: b.Width / 2, Y: b.Height / 2} }

// moveTo puts the cells' own (0, 0) at a place in Golly's coordinates.
func (d *draft) moveTo(p sim.Point) {
	origin := gollyOrigin(d.Board)
	d.move(p.X+origin.X, p.Y+origin.Y)
	d.placed = true
}

// finish holds the cells against the limits and the board.
func (d *draft) finish() (Seed, error) {
	if d.Format != Macrocell && d.Pattern.Population() > maxLiveCells {
		return Seed{}, fmt.Errorf("%s: found %d live cells, but %w", d.options.Name, d.Pattern.Population(), errTooManyCells)
	}
	if !d.Pattern.Bounds().In(sim.Rect(cell.Everywhere)) {
		return Seed{}, fmt.Errorf("%s: %w", d.options.Name, sim.ErrTooFar)
	}
	d.noteStates()
	d.OddStart = d.OddStart && rule.Strobes(rule.Rule(d.Rule))
	d.Frame = d.Frame.Intersect(sim.Rect(cell.Everywhere)).Union(d.Pattern.Bounds())
	if d.asked != (sim.Board{}) {
		d.Board, d.placed = d.asked, false
	}
	switch {
	case d.Board == sim.Board{}:
	case d.placed:
		d.cropToBoard()
	default:
		if err := d.centre(d.Board.Width, d.Board.Height); err != nil {
			return Seed{}, fmt.Errorf("%s: %w", d.options.Name, err)
		}
	}
	return d.Seed, nil
}

func (d *draft) cropToBoard() {
	before := d.Pattern.Population()
	d.Pattern = crop(d.Pattern, d.Board.Bounds())
	if lost := before - d.Pattern.Population(); lost > 0 {
		d.notef("dropped %s outside the board %s", countCells(lost), d.Board)
	}
	d.frameBoard(d.Board.Width, d.Board.Height)
}

func crop(p sim.Pattern, r sim.Rect) sim.Pattern {
	return sim.Pattern(cell.Crop(cell.Pattern(p), cell.Rect(r)))
}
