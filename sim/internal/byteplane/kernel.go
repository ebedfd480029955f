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
		k := &sumKernel{Sum: s, states: r.States(), mapsValues: r.States() > 2 || !s.CountsLive()}
		for parity := 0; parity < 2 && slides(s); parity++ {
			k.sliders[parity] = newSlider(s, s.Fates[parity], r.States())
		}
		return k
	}
	return transitionKernel{r.Transition()}
}

// cellCost returns the work of stepping a cell, in parts of a unit of engine.Engine.Work.
func cellCost(r rule.Rule) int64 {
	switch s := r.Sum(); {
	case s == nil:
		return 4
	case slides(s):
		return 1 + int64(min(r.States()-2, 1))*3
	default:
		return 4 + int64(len(s.Taps)/tapsAtOnce)
	}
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
	states      int
	mapsValues  bool       // a state is not its own value
	sliders     [2]*slider // for each parity, if the neighbourhood suits them
	values      []cell.State
	table, sums []int32
}

func (k *sumKernel) step(out, in sheet, odd bool) {
	values, parity := in, 0
	if odd {
		parity = 1
	}
	if k.mapsValues {
		k.values = resized(k.values, in.W*in.H)
		values.cells = k.values
		for i, state := range in.cells {
			values.cells[i] = cell.State(k.Value[state])
		}
	}
	if s := k.sliders[parity]; s != nil {
		s.step(out, values)
	} else {
		k.tap(out, in, values, k.Fates[parity])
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

const tapsAtOnce = 4

// tap sums a neighbourhood of any shape from a summed-area table: see rule.Tap. The taps
// undo the table's summing exactly, so it may overflow, and its border may be left at 0.
func (k *sumKernel) tap(out, in, values sheet, fates []cell.State) {
	const border = rule.AxesReach
	stride := int(in.W) + 2*border
	entry := func(x, y int) int { return (y+border)*stride + x + border }
	k.table, k.sums = resized(k.table, int64(entry(0, int(in.H)))), resized(k.sums, out.W)
	clear(k.table)
	a, b := k.Axes[0].Y*stride+k.Axes[0].X, k.Axes[1].Y*stride+k.Axes[1].X
	for y := range int(in.H) {
		at := entry(0, y)
		sumRow(k.table[at:], k.table[at-a:], k.table[at-b:], k.table[at-a-b:], values.row(int64(y)))
	}
	for y := range out.H {
		clear(k.sums)
		for i := 0; i < len(k.Taps); i += tapsAtOnce {
			var taps [tapsAtOnce]rule.Tap
			copy(taps[:], k.Taps[i:])
			addTaps(k.sums, k.table, entry(k.Range, int(y)+k.Range), stride, &taps)
		}
		decide(out.row(y), in.from(out.X, out.Y+y), k.sums, fates, k.Least)
	}
}

// These three are kept out of line so that each loop has the registers to itself.
//
//go:noinline
func sumRow(entries, backA, backB, backBoth []int32, values []cell.State) {
	entries, backA, backB, backBoth = entries[:len(values)], backA[:len(values)], backB[:len(values)], backBoth[:len(values)]
	for x, value := range values {
		entries[x] = int32(value) + backB[x] - backBoth[x] + backA[x]
	}
}

//go:noinline
func decide(next, now []cell.State, sums []int32, fates []cell.State, least int) {
	next, now = next[:len(sums)], now[:len(sums)]
	for x, sum := range sums {
		next[x] = fates[2*(int(sum)-least)+int(now[x]&1)]
	}
}

//go:noinline
func addTaps(sums, table []int32, middle, stride int, taps *[tapsAtOnce]rule.Tap) {
	from := func(t rule.Tap) ([]int32, int32) { return table[middle+t.Y*stride+t.X:][:len(sums)], int32(t.Factor) }
	a, fa := from(taps[0])
	b, fb := from(taps[1])
	c, fc := from(taps[2])
	d, fd := from(taps[3])
	for x := range sums {
		sums[x] += fa*a[x] + fb*b[x] + fc*c[x] + fd*d[x]
	}
}
