package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/lazy"
)

// sumShapes says, for the letter after N, which cells within range r are neighbours.
var sumShapes = map[string]func(x, y, r int) bool{
	"M": func(_, _, _ int) bool { return true },                                        // Moore
	"N": func(x, y, r int) bool { return abs(x)+abs(y) <= r },                          // von Neumann
	"C": func(x, y, r int) bool { return x*x+y*y <= r*r+r },                            // circular
	"2": func(x, y, r int) bool { return x*x+y*y <= r*r },                              // Euclidean
	"B": func(x, y, _ int) bool { return (x+y)%2 != 0 },                                // checkerboard
	"D": func(x, y, _ int) bool { return (x+y)%2 == 0 },                                // aligned checkerboard
	"+": func(x, y, _ int) bool { return x == 0 || y == 0 },                            // cross
	"X": func(x, y, _ int) bool { return abs(x) == abs(y) },                            // saltire
	"*": func(x, y, _ int) bool { return x == 0 || y == 0 || abs(x) == abs(y) },        // star
	"#": func(x, y, _ int) bool { return abs(x) == 1 || abs(y) == 1 },                  // hash
	"H": func(x, y, r int) bool { return abs(x-y) <= r },                               // hexagonal
	"A": func(x, y, _ int) bool { return x == 0 || y == 0 || x == y },                  // asterisk
	"3": func(x, y, _ int) bool { return x == y && x > 0 || max(x, y) == 0 && x != y }, // tripod
}

const maxGaussianRange = 50

var listedShape = lazy.Regexp(`^(?:@([\dA-F]+)|W([\dA-F]+)(?:,([\dA-F]+))?)H?$`)

// newSum returns a Sum with the neighbourhood that follows N, and whether that is
// hexagonal. If middle is set, a cell counts itself.
func newSum(r, states int, shape string, middle bool) (s *Sum, hex bool, err error) {
	s = &Sum{Range: r}
	s.Value[cell.Alive] = 1
	inside, listed := sumShapes[shape], listedShape().FindStringSubmatch(shape)
	hex = strings.HasSuffix(shape, "H") || shape == "A" || shape == "3"
	switch {
	case inside != nil:
	case shape == "G" && r > maxGaussianRange:
		return nil, false, fmt.Errorf("a Gaussian neighbourhood has a range of up to %d", maxGaussianRange)
	case shape == "G":
		s.Weight = func(x, y int) int { return (r+1-abs(x))*(r+1-abs(y)) + oneIf(middle && x == 0 && y == 0) }
		return s, false, nil
	case strings.HasSuffix(shape, "L"):
		return nil, false, errors.New("triangular rules are not supported")
	case listed == nil:
		return nil, false, fmt.Errorf("found the neighbourhood %.20q, but after N comes one of M N C 2 B D + X * # H A 3 G, or @ or W and hexadecimal digits", shape)
	case listed[1] == "":
		return s, hex, s.setWeights(listed[2], listed[3], states)
	default:
		if inside, err = customShape(listed[1], r); err != nil {
			return nil, false, err
		}
	}
	s.Weight = func(x, y int) int {
		if x == 0 && y == 0 {
			return oneIf(middle)
		}
		return oneIf(inside(x, y, r))
	}
	return s, hex, nil
}

// customShape reads a bit for each cell but the middle one, in reading order.
func customShape(digits string, r int) (func(x, y, r int) bool, error) {
	if need := r * (r + 1); len(digits) != need {
		return nil, fmt.Errorf("found %d digits after N@, but a range of %d takes %d", len(digits), r, need)
	}
	return func(x, y, _ int) bool {
		i := (y+r)*(2*r+1) + x + r
		i -= oneIf(i > 2*r*(r+1))
		return hexNumber(digits[i/4:][:1])>>(3-i%4)&1 != 0
	}, nil
}

// setWeights reads one or two digits for each cell, whose top bit is a minus sign, and
// perhaps one for each state.
func (s *Sum) setWeights(weights, values string, states int) error {
	side := 2*s.Range + 1
	size := len(weights) / (side * side)
	if size != 1 && size != 2 || len(weights)%(side*side) != 0 {
		return fmt.Errorf("found %d digits after NW, but a range of %d takes %d or %d", len(weights), s.Range, side*side, 2*side*side)
	}
	if values != "" && len(values) != states {
		return fmt.Errorf("found weights for %d states, but the rule has %d", len(values), states)
	}
	for state := range len(values) {
		s.Value[state] = uint8(hexNumber(values[state:][:1]))
	}
	s.Weight = func(x, y int) int {
		weight, minus := hexNumber(weights[((y+s.Range)*side+x+s.Range)*size:][:size]), 1<<(4*size-1)
		if weight >= minus {
			return minus - weight
		}
		return weight
	}
	return nil
}

func hexNumber(digits string) int {
	n, _ := strconv.ParseUint(digits, 16, 8)
	return int(n)
}

func abs(n int) int { return max(n, -n) }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
