package kernel

import (
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)

// Measure counts the cells of a tile, and returns which of its columns and which
// of its rows have any.
func Measure(tile *[layout.Side]uint64) (population int, columns, rows uint64) {
	for _, row := range tile {
		population += bits.OnesCount64(row)
		columns |= row
		rows = rows>>1 | (row|-row)&(1<<63)
	}
	return population, columns, rows
}
