package kernel

import (
	"math"
	"math/bits"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// A gate names three signals. The inputs come first, and then each gate's result.
type gate struct{ selector, ifOff, ifOn int }

// A truth is a set of neighbourhoods, such as those in which a signal is on.
type truth [8]uint64

// A synthesis looks for a small circuit for a rule.
//
// It grows a decision tree. Each branch has to be right only for the neighbourhoods
// that reach it, so it ends as soon as any input or earlier gate agrees with the rule
// on those. Counts of neighbours are among the inputs, and most rules differ from a
// rule by counts in only a few shapes: B3/S2-i34q takes 13 gates, and a random rule
// about 100.
type synthesis struct {
	rule    truth
	signals []truth
	gates   []gate
}

// synthesize returns the gates of a rule, and the signal that is its answer.
func synthesize(t rule.Table) (gates []gate, output int) {
	const neighbours, edges, corners = 0b111_101_111, 0b010_101_010, 0b101_000_101
	s := synthesis{rule: truth(t), signals: make([]truth, layout.FirstFreeWire)}
	for n := range 512 {
		count := func(of int) int { return bits.OnesCount(uint(n & of)) }
		inputs := 1<<layout.AlwaysOn | n<<layout.Cells | count(neighbours)&7<<layout.Count |
			count(edges)&3<<layout.EdgeCount | count(corners)&3<<layout.CornerCount
		for i := range s.signals {
			s.signals[i][n/64] |= uint64(inputs>>i&1) << (n % 64)
		}
	}
	output = s.solve(s.signals[layout.AlwaysOn])
	return s.gates, output
}

// solve returns a signal that agrees with the rule on some neighbourhoods.
func (s *synthesis) solve(cases truth) int {
	if signal, ok := s.find(cases); ok {
		return signal
	}
	g := gate{selector: s.bestSelector(cases)}
	off, on := cases.split(s.signals[g.selector])
	g.ifOff = s.solve(off)
	g.ifOn = s.solve(on)

	var result truth
	for i, selector := range s.signals[g.selector] {
		result[i] = s.signals[g.ifOff][i]&^selector | s.signals[g.ifOn][i]&selector
	}
	s.gates, s.signals = append(s.gates, g), append(s.signals, result)
	return len(s.signals) - 1
}

func (s *synthesis) find(cases truth) (signal int, ok bool) {
	for signal := range s.signals {
		i := 0
		for i < len(cases) && (s.signals[signal][i]^s.rule[i])&cases[i] == 0 {
			i++
		}
		if i == len(cases) {
			return signal, true
		}
	}
	return 0, false
}

// bestSelector returns the signal that splits some cases into the easiest two parts.
func (s *synthesis) bestSelector(cases truth) (best int) {
	least := math.MaxInt
	for signal := range s.signals {
		off, on := cases.split(s.signals[signal])
		if off == cases || on == cases {
			continue
		}
		if difficulty := s.difficulty(off) + s.difficulty(on); difficulty < least {
			best, least = signal, difficulty
		}
	}
	return best
}

// difficulty is 0 for cases that a signal solves, and grows with how mixed their
// outcomes are. It is a whole number, so that every machine picks the same gates.
func (s *synthesis) difficulty(cases truth) int {
	if _, ok := s.find(cases); ok {
		return 0
	}
	dead, alive := cases.split(s.rule)
	const scale = 1024
	return scale + int(math.Sqrt(float64(dead.size()*alive.size())*scale*scale))
}

// split returns the part of t outside u, and the part inside.
func (t truth) split(u truth) (outside, inside truth) {
	for i := range t {
		outside[i], inside[i] = t[i]&^u[i], t[i]&u[i]
	}
	return outside, inside
}

func (t truth) size() (n int) {
	for _, word := range t {
		n += bits.OnesCount64(word)
	}
	return n
}
