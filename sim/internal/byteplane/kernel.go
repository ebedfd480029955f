package byteplane

import (
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// A kernel fills out with the next generation. In is out's rectangle, grown by the
// rule's range.
type kernel interface {
	step(out, in sheet, odd bool)
}

func newKernel(r rule.Rule) kernel {
	if s := r.Sum(); s != nil {
		return &sumKernel{Sum: s, states: r.States()}
	}
	return transitionKernel{r.Transition()}
}

// extraPasses returns how many more times than once a kernel goes over each cell.
func extraPasses(r rule.Rule) int64 {
	if s := r.Sum(); s != nil && !slides(s) {
		return int64(len(s.Taps)/tapsAtOnce + 1)
	}
	return 0
}

type transitionKernel struct{ *rule.Transition }

func (k transitionKernel) step(out, in sheet, _ bool) {
	for y := range out.H {
		k.Row(out.row(y), in.row(y), in.row(y+1), in.row(y+2))
	}
}

// sumKernel runs Larger than Life. It finds each cell's fate as if there were no dying
// cells, and then puts those right.
type sumKernel struct {
	*rule.Sum
	states          int
	values, columns []cell.State
	table, sums     []int32
}

func (k *sumKernel) step(out, in sheet, odd bool) {
	values, fates := in, k.Fates[0]
	if odd {
		fates = k.Fates[1]
	}
	if k.states > 2 || !k.CountsLive() {
		k.values = resized(k.values, in.W*in.H)
		values.cells = k.values
		for i, state := range in.cells {
			values.cells[i] = cell.State(k.Value[state])
		}
	}
	if slides(k.Sum) {
		k.slide(out, values, fates)
	} else {
		k.tap(out, in, values, fates)
	}
	for y := int64(0); y < out.H && k.states > 2; y++ {
		age(out.row(y), in.from(out.X, out.Y+y), k.states)
	}
}

func age(next, now []cell.State, states int) {
	for x, state := range now[:len(next)] {
		if int(state) == states-1 {
			next[x] = cell.Dead
		} else if state > cell.Alive {
			next[x] = state + 1
		}
	}
}

// slides reports whether a sum is over a square whose columns' counts fit in a byte.
func slides(s *rule.Sum) bool { return s.Box && s.CountsLive() && 2*s.Range+2 <= 0xff }

// slide counts the live cells of a square. It keeps the count of each of the square's
// columns, and moves those down a row eight at a time. Along a row, the sum gains a
// column and loses one.
func (k *sumKernel) slide(out, live sheet, fates []cell.State) {
	width := int64(2*k.Range + 1)
	k.columns = resized(k.columns, 2*live.W)
	clear(k.columns)
	columns, leaving := k.columns[:live.W], k.columns[live.W:]
	for y := range width - 1 {
		moveDown(columns, live.row(y), leaving)
	}
	// A live cell's fate is just after a dead one's, less two if it is not to count itself.
	self := 2*k.Weight(0, 0) - 1
	for y := range out.H {
		moveDown(columns, live.row(y+width-1), leaving)
		leaving = live.row(y)
		slideRow(out.row(y), live.from(out.X, out.Y+y), columns, fates, self)
	}
}

func moveDown(columns, entering, leaving []cell.State) {
	x := 0
	for ; x+8 <= len(columns); x += 8 {
		cell.PutEight(columns[x:x+8], cell.Eight(columns[x:x+8])+cell.Eight(entering[x:x+8])-cell.Eight(leaving[x:x+8]))
	}
	for ; x < len(columns); x++ {
		columns[x] += entering[x] - leaving[x]
	}
}

func slideRow(next, live, columns, fates []cell.State, self int) {
	sum, behind := 0, len(columns)-len(next)
	for _, count := range columns[:behind] {
		sum += int(count)
	}
	entering, leaving := columns[behind:][:len(next)], columns[:len(next)]
	for x, alive := range live[:len(next)] {
		sum += int(entering[x])
		next[x] = fates[2*sum+int(alive)*self]
		sum -= int(leaving[x])
	}
}

const tapsAtOnce = 4

// tap sums a neighbourhood of any shape from a summed-area table: see rule.Tap. The
// table may overflow, as the sums that are taken from it do not.
func (k *sumKernel) tap(out, in, values sheet, fates []cell.State) {
	stride := in.W + 1
	k.table, k.sums = resized(k.table, stride*(in.H+1)), resized(k.sums, out.W)
	clear(k.table[:stride])
	for y := range in.H {
		above, corners, total := k.table[y*stride+1:][:in.W], k.table[(y+1)*stride:][:stride], int32(0)
		corners[0] = 0
		for x, value := range values.row(y) {
			total += int32(value)
			corners[x+1] = above[x] + total
		}
	}
	for y := range out.H {
		clear(k.sums)
		for i := 0; i < len(k.Taps); i += tapsAtOnce {
			var taps [tapsAtOnce]rule.Tap
			copy(taps[:], k.Taps[i:])
			addTaps(k.sums, k.table[y*stride:], int(stride), &taps)
		}
		next, now := out.row(y), in.from(out.X, out.Y+y)
		for x, sum := range k.sums {
			next[x] = fates[2*(int(sum)-k.Least)+int(now[x]&1)]
		}
	}
}

func addTaps(sums, table []int32, stride int, taps *[tapsAtOnce]rule.Tap) {
	from := func(t rule.Tap) ([]int32, int32) { return table[t.Y*stride+t.X:][:len(sums)], int32(t.Factor) }
	a, fa := from(taps[0])
	b, fb := from(taps[1])
	c, fc := from(taps[2])
	d, fd := from(taps[3])
	for x := range sums {
		sums[x] += fa*a[x] + fb*b[x] + fc*c[x] + fd*d[x]
	}
}
