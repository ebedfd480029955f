package kernel

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// A circuit works out any rule for a batch of rows at once. A wire carries one bit
// for each cell, and each gate picks one of two wires by a third.
type circuit struct {
	gates  []layout.Gate
	output int
	wires  sync.Pool // of *[]layout.Wire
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
	c.output = slices.Index(holders, output)
	c.wires.New = func() any {
		wires := make([]layout.Wire, len(holders))
		for y := range wires[layout.AlwaysOn] {
			wires[layout.AlwaysOn][y] = ^uint64(0)
		}
		return &wires
	}
	return c
}

// stepByCircuit takes as many tasks at a time as fill the wires, since most tiles
// have too few rows to repay a pass over the gates.
func (p *program) stepByCircuit(set *instructionSet, tasks []layout.Task, depth uint64) {
	c := p.circuit
	pooled := c.wires.Get().(*[]layout.Wire)
	defer c.wires.Put(pooled)
	wires := *pooled
	for len(tasks) > 0 {
		n, rows := set.batch(tasks)
		set.fillWires(tasks[:n], nil, &wires[0][0], 0)
		for y := 0; y < rows && len(c.gates) > 0; y += layout.GateRows {
			set.runGates(c.gates, &wires[0][y])
		}
		p.step(tasks[:n], &p.constants, &wires[c.output][0], depth)
		tasks = tasks[n:]
	}
}

// batch returns how many of the first tasks fit on a wire, and the rows they fill.
func (s *instructionSet) batch(tasks []layout.Task) (n, rows int) {
	firstRows := ^uint64(0) / (1<<s.lanes - 1) // of each band
	for ; n < len(tasks); n++ {
		bands := tasks[n].Rows
		for shift := 1; shift < s.lanes; shift *= 2 {
			bands |= bands >> (shift & 63)
		}
		more := s.lanes * bits.OnesCount64(bands&firstRows)
		if rows+more > layout.BatchRows {
			break
		}
		rows += more
	}
	return n, rows
}
