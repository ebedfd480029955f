package seed

import (
	"fmt"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A draft is a seed while it is read. A reader sets the rule, adds the cells and, if its
// format gives them a place on the board, moves them there.
type draft struct {
	Seed
	options Options
	file    source.File

	history bool      // the file's states are LifeHistory's
	super   bool      // and go on, as LifeSuper's do
	aged    bool      // under a two-state rule they are ages, and all alive, as MCell's are
	asked   sim.Board // the suffix of Options.Rule
	placed  bool      // the cells are where they belong on the file's board

	cells      cell.Builder
	long       []run
	live       int64
	walls, cut int64 // cells read as dead: LifeHistory's state F, and states the rule lacks
}

// A run of longRun cells or more waits until the whole file is known to be within the
// limit, so that a few bytes cannot take much memory and then be refused.
const longRun = 512

type run struct {
	x, y, n int64
	state   sim.State
}

// setRule takes the rule that the file states, if any, unless the options override it.
func (d *draft) setRule(stated source.Span) (err error) {
	name, suffix, _ := strings.Cut(stated.Text, ":")
	d.super = strings.HasSuffix(strings.ToLower(strings.TrimSpace(name)), "super")
	d.history = isHistory(name) || d.super
	if d.options.Rule != "" {
		if d.Rule, d.asked, err = sim.ParseRule(d.options.Rule); err != nil {
			return err
		}
		d.history = d.history || isHistory(d.options.Rule)
		if suffix != "" && !strings.Contains(d.options.Rule, ":") {
			_, d.Board, err = sim.ParseRule(d.Rule.String() + ":" + suffix)
		}
	} else if stated.Text != "" {
		d.Rule, d.Board, err = sim.ParseRule(stated.Text)
	}
	if err != nil {
		return d.file.Errorf(stated.At, "%w", err)
	}
	return nil
}

func isHistory(name string) bool { return strings.Contains(strings.ToLower(name), "history") }

// LifeHistory's states are 1 to 6. The odd ones are alive, and the last is a wall.
// The Super rules go on in the same way, up to state 25.
const (
	historyWall    = 6
	lastSuperState = 25
	wallNote       = "read %s in LifeHistory's state F as dead; in Golly they kill their neighbours"
)

// stateOf returns what n cells in one of the file's states are under the rule.
func (d *draft) stateOf(state int, n int64) (sim.State, error) {
	switch {
	case d.history && state <= historyWall, d.super && state <= lastSuperState:
		if state == historyWall {
			d.walls += n
		}
		return sim.State(state % 2), nil
	case !d.history && state < d.Rule.States():
		return sim.State(state), nil
	case d.aged && !d.history && d.Rule.States() == 2:
		return sim.Alive, nil
	case d.options.Rule != "":
		d.cut += n
		return sim.Dead, nil
	case d.history:
		return 0, fmt.Errorf("found a cell in state %d, but LifeHistory's states end at %d", state, historyWall)
	}
	return 0, fmt.Errorf("found a cell in state %d, but the states of %s end at %d; name the pattern's rule, as in --rule LifeHistory",
		state, d.Rule, d.Rule.States()-1)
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
	if d.walls > 0 {
		d.notef(wallNote, countCells(d.walls))
	}
	if d.cut > 0 {
		d.notef("dropped %s in states that %s lacks", countCells(d.cut), d.Rule)
	}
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
		d.notef("dropped %s outside the board %s, as Golly does", countCells(lost), d.Board)
	}
	d.frameBoard(d.Board.Width, d.Board.Height)
}

func crop(p sim.Pattern, r sim.Rect) sim.Pattern {
	return sim.Pattern(cell.Crop(cell.Pattern(p), cell.Rect(r)))
}
