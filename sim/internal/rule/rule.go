// Package rule reads and writes rules and boards in Golly's notation.
//
// However a rule is spelt, it is compiled to one of three forms:
//
//   - A [Table] of all 512 neighbourhoods, if only live cells of the 3×3 square
//     matter. The engines that keep a bit for each cell run these.
//   - A [Transition], which is any function of the nine cells' states.
//   - A [Sum], which counts the cells over a longer range.
package rule

import (
	"image/color"
	"runtime"
	"slices"
	"sync"
	"weak"
)

// Rule is sim.Rule. The zero Rule is Conway's Life.
type Rule struct {
	fromLife Table // set where the rule differs from Life
	dying    uint8 // states that a cell passes through between alive and dead
	hex      bool
	extra    *extra // nil if the table says it all
}

// extra is the part of a rule that cannot be compared. Equal rules share one.
type extra struct {
	name       string
	states     int
	colors     []color.RGBA
	transition *Transition
	definition *Definition // of the transition, unless the rule is marked
	sum        *Sum
	marked     bool   // the rule is its table's History or Super form
	onlyWalls  bool   // and keeps no other marks
	file       string // the text that defines it, if that should travel with its patterns
}

var extras sync.Map // from a key to a weak.Pointer[extra]

// shared returns the one extra that has the given key, which is e if there is none yet.
func shared(key string, e *extra) *extra {
	for mine := weak.Make(e); ; {
		other, taken := extras.LoadOrStore(key, mine)
		if !taken {
			runtime.AddCleanup(e, func(key string) { extras.CompareAndDelete(key, mine) }, key)
			return e
		}
		if older := other.(weak.Pointer[extra]).Value(); older != nil {
			return older
		}
		extras.CompareAndDelete(key, other)
	}
}

var life = tabulate(func(n int) bool {
	count := neighbours(n, moore)
	return count == 3 || count == 2 && n&self != 0
})

func newRule(t Table, states int) Rule { return Rule{fromLife: t.xor(life), dying: uint8(states - 2)} }

func (r Rule) table() Table { return r.fromLife.xor(life) }

// States returns how many states a cell has.
func (r Rule) States() int {
	if r.extra != nil {
		return r.extra.states
	}
	return int(r.dying) + 2
}

// Decays reports whether the states from 2 up are dying states.
func (r Rule) Decays() bool { return r.dying > 0 }

// Hexagonal reports whether the cells are hexagons.
func (r Rule) Hexagonal() bool { return r.hex }

// Colors returns the rule's own colour for each state, or nil.
func (r Rule) Colors() []color.RGBA {
	if r.extra == nil {
		return nil
	}
	return slices.Clone(r.extra.colors)
}

// background is the colour of state 0 in the rules that are built in.
const background = 0x0b0d17

func fromHex(values []uint32) (colors []color.RGBA) {
	for _, rgb := range values {
		colors = append(colors, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
	}
	return colors
}

// Transition returns the rule's form if it is a Transition, or else nil.
func (r Rule) Transition() *Transition {
	if r.extra == nil {
		return nil
	}
	return r.extra.transition
}

// Sum returns the rule's form if it is a Sum, or else nil.
func (r Rule) Sum() *Sum {
	if r.extra == nil {
		return nil
	}
	return r.extra.sum
}

// IsTable reports whether the rule's form is the one that Tables returns.
func (r Rule) IsTable() bool { return r.Transition() == nil && r.Sum() == nil }

// Range returns how far a cell sees, in x and in y.
func (r Rule) Range() int64 {
	if s := r.Sum(); s != nil {
		return int64(s.Range)
	}
	return 1
}

// Tables returns the tables that step a rule's even and odd generations.
//
// Under B0 the endless background would come alive. Golly shows the complement
// of every generation in which it has, and so do these tables: all generations
// if a full neighbourhood survives, and the odd ones if not.
func Tables(r Rule) (even, odd Table) {
	t := r.table()
	switch {
	case !t.Next(0):
		return t, t
	case t.Next(full):
		both := tabulate(func(n int) bool { return !t.Next(n ^ full) })
		return both, both
	default:
		return tabulate(func(n int) bool { return !t.Next(n) }),
			tabulate(func(n int) bool { return t.Next(n ^ full) })
	}
}

// Strobes reports whether a rule steps its even and odd generations differently.
func Strobes(r Rule) bool {
	if s := r.Sum(); s != nil {
		return s.strobes
	}
	t := r.table()
	if !t.Next(0) || t.Next(full) {
		return false
	}
	even, odd := Tables(r)
	return even != odd
}
