package rule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/lazy"
)

// Sum is a Larger than Life or HROT rule. A cell's fate follows from the sum, over
// the cells within Range of it, of each one's Weight times the Value of its state.
type Sum struct {
	Range  int
	Weight func(dx, dy int) int
	Value  [MaxStates]uint8
	Axes   Axes
	Taps   []Tap
	Box    bool // every weight is 1, but perhaps for a 0 in the middle
	// Least is the lowest sum that there can be.
	Least int
	// Fates holds, for even and odd generations, the next state of a dead cell at
	// 2·(sum-Least) and of a live one just after it. Any other cell just gets older.
	Fates   [2][]cell.State
	strobes bool
}

// CountsLive reports whether live cells have a value of 1, and all others of 0.
func (s *Sum) CountsLive() bool { return s.Value == [MaxStates]uint8{cell.Alive: 1} }

const maxRange = 500

// Golly's three notations, in upper case.
var (
	evansNotation = lazy.Regexp(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`)
	mcellNotation = lazy.Regexp(`^R(\d+),C(\d+),M([01]),S(\d+\.\.\d+),B(\d+\.\.\d+)(?:,N(.+))?$`)
	hrotNotation  = lazy.Regexp(`^R(\d+),C(\d+)(),S([-\d,]*),B([-\d,]*?)(?:,N(.+))?$`)
)

func parseSum(text string) (Rule, error) {
	text = evansNotation().ReplaceAllString(text, "R$1,C0,M1,S$4..$5,B$2..$3,NM")
	m := mcellNotation().FindStringSubmatch(text)
	if m == nil {
		m = hrotNotation().FindStringSubmatch(text)
	}
	if m == nil {
		return Rule{}, errors.New("a Larger than Life rule is like R5,C0,M1,S34..58,B34..45,NM, and an HROT rule like R2,C0,S6-9,11,B7-8,NN")
	}
	reach, _ := strconv.Atoi(m[1])
	states, _ := strconv.Atoi(m[2])
	middle, shape := m[3], cmp.Or(m[6], "M")
	if reach < 1 || reach > maxRange {
		return Rule{}, fmt.Errorf("found the range %s, but a range is 1 to %d", m[1], maxRange)
	}
	if states > MaxStates {
		return Rule{}, fmt.Errorf("found %s states, but a rule has up to %d", m[2], MaxStates)
	}
	states = max(states, 2)
	s, hex, err := newSum(reach, states, shape, middle == "1")
	if err != nil {
		return Rule{}, err
	}
	s.setTaps()
	least, most := s.extremes()
	survival, err := parseSpans(m[4], most)
	if err != nil {
		return Rule{}, err
	}
	birth, err := parseSpans(m[5], most)
	if err != nil {
		return Rule{}, err
	}
	if err := s.setFates(birth, survival, least, most, states); err != nil {
		return Rule{}, err
	}

	name := fmt.Sprintf("R%d,C%d,", reach, states*oneIf(states > 2))
	if middle != "" {
		name += fmt.Sprintf("M%s,S%d..%d,B%d..%d", middle, survival[0].from, survival[0].to, birth[0].from, birth[0].to)
	} else {
		name += "S" + survival.String() + ",B" + birth.String()
	}
	if middle != "" || shape != "M" {
		name += ",N" + shape
	}
	return Rule{dying: uint8(states - 2), hex: hex, extra: shared(name, &extra{name: name, states: states, sum: s})}, nil
}

// extremes returns the lowest and the highest sum.
func (s *Sum) extremes() (least, most int) {
	for dy := -s.Range; dy <= s.Range; dy++ {
		for dx := -s.Range; dx <= s.Range; dx++ {
			w := s.Weight(dx, dy)
			least, most = least+min(w, 0), most+max(w, 0)
		}
	}
	value := int(slices.Max(s.Value[:]))
	return least * value, most * value
}

// setFates tabulates the rule. It hides B0 in the way that Tables does. As in Golly, that
// leaves negative weights out: the fullest sum is the highest, and none below 0 is alive.
func (s *Sum) setFates(birth, survival spans, least, most, states int) error {
	lives := func(alive bool, sum int) bool { return alive && survival.has(sum) || !alive && birth.has(sum) }
	fates := func(lives func(alive bool, sum int) bool) []cell.State {
		next := make([]cell.State, 2*(most-least+1))
		for i := range next {
			alive, sum := i%2 == 1, i/2+least
			if sum >= 0 && lives(alive, sum) {
				next[i] = cell.Alive
			} else if alive {
				next[i] = cell.State(2 % states)
			}
		}
		return next
	}
	s.Least = least
	empty := (least + most) / max(int(slices.Max(s.Value[:])), 1) * int(s.Value[cell.Dead])
	switch {
	case !lives(false, empty):
		s.Fates[0] = fates(lives)
		s.Fates[1] = s.Fates[0]
	case states > 2 || s.Value[cell.Dead] > 0:
		return errors.New("empty space would come alive, which is supported only with two states and no weight for state 0")
	case lives(true, most):
		s.Fates[0] = fates(func(alive bool, sum int) bool { return !lives(!alive, most-sum) })
		s.Fates[1] = s.Fates[0]
	default:
		s.Fates[0] = fates(func(alive bool, sum int) bool { return !lives(alive, sum) })
		s.Fates[1] = fates(func(alive bool, sum int) bool { return lives(!alive, most-sum) })
		s.strobes = !slices.Equal(s.Fates[0], s.Fates[1])
	}
	return nil
}

// spans is a set of sums, as stretches that are in order and do not touch.
type (
	spans []span
	span  struct{ from, to int }
)

func (s spans) has(sum int) bool {
	i, _ := slices.BinarySearchFunc(s, sum, func(a span, sum int) int { return cmp.Compare(a.to, sum) })
	return i < len(s) && s[i].from <= sum
}

func (s spans) String() string {
	texts := make([]string, len(s))
	for i, a := range s {
		if texts[i] = strconv.Itoa(a.from); a.to > a.from {
			texts[i] += "-" + strconv.Itoa(a.to)
		}
	}
	return strings.Join(texts, ",")
}

// parseSpans reads a list such as "2,4-6", or "4..6". Golly 3.3 lets a span count the
// middle cell even where the sum does not, so it may end one past the most.
func parseSpans(text string, most int) (merged spans, err error) {
	var all spans
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		first, last, isSpan := strings.Cut(strings.Replace(item, "..", "-", 1), "-")
		if !isSpan {
			last = first
		}
		from, errFrom := strconv.Atoi(first)
		to, errTo := strconv.Atoi(last)
		if errFrom != nil || errTo != nil || from > to || to > most+1 {
			return nil, fmt.Errorf("found %q, but this neighbourhood's counts are 0 to %d, the lower one first", item, most)
		}
		all = append(all, span{from, to})
	}
	slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	for _, a := range all {
		if n := len(merged); n > 0 && a.from <= merged[n-1].to+1 {
			merged[n-1].to = max(merged[n-1].to, a.to)
		} else {
			merged = append(merged, a)
		}
	}
	return merged, nil
}
