package rule

import "fmt"

// Tap is a place in a summed-area table, and what its entry is multiplied by.
//
// Such a table holds, at each corner between cells, the total of all values above and
// to the left. Any weighted sum of cells is then a weighted sum of corners, and a
// corner counts only where the weights change both across and down. A square of any
// size has four taps, and a disc about five for each cell of its range.
type Tap struct{ X, Y, Factor int } // from the top left corner of the cells in range

// maxTaps bounds the work for each cell. Only a checkerboard can pass it.
const maxTaps = 20_000

// setTaps works out the Taps, and whether the neighbourhood is a Box.
func (s *Sum) setTaps() error {
	side := 2*s.Range + 1
	above, row := make([]int, side+2), make([]int, side+2) // with a 0 at each end
	s.Box = true
	for y := range side + 1 {
		above, row = row, above
		clear(row)
		for x := 0; x < side && y < side; x++ {
			row[x+1] = s.Weight(x-s.Range, y-s.Range)
			s.Box = s.Box && (row[x+1] == 1 || row[x+1] == 0 && x == s.Range && y == s.Range)
		}
		for x := range side + 1 {
			if factor := above[x] - above[x+1] - row[x] + row[x+1]; factor != 0 {
				s.Taps = append(s.Taps, Tap{x, y, factor})
			}
		}
		if len(s.Taps) > maxTaps {
			return fmt.Errorf("a checkerboard neighbourhood has a range of up to 69, not %d", s.Range)
		}
	}
	return nil
}
