package seed

import (
	"bufio"
	"fmt"
	"io"

	"github.com/lifegif/lifegif/sim/internal/bytetree"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// writeMacrocell writes the kind of file that Golly reads under the seed's rule: with drawn
// leaves for its own rules of two states, and with states for all others.
func writeMacrocell(w io.Writer, s Seed) error {
	p := s.inGolly()
	_, fromFile := rule.Rule(s.Rule).FromFile()
	withStates := fromFile || s.Rule.States() > 2 || cell.MaxState(p) > cell.Alive
	if withStates && !cell.Unpackable(p) {
		return fmt.Errorf("cannot write %d cells under %s: %w", p.Population(), s.Rule, errTooManyStates)
	}
	out := macrocellWriter{Writer: bufio.NewWriter(w)}
	fmt.Fprintf(out, "[M2] (lifegif)\n#R %s\n", s.ruleText())
	if s.OddStart {
		fmt.Fprintln(out, "#G 1")
	}
	writeCredits(out.Writer, s, "#C ", "#C ", "#C ")
	switch {
	case p.Population() == 0:
	case withStates:
		store := bytetree.NewStore()
		root, level := store.Add(p)
		stateWriter{&out, store, map[stateNode]int{}}.square(root, level)
	default:
		out.twoStates(cell.TreeOf(p))
	}
	return out.Flush()
}

func (w *macrocellWriter) twoStates(t *cell.Tree) {
	w.tree, w.squares, w.drawn = t, map[cell.Ref]int{0: 0}, map[[drawnSide]uint8]int{{}: 0}
	q, level := t.Quad(t.Root()), cell.TopLevel
	for ; level > cell.LeafLevel+1; level-- {
		centre, whole := cell.Centre(t, q)
		if !whole {
			break
		}
		q = centre
	}
	w.quad(q, level)
}

// macrocellWriter writes each distinct node once, and remembers its number. The
// bufio.Writer keeps the first error for Flush.
type macrocellWriter struct {
	*bufio.Writer
	tree    *cell.Tree
	squares map[cell.Ref]int
	drawn   map[[drawnSide]uint8]int
	last    int
}

func (w *macrocellWriter) square(r cell.Ref, level int) int {
	number, ok := w.squares[r]
	if ok {
		return number
	}
	if r.IsLeaf() {
		number = w.leaf(w.tree.Leaf(r))
	} else {
		number = w.quad(w.tree.Quad(r), level)
	}
	w.squares[r] = number
	return number
}

func (w *macrocellWriter) quad(q cell.Quad, level int) int {
	var quarters [4]int
	for i, r := range q {
		quarters[i] = w.square(r, level-1)
	}
	return w.branch(level, quarters)
}

func (w *macrocellWriter) leaf(l *cell.Leaf) int {
	var quarters [4]int
	for i := range quarters {
		var rows [drawnSide]uint8
		for y := range rows {
			rows[y] = uint8(l[i/2*drawnSide+y] >> (i % 2 * drawnSide))
		}
		quarters[i] = w.draw(rows)
	}
	return w.branch(cell.LeafLevel, quarters)
}

func (w *macrocellWriter) branch(level int, q [4]int) int {
	fmt.Fprintf(w, "%d %d %d %d %d\n", level, q[0], q[1], q[2], q[3])
	w.last++
	return w.last
}

func (w *macrocellWriter) draw(rows [drawnSide]uint8) int {
	if number, ok := w.drawn[rows]; ok {
		return number
	}
	used := rows[:]
	for used[len(used)-1] == 0 {
		used = used[:len(used)-1]
	}
	line := make([]byte, 0, drawnSide*(drawnSide+1))
	for _, row := range used {
		for ; row != 0; row >>= 1 {
			line = append(line, ".*"[row&1])
		}
		line = append(line, '$')
	}
	fmt.Fprintf(w, "%s\n", line)
	w.last++
	w.drawn[rows] = w.last
	return w.last
}

// stateWriter writes the nodes of a file of many states.
type stateWriter struct {
	out     *macrocellWriter
	store   *bytetree.Store
	numbers map[stateNode]int
}

// stateNode is a square of the store, or at level 1 four states of a byte each.
type stateNode struct {
	bytetree.Ref
	level int
}

func (w stateWriter) square(r bytetree.Ref, level int) int {
	number, ok := w.numbers[stateNode{r, level}]
	if ok || r == 0 {
		return number
	}
	var quarters [4]int
	for i := range quarters {
		switch level {
		case 1:
			quarters[i] = int(uint8(r >> (8 * i)))
		case bytetree.LeafLevel:
			rows, shift := w.store.Quad(level, r), 16*(i%2)
			quarters[i] = w.square(rows[i&2]>>shift&0xffff|rows[i|1]>>shift<<16, 1)
		default:
			quarters[i] = w.square(w.store.Quad(level, r)[i], level-1)
		}
	}
	number = w.out.branch(level, quarters)
	w.numbers[stateNode{r, level}] = number
	return number
}
