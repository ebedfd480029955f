package rulefile

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// maxTransitions bounds a table once its bound variables and symmetries are spelt out.
const maxTransitions = 1_000_000

// table is a @TABLE section while it is read.
type table struct {
	states        int
	shape         string // a key of neighbourhoods
	neighbourhood neighbourhood
	images        [][]int
	permutes      bool
	variables     map[string][]cell.State
	transitions   []transition
	expanded      int
}

// transition is a line of a table: the inputs, and then the output. A variable that
// comes twice is bound: it has the same state each time.
type transition struct {
	terms []term
	bound [][]cell.State // the states of each bound variable
}

// term matches any of its states, unless it is a bound variable.
type term struct {
	states []cell.State
	bound  int // an index into transition.bound, or -1
}

func readTable(f File) (rule.Definition, error) {
	t := table{variables: map[string][]cell.State{}}
	for l := range f.lines() {
		var err error
		switch key, value, isSetting := strings.Cut(l.text, ":"); {
		case isSetting && len(t.transitions)+len(t.variables) == 0:
			err = t.readSetting(l, strings.TrimSpace(key), strings.TrimSpace(value))
		case t.states == 0 || t.images == nil:
			err = l.errorf("found %.40q, but n_states, neighborhood and symmetries come first", l.text)
		case isSetting && key == "symmetries":
			err = l.errorf("found more symmetries, but a table has one kind, named before its variables and transitions")
		case strings.HasPrefix(l.text, "var ") || strings.HasPrefix(l.text, "var\t"):
			err = t.readVariable(l)
		default:
			err = t.readTransition(l)
		}
		if err != nil {
			return rule.Definition{}, err
		}
	}
	if t.states == 0 || t.images == nil {
		return rule.Definition{}, f.end().errorf("found the end of the table, but it needs n_states, neighborhood and symmetries")
	}
	images, permutes := t.images, t.permutes // so that the rule does not hold on to all of t
	return rule.Definition{
		States: t.states, Hexagonal: t.shape == "hexagonal", Inputs: t.neighbourhood.inputs, Next: t.index().next,
		Declares: func(image []int) bool {
			return permutes || slices.ContainsFunc(images, func(other []int) bool { return slices.Equal(image, other) })
		},
	}, nil
}

func (t *table) readSetting(l line, key, value string) error {
	switch key {
	case "n_states":
		if t.states, _ = strconv.Atoi(value); t.states < 2 || t.states > rule.MaxStates {
			return l.errorf("found %.40q, but n_states is 2 to %d", value, rule.MaxStates)
		}
	case "neighborhood":
		if t.shape, t.neighbourhood, t.images = value, neighbourhoods[value], nil; t.neighbourhood.inputs == nil {
			return l.errorf("found %.40q, but the neighborhood is one of %s", value, listKeys(neighbourhoods))
		}
	case "symmetries":
		s, ok := t.neighbourhood.symmetries[value]
		if t.shape == "" {
			return l.errorf("found the symmetries, but the neighborhood comes before them")
		} else if !ok {
			return l.errorf("found %.40q, but the symmetries of %s are %s", value, t.shape, listKeys(t.neighbourhood.symmetries))
		}
		t.images, t.permutes = s.images(len(t.neighbourhood.inputs)), s.permutes
	default:
		return l.errorf("found %.40q, but a table sets n_states, neighborhood and symmetries", key)
	}
	return nil
}

func listKeys[V any](m map[string]V) string {
	return strings.Join(slices.Sorted(maps.Keys(m)), ", ")
}

func words(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune(separators, r) })
}

// statesOf returns what a variable or a number stands for.
func (t *table) statesOf(l line, word string) ([]cell.State, error) {
	if states, ok := t.variables[word]; ok {
		return states, nil
	}
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 || n >= t.states {
		return nil, l.errorf("found %.40q, which is neither a state from 0 to %d nor a variable from above", word, t.states-1)
	}
	return []cell.State{cell.State(n)}, nil
}

func (t *table) readVariable(l line) error {
	parts := words(l.text, "={,}")
	if len(parts) < 3 {
		return l.errorf("found %.40q, but a variable is like var a={0,1,2}", l.text)
	}
	var all []cell.State
	var has [rule.MaxStates]bool
	for _, word := range parts[2:] {
		states, err := t.statesOf(l, word)
		if err != nil {
			return err
		}
		for _, s := range states {
			if !has[s] {
				all, has[s] = append(all, s), true
			}
		}
	}
	t.variables[parts[1]] = all
	return nil
}

func (t *table) readTransition(l line) error {
	parts, need := words(l.text, ","), len(t.neighbourhood.inputs)+1
	if !strings.Contains(l.text, ",") && len(parts[0]) >= need && t.states <= 10 {
		parts = strings.Split(parts[0][:need], "")
	}
	if len(parts) < need {
		return l.errorf("found %.60q, but a transition in this neighborhood has %d entries", l.text, need)
	}
	parts = parts[:need] // Golly ignores the rest

	// The first match wins, so bound variables must take their states in Golly's order:
	// the first by name changes fastest.
	var tr transition
	bound, count := []string{}, len(t.images)
	for i, name := range parts {
		if t.variables[name] != nil && slices.Contains(parts[:i], name) && !slices.Contains(bound, name) {
			bound = append(bound, name)
		}
	}
	slices.Sort(bound)
	for _, name := range bound {
		tr.bound, count = append(tr.bound, t.variables[name]), min(count*len(t.variables[name]), maxTransitions+1)
	}
	for _, word := range parts {
		states, err := t.statesOf(l, word)
		if err != nil {
			return err
		}
		tr.terms = append(tr.terms, term{states, slices.Index(bound, word)})
	}
	if output := tr.terms[need-1]; output.bound < 0 && len(output.states) > 1 {
		return l.errorf("found the output %.40q, but a variable can be the output only if it is also an input", parts[need-1])
	}
	if t.expanded += count; t.expanded > maxTransitions {
		return l.errorf("with its symmetries and bound variables, the table has more than %d transitions by this line; use fewer bound variables, or a @TREE", maxTransitions)
	}
	t.transitions = append(t.transitions, tr)
	return nil
}
