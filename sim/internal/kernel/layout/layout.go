// Package layout holds the memory that Go code shares with the generated kernels.
// The generator takes its offsets from these types.
package layout

const (
	// Side is the width and height of a tile.
	Side = 64
	// MaxLanes is the number of rows in the widest vector.
	MaxLanes = 8
)

// Layer holds one bit for each cell of a tile, a word to a row, with the leftmost
// cell in the lowest bit. The rows lie between a copy of the row above the tile and
// a copy of the row below it. The other words only align the rows.
//
// A tile's first layer marks its live cells. Under a Generations rule, more layers
// follow it in memory, and hold the states of the dying cells in binary, lowest digit first.
type Layer [Side + 8]uint64

// Places in a Layer.
const (
	Above = Top - 1
	Top   = 4
	Below = Top + Side
)

// Rows returns the tile's own rows.
func (l *Layer) Rows() *[Side]uint64 { return (*[Side]uint64)(l[Top:]) }

// Task is one tile to step. Each set of rows has bit y for row y.
type Task struct {
	// Src is the present generation, and Dst is overwritten with the next. Each is
	// the first of a tile's layers.
	Dst, Src *Layer
	// West and East are the live cells of the tiles beside Src.
	West, East *Layer
	// Inside marks the cells that may be written.
	Inside *Layer
	// Rows are the rows to step, of which there must be one. Rows near them may be
	// stepped too.
	Rows uint64
	// Later, if set, is a task whose Src and Dst should be fetched into the cache meanwhile.
	Later *Task

	// The answer: the rows of Dst that changed, and those in which a live cell came
	// or went in the leftmost column and in the rightmost.
	Changed, ChangedWest, ChangedEast uint64
}

// Workspace describes a rule to the kernels. They also write to it, so each goroutine
// needs its own.
type Workspace struct {
	// Factors are the four things that a cell alone can decide, for the band in hand.
	Factors [4][MaxLanes]uint64
	// Terms is a rule by counts, as a polynomial modulo 2. The bits of an index stand for
	// digits of the count of neighbours. A term is their product with one of the
	// Factors, given as its distance in words from the first.
	Terms [16]uint64
	// Under a Generations rule, these are tiles that are full of cells in the first
	// dying state and in the last.
	Youngest, Oldest [1 + 8]Layer
}

// Places in Workspace.Factors.
const (
	Never = iota
	IfAlive
	IfDead
	Always
)

// Wire holds one bit of a circuit for each cell in a batch of rows. Its last words
// only keep the wires from competing for the same places in the cache.
type Wire [BatchRows + MaxLanes]uint64

const (
	// BatchRows is the most rows that go through a circuit together.
	BatchRows = 2 * Side
	// GateRows is the number of rows that a gate works on at once.
	GateRows = 32
)

// The first wires of a circuit. The digits of a count start with the lowest.
const (
	AlwaysOff     = 0
	AlwaysOn      = 1
	Cells         = 2             // the nine cells, in reading order
	Count         = Cells + 9     // three digits of the count of neighbours
	EdgeCount     = Count + 3     // two digits of the count of N, E, S and W
	CornerCount   = EdgeCount + 2 // two digits of the count of the other four
	FirstFreeWire = CornerCount + 2
)

// Gate sets Out to IfOn where Selector is on, and to IfOff elsewhere. Each is a wire,
// given as its distance in words from the first.
type Gate struct{ Out, Selector, IfOff, IfOn uint64 }
