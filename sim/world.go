package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/lifegif/lifegif/sim/internal/board"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/cycle"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Engine is a way of running a rule. All give the same cells.
type Engine string

// The engines.
const (
	Auto     Engine = ""         // whichever suits the run
	Tiles    Engine = "tiles"    // every generation in turn, for any rule and board
	HashLife Engine = "hashlife" // leaps through regular patterns, on the plane; not for Generations or Larger than Life
)

// Options says how a World is run. The zero Options work.
type Options struct {
	Engine    Engine
	MaxMemory int64 // bytes; 0 means 4 GiB
	Jobs      int   // cores to use; 0 means all
	// Progress, if set, is called now and then during a long Step.
	Progress func(generation int64)
}

func (o Options) limits() engine.Limits {
	return engine.Limits{Memory: cmp.Or(o.MaxMemory, 4<<30), Jobs: cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))}
}

// World is a pattern that is being run. It is not safe for concurrent use.
type World struct {
	engine     engine.Engine
	start      Setup // without its pattern
	options    Options
	generation int64
	walls      *int64           // once they are counted
	cores      cycle.CoreFinder // remembers ships between calls of Core
}

// NewWorld returns a world at generation 0. It refuses cells that are off the
// board, states that the rule lacks, and a board of more than 2^32 cells or that
// would not fit in memory when full.
func NewWorld(s Setup, o Options) (*World, error) {
	if o.MaxMemory < 0 || o.Jobs < 0 {
		return nil, errors.New("the memory cap and the number of jobs cannot be negative")
	}
	if o.Engine != Auto && o.Engine != Tiles && o.Engine != HashLife {
		return nil, fmt.Errorf("there is no engine %q; use %q or %q", o.Engine, Tiles, HashLife)
	}
	if err := checkStates(s.start()); err != nil {
		return nil, err
	}
	e, err := newEngine(s.start(), o)
	if err != nil {
		return nil, err
	}
	s.Pattern = Pattern{}
	return &World{engine: e, start: s, options: o}, nil
}

// Step advances n generations. After an error, such as ErrMemory, ErrTooFar or the
// context's, the world is whole and Generation says how far it came.
func (w *World) Step(ctx context.Context, n int64) error {
	if n < 0 {
		return fmt.Errorf("a world cannot step back, as %d generations would", n)
	}
	if n > Reach-w.generation {
		return ErrTooFar
	}
	if _, isTiles := w.engine.(engine.Hasher); isTiles && w.options.Progress != nil {
		return w.stepInParts(ctx, n)
	}
	return w.advance(ctx, n)
}

func (w *World) advance(ctx context.Context, n int64) error {
	done, err := w.engine.Step(ctx, n)
	w.generation += done
	return err
}

// reportWork is the work of tiles between reports of progress: some hundredths of a second.
const reportWork = 1 << 20

// stepInParts reports progress for the tiles, which lose nothing by short steps.
// The other engines report their own, between leaps.
func (w *World) stepInParts(ctx context.Context, n int64) error {
	end := w.generation + n
	for part := int64(16); ; {
		if b, ok := w.engine.(*board.Board); ok {
			w.generation += b.WholePeriods(end - w.generation)
		}
		before := w.Work()
		if err := w.advance(ctx, min(part, end-w.generation)); err != nil || w.generation == end {
			return err
		}
		w.options.Progress(w.generation)
		if w.Work()-before < reportWork {
			part *= 2
		} else {
			part = (part + 1) / 2
		}
	}
}

// Generation counts the generations since the Setup.
func (w *World) Generation() int64 { return w.generation }

// Population counts the cells that are not dead, dying ones included.
func (w *World) Population() int64 { return w.engine.Population() }

// Walls returns how much of the population is the walls of a History or Super rule that
// was read without its marks. They are never alive, so a count of cells for people leaves
// them out. Among more than 16 million cells they are not looked for.
func (w *World) Walls() int64 {
	const mostCells = 1 << 24
	if w.walls == nil {
		w.walls = new(int64) // none ever comes or goes
		if rule.Rule(w.start.Rule).OnlyWalls() && w.Population() <= mostCells {
			for _, state := range w.Setup().Pattern.Cells() {
				if state == rule.Wall {
					*w.walls++
				}
			}
		}
	}
	return *w.walls
}

// Bounds returns the smallest rectangle that holds every cell that is not dead.
func (w *World) Bounds() Rect { return Rect(w.engine.Bounds()) }

// Read fills in a window's answer. The time taken follows the window's size in
// blocks and the cells within it, not the area that it covers. That area must lie
// within 2·Reach of the origin.
func (w *World) Read(window *Window) {
	cell.Blank((*cell.Window)(window))
	w.engine.Read((*cell.Window)(window))
}

// Setup returns the present generation, from which a new World has the same future.
func (w *World) Setup() Setup {
	s := w.start
	s.Pattern = Pattern(w.engine.Pattern())
	s.OddStart = rule.Strobes(rule.Rule(s.Rule)) && s.OddStart != (w.generation%2 == 1)
	return s
}

// Work counts the effort spent stepping, in units of about one step of Life on
// 64×64 cells. It is the same on every machine and number of cores.
func (w *World) Work() int64 { return w.engine.Work() }
