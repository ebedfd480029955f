package rule

import "math/bits"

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
