package rulefile

import (
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// treeInputs is the order in which a tree asks about cells, by its num_neighbors.
var treeInputs = map[int][]int{
	4: {rule.N, rule.W, rule.E, rule.S, rule.C},
	8: {rule.NW, rule.NE, rule.SW, rule.SE, rule.N, rule.W, rule.E, rule.S, rule.C},
}

// tree is a @TREE section. A node has a branch for each state of the cell that it asks
// about. That leads to a node, or at depth 1 to the next state.
type tree struct {
	states, neighbours, nodes int // as declared
	depths                    []uint8
	branches                  []int32 // of each node in turn
}

func readTree(f File) (rule.Definition, error) {
	var t tree
	for l := range f.lines() {
		read := t.readNode
		if strings.Contains(l.text, "=") && len(t.depths) == 0 {
			read = t.readSetting
		}
		if err := read(l); err != nil {
			return rule.Definition{}, err
		}
	}
	root, inputs := len(t.depths)-1, treeInputs[t.neighbours]
	if root < 0 || len(t.depths) != t.nodes {
		return rule.Definition{}, f.end().errorf("found %d nodes, but num_nodes is %d; the file may be cut short", len(t.depths), t.nodes)
	}
	if int(t.depths[root]) != len(inputs) {
		return rule.Definition{}, f.end().errorf("found a last node of depth %d, but the root has depth %d", t.depths[root], len(inputs))
	}
	return rule.Definition{States: t.states, Inputs: inputs, Next: func(s *rule.Square) cell.State {
		at := root
		for _, place := range inputs {
			at = int(t.branches[at*t.states+int(s[place])])
		}
		return cell.State(at)
	}}, nil
}

func (t *tree) readSetting(l line) error {
	key, value, _ := strings.Cut(l.text, "=")
	n, _ := strconv.Atoi(strings.TrimSpace(value))
	switch key = strings.TrimSpace(key); {
	case key == "num_states" && n >= 2 && n <= rule.MaxStates:
		t.states = n
	case key == "num_neighbors" && treeInputs[n] != nil:
		t.neighbours = n
	case key == "num_nodes" && n > 0:
		t.nodes = n
	default:
		return l.errorf("found %.40q, but a tree sets num_states (2 to 256), num_neighbors (4 or 8) and num_nodes", l.text)
	}
	return nil
}

func (t *tree) readNode(l line) error {
	if t.states == 0 || t.neighbours == 0 || t.nodes == 0 {
		return l.errorf("found %.40q, but num_states, num_neighbors and num_nodes come before the nodes", l.text)
	}
	words := strings.Fields(l.text)
	depth, _ := strconv.Atoi(words[0])
	if len(words) != t.states+1 || depth < 1 || depth > t.neighbours+1 {
		return l.errorf("found %.40q, but a node is a depth from 1 to %d, and then %d numbers", l.text, t.neighbours+1, t.states)
	}
	for _, word := range words[1:] {
		switch n, err := strconv.Atoi(word); {
		case depth == 1 && (err != nil || n < 0 || n >= t.states):
			return l.errorf("found %.40q, but the states are 0 to %d", word, t.states-1)
		case depth > 1 && (err != nil || n < 0 || n >= len(t.depths) || int(t.depths[n]) != depth-1):
			return l.errorf("found %.40q, but a node of depth %d leads to earlier nodes of depth %d", word, depth, depth-1)
		default:
			t.branches = append(t.branches, int32(n))
		}
	}
	t.depths = append(t.depths, uint8(depth))
	return nil
}
