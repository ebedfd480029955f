package picture

import (
	"image"
	"math"
	"slices"
)

// ruledLattice finds the squares of a picture that has a line between every two of them,
// however small they are and however thick the lines. Its cuts come in pairs, one at each
// side of a line, and every pair is closer together than it is to the next. Cuts that
// are within blur of each other are one side, spread by smoothing.
func ruledLattice(grey *image.Gray, c cuts, blur int) (grid [2]lattice, ok bool) {
	var crossing [2]int
	sides, _, _ := findBorders(c, blur)
	for axis, places := range sides {
		lines := linesBetween(places, float64(blur))
		if lines == nil && len(places) > 0 {
			lines = linesBetween(places[1:], float64(blur)) // a line along the edge has only its inner cut
		}
		if len(lines) < 2 || len(sides[0])+len(sides[1]) < 12 {
			return grid, false
		}
		f, fits := fitLine(lines, (lines[len(lines)-1]-lines[0])/float64(len(lines)-1), 1)
		if !fits {
			return grid, false
		}
		grid[axis], crossing[axis] = f.lattice, int(lines[0])
	}
	// Gaps in the background's own tone may as well be dead cells between blocks.
	tones := histogram(sample(grey, grid))
	background := slices.Index(tones[:], slices.Max(tones[:]))
	return grid, math.Abs(grid[0].pitch-grid[1].pitch) <= grid[0].pitch/12 && int(grey.GrayAt(crossing[0], crossing[1]).Y) != background
}

// linesBetween returns the middle of each pair of places, if every pair is narrower than
// every gap between two, by more than blur could make it.
func linesBetween(places []float64, blur float64) (middles []float64) {
	line, gap := 0.0, math.Inf(1)
	for i := 0; i+1 < len(places); i += 2 {
		middles, line = append(middles, (places[i]+places[i+1])/2), max(line, places[i+1]-places[i])
		if i+2 < len(places) {
			gap = min(gap, places[i+2]-places[i+1])
		}
	}
	if line+blur >= gap {
		return nil
	}
	return middles
}
