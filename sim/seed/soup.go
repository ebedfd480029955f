package seed

import (
	"fmt"
	"math"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Symmetry makes a soup a kaleidoscope. The zero Symmetry is none.
type Symmetry string

// The symmetries. C4 and D8 need a square: on another board they fill the middle one.
const (
	C2 Symmetry = "C2" // the same after a half turn
	C4 Symmetry = "C4" // the same after a quarter turn
	D2 Symmetry = "D2" // left mirrors right
	D4 Symmetry = "D4" // left mirrors right, and top mirrors bottom
	D8 Symmetry = "D8" // as D4, and mirrored in the diagonals
)

// Soup is a board of random cells. The same Soup gives the same cells on every machine
// and in every release: docs/seeds.md defines them.
type Soup struct {
	Number        uint64
	Density       float64 // the share of cells alive, from 0 to 1
	Symmetry      Symmetry
	Width, Height int64 // both 0 for 160×120
}

const (
	densityBits  = 24
	maxSoupWords = 1 << 24 // of 64 cells: 32768×32768
	golden       = 0x9e3779b97f4a7c15
)

// Seed rolls the soup, on a board that wraps.
func (s Soup) Seed() (Seed, error) {
	if s.Width == 0 && s.Height == 0 {
		s.Width, s.Height = 160, 120
	}
	switch {
	case !(s.Density >= 0 && s.Density <= 1):
		return Seed{}, fmt.Errorf("a soup's density is from 0 to 1, not %v", s.Density)
	case s.Width < 1 || s.Height < 1:
		return Seed{}, fmt.Errorf("a soup's board is at least 1x1, not %dx%d", s.Width, s.Height)
	case (s.Width-1)/64+1 > maxSoupWords/s.Height:
		return Seed{}, fmt.Errorf("a soup of %dx%d is too large: the board may have 2^30 cells, as 32768x32768 does", s.Width, s.Height)
	case s.Symmetry != "" && mirrors[s.Symmetry] == nil:
		return Seed{}, fmt.Errorf("a soup's symmetry is C2, C4, D2, D4 or D8, not %q", s.Symmetry)
	}
	out := Seed{Format: RandomSoup, Frame: sim.Rect{W: s.Width, H: s.Height}}
	out.Board = sim.Board{Edges: rule.Wrapped, Width: s.Width, Height: s.Height}
	area := out.Frame
	if side := min(s.Width, s.Height); (s.Symmetry == C4 || s.Symmetry == D8) && s.Width != s.Height {
		area = sim.Rect{X: (s.Width - side) / 2, Y: (s.Height - side) / 2, W: side, H: side}
		out.notef("%s needs a square, so the soup fills the middle %dx%d; a square --board keeps the symmetry for good", s.Symmetry, side, side)
	}
	out.Pattern = s.roll(area.W, area.H).Moved(area.X, area.Y)
	return out, nil
}

func (s Soup) roll(width, height int64) sim.Pattern {
	stride := (width + 63) / 64
	words := make([]uint64, stride*height)
	key, level := mix(s.Number), uint64(math.Round(s.Density*(1<<densityBits)))
	for i := range words {
		words[i] = randomCells(key+uint64(i)*densityBits*golden, level)
	}
	var cells cell.Builder
	cells.Grow(int(min(float64(len(words)), s.Density*float64(width*height))))
	first := mirrors[s.Symmetry]
	for y := range height {
		for x := int64(0); x < width; x += 64 {
			word := words[y*stride+x/64]
			if first != nil {
				word = 0
				for i := range min(64, width-x) {
					u, v := first(x+i, y, width-1, height-1)
					word |= words[v*stride+u>>6] >> (u & 63) & 1 << i
				}
			}
			cells.Add(cell.Strip{X: x, Y: y, Bits: word & cell.Mask(0, width-x), State: sim.Alive})
		}
	}
	return sim.Pattern(cells.Pattern())
}

// randomCells returns 64 cells, each alive with a chance of level in 2^densityBits.
//
// Each random word gives every cell one binary digit of a number, and a cell lives if its
// number is at least 2^densityBits − level. Taken from the highest digit down, each word
// decides that for half of the cells that are left, so few of the words are needed.
func randomCells(state, level uint64) (cells uint64) {
	if level == 1<<densityBits {
		return math.MaxUint64
	}
	// So many digits nearly always suffice, which makes the loop's end easy to foresee.
	const usualDigits = 10
	undecided := uint64(math.MaxUint64)
	for digit := densityBits - 1; digit >= densityBits-usualDigits || digit >= 0 && undecided != 0; digit-- {
		word, isOne := mix(state+uint64(digit+1)*golden), -(level >> digit & 1)
		cells |= undecided & word & isOne
		undecided &= word ^ isOne
	}
	return cells
}

// mix is the output function of SplitMix64.
func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// mirrors gives, for each symmetry, the cell that (x, y) copies: the first of its images
// in reading order. The last column and row are right and bottom.
var mirrors = map[Symmetry]func(x, y, right, bottom int64) (int64, int64){
	C2: func(x, y, right, bottom int64) (int64, int64) { return earlier(x, y, right-x, bottom-y) },
	C4: func(x, y, right, bottom int64) (int64, int64) {
		u, v := earlier(right-y, x, y, bottom-x)
		x, y = earlier(x, y, right-x, bottom-y)
		return earlier(x, y, u, v)
	},
	D2: func(x, y, right, _ int64) (int64, int64) { return min(x, right-x), y },
	D4: func(x, y, right, bottom int64) (int64, int64) { return min(x, right-x), min(y, bottom-y) },
	D8: func(x, y, right, bottom int64) (int64, int64) {
		x, y = min(x, right-x), min(y, bottom-y)
		return max(x, y), min(x, y)
	},
}

func earlier(x, y, u, v int64) (int64, int64) {
	if v < y || v == y && u < x {
		return u, v
	}
	return x, y
}
