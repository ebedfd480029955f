package rule

import (
	"errors"
	"math/bits"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/lazy"
)

// marking is a way to annotate a rule of two states. The odd states are alive and
// the even ones dead, and apart from Wall they change only how the cells look.
type marking struct {
	suffix string
	colors []uint32 // for each state, as in Golly's help but for the background
}

// The states of a History rule, in which 2 is the trail of 1. A Super rule goes on from there.
const (
	markedOn  = 3
	markedOff = 4
	startOn   = 5 // has always been alive
	// Wall is never alive, and kills its neighbours.
	Wall = 6

	gateOn, gateOff = 7, 8 // what passes through these leaves no trail
	firstUntrailed  = 13   // from here up, a live cell leaves nothing behind
	vanishing       = 14
	erasable        = 16
	firstLabel      = 18 // 18, 20 and 22 chase each other round
	hidden          = 24
)

// How many states each form has.
const (
	HistoryStates = 7
	SuperStates   = 26
)

var markings = map[int]marking{
	HistoryStates: {"History", []uint32{background, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060}},
	SuperStates: {"Super", []uint32{
		background, 0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080,
		0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500,
		0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
	}},
}

// cutMarking takes "History" or "Super" off the end of a name.
func cutMarking(name string) (base string, m marking, ok bool) {
	name = strings.TrimSpace(name)
	for _, m := range markings {
		if n := len(name) - len(m.suffix); n > 0 && strings.EqualFold(name[n:], m.suffix) {
			return strings.TrimSuffix(strings.TrimSuffix(name[:n], "-"), "_"), m, true
		}
	}
	return name, m, false
}

// Unmarked returns the rule that a History or Super rule annotates, and any other as it is.
func (r Rule) Unmarked() Rule {
	if r.extra != nil && r.extra.marked {
		r.extra = nil
	}
	return r
}

// WithWalls returns a History or Super rule that keeps only the marks which
// change a future: see Interferes.
func (r Rule) WithWalls() Rule {
	all := r.extra
	e := *all
	e.onlyWalls = true
	e.transition = newTransition(func(s *Square) cell.State {
		next := all.transition.Next(s)
		if next == Wall {
			return next
		}
		return next % 2
	}, packing[:])
	r.extra = shared(e.name+" with walls", &e)
	return r
}

// OnlyWalls reports whether r came from WithWalls.
func (r Rule) OnlyWalls() bool { return r.extra != nil && r.extra.onlyWalls }

// Interferes reports whether a mark can change which cells are alive, in a pattern
// that has a Wall. Beside one, Super's gates and labels are wiped, and cannot be born.
func Interferes(state int) bool {
	return state == Wall || state == gateOff || state >= vanishing && state%2 == 0
}

var fourNeighbours = lazy.Regexp(`^MAP.{6}(==)?$|^(?i:[bsg]?[\d/_,;|\\bs-]*v(/[cg]?2)?)$`)

func (m marking) parse(base string) (Rule, error) {
	r, err := parseRule(base)
	if err != nil {
		return Rule{}, err
	}
	t := r.table()
	if r.extra != nil || r.dying > 0 || t.Next(0) || r.String()[0] == 'W' {
		return Rule{}, errors.New(m.suffix + " can follow only a B/S or MAP rule of two states, without B0")
	}
	// Marks reach as far as the notation says, even where the table looks at fewer cells or could be spelt with more.
	c := mooreCounting
	switch {
	case r.hex:
		c = hexCounting
	case fourNeighbours().MatchString(squeeze(base)):
		c = vonNeumannCounting
	}
	name := r.spell(c)
	if r == (Rule{}) {
		name = "Life"
	}
	e := &extra{name: name + m.suffix, states: len(m.colors), colors: fromHex(m.colors), marked: true}
	e.transition = newTransition(func(s *Square) cell.State {
		var n int
		var around stateSet
		for i, state := range s {
			n |= int(state&1) << i
			around |= stateSet(c.counted>>i&1) << state
		}
		return nextMark(s[C], around, t.Next(n))
	}, packing[:])
	r.extra = shared(e.name, e)
	return r, nil
}

// stateSet has a bit for each state.
type stateSet uint32

const oddStates stateSet = 0xaaaaaaaa

func (s stateSet) has(state cell.State) bool { return s>>state&1 != 0 }

// nextMark returns a cell's next state, given the states around it and whether the
// plain rule would have it alive.
func nextMark(state cell.State, around stateSet, lives bool) cell.State {
	alive, walled := state%2 == 1, around.has(Wall)
	switch {
	case walled && (state == gateOn || state == gateOff || state >= firstUntrailed):
		return cell.Dead
	case alive && lives && !walled, state == Wall:
		return state
	case state == startOn:
		return markedOff
	case alive && state < firstUntrailed:
		return state + 1 // each kind's own trail
	case alive:
		return cell.Dead
	case lives && (state == markedOff || state == gateOff):
		return state - 1
	case lives:
		return newborn(around & oddStates)
	}
	return nextLabel(state, around)
}

// newborn returns the kind of live cell that its parents agree on, or else the plainest
// kind with a trail or without. A marked cell goes along with parents that leave no
// trail, and a gate with those that do.
func newborn(parents stateSet) cell.State {
	const (
		trailing  = 1<<cell.Alive | 1<<markedOn | 1<<startOn | 1<<9 | 1<<11
		untrailed = oddStates >> firstUntrailed << firstUntrailed
	)
	kind := cell.State(bits.Len32(uint32(parents)) - 1)
	others := parents &^ (1 << kind)
	switch {
	case parents == 0:
		return cell.Alive
	case untrailed.has(kind) && others&^(1<<markedOn) == 0, (kind == 9 || kind == 11) && others&^(1<<gateOn) == 0:
		return kind
	case parents&trailing == 0:
		return firstUntrailed
	}
	return cell.Alive
}

// nextLabel returns the next state of a dead cell that stays dead.
func nextLabel(state cell.State, around stateSet) cell.State {
	touched := around&oddStates != 0 || around.has(vanishing)
	switch {
	case state == vanishing:
		return cell.Dead
	case state == erasable && touched:
		return vanishing
	case state == hidden && (touched || around.has(firstLabel)):
		return firstLabel
	case state >= firstLabel && state < hidden:
		if chaser := firstLabel + (state-firstLabel+4)%6; around.has(chaser) {
			return chaser
		}
	}
	return state
}
