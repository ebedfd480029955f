package byteplane

import (
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// A slider counts the live cells of a square neighbourhood, at a cost that does not
// grow with its range. It keeps a count for each column of the square, and moves those
// down a row eight at a time. Along a row, the sum gains one column and loses another.
//
// Most rules have one span of sums for birth and one for survival. Then a row too is
// done eight cells at a time, in the lanes of a word. A multiplication turns the lanes'
// gains into running sums, and a subtraction from each lane's top bit compares it with
// the ends of its span. Up to a range of 5 a lane is a byte. Past that it is 16 bits,
// and the even and the odd cells have a word each.
type slider struct {
	width   int
	self    int // what a live cell adds to its index in fates
	fates   []cell.State
	columns []cell.State

	eights func(next, live, entering, leaving []cell.State, sum uint64) uint64 // nil if the rule has no such spans
	// In every lane, its top bit less the low end of a dead cell's span and plus the high
	// end; and what a live cell adds to each.
	low, high, lowIfAlive, highIfAlive uint64
	unfit                              uint64 // the next state of a live cell that fails
}

const (
	narrowOnes = 0x0101010101010101
	wideOnes   = 0x0001000100010001
)

// slides reports whether a sum is over a square whose columns' counts fit in a byte.
func slides(s *rule.Sum) bool { return s.Box && s.CountsLive() && 2*s.Range+2 <= 0xff }

func newSlider(s *rule.Sum, fates []cell.State, states int) *slider {
	// The square holds the cell itself, which the rule's sum may leave out.
	extra := 1 - s.Weight(0, 0)
	k := &slider{width: 2*s.Range + 1, self: 1 - 2*extra, fates: fates, unfit: uint64(2 % states)}
	birthLow, birthHigh, oneBirth := span(fates)
	survivalLow, survivalHigh, oneSurvival := span(fates[1:])
	var ones, tops uint64
	switch most := k.width * k.width; {
	case !oneBirth || !oneSurvival:
	case most < 1<<7-1:
		k.eights, ones, tops = k.narrow, narrowOnes, narrowOnes<<7
	case most < 1<<15-1:
		k.eights, ones, tops = k.wide, wideOnes, wideOnes<<15
	}
	k.low, k.lowIfAlive = tops-uint64(birthLow)*ones, uint64(birthLow-survivalLow-extra)
	k.high, k.highIfAlive = tops+uint64(birthHigh)*ones, uint64(survivalHigh+extra-birthHigh)
	return k
}

// span returns the first and last sum that every other one of fates makes alive, and
// whether all between them do.
func span(fates []cell.State) (low, high int, whole bool) {
	low, count := 1, 0
	for sum := 0; 2*sum < len(fates); sum++ {
		if fates[2*sum] == cell.Alive {
			if count == 0 {
				low = sum
			}
			high, count = sum, count+1
		}
	}
	return low, high, count == high-low+1
}

func (k *slider) step(out, live sheet) {
	// The columns have a 0 in front, which is what the first sum of a row loses.
	k.columns = resized(k.columns, 2*live.W+1)
	clear(k.columns)
	padded, leaving := k.columns[:live.W+1], k.columns[live.W+1:]
	for y := range live.H {
		moveDown(padded[1:], live.row(y), leaving)
		if top := y + 1 - int64(k.width); top >= 0 {
			k.row(out.row(top), live.from(out.X, out.Y+top), padded)
			leaving = live.row(top)
		}
	}
}

func moveDown(columns, entering, leaving []cell.State) {
	x := 0
	entering, leaving = entering[:len(columns)], leaving[:len(columns)]
	for ; x < len(columns)-7; x += 8 {
		cell.PutEight(columns[x:x+8:x+8], eightAt(columns, x)+eightAt(entering, x)-eightAt(leaving, x))
	}
	for ; x < len(columns); x++ {
		columns[x] += entering[x] - leaving[x]
	}
}

func (k *slider) row(next, live, columns []cell.State) {
	sum, done := 0, 0
	for _, count := range columns[:k.width] {
		sum += int(count)
	}
	if k.eights != nil {
		done = len(next) &^ 7
		sum = int(k.eights(next[:done], live, columns[k.width:], columns, uint64(sum)))
	}
	k.ones(next[done:], live[done:], columns[done:], sum)
}

// ones is kept out of line so that its loop has the registers to itself.
//
//go:noinline
func (k *slider) ones(next, live, columns []cell.State, sum int) {
	entering, leaving, fates, self := columns[k.width:][:len(next)], columns[:len(next)], k.fates, k.self
	for x, alive := range live[:len(next)] {
		sum += int(entering[x]) - int(leaving[x])
		next[x] = fates[2*sum+int(alive)*self]
	}
}

// lives returns a word in which the top bit of a lane says that its cell will be alive.
func (k *slider) lives(sums, alive uint64) uint64 {
	return (k.low + alive*k.lowIfAlive + sums) & (k.high + alive*k.highIfAlive - sums)
}

// narrow and wide take the sum before the first cell, and return that of the last. A lane
// may borrow from the next on the way, but each word is right as a whole, and so every
// lane is at the end.
func (k *slider) narrow(next, live, entering, leaving []cell.State, sum uint64) uint64 {
	live, entering, leaving = live[:len(next)], entering[:len(next)], leaving[:len(next)]
	for x := 0; x < len(next)-7; x += 8 {
		sums, alive := (sum+eightAt(entering, x)-eightAt(leaving, x))*narrowOnes, eightAt(live, x)
		cells := k.lives(sums, alive) >> 7 & narrowOnes
		cell.PutEight(next[x:x+8:x+8], cells+alive&^cells*k.unfit)
		sum = sums >> 56
	}
	return sum
}

func (k *slider) wide(next, live, entering, leaving []cell.State, sum uint64) uint64 {
	const bytes = wideOnes * 0xff
	live, entering, leaving = live[:len(next)], entering[:len(next)], leaving[:len(next)]
	for x := 0; x < len(next)-7; x += 8 {
		in, out, alive := eightAt(entering, x), eightAt(leaving, x), eightAt(live, x)
		oddGains := in>>8&bytes - out>>8&bytes
		odd := (sum + in&bytes - out&bytes + oddGains) * wideOnes
		cells := k.lives(odd-oddGains, alive&wideOnes)>>15&wideOnes | k.lives(odd, alive>>8&wideOnes)>>7&(wideOnes<<8)
		cell.PutEight(next[x:x+8:x+8], cells+alive&^cells*k.unfit)
		sum = odd >> 48
	}
	return sum
}

// eightAt slices with a capacity, which spares the compiler a guard against an empty slice.
func eightAt(s []cell.State, x int) uint64 { return cell.Eight(s[x : x+8 : x+8]) }
