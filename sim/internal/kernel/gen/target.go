package main

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)

// A target is an instruction set, given as a template for each op. Semicolons part
// the lines of a template. Any name in braces that is not an operand or one of the
// facts in writer.expand is a scalar, and gets a register at its first mention.
type target struct {
	name      string // ends the name of each kernel
	file      string
	header    string
	lanes     int
	vectors   []string // the registers free for values
	scalars   []string // and for scalars; nil if scalars go by their own names
	working   string   // the register that templates work in, which also holds lookup
	templates map[op]string
	// folds lists the ops whose last operand may be left in memory.
	folds []op
	// address is the template for a place, given its offset in words.
	address func(p place) string
}

// A kernel is one function. Every kernel loops over a slice of items, which must
// not be empty.
type kernel struct {
	name     string
	params   params
	describe func(*program)
}

type params struct {
	text    string
	item    reflect.Type
	offsets map[scalar]int // in the arguments, on a 64-bit machine
	size    int
}

var (
	// depth is the number of words in all the layers of a tile.
	stepParams = params{
		"items []layout.Task, workspace *layout.Workspace, wires *uint64, depth uint64",
		reflect.TypeFor[layout.Task](), map[scalar]int{workspace: 24, wires: 32}, 48,
	}
	gateParams = params{"items []layout.Gate, wires *uint64", reflect.TypeFor[layout.Gate](), map[scalar]int{wires: 24}, 32}
)

// A writer turns one kernel into the text of one target.
type writer struct {
	target
	kernel  kernel
	values  map[value]string // the register or place that holds each value in use
	free    []string
	used    []string // every vector register that has held a value
	scalars map[string]string
}

// lines returns a kernel's code.
func (t target) lines(k kernel) []string {
	p := program{lanes: t.lanes}
	k.describe(&p)
	w := writer{target: t, kernel: k, values: map[value]string{}, free: slices.Clone(t.vectors), scalars: map[string]string{string(lookup): t.working}}
	last := p.lastUses()

	var body []string
	for at, i := range p.code {
		switch {
		case i.scalar != "" && !p.needs(i.scalar):
		case i.op == load && last[at] == at+1 && w.canFold(p.code[at+1], i.result):
			w.values[i.result] = w.expand("{place}", i)
		default:
			// The result never shares a register with an operand, so a template may
			// use it as working space.
			if i.result == value(at) {
				w.values[i.result] = w.takeVector()
			}
			if i.place.index != noIndex && t.templates[index] != "" {
				body = append(body, w.expand(t.templates[index], i))
			}
			body = append(body, w.expand(t.templates[i.op], i))
			w.release(func(v value) bool { return last[v] <= at })
		}
	}
	all := slices.Concat([]string{w.expand(t.templates[beginKernel], instruction{})}, body, []string{t.templates[endKernel]})
	return strings.Split(strings.Join(all, "; "), "; ")
}

func (w *writer) canFold(next instruction, v value) bool {
	return slices.Contains(w.folds, next.op) && slices.Index(next.operands, v) == len(next.operands)-1
}

func (w *writer) takeVector() string {
	register := w.free[0]
	w.free = w.free[1:]
	if !slices.Contains(w.used, register) {
		w.used = append(w.used, register)
	}
	return register
}

func (w *writer) release(done func(value) bool) {
	inUse := map[string]bool{}
	for v, register := range w.values {
		inUse[register] = inUse[register] || !done(v)
	}
	w.free = slices.DeleteFunc(slices.Clone(w.vectors), func(register string) bool { return inUse[register] })
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// expand fills in a template for an instruction.
func (w *writer) expand(template string, i instruction) string {
	return placeholder.ReplaceAllStringFunc(template, func(name string) string {
		switch name = name[1 : len(name)-1]; name {
		case "a", "b", "c":
			return w.values[i.operands[name[0]-'a']]
		case "d":
			return w.values[i.result]
		case "place":
			return w.expand(w.address(i.place), i)
		case "base":
			return w.scalar(string(i.place.base))
		case "index":
			return w.scalar(string(i.place.index))
		case "scalar":
			return w.scalar(string(i.scalar))
		}
		if fact, ok := w.fact(name, i); ok {
			return fact
		}
		return w.scalar(name)
	})
}

// fact returns a name or a number that a template may ask for.
func (w *writer) fact(name string, i instruction) (string, bool) {
	item := w.kernel.params.item
	if field, ok := item.FieldByName(name); ok {
		return strconv.Itoa(int(field.Offset)), true
	}
	field, _ := item.FieldByNameFunc(func(f string) bool { return strings.EqualFold(f, string(i.scalar)) })
	fact, ok := map[string]string{
		"kernel":      w.kernel.name + w.name,
		"params":      w.kernel.params.text,
		"paramsSize":  fmt.Sprint(w.kernel.params.size),
		"param":       fmt.Sprintf("%s+%d", i.scalar, w.kernel.params.offsets[i.scalar]),
		"field":       field.Name,
		"fieldOffset": fmt.Sprint(field.Offset),
		"itemSize":    fmt.Sprint(item.Size()),
		"vectors":     strings.Join(w.used, ", "),
		"loop":        fmt.Sprint("loop", i.loop),
		"lanes":       fmt.Sprint(w.lanes),
		"lastBand":    fmt.Sprint(layout.Side - w.lanes),
		"laneMask":    fmt.Sprint(1<<w.lanes - 1),
		"layerWords":  fmt.Sprint(len(layout.Layer{})),
	}[name]
	return fact, ok
}

func (w *writer) scalar(name string) string {
	if w.target.scalars == nil {
		return name
	}
	if _, ok := w.scalars[name]; !ok {
		w.scalars[name] = w.target.scalars[len(w.scalars)-1]
	}
	return w.scalars[name]
}

// numbered returns the names of n registers.
func numbered(prefix string, n int) (names []string) {
	for i := range n {
		names = append(names, prefix+strconv.Itoa(i))
	}
	return names
}
