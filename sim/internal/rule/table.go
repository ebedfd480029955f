package rule

import (
	"math/bits"
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// The bits of a neighbourhood, in reading order.
const (
	northWest = 1 << iota
	north
	northEast
	west
	self
	east
	southWest
	south
	southEast

	full       = 1<<9 - 1
	moore      = full &^ self
	vonNeumann = north | west | east | south
	hexagon    = vonNeumann | northWest | southEast
)

// Table says, for each neighbourhood, whether its middle cell is alive next.
type Table [8]uint64

// Next looks up a neighbourhood, whose bits are NW=0 N=1 NE=2 W=3 self=4 E=5
// SW=6 S=7 SE=8.
func (t Table) Next(neighbourhood int) bool {
	return t[neighbourhood>>6&7]>>(neighbourhood&63)&1 != 0
}

// Totalistic reports whether only the number of a cell's eight neighbours matters.
func (t Table) Totalistic() bool { return t.isTotalistic(moore) }

func tabulate(next func(neighbourhood int) bool) (t Table) {
	for n := range 512 {
		if next(n) {
			t[n>>6] |= 1 << (n & 63)
		}
	}
	return t
}

func (t Table) xor(u Table) Table {
	for i := range t {
		t[i] ^= u[i]
	}
	return t
}

func neighbours(n, counted int) int { return bits.OnesCount(uint(n & counted)) }

func (t Table) isTotalistic(counted int) bool {
	return t.dependsOnlyOn(func(n int) int { return neighbours(n, counted) })
}

// dependsOnlyOn reports whether neighbourhoods with the same middle cell and the
// same class, which is below 256, always have the same outcome.
func (t Table) dependsOnlyOn(class func(neighbourhood int) int) bool {
	var lives, dies [512]bool
	for n := range 512 {
		c := class(n)<<1 | n&self>>4
		if t.Next(n) {
			lives[c] = true
		} else {
			dies[c] = true
		}
		if lives[c] && dies[c] {
			return false
		}
	}
	return true
}

// Counts returns the neighbours that a rule counts, and the counts for birth and for survival.
// There are no neighbours if anything else matters, or if empty space comes alive.
func (r Rule) Counts() (places []cell.Point, born, survives []int) {
	t, kinds := r.table(), []int{moore, vonNeumann}
	if r.hex {
		kinds = []int{hexagon}
	}
	kind := slices.IndexFunc(kinds, t.isTotalistic)
	if !r.IsTable() || t.Next(0) || kind < 0 {
		return nil, nil, nil
	}
	if t.Next(self) {
		survives = []int{0}
	}
	for i, alive := int64(0), 0; i < 9; i++ {
		if kinds[kind]>>i&1 == 0 {
			continue
		}
		places, alive = append(places, cell.Point{X: i%3 - 1, Y: i/3 - 1}), alive|1<<i
		if t.Next(alive) {
			born = append(born, len(places))
		}
		if t.Next(alive | self) {
			survives = append(survives, len(places))
		}
	}
	return places, born, survives
}
