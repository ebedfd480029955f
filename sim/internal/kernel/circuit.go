package kernel

import (
	"math/bits"
	"slices"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// A circuit works out any rule for a batch of rows at once. A wire carries one bit
// for each cell, and each gate picks one of two wires by a third.
type circuit struct {
	gates  []layout.Gate
	output int
	wires  int
}

// newCircuit lays a rule's gates out on as few wires as it can, so that they stay
// in the cache.
func newCircuit(t rule.Table) *circuit {
	gates, output := synthesize(t)
	lastUse := make([]int, layout.FirstFreeWire+len(gates))
	for i, g := range gates {
		lastUse[g.selector], lastUse[g.ifOff], lastUse[g.ifOn] = i, i, i
	}
	lastUse[layout.AlwaysOff], lastUse[layout.AlwaysOn] = len(gates), len(gates)

	var holders []int // the signal on each wire
	for input := range layout.FirstFreeWire {
		holders = append(holders, input)
	}
	words := func(signal int) uint64 { return uint64(slices.Index(holders, signal) * len(layout.Wire{})) }
	c := new(circuit)
	for i, g := range gates {
		laid := layout.Gate{Selector: words(g.selector), IfOff: words(g.ifOff), IfOn: words(g.ifOn)}
		signal := layout.FirstFreeWire + i
		if free := slices.IndexFunc(holders, func(held int) bool { return lastUse[held] <= i }); free >= 0 {
			holders[free] = signal
		} else {
			holders = append(holders, signal)
		}
		laid.Out = words(signal)
		c.gates = append(c.gates, laid)
	}
	c.output, c.wires = slices.Index(holders, output), len(holders)
	return c
}

// stepByCircuit takes as many tasks at a time as fill the wires, since most tiles
// have too few rows to repay a pass over the gates.
func (p *program) stepByCircuit(set *instructionSet, m *memory, tasks []layout.Task, depth uint64) {
	c, wires := p.circuit, m.wires
	for len(tasks) > 0 {
		n, rows := set.batch(tasks)
		set.fillWires(tasks[:n], nil, &wires[0][0], 0)
		for y := 0; y < rows && len(c.gates) > 0; y += layout.GateRows {
			set.runGates(c.gates, &wires[0][y])
		}
		p.step(tasks[:n], &m.Workspace, &wires[c.output][0], depth)
		tasks = tasks[n:]
	}
}

// lastRows marks the last row of each band, by the rows in a band.
var lastRows = [...]uint64{1: 0xffffffffffffffff, 2: 0xaaaaaaaaaaaaaaaa, 4: 0x8888888888888888, 8: 0x8080808080808080}

// batch returns how many of the first tasks fit on a wire, and the most rows that they
// fill: a kernel starts each band where it likes, and so needs no more than fixed ones would.
func (s *instructionSet) batch(tasks []layout.Task) (n, rows int) {
	last := lastRows[s.lanes]
	for ; n < len(tasks); n++ {
		// Any other row of a band carries into its last.
		awake := tasks[n].Rows
		more := s.lanes * bits.OnesCount64(((awake&^last+^last)|awake)&last)
		if rows+more > layout.BatchRows {
			break
		}
		rows += more
	}
	return n, rows
}
