package sim

import (
	"slices"

	"github.com/lifegif/lifegif/sim/internal/board"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Counting is a rule in which only the number of live cells that touch a cell matters.
type Counting struct {
	Neighbours     []Point // from the cell
	Born, Survives []int   // the counts at which a dead cell comes alive, and a live one stays so
}

// Lives reports whether a cell with some count is alive in the next generation.
func (c Counting) Lives(alive bool, count int) bool {
	return alive && slices.Contains(c.Survives, count) || !alive && slices.Contains(c.Born, count)
}

// Counting returns r in that form, if it has one in which empty space stays empty.
func (r Rule) Counting() (c Counting, ok bool) {
	neighbours, born, survives := rule.Rule(r).Counts()
	for _, p := range neighbours {
		c.Neighbours = append(c.Neighbours, Point(p))
	}
	c.Born, c.Survives = born, survives
	return c, neighbours != nil
}

// Count returns the state of each cell of r, row by row, and how many of its neighbours
// are alive. They must touch it. It looks across a board's edges as the rule does.
func (w *World) Count(r Rect, neighbours []Point) (states []State, counts []uint8) {
	around := Window{X: r.X - 1, Y: r.Y - 1, Block: 1, Cols: int(r.W) + 2, Rows: int(r.H) + 2}
	w.Read(&around)
	one := Window{Block: 1, Cols: 1, Rows: 1}
	index := func(x, y int64) int64 { return (y-around.Y)*int64(around.Cols) + x - around.X }
	for outside, inside := range board.Joined(rule.Board(w.start.Board), cell.Rect(r.Grown(1))) {
		one.X, one.Y = inside.X, inside.Y
		w.Read(&one)
		around.States[index(outside.X, outside.Y)] = one.States[0]
	}
	states, counts = make([]State, r.W*r.H), make([]uint8, r.W*r.H)
	on := r.Intersect(w.start.Board.Bounds())
	for i := range on.W * on.H {
		x, y := on.X+i%on.W, on.Y+i/on.W
		at := (y-r.Y)*r.W + x - r.X
		states[at] = around.States[index(x, y)]
		for _, n := range neighbours {
			if around.States[index(x+n.X, y+n.Y)] == Alive {
				counts[at]++
			}
		}
	}
	return states, counts
}
