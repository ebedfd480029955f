package main

// An op is something that every target has a template for. In a template, {a}, {b}
// and {c} are the operands and {d} is the result.
type op int

const (
	zero       op = iota
	move          // a
	and           // a & b
	or            // a | b
	xor           // a ^ b
	andNot        // b &^ a
	xorAnd        // a ^ b&c
	pick          // b where a is set, else c
	halves        // the high half of each row of a, and the low half of b
	fromWest      // each row of a shifted up a bit, taking in the highest bit of b
	fromEast      // each row of a shifted down a bit, taking in the lowest bit of b
	load          // the rows at {place}
	store         // puts a at {place}
	reportBand    // notes changes of live cells in a, and of any cells in b

	// The rest work on scalars alone. Each loop runs at least once.
	beginKernel
	index // comes before a load or store whose place has an index, if a target needs it
	endKernel
	loadParam // sets {scalar} to the parameter of that name
	loadField // sets {scalar} to the field of that name in {item}
	loadIndex // sets {lookup} to the word at {place}
	beginItems
	endItems
	beginBands // sets {y} to the first of {rows}, or {lastBand} if that is less, and takes that band out
	endBands
	beginDigits // sets {digit} to {y} in each layer after the first
	endDigits
	prefetch // fetches the layers of the Later task; a target may leave this out
	beginReport
	endReport // stores what was noted in the task at {item}
	clearWireRow
	nextWireRow
)

// A scalar is a pointer, or an index in words, that has a register to itself.
type scalar string

const (
	noIndex scalar = ""

	// Parameters.
	workspace scalar = "workspace"
	wires     scalar = "wires"

	// Fields of a layout.Task.
	dst    scalar = "dst"
	src    scalar = "src"
	west   scalar = "west"
	east   scalar = "east"
	inside scalar = "inside"
	rows   scalar = "rows"

	// Fields of a layout.Gate.
	out      scalar = "out"
	selector scalar = "selector"
	ifOff    scalar = "ifOff"
	ifOn     scalar = "ifOn"

	// Counters.
	bandRow  scalar = "y"
	digitRow scalar = "digit"
	wireRow  scalar = "wireRow"
	// lookup is good only for the next load, so it may share a working register.
	lookup scalar = "lookup"
)

// A place is a vector in memory, index + offset words from base.
type place struct {
	base, index scalar
	offset      int
}

// A value is a vector, named by the instruction that made it.
type value int

const noValue value = -1

type instruction struct {
	op       op
	result   value
	operands []value
	place    place
	scalar   scalar
	loop     int // the instruction at which the loop that this opens or closes begins
}

// A program records what a kernel's description asks for.
type program struct {
	lanes int
	code  []instruction
}

func (p *program) record(i instruction) { p.code = append(p.code, i) }

func (p *program) emit(o op, operands ...value) {
	p.record(instruction{op: o, result: noValue, operands: operands})
}

func (p *program) compute(o op, operands ...value) value {
	result := value(len(p.code))
	p.record(instruction{op: o, result: result, operands: operands})
	return result
}

func (p *program) zero() value                      { return p.compute(zero) }
func (p *program) clone(a value) value              { return p.compute(move, a) }
func (p *program) and(a, b value) value             { return p.compute(and, a, b) }
func (p *program) or(a, b value) value              { return p.compute(or, a, b) }
func (p *program) xor(a, b value) value             { return p.compute(xor, a, b) }
func (p *program) andNot(a, not value) value        { return p.compute(andNot, not, a) }
func (p *program) xorAnd(a, b, c value) value       { return p.compute(xorAnd, a, b, c) }
func (p *program) pick(by, on, off value) value     { return p.compute(pick, by, on, off) }
func (p *program) halves(high, low value) value     { return p.compute(halves, high, low) }
func (p *program) fromWest(row, beside value) value { return p.compute(fromWest, row, beside) }
func (p *program) fromEast(row, beside value) value { return p.compute(fromEast, row, beside) }

// assign and accumulate change a value, to carry it round a loop.
func (p *program) assign(to, v value) {
	p.record(instruction{op: move, result: to, operands: []value{v}})
}

func (p *program) accumulate(to, v value) {
	p.record(instruction{op: or, result: to, operands: []value{to, v}})
}

func (p *program) load(from place) value {
	v := p.compute(load)
	p.code[v].place = from
	return v
}

func (p *program) store(to place, v value) {
	p.record(instruction{op: store, result: noValue, operands: []value{v}, place: to})
}

func (p *program) loadIndex(from place) {
	p.record(instruction{op: loadIndex, result: noValue, place: from})
}

func (p *program) fetch(o op, scalars ...scalar) {
	for _, s := range scalars {
		p.record(instruction{op: o, result: noValue, scalar: s})
	}
}

func (p *program) loop(begin, end op, body func()) {
	start := len(p.code)
	p.record(instruction{op: begin, result: noValue, loop: start})
	body()
	p.record(instruction{op: end, result: noValue, loop: start})
}

func (p *program) eachBand(body func())  { p.loop(beginBands, endBands, body) }
func (p *program) eachDigit(body func()) { p.loop(beginDigits, endDigits, body) }
func (p *program) eachGate(body func())  { p.eachItem(body, out, selector, ifOff, ifOn) }

func (p *program) eachTask(body func()) {
	p.eachItem(func() {
		p.emit(prefetch)
		body()
	}, rows, dst, src, west, east, inside)
}

// eachItem is the outermost loop. Scalars that the body has no use for are dropped later.
func (p *program) eachItem(body func(), fields ...scalar) {
	p.fetch(loadParam, workspace, wires)
	p.record(instruction{op: clearWireRow, result: noValue, scalar: wireRow})
	p.loop(beginItems, endItems, func() {
		p.fetch(loadField, fields...)
		body()
	})
}

// needs reports whether the program reads a scalar.
func (p *program) needs(s scalar) bool {
	for _, i := range p.code {
		if i.place.base == s || i.place.index == s {
			return true
		}
	}
	return s == rows
}

// lastUses returns the last instruction that needs each value.
func (p *program) lastUses() []int {
	last := make([]int, len(p.code))
	for at, i := range p.code {
		for _, v := range i.operands {
			last[v] = at
		}
		if i.loop == 0 {
			continue
		}
		// What a loop takes from outside is needed again in its next round.
		for v := range i.loop {
			if last[v] > i.loop {
				last[v] = at
			}
		}
	}
	return last
}
