package seed

import (
	"errors"
	"math/bits"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
)

// readTree reads a macrocell file. If its cells are all Alive they stay a tree, however
// many they are.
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
	manyStates, err := d.mapStates(m.nodes)
	if err != nil {
		return err
	}
	var p cell.Pattern
	root := m.nodes[len(m.nodes)-1]
	if manyStates || root.level <= cell.LeafLevel {
		p, err = m.nodes.unpack()
	} else {
		p, err = m.nodes.tree()
	}
	if err != nil {
		return d.file.Errorf(int(root.at), "%w", err)
	}
	d.Pattern, d.OddStart = sim.Pattern(p), m.generation%2 == 1
	d.moveTo(sim.Point{})
	return nil
}

// mapStates turns the file's states into the rule's, and reports whether any is past Alive.
func (d *draft) mapStates(nodes macroNodes) (many bool, err error) {
	// How often a node occurs is the sum over the nodes that it is a quarter of.
	copies := make([]int64, len(nodes))
	copies[len(nodes)-1] = 1
	for i := len(nodes) - 1; i > 0; i-- {
		for q, quarter := range nodes[i].quarters {
			if nodes[i].level > 1 {
				copies[quarter] = min(copies[quarter]+copies[i], sim.Reach>>32)
				continue
			}
			state, err := d.stateOf(int(quarter), copies[i])
			if err != nil {
				return false, d.file.Errorf(int(nodes[i].at), "%w", err)
			}
			nodes[i].quarters[q], many = int32(state), many || state > sim.Alive
		}
	}
	return many, nil
}

// tree returns the cells as a tree. They are all Alive, and the root is larger than a leaf.
func (nodes macroNodes) tree() (cell.Pattern, error) {
	b, squares := cell.NewTreeBuilder(), make([]cell.Ref, len(nodes))
	for i, n := range nodes {
		if n.level == cell.LeafLevel {
			var leaf cell.Leaf
			nodes.paint(int32(i), 0, 0, func(x, y int, _ sim.State) { leaf[y] |= 1 << x })
			squares[i] = b.AddLeaf(leaf)
		} else if q := n.quarters; n.level > cell.LeafLevel {
			squares[i] = b.AddQuad(cell.Quad{squares[q[0]], squares[q[1]], squares[q[2]], squares[q[3]]})
		}
	}
	root := len(nodes) - 1
	return b.Pattern(b.Quad(squares[root]), int(nodes[root].level))
}

// paint calls set for each cell of a small node that is not dead.
func (nodes macroNodes) paint(number int32, x, y int, set func(x, y int, state sim.State)) {
	n := &nodes[number]
	for rest := n.drawn; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		set(x+i%drawnSide, y+i/drawnSide, sim.Alive)
	}
	for i, quarter := range n.quarters {
		if quarter != 0 && n.level == 1 {
			set(x+i%2, y+i/2, sim.State(quarter))
		} else if quarter != 0 {
			nodes.paint(quarter, x+i%2<<(n.level-1), y+i/2<<(n.level-1), set)
		}
	}
}

// maxBlocks bounds the time that cells in many states take to unpack, when they are sparse.
const maxBlocks = 1 << 20

var errTooManyStates = errors.New("a pattern in more than two states may have 100 million cells, in a million squares of 64x64")

// unpack returns the cells one by one, in any states.
func (nodes macroNodes) unpack() (cell.Pattern, error) {
	const blockLevel = 6
	type census struct{ cells, blocks int64 }
	counts := make([]census, len(nodes))
	for i, n := range nodes {
		c := census{cells: int64(bits.OnesCount64(n.drawn))}
		for _, q := range n.quarters {
			if n.level == 1 {
				c.cells += int64(min(q, 1))
			} else {
				c = census{min(c.cells+counts[q].cells, sim.Reach), min(c.blocks+counts[q].blocks, sim.Reach)}
			}
		}
		if counts[i] = c; n.level == blockLevel {
			counts[i].blocks = min(c.cells, 1)
		}
	}
	root := int32(len(nodes) - 1)
	if counts[root].cells > maxLiveCells || counts[root].blocks > maxBlocks {
		return cell.Pattern{}, errTooManyStates
	}
	var b cell.Builder
	var add func(number int32, at cell.Point)
	add = func(number int32, at cell.Point) {
		switch n := nodes[number]; {
		case counts[number].cells == 0:
		case n.level <= blockLevel:
			var block cell.Block
			nodes.paint(number, 0, 0, func(x, y int, state sim.State) { block[y][x] = state })
			b.AddBlock(at, &block)
		default:
			for i, q := range n.quarters {
				add(q, cell.Point{X: at.X + int64(i%2)<<(n.level-1), Y: at.Y + int64(i/2)<<(n.level-1)})
			}
		}
	}
	add(root, cell.Corner(max(int(nodes[root].level), 1)))
	return b.Pattern(), nil
}
