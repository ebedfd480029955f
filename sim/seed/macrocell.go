package seed

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A macrocell file is Golly's dump of a quadtree. After the header, each line is
// a node, numbered from 1: either 8×8 cells drawn with ".", "*" and "$", or
// "level nw ne sw se", where a quarter is an earlier node, or 0 if it is empty.
// Multi-state files draw no cells; at level 1 their quarters are states. The
// last node is the root.
type macrocell struct {
	pattern    cell.Pattern // in Golly's coordinates
	rule       string
	generation int64
	comments   []string
	notes      []string // what reading had to change
}

const (
	drawnLevel = 3
	drawnSide  = 1 << drawnLevel
)

// macroNode is a node of a macrocell file. One that is smaller than a leaf of
// the tree is kept as bits, a byte to a row.
type macroNode struct {
	cells  uint64
	square cell.Ref
	level  uint8
}

type macrocellReader struct {
	macrocell
	file   source.File
	lineAt int // the offset of the line being read
	rootAt int // and of the last node's line
	tree   *cell.TreeBuilder
	nodes  []macroNode // by number
}

// readTree reads a macrocell file, whose cells stay a tree however many they are.
func (d *draft) readTree() error {
	m, err := readMacrocell(d.file)
	if err != nil {
		return err
	}
	for _, text := range m.comments {
		d.comment(text)
	}
	if err := d.setRule(d.file.Find(m.rule)); err != nil {
		return err
	}
	d.Pattern, d.OddStart, d.Notes = sim.Pattern(m.pattern), m.generation%2 == 1, append(d.Notes, m.notes...)
	d.moveTo(sim.Point{})
	return nil
}

func readMacrocell(f source.File) (macrocell, error) {
	r := macrocellReader{file: f, tree: cell.NewTreeBuilder(), nodes: make([]macroNode, 1)}
	for line := range f.From(0).Lines() {
		r.lineAt = line.At
		if err := r.readLine(line.Text); err != nil {
			return macrocell{}, err
		}
	}
	err := r.finish()
	return r.macrocell, err
}

func (r *macrocellReader) errorf(column int, format string, args ...any) error {
	return r.file.Errorf(r.lineAt+column, format, args...)
}

func (r *macrocellReader) readLine(line string) error {
	line = strings.TrimRight(line, " \t")
	start := len(line) - len(strings.TrimLeft(line, " \t"))
	switch {
	case len(line) == 0, len(r.nodes) == 1 && strings.HasPrefix(line[start:], "[M2]"):
		return nil
	case line[start] == '#':
		return r.readComment(line[start+1:])
	case strings.IndexByte(".*$", line[start]) >= 0:
		return r.readDrawn(line, start)
	}
	return r.readBranch(line)
}

func (r *macrocellReader) readComment(text string) error {
	tag, rest := text, ""
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		tag, rest = text[:end], strings.TrimSpace(text[end:])
	}
	switch {
	case tag == "FRAMES":
		return r.errorf(0, "found a timeline of many frames, but a seed is one generation; delete the timeline in Golly and save again")
	case strings.HasPrefix(tag, "R"):
		r.rule = strings.TrimSpace(text[1:])
	case strings.HasPrefix(tag, "G"):
		digits := strings.ReplaceAll(strings.TrimSpace(text[1:]), ",", "")
		generation, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || generation < 0 || generation > cell.Reach {
			return r.errorf(2, "found the generation %.40q, but it must be a number from 0 to 2^60; without the #G line it is 0", digits)
		}
		r.generation = generation
	case len(tag) <= 1 && rest != "":
		r.comments = append(r.comments, rest)
	case len(tag) > 1:
		r.comments = append(r.comments, text)
	}
	return nil
}

func (r *macrocellReader) readDrawn(line string, start int) error {
	node, x, y := macroNode{level: drawnLevel}, 0, 0
	for i := start; i < len(line); i++ {
		switch c := line[i]; {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			return r.errorf(i, `found %q, but a macrocell leaf is drawn with ".", "*" and "$"`, line[i:i+1])
		case x >= drawnSide || y >= drawnSide:
			return r.errorf(i, "found a cell in column %d of row %d, but a macrocell leaf is 8 by 8", x+1, y+1)
		case c == '*':
			node.cells |= 1 << (y*drawnSide + x)
			fallthrough
		default:
			x++
		}
	}
	r.add(node)
	return nil
}

// macroNumber is a number on a line, and the column where it starts.
type macroNumber struct{ value, column int }

func (r *macrocellReader) readNumbers(line string) (numbers [5]macroNumber, err error) {
	const want = `a macrocell node is five numbers, "level nw ne sw se"`
	count, column := 0, 0
	for field := range strings.FieldsSeq(line) {
		column += strings.Index(line[column:], field)
		value, err := strconv.ParseUint(field, 10, 31)
		if err != nil || count == len(numbers) {
			return numbers, r.errorf(column, "found %.40q, but "+want, field)
		}
		numbers[count] = macroNumber{int(value), column}
		count, column = count+1, column+len(field)
	}
	if count < len(numbers) {
		return numbers, r.errorf(len(line), "found the end of the line, but "+want)
	}
	return numbers, nil
}

func (r *macrocellReader) readBranch(line string) error {
	numbers, err := r.readNumbers(line)
	if err != nil {
		return err
	}
	level := numbers[0]
	if level.value == 0 {
		return r.errorf(level.column, "found level 0, but the smallest node has level 1")
	}
	if level.value > cell.TopLevel {
		return r.errorf(level.column, "found a node 2^%d cells wide: %w", level.value, cell.ErrTooFar)
	}
	var quarters [4]macroNode
	for i, n := range numbers[1:] {
		switch {
		case level.value == 1:
			quarters[i].cells, err = r.readState(n)
		case n.value >= len(r.nodes):
			err = r.errorf(n.column, "found node %d, but only %d come before this line", n.value, len(r.nodes)-1)
		case n.value != 0 && int(r.nodes[n.value].level) != level.value-1:
			err = r.errorf(n.column, "found node %d, of level %d, but the quarters of this node have level %d",
				n.value, r.nodes[n.value].level, level.value-1)
		default:
			quarters[i] = r.nodes[n.value]
		}
		if err != nil {
			return err
		}
	}
	r.add(r.join(uint8(level.value), quarters))
	return nil
}

// readState returns 1 for a live cell of a multi-state file, and 0 for a dead one.
func (r *macrocellReader) readState(n macroNumber) (uint64, error) {
	name, _, _ := strings.Cut(r.rule, ":")
	if n.value > 1 && (n.value > historyWall || !strings.EqualFold(name, "LifeHistory")) {
		return 0, r.errorf(n.column, "found state %d of the rule %.40q, but a macrocell file can be read only if it has two states or is LifeHistory; save a Generations pattern as RLE", n.value, r.rule)
	}
	if n.value == historyWall && r.notes == nil {
		r.notes = []string{fmt.Sprintf(wallNote, "the cells")}
	}
	return uint64(n.value & 1), nil
}

func (r *macrocellReader) join(level uint8, quarters [4]macroNode) macroNode {
	node := macroNode{level: level}
	var leaf cell.Leaf
	var quad cell.Quad
	for i, q := range quarters {
		switch {
		case level < cell.LeafLevel:
			node.cells |= q.cells << ((i/2*drawnSide + i%2) << (level - 1))
		case level == cell.LeafLevel:
			for y := range drawnSide {
				leaf[i/2*drawnSide+y] |= uint16(uint8(q.cells>>(y*drawnSide))) << (i % 2 * drawnSide)
			}
		default:
			quad[i] = q.square
		}
	}
	if level == cell.LeafLevel {
		node.square = r.tree.AddLeaf(leaf)
	} else {
		node.square = r.tree.AddQuad(quad)
	}
	return node
}

func (r *macrocellReader) add(node macroNode) {
	r.nodes, r.rootAt = append(r.nodes, node), r.lineAt
}

// finish makes the last node the pattern.
func (r *macrocellReader) finish() (err error) {
	root := r.nodes[len(r.nodes)-1]
	r.lineAt = r.rootAt
	if len(r.nodes) == 1 {
		return nil
	}
	if slices.ContainsFunc(r.nodes[:len(r.nodes)-1], func(n macroNode) bool { return n.level >= root.level }) {
		return r.errorf(0, "found a last node of level %d, but the root must be the one largest node; the file may be cut short", root.level)
	}
	if root.level <= cell.LeafLevel {
		r.pattern = r.smallPattern(root)
		return nil
	}
	if r.pattern, err = r.tree.Pattern(r.tree.Quad(root.square), int(root.level)); err != nil {
		return r.errorf(0, "%w", err)
	}
	return nil
}

// smallPattern returns the cells of a root that is no larger than a leaf.
func (r *macrocellReader) smallPattern(root macroNode) cell.Pattern {
	corner := cell.Corner(int(root.level))
	if root.level < cell.LeafLevel {
		root = r.join(cell.LeafLevel, [4]macroNode{root})
	}
	var b cell.Builder
	for y, row := range r.tree.Leaf(root.square) {
		b.Add(cell.Strip{X: corner.X, Y: corner.Y + int64(y), Bits: uint64(row), State: cell.Alive})
	}
	return b.Pattern()
}
