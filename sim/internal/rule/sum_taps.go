package rule

import "image"

// Tap is a place in a summed-area table, from the cell whose sum is sought, and what
// its entry is multiplied by.
//
// Such a table holds, at each cell, the total of all the values that can be reached by
// going back along its two axes. Any weighted sum of cells is then a weighted sum of
// entries, and an entry counts only where the weights change along both. So with the
// right axes a square, a diamond or a checkerboard of any size takes a dozen taps at
// most. A disc takes about five for each cell of its range.
type Tap struct{ X, Y, Factor int }

// Axes are the two steps along which a table sums. Each goes down, or else to the right.
type Axes [2]image.Point

// AxesReach is the furthest that both steps together go, in x and in y.
const AxesReach = 2

var allAxes = []Axes{
	{{1, 0}, {0, 1}},  // for a square
	{{1, 1}, {-1, 1}}, // a diamond
	{{2, 0}, {0, 2}},  // a checkerboard
}

// setTaps picks the Axes that take the fewest Taps, and tells whether the neighbourhood is a Box.
func (s *Sum) setTaps() {
	margin := s.Range + 2*AxesReach
	side := 2*margin + 1
	weights, middle := make([]int, side*side), margin*side+margin
	s.Box = true
	for y := -s.Range; y <= s.Range; y++ {
		for x := -s.Range; x <= s.Range; x++ {
			w := s.Weight(x, y)
			weights[middle+y*side+x] = w
			s.Box = s.Box && (w == 1 || w == 0 && x == 0 && y == 0)
		}
	}
	fewest := len(weights)
	for _, axes := range allAxes {
		var taps []Tap
		a, b := axes[0].Y*side+axes[0].X, axes[1].Y*side+axes[1].X
		for i := 0; i < len(weights)-a-b && len(taps) < fewest; i++ {
			if factor := weights[i] - weights[i+a] - weights[i+b] + weights[i+a+b]; factor != 0 {
				taps = append(taps, Tap{i%side - margin, i/side - margin, factor})
			}
		}
		if len(taps) < fewest {
			s.Axes, s.Taps, fewest = axes, taps, len(taps)
		}
	}
}
