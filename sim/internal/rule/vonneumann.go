package rule

import "github.com/lifegif/lifegif/sim/internal/cell"

// The states of John von Neumann's automaton, as Golly numbers them. A wire, which he
// calls a transmission state, comes in four headings: east, north, west and south.
const (
	lastSensitised = 8 // from 1, a cell that is reading the pulses which say what it will be

	ordinaryWire = 9  // and four more that carry a pulse
	specialWire  = 17 // the same; each kind's pulse destroys the other kind

	// A confluent cell fires two generations after all its ordinary inputs have.
	confluent = 25
	charged   = 1 // added if it will fire next
	firing    = 2 // added if it fires now

	// Renato Nobili's crossings are confluent cells that fire along one axis or both.
	lastConfluent = 28 // plus 1 for east and west, and 2 for north and south
)

// built is what a sensitised cell becomes, when twice its state plus a pulse passes the last.
var built = [...]cell.State{
	ordinaryWire + 2, ordinaryWire + 3, specialWire, specialWire + 1, specialWire + 2, specialWire + 3,
	confluent, ordinaryWire, ordinaryWire + 1,
}

// headings holds the neighbour that each heading points to.
var headings = [4]int{E, N, W, S}

// wire is a transmission state.
type wire struct {
	special, pulse bool
	heading        int
}

func wireOf(s cell.State) (w wire, ok bool) {
	n := int(s) - ordinaryWire
	return wire{n&8 != 0, n&4 != 0, n & 3}, s >= ordinaryWire && s < confluent
}

// inputs is what the neighbours do to a cell. A set of axes has 1 for east and west, and
// 2 for north and south.
type inputs struct {
	ordinary, pulsed, outputs cell.State // the axes with ordinary wires in, with their pulses, and with other wires
	idle, special             bool       // an ordinary wire in has no pulse; a special one has
	fed                       bool       // any pulse comes, but for one from where the cell points
}

func inputsOf(s *Square) (in inputs) {
	me, amWire := wireOf(s[C])
	for heading, place := range headings {
		axis, pulse := cell.State(1)<<(heading%2), false
		switch w, isWire := wireOf(s[place]); {
		case s[place] > lastConfluent:
			pulse = (s[place]-lastConfluent)&axis != 0
		case !isWire:
			pulse = s[place] >= confluent+firing
		case w.heading != heading^2:
			in.outputs |= axis
		case w.special:
			pulse, in.special = w.pulse, in.special || w.pulse
		case w.pulse:
			pulse, in.ordinary, in.pulsed = true, in.ordinary|axis, in.pulsed|axis
		default:
			in.idle, in.ordinary = true, in.ordinary|axis
		}
		in.fed = in.fed || pulse && amWire && me.heading != heading
	}
	return in
}

// vonNeumannNext is the rule of 29 states, or Nobili's of 32. His adds crossings, and
// lets a confluent cell with no output keep its state.
func vonNeumannNext(s *Square, nobili bool) cell.State {
	const bothAxes = 3
	state, in := s[C], inputsOf(s)
	switch w, isWire := wireOf(state); {
	case state <= lastSensitised:
		if state *= 2; in.pulsed != 0 || in.special {
			state++
		}
		if state > lastSensitised {
			return built[state-lastSensitised-1]
		}
		return state
	case w.special && isWire && in.pulsed != 0, in.special && (!isWire || !w.special):
		return cell.Dead
	case isWire:
		return ordinaryWire + cell.State(8*oneIf(w.special)+4*oneIf(in.fed)+w.heading)
	case nobili && in.ordinary&in.outputs == bothAxes && in.pulsed != 0:
		return lastConfluent + in.pulsed
	case nobili && in.ordinary&in.outputs == bothAxes:
		return confluent
	case state > lastConfluent:
		state = confluent
	}
	next := confluent + (state-confluent)&charged*firing
	switch {
	case in.pulsed != 0 && !in.idle:
		return next + charged
	case nobili && in.outputs == 0:
		return state
	}
	return next
}

// vonNeumannRules holds the states of each rule, by its name.
var vonNeumannRules = map[string]int{"JvN29": 29, "Nobili32": 32}

// Wires are dim and their pulses bright: blue for ordinary ones, and red for special.
var vonNeumannColors = []uint32{
	background, 0xb48cff, 0xb48cff, 0xb48cff, 0xb48cff, 0xb48cff, 0xb48cff, 0xb48cff, 0xb48cff,
	0x2b4a8c, 0x2b4a8c, 0x2b4a8c, 0x2b4a8c, 0xa8e6ff, 0xa8e6ff, 0xa8e6ff, 0xa8e6ff,
	0x8c2b3f, 0x8c2b3f, 0x8c2b3f, 0x8c2b3f, 0xffb3c1, 0xffb3c1, 0xffb3c1, 0xffb3c1,
	0x2f7d4f, 0xb8e06a, 0xffe066, 0xfff6d6, 0xffe066, 0xffe066, 0xfff6d6,
}

func defineVonNeumann(name string, states int) (Rule, error) {
	return Define(Definition{
		Name: name, States: states, Colors: fromHex(vonNeumannColors[:states]), Inputs: []int{C, N, E, S, W},
		Next: func(s *Square) cell.State { return vonNeumannNext(s, states > lastConfluent+1) },
	})
}
