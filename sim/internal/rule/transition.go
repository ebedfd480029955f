package rule

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"image/color"
	"sync/atomic"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

// Square is a cell and its eight neighbours, in reading order.
type Square [9]cell.State

// The places in a Square.
const (
	NW = iota
	N
	NE
	W
	C
	E
	SW
	S
	SE
)

// Definition is a rule that is given as a function of a Square.
type Definition struct {
	Name      string
	States    int
	Hexagonal bool
	Colors    []color.RGBA
	Inputs    []int // the places that Next looks at
	// Next may be slow, as its answers are remembered.
	Next func(*Square) cell.State
	// Declares, unless nil, reports whether the text promises the same answer when each
	// input is moved to the one whose index image gives.
	Declares func(image []int) bool
	// Text is what Next was read from. Equal texts give equal rules.
	Text string
	// Portable says that Text is a rule file which should be saved with a pattern.
	Portable bool
}

// Define compiles a definition. One of two states becomes a Table.
func Define(d Definition) (Rule, error) {
	if state := d.Next(new(Square)); state != cell.Dead {
		return Rule{}, fmt.Errorf("it turns empty space to state %d, which would fill the plane at once", state)
	}
	if d.States < 2 || d.States > MaxStates {
		return Rule{}, errors.New("a rule has 2 to 256 states")
	}
	var r Rule
	e := &extra{name: d.Name, states: d.States, colors: d.Colors}
	if d.Portable {
		e.file = d.Text
	}
	if d.States > 2 {
		e.transition, e.definition = newTransition(d.Next, d.Inputs), &d
	} else {
		r = newRule(tabulate(func(n int) bool {
			var s Square
			for i := range s {
				s[i] = cell.State(n >> i & 1)
			}
			return d.Next(&s) == cell.Alive
		}), 2)
	}
	key := sha256.Sum256(fmt.Append(nil, d.Name, d.Portable, d.Colors, d.Text))
	r.hex, r.extra = d.Hexagonal, shared(string(key[:]), e)
	return r, nil
}

// FromFile reports whether a rule came from a rule file. It returns the file's text
// if Golly cannot be expected to have it.
func (r Rule) FromFile() (text string, ok bool) {
	if r.extra == nil || r.extra.marked || r.extra.sum != nil {
		return "", false
	}
	return r.extra.file, true
}

// Transition gives the next state of the middle cell of any Square.
//
// A table of every square would be far too large, but a run meets few of them. So
// the answers are kept in a cache, one to a word, which all goroutines share
// without a lock. The eight neighbours are one 64-bit number, and multiplying that
// by an odd constant loses nothing. The product's top bits pick the word. The word
// holds the rest of them and the middle cell, so a match is exact.
type Transition struct {
	next  func(*Square) cell.State
	seen  uint64 // the bytes of the neighbours that matter
	cache [1 << cacheBits]atomic.Uint64
}

// From its lowest bit, a word of the cache has the answer, the middle cell, a bit
// that is set if the word is in use, and the rest of the product.
const (
	cacheBits = 17
	inUse     = 1 << 16
	scramble  = 0x9e3779b97f4a7c15
)

// packing is the order of the neighbours' bytes in their number.
var packing = [8]int{NW, SW, W, NE, SE, E, N, S}

func newTransition(next func(*Square) cell.State, inputs []int) *Transition {
	t := &Transition{next: next}
	for i, place := range packing {
		for _, input := range inputs {
			if input == place {
				t.seen |= 0xff << (8 * i)
			}
		}
	}
	return t
}

// Next works out one answer, without the cache.
func (t *Transition) Next(s *Square) cell.State { return t.next(s) }

// Row writes the next state of row[i+1] to dst[i]. The three rows of cells are at
// least two longer than dst.
func (t *Transition) Row(dst, above, row, below []cell.State) {
	for x := t.recall(dst, above, row, below); x < len(dst); {
		left, middle, right := column(above, row, below, x), column(above, row, below, x+1), column(above, row, below, x+2)
		slot, tag := t.locate(left, middle, right)
		dst[x] = t.next(&Square{above[x], above[x+1], above[x+2], row[x], row[x+1], row[x+2], below[x], below[x+1], below[x+2]})
		slot.Store(tag | uint64(dst[x]))
		x++
		x += t.recall(dst[x:], above[x:], row[x:], below[x:])
	}
}

// recall is Row up to the first answer that the cache lacks, whose index it returns.
// With no call in its loop, all that it needs stays in registers.
func (t *Transition) recall(dst, above, row, below []cell.State) int {
	left, middle := column(above, row, below, 0), column(above, row, below, 1)
	above, row, below = above[2:len(dst)+2], row[2:len(dst)+2], below[2:len(dst)+2]
	for x := range dst {
		right := column(above, row, below, x)
		slot, tag := t.locate(left, middle, right)
		answer := slot.Load() ^ tag
		if answer > 0xff {
			return x
		}
		dst[x], left, middle = cell.State(answer), middle, right
	}
	return len(dst)
}

// column packs three cells with the middle one highest, where it is easily left out.
func column(above, row, below []cell.State, x int) uint64 {
	return uint64(above[x]) | uint64(below[x])<<8 | uint64(row[x])<<16
}

// locate returns the word of the cache for three columns, and what it holds beside the
// answer if it is theirs.
func (t *Transition) locate(left, middle, right uint64) (slot *atomic.Uint64, tag uint64) {
	product, centre := (left|right<<24|middle<<48)&t.seen*scramble, uint64(uint8(middle>>16))
	return &t.cache[product>>(64-cacheBits)^centre], product<<cacheBits | inUse | centre<<8
}
