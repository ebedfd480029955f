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
// done eight cells at a time, in two words of four 16-bit lanes: the even cells and the
// odd. A multiplication turns the gains of the lanes into running sums, and a
// subtraction from a lane's top bit compares each with the ends of its span.
type slider struct {
	width   int
	self    int // what a live cell adds to its index in fates
	fates   []cell.State
	columns []cell.State

	hasSpans bool
	// The ends of a dead cell's span, in every lane, and what a live cell adds to them.
	low, high, lowIfAlive, highIfAlive uint64
	unfit                              uint64 // the next state of a live cell that fails
}

const (
	laneOnes  = 0x0001000100010001
	laneBytes = laneOnes * 0xff
	laneTops  = laneOnes << 15
)

// slides reports whether a sum is over a square whose columns' counts fit in a byte.
func slides(s *rule.Sum) bool { return s.Box && s.CountsLive() && 2*s.Range+2 <= 0xff }

func newSlider(s *rule.Sum, fates []cell.State, states int) *slider {
	// The square holds the cell itself, which the rule's sum may leave out.
	extra := 1 - s.Weight(0, 0)
	k := &slider{width: 2*s.Range + 1, self: 1 - 2*extra, fates: fates, unfit: uint64(2 % states)}
	birthLow, birthHigh, oneBirth := span(fates)
	survivalLow, survivalHigh, oneSurvival := span(fates[1:])
	k.hasSpans = oneBirth && oneSurvival && k.width*k.width < 1<<15
	k.low, k.lowIfAlive = uint64(birthLow)*laneOnes, uint64(survivalLow+extra-birthLow)
	k.high, k.highIfAlive = uint64(birthHigh)*laneOnes|laneTops, uint64(survivalHigh+extra-birthHigh)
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
	for ; x+8 <= len(columns); x += 8 {
		cell.PutEight(columns[x:x+8], cell.Eight(columns[x:x+8])+cell.Eight(entering[x:x+8])-cell.Eight(leaving[x:x+8]))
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
	if k.hasSpans {
		done = len(next) &^ 7
		sum = k.eights(next[:done], live, columns, sum)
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

// eights returns the last sum. A lane may borrow from the next on the way, but each
// word is right as a whole, and so every lane is at the end.
func (k *slider) eights(next, live, columns []cell.State, before int) int {
	lives := func(sums, alive uint64) uint64 {
		return (sums | laneTops - (k.low + alive*k.lowIfAlive)) & (k.high + alive*k.highIfAlive - sums) >> 15 & laneOnes
	}
	sum, entering, leaving := uint64(before), columns[k.width:][:len(next)], columns[:len(next)]
	live = live[:len(next)]
	for x := 0; x+8 <= len(next); x += 8 {
		in, out, alive := cell.Eight(entering[x:x+8]), cell.Eight(leaving[x:x+8]), cell.Eight(live[x:x+8])
		oddGains := in>>8&laneBytes - out>>8&laneBytes
		odd := (sum + in&laneBytes - out&laneBytes + oddGains) * laneOnes
		cells := lives(odd-oddGains, alive&laneOnes) | lives(odd, alive>>8&laneOnes)<<8
		cell.PutEight(next[x:x+8], cells+alive&^cells*k.unfit)
		sum = odd >> 48
	}
	return int(sum)
}
