package rulefile

import (
	"math/bits"
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// index finds the first of a table's transitions that matches a square, 64 at a time.
// For each input and state it has a bit for each transition, which is set if that
// state is allowed there.
//
// The 40,320 orders of a ring that permutes are not spelt out. Each of its cells
// allows all that any of them does, and what passes that test is then paired off.
type index struct {
	inputs  []int
	allowed [][]uint64 // by input·states + state
	states  int
	outputs []cell.State
	rings   [][][]cell.State // of each transition, if they permute

	// pending gathers the bits of the latest 64 transitions for each set of states, so
	// that a large set is gone through once for them all.
	pending map[setKey]*pendingSet
}

type pendingSet struct {
	states      []cell.State
	transitions uint64
}

// setKey is a slice of states at an input, in a form that can be a key.
type setKey struct {
	input int
	first *cell.State
	count int
}

func (t *table) index() *index {
	x := &index{inputs: t.neighbourhood.inputs, states: t.states, pending: map[setKey]*pendingSet{}}
	x.allowed = make([][]uint64, len(x.inputs)*t.states)
	for i := range x.allowed {
		x.allowed[i] = make([]uint64, (t.expanded+63)/64)
	}
	for _, tr := range t.transitions {
		tr.expand(func(sets [][]cell.State) {
			for _, image := range t.images {
				x.add(sets, image, t.permutes)
			}
		})
	}
	x.flush()
	return x
}

// expand calls add with the states of each term, for each choice of the bound variables.
func (tr transition) expand(add func(sets [][]cell.State)) {
	choices, sets := make([]int, len(tr.bound)), make([][]cell.State, len(tr.terms))
	for {
		for i, term := range tr.terms {
			if sets[i] = term.states; term.bound >= 0 {
				sets[i] = term.states[choices[term.bound]:][:1]
			}
		}
		add(sets)
		i := 0
		for ; i < len(choices) && choices[i] == len(tr.bound[i])-1; i++ {
			choices[i] = 0
		}
		if i == len(choices) {
			return
		}
		choices[i]++
	}
}

func (x *index) add(sets [][]cell.State, image []int, permutes bool) {
	n := len(x.outputs)
	x.outputs = append(x.outputs, sets[len(image)][0])
	if permutes {
		x.rings = append(x.rings, slices.Clone(sets[1:len(image)]))
	}
	for input, from := range image {
		if permutes {
			input = min(input, 1) // the ring shares one row
		}
		key := setKey{input, &sets[from][0], len(sets[from])}
		if x.pending[key] == nil {
			x.pending[key] = &pendingSet{states: sets[from]}
		}
		x.pending[key].transitions |= 1 << (n % 64)
	}
	if n%64 == 63 {
		x.flush()
	}
}

func (x *index) flush() {
	word := (len(x.outputs) - 1) / 64
	for key, set := range x.pending {
		for _, state := range set.states {
			x.allowed[key.input*x.states+int(state)][word] |= set.transitions
		}
	}
	clear(x.pending)
}

// next returns the output of the first match. With none, the cell stays as it is.
func (x *index) next(s *rule.Square) cell.State {
	var rows [len(s)][]uint64
	var cells [len(s)]cell.State
	for i, place := range x.inputs {
		input := i
		if x.rings != nil {
			input = min(i, 1)
		}
		cells[i], rows[i] = s[place], x.allowed[input*x.states+int(s[place])]
	}
	for word, matches := range rows[0] {
		for i := 1; i < len(x.inputs) && matches != 0; i++ {
			matches &= rows[i][word]
		}
		for ; matches != 0; matches &= matches - 1 {
			n := 64*word + bits.TrailingZeros64(matches)
			if x.rings == nil || pairsOff(cells[1:len(x.inputs)], x.rings[n], 0, new([256]bool)) {
				return x.outputs[n]
			}
		}
	}
	return s[rule.C]
}

// pairsOff reports whether each cell can have a set of its own that holds its state.
// Taken marks the sets that earlier cells have, and tried the choices that have failed.
func pairsOff(cells []cell.State, sets [][]cell.State, taken uint8, tried *[256]bool) bool {
	if len(cells) == 0 {
		return true
	}
	for i, set := range sets {
		if with := taken | 1<<i; with != taken && !tried[with] && slices.Contains(set, cells[0]) {
			if tried[with] = true; pairsOff(cells[1:], sets, with, tried) {
				return true
			}
		}
	}
	return false
}
