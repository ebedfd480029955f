package main

import (
	"unsafe"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)

// This file is the one description of every kernel.
//
// A value is a vector of rows, and a row is a word of 64 cells. A number has a value
// for each of its binary digits, so a few logical operations add up the neighbours
// of all those cells at once. A band is as many rows as fit in a vector.

var kernels = []kernel{
	{"life", stepParams, func(p *program) { p.step(p.life, p.twoStates) }},
	{"byCount", stepParams, func(p *program) { p.step(p.byCount, p.twoStates) }},
	{"byCountAged", stepParams, func(p *program) { p.step(p.byCount, p.generations) }},
	// Any other rule is a circuit, which takes three kernels in turn.
	{"fillWires", stepParams, (*program).fillWires},
	{"runGates", gateParams, (*program).runGates},
	{"byWire", stepParams, func(p *program) { p.step(p.byWire, p.twoStates) }},
	{"byWireAged", stepParams, func(p *program) { p.step(p.byWire, p.generations) }},
}

// step joins a way to find the cells that the rule has alive next, and a way to
// write them.
func (p *program) step(decide func() value, write func(wouldLive value)) {
	p.eachTask(func() {
		p.emit(beginReport)
		p.eachBand(func() { write(decide()) })
		p.emit(endReport)
	})
}

// row is the place of the band in a layer, or of the rows dy below it.
func row(of scalar, dy int) place { return place{of, bandRow, layout.Top + dy} }

// halfAdd and add sum two and three digits.
func (p *program) halfAdd(a, b value) (sum, carry value) { return p.xor(a, b), p.and(a, b) }

func (p *program) add(a, b, c value) (sum, carry value) {
	differ := p.xor(a, b)
	return p.xor(differ, c), p.pick(differ, c, a)
}

// beside returns words whose highest bits are the cells just west of some rows, and
// whose lowest bits are the cells just east.
func (p *program) beside(dy int) value {
	return p.halves(p.load(row(west, dy)), p.load(row(east, dy)))
}

// neighbours returns each cell, and its count of neighbours as ones + 2·twos + 2·carry
// + 4·fours. Columns of three cells are summed first, and then shifted left and right.
func (p *program) neighbours() (self, ones, twos, carry, fours value) {
	outerOnes, outerTwos := p.add(p.beside(-1), p.beside(0), p.beside(1))
	pairOnes, pairTwos := p.halfAdd(p.load(row(src, -1)), p.load(row(src, 1)))
	self = p.load(row(src, 0))
	columnOnes, columnTwos := p.xor(pairOnes, self), p.xorAnd(pairTwos, pairOnes, self)

	ones, carry = p.add(pairOnes, p.fromWest(columnOnes, outerOnes), p.fromEast(columnOnes, outerOnes))
	twos, fours = p.add(pairTwos, p.fromWest(columnTwos, outerTwos), p.fromEast(columnTwos, outerTwos))
	return self, ones, twos, carry, fours
}

// life is Conway's rule: the count is 2 or 3, and it is odd or the cell is alive.
func (p *program) life() value {
	self, ones, twos, carry, fours := p.neighbours()
	return p.andNot(p.and(p.xor(twos, carry), p.or(ones, self)), fours)
}

// byCount is any rule in which only the number of neighbours matters.
func (p *program) byCount() value {
	self, ones, twos, carry, fours := p.neighbours()
	twos, carry = p.halfAdd(twos, carry)
	fours, eights := p.halfAdd(fours, carry)
	factor := func(i int) place { return place{workspace, noIndex, i * layout.MaxLanes} }
	p.store(factor(layout.IfAlive), self)
	p.store(factor(layout.IfDead), p.xor(self, p.load(factor(layout.Always))))
	// A count of 8 has no other digit, so it needs only one term.
	return p.xorAnd(p.polynomial(0, ones, twos, fours), eights, p.polynomial(8))
}

// polynomial sums the rule's terms over some digits, from the given term on, by
// Horner's method.
func (p *program) polynomial(term int, digits ...value) value {
	last := len(digits) - 1
	if last < 0 {
		p.loadIndex(place{workspace, noIndex, words(unsafe.Offsetof(layout.Workspace{}.Terms)) + term})
		return p.load(place{workspace, lookup, 0})
	}
	without := p.polynomial(term, digits[:last]...)
	return p.xorAnd(without, digits[last], p.polynomial(term+1<<last, digits[:last]...))
}

// overwrite stores the cells that lie inside the fence, and returns those that changed.
func (p *program) overwrite(to place, cells value) (flips value) {
	old := p.load(to)
	flips = p.and(p.xor(cells, old), p.load(row(inside, 0)))
	p.store(to, p.xor(old, flips))
	return flips
}

func (p *program) twoStates(wouldLive value) {
	flips := p.overwrite(row(dst, 0), wouldLive)
	p.emit(reportBand, flips, flips)
}

// generations writes a band under a Generations rule. A live cell that does not
// survive enters the first dying state. A dying cell cannot be born, and counts up
// until it passes the last state. The count is a ripple-carry adder.
func (p *program) generations(wouldLive value) {
	digitOf := func(s scalar, offset uintptr) place { return place{s, digitRow, words(offset) + layout.Top} }
	dying, goesOn := p.zero(), p.zero()
	p.eachDigit(func() {
		digit := p.load(digitOf(src, 0))
		p.accumulate(dying, digit)
		p.accumulate(goesOn, p.xor(digit, p.load(digitOf(workspace, unsafe.Offsetof(layout.Workspace{}.Oldest)))))
	})
	liveFlips := p.overwrite(row(dst, 0), p.andNot(wouldLive, dying))

	died, carry, allFlips := p.andNot(p.load(row(src, 0)), wouldLive), dying, p.clone(liveFlips)
	p.eachDigit(func() {
		sum, next := p.halfAdd(carry, p.load(digitOf(src, 0)))
		p.assign(carry, next)
		digit := p.xorAnd(p.and(sum, goesOn), died, p.load(digitOf(workspace, unsafe.Offsetof(layout.Workspace{}.Youngest))))
		p.accumulate(allFlips, p.overwrite(digitOf(dst, 0), digit))
	})
	p.emit(reportBand, liveFlips, allFlips)
}

// fillWires sets a circuit's inputs, with the bands of all the tasks end to end.
func (p *program) fillWires() {
	put := func(first int, values ...value) {
		for i, v := range values {
			p.store(place{wires, wireRow, (first + i) * len(layout.Wire{})}, v)
		}
	}
	across := func(dy int) (left, middle, right value) {
		middle, outer := p.load(row(src, dy)), p.beside(dy)
		left, right = p.fromWest(middle, outer), p.fromEast(middle, outer)
		put(layout.Cells+3*(dy+1), left, middle, right)
		return left, middle, right
	}
	addFour := func(a, b, c, d value) (ones, twos, fours value) {
		ones, twos = p.add(a, b, c)
		ones, carry := p.halfAdd(ones, d)
		twos, fours = p.halfAdd(twos, carry)
		return ones, twos, fours
	}
	p.eachTask(func() {
		p.eachBand(func() {
			nw, n, ne := across(-1)
			w, _, e := across(0)
			sw, s, se := across(1)
			edgeOnes, edgeTwos, edgeFours := addFour(n, e, s, w)
			cornerOnes, cornerTwos, cornerFours := addFour(nw, ne, sw, se)
			ones, carry := p.halfAdd(edgeOnes, cornerOnes)
			twos, carry := p.add(edgeTwos, cornerTwos, carry)
			put(layout.Count, ones, twos, p.xor(p.xor(edgeFours, cornerFours), carry))
			put(layout.EdgeCount, edgeOnes, edgeTwos)
			put(layout.CornerCount, cornerOnes, cornerTwos)
			p.emit(nextWireRow)
		})
	})
}

// runGates runs a circuit on the first layout.GateRows rows at wires.
func (p *program) runGates() {
	p.eachGate(func() {
		for y := 0; y < layout.GateRows; y += p.lanes {
			on := func(wire scalar) place { return place{wires, wire, y} }
			p.store(on(out), p.pick(p.load(on(selector)), p.load(on(ifOn)), p.load(on(ifOff))))
		}
	})
}

// byWire takes each band's answer from the wire at wires, in fillWires's order.
func (p *program) byWire() value {
	defer p.emit(nextWireRow)
	return p.load(place{wires, wireRow, 0})
}

func words(bytes uintptr) int { return int(bytes / 8) }
