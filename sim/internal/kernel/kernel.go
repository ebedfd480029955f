// Package kernel steps tiles of 64×64 cells, a machine word to a row, and only the
// rows that are asked for.
//
// A rule runs in one of three ways. Life has a kernel of its own. A rule that only
// counts neighbours is a polynomial in the digits of the count. Any other is compiled
// to a circuit. The kernels are described once, in gen/kernels.go, and generated from
// there for AVX2, AVX-512, NEON and plain Go.
package kernel

//go:generate go run ./gen

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// An instructionSet is the generated kernels for one kind of processor. Each needs
// at least one item.
type instructionSet struct {
	name  string
	lanes int // the rows in a vector

	life, byCount, byCountAged, fillWires, byWire, byWireAged stepFunc

	runGates func(gates []layout.Gate, wires *uint64)
}

type stepFunc func(tasks []layout.Task, workspace *layout.Workspace, wires *uint64, depth uint64)

var fastest = supported()[0]

// Kernel is a compiled rule. It never changes, and is safe for concurrent use.
type Kernel struct {
	rule     rule.Rule
	set      *instructionSet
	programs [2]*program // for even and odd generations
}

// A program is one table of a rule, ready to run.
type program struct {
	step     stepFunc
	circuit  *circuit // nil if the step needs none
	cost     int
	memories sync.Pool // of *memory
}

// The cycle detector starts thousands of worlds under one rule.
var latest atomic.Pointer[Kernel]

// For returns the kernel of a rule.
func For(r rule.Rule) *Kernel {
	k := latest.Load()
	if k == nil || k.rule != r {
		k = compile(r, fastest)
		latest.Store(k)
	}
	return k
}

func compile(r rule.Rule, set *instructionSet) *Kernel {
	k := &Kernel{rule: r, set: set}
	even, odd := rule.Tables(r)
	k.programs[0] = k.newProgram(even)
	if k.programs[1] = k.programs[0]; odd != even {
		k.programs[1] = k.newProgram(odd)
	}
	return k
}

func (k *Kernel) newProgram(t rule.Table) *program {
	p := new(program)
	life, _ := rule.Tables(rule.Rule{})
	aged := k.set.byCountAged
	switch {
	case t == life:
		p.step, p.cost = k.set.life, 1
	case t.Totalistic():
		p.step, p.cost = k.set.byCount, 2
	default:
		p.circuit = newCircuit(t)
		p.step, p.cost, aged = k.set.byWire, 3+len(p.circuit.gates)/8, k.set.byWireAged
	}
	if digits := k.Layers() - 1; digits > 0 {
		p.step, p.cost = aged, p.cost+digits
	}
	p.memories.New = func() any { return newMemory(t, k.rule.States(), p.circuit) }
	return p
}

// Layers returns how many layers a tile has.
func (k *Kernel) Layers() int {
	if k.rule.States() == 2 {
		return 1
	}
	return 1 + bits.Len(uint(k.rule.States()-1))
}

// Cost returns about how many steps of Life one step takes as long as. It is the
// same on every instruction set.
func (k *Kernel) Cost() int { return k.programs[0].cost }

// Step does some tasks, whose present generation has the given parity.
func (k *Kernel) Step(parity int, tasks []layout.Task) {
	p, depth := k.programs[parity], uint64(k.Layers()*len(layout.Layer{}))
	if len(tasks) == 0 {
		return
	}
	m := p.memories.Get().(*memory)
	defer p.memories.Put(m)
	if p.circuit == nil {
		p.step(tasks, &m.Workspace, nil, depth)
	} else {
		p.stepByCircuit(k.set, m, tasks, depth)
	}
}
