package seed

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A macrocell file is Golly's dump of a quadtree. After the header, each line is
// a node, numbered from 1: either 8×8 cells drawn with ".", "*" and "$", or
// "level nw ne sw se", where a quarter is an earlier node, or 0 if it is empty.
// Multi-state files draw no cells; at level 1 their quarters are states. The
// last node is the root.
type macrocell struct {
	nodes      macroNodes
	rule       string
	generation int64
	comments   []string
}

const (
	drawnLevel = 3
	drawnSide  = 1 << drawnLevel
)

// macroNodes holds the nodes by number, after the empty one.
type macroNodes []macroNode

type macroNode struct {
	drawn    uint64 // a byte to a row
	quarters [4]int32
	at       int32 // the offset of its line
	level    uint8
}

type macrocellReader struct {
	macrocell
	file   source.File
	lineAt int // the offset of the line being read
}

func readMacrocell(f source.File) (macrocell, error) {
	r := macrocellReader{macrocell: macrocell{nodes: make(macroNodes, 1)}, file: f}
	for line := range f.From(0).Lines() {
		r.lineAt = line.At
		if err := r.readLine(line.Text); err != nil {
			return macrocell{}, err
		}
	}
	root := r.nodes[len(r.nodes)-1]
	if slices.ContainsFunc(r.nodes[:len(r.nodes)-1], func(n macroNode) bool { return n.level >= root.level }) {
		return macrocell{}, f.Errorf(int(root.at), "found a last node of level %d, but the root must be the one largest node; the file may be cut short", root.level)
	}
	return r.macrocell, nil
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
			node.drawn |= 1 << (y*drawnSide + x)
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
	node := macroNode{level: uint8(level.value)}
	for i, n := range numbers[1:] {
		switch node.quarters[i] = int32(n.value); {
		case level.value == 1: // the quarters are states
		case n.value >= len(r.nodes):
			return r.errorf(n.column, "found node %d, but only %d come before this line", n.value, len(r.nodes)-1)
		case n.value != 0 && int(r.nodes[n.value].level) != level.value-1:
			return r.errorf(n.column, "found node %d, of level %d, but the quarters of this node have level %d",
				n.value, r.nodes[n.value].level, level.value-1)
		}
	}
	r.add(node)
	return nil
}

func (r *macrocellReader) add(node macroNode) {
	node.at = int32(r.lineAt)
	r.nodes = append(r.nodes, node)
}
