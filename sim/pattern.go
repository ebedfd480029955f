package sim

import (
	"iter"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// State is what a cell holds, from 0 to 255: Dead, Alive, or from 2 up one of
// its rule's other states.
type State = cell.State

// The states that every rule has.
const (
	Dead  State = 0
	Alive State = 1
)

// Pattern is a set of cells, each with a place and a state. It never changes,
// so it is cheap to copy and safe to share. The zero Pattern is empty.
type Pattern cell.Pattern

// NewPattern returns the pattern in which the given cells are alive.
func NewPattern(live ...Point) Pattern {
	var b cell.Builder
	for _, p := range live {
		b.Set(p.X, p.Y, Alive)
	}
	return Pattern(b.Pattern())
}

// Bounds returns the smallest rectangle that holds every cell that is not dead.
func (p Pattern) Bounds() Rect { return Rect(cell.Pattern(p).Bounds()) }

// Population counts the cells that are not dead.
func (p Pattern) Population() int64 { return cell.Pattern(p).Population() }

// Moved returns p moved by dx and dy.
func (p Pattern) Moved(dx, dy int64) Pattern { return Pattern(cell.Pattern(p).Moved(dx, dy)) }

// Equal reports whether p and q have the same cells in the same places.
func (p Pattern) Equal(q Pattern) bool { return cell.Pattern(p).Equal(cell.Pattern(q)) }

// Cells yields every cell that is not dead, row by row from the top left.
func (p Pattern) Cells() iter.Seq2[Point, State] {
	return func(yield func(Point, State) bool) {
		cell.Pattern(p).Cells()(func(at cell.Point, s State) bool { return yield(Point(at), s) })
	}
}

// Window asks a World what is in a rectangle, and holds the answer. Reading into
// the same Window again reuses its memory.
type Window struct {
	X, Y       int64 // the top left cell
	Cols, Rows int   // the size, in blocks
	Block      int64 // cells on a block's side; 0 means 1

	// States holds the answer, row by row, when a block is one cell.
	States []State
	// Counts holds it otherwise: the cells of each block that are not dead, up
	// to the most that a uint32 holds. Huge patterns are read fastest when Block
	// is a power of two, and X and Y-1 are multiples of it.
	Counts []uint32
}
