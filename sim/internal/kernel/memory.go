package kernel

import (
	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// memory is what one goroutine needs to run a program.
type memory struct {
	layout.Workspace
	wires []layout.Wire
}

func newMemory(t rule.Table, states int, c *circuit) *memory {
	m := new(memory)
	fill(m.Factors[layout.Always][:], 1)
	for term := range 9 {
		m.Terms[term] = factorOf(t, term) * layout.MaxLanes
	}
	for digit := range m.Oldest[1:] {
		fill(m.Youngest[1+digit][:], 2>>digit)
		fill(m.Oldest[1+digit][:], (states-1)>>digit)
	}
	if c != nil {
		m.wires = make([]layout.Wire, c.wires)
		fill(m.wires[layout.AlwaysOn][:], 1)
	}
	return m
}

// factorOf finds one term in the polynomial of a rule by counts. It is the sum of the
// outcomes of all the counts that have only digits of that term.
func factorOf(t rule.Table, term int) (factor uint64) {
	const middle = 1 << 4
	for count := range term + 1 {
		if count&^term != 0 {
			continue
		}
		ring := 1<<count - 1
		neighbourhood := ring&0x0f | ring&0xf0<<1
		if t.Next(neighbourhood | middle) {
			factor ^= layout.IfAlive
		}
		if t.Next(neighbourhood) {
			factor ^= layout.IfDead
		}
	}
	return factor
}

// fill sets every bit of some words to the lowest bit of n.
func fill(words []uint64, n int) {
	for i := range words {
		words[i] = -uint64(n & 1)
	}
}
