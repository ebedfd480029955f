package rule

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
)

// MaxStates is the most states that a rule can have.
const MaxStates = 256

const (
	maxText   = 4000 // bytes; a list of weights can be long
	supported = "use a rule such as B36/S23, B2-a/S12, B2/S34H, 345/2/4, W30 or R2,C0,S6-9,B7-8, or a name such as HighLife"
)

// ErrUnknownName reports text that is in no notation, and is no common name.
var ErrUnknownName = errors.New("no rule has this name")

// Parse reads a rule in any usual spelling, or by a common name, and the board
// suffix that may follow it. Without a suffix the Board is zero.
func Parse(text string) (Rule, Board, error) {
	if len(text) > maxText {
		return Rule{}, Board{}, fmt.Errorf("rule %.20q… is too long to be a rule; %s", text, supported)
	}
	text = strings.TrimSpace(text)
	name, suffix, _ := strings.Cut(text, ":")
	r, err := parseRule(name)
	var b Board
	if err == nil {
		b, err = ParseBoard(suffix, r)
	}
	if err != nil {
		return Rule{}, Board{}, fmt.Errorf("rule %.100q: %w", text, err)
	}
	return r, b, nil
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// Families that are told by their notation, in lower case, and refused by name.
var unsupported = []struct {
	reason   string
	notation func() *regexp.Regexp
}{
	{"triangular rules are not supported", lazy.Regexp(`^[bsg]?[\d/_][\d/_bscgxyz]*l[evio]?$`)},
	{"hexagonal tripod rules are not supported", lazy.Regexp(`^[bsg]?[\d/_][\d/_bscg]*ht$`)},
	{"rules that alternate are not supported", lazy.Regexp(`(/|b.*s|s.*b).*\|.*(/|b.*s|s.*b)`)},
	{"partitioned (PCA) rules are not supported", lazy.Regexp(`^\d+pca\d+,`)},
	{"Margolus notation is not supported", lazy.Regexp(`^ms,d|^m\d+[,;]`)},
	{"this rule is built into Golly, and is not supported", lazy.Regexp(`^(hutton32|modjvn-32|.+investigator)$`)},
}

var (
	looksLikeSum     = lazy.Regexp(`^r\d+,c\d|^\d+(,\d+){4}$`)
	looksLikeWolfram = lazy.Regexp(`^(?:w|rule)(\d+)$`)
	looksLikeCounts  = lazy.Regexp(`^([bs]{1,2}|g)?([\d/_]|$)`)
	// The parts of a rule may come in either order, and with no slash between.
	birthFirst    = lazy.Regexp(`^b([^/bs]*)(?:/s?|s|$)([^/bs]*)$`)
	survivalFirst = lazy.Regexp(`^s([^/bs]*)(?:/b?|b|$)([^/bs]*)$|^([^/bs]*)/b?([^/bs]*)$`)
	bareBirth     = lazy.Regexp(`^([^/bs]*)/s([^/bs]*)$`)
	statesLast    = lazy.Regexp(`^([^/]*/[^/]*)/[cg]?(\d+)$|^(b[^/]*s[^/]*)/[cg]?(\d+)$`)
	statesFirst   = lazy.Regexp(`^g(\d+)/?(b.*)$`)
)

func parseRule(name string) (Rule, error) {
	if base, m, ok := cutMarking(name); ok {
		return m.parse(base)
	}
	if notation, ok := lookUp(name); ok {
		name = notation
	}
	name = squeeze(name)
	if states, ok := vonNeumannRules[name]; ok {
		return defineVonNeumann(name, states)
	}
	if data, ok := strings.CutPrefix(name, "MAP"); ok {
		return parseMap(data)
	}
	name = strings.ToLower(name)
	for _, u := range unsupported {
		if u.notation().MatchString(name) {
			return Rule{}, fmt.Errorf("%s; %s", u.reason, supported)
		}
	}
	switch m := looksLikeWolfram().FindStringSubmatch(name); {
	case name == "":
		return Rule{}, errors.New("it is empty; " + supported)
	case m != nil:
		return parseWolfram(m[1])
	case looksLikeSum().MatchString(name):
		return parseSum(strings.ToUpper(name))
	case looksLikeCounts().MatchString(name):
		return parseCounts(repunctuate(name))
	}
	if near := Nearest(name, Names()); near != "" {
		return Rule{}, fmt.Errorf("%w; did you mean %q?", ErrUnknownName, near)
	}
	return Rule{}, fmt.Errorf("%w; %s", ErrUnknownName, supported)
}

var (
	otherSlash = lazy.Regexp(`[-,;|\\]([bs])`)
	commaLists = lazy.Regexp(`^[bs](\d(,\d)*)?/?[bs](\d(,\d)*)?$`)
)

// repunctuate turns "b3,s23" and "b3/s2,3" into "b3/s23". Commas part only single
// digits, so that "s2,10" is not taken for 2, 1 and 0.
func repunctuate(text string) string {
	text = otherSlash().ReplaceAllString(strings.ReplaceAll(text, "_", "/"), "/$1")
	if commaLists().MatchString(text) {
		return strings.ReplaceAll(text, ",", "")
	}
	return text
}

// parseCounts reads B/S notation and its Generations forms, in lower case.
func parseCounts(text string) (Rule, error) {
	c := mooreCounting
	for _, other := range []*counting{vonNeumannCounting, hexCounting} {
		suffix := strings.ToLower(other.suffix)
		if rest, ok := strings.CutSuffix(text, suffix); ok {
			text, c = rest, other
		} else if before, after, ok := strings.Cut(text, suffix+"/"); ok && strings.Contains(before, "/") {
			text, c = before+"/"+after, other
		}
		if c == other {
			break
		}
	}
	states := "2"
	if m := statesLast().FindStringSubmatch(text); m != nil {
		text, states = m[1]+m[3], m[2]+m[4]
	} else if m := statesFirst().FindStringSubmatch(text); m != nil {
		states, text = m[1], m[2]
	}
	births, survivals, ok := halves(text)
	if !ok {
		return Rule{}, errors.New("its births and survivals cannot be told apart; " + supported)
	}
	birth, err := c.read(births)
	if err != nil {
		return Rule{}, err
	}
	survival, err := c.read(survivals)
	if err != nil {
		return Rule{}, err
	}
	return withStates(c.table(birth, survival), states, c == hexCounting)
}

func halves(text string) (births, survivals string, ok bool) {
	if m := birthFirst().FindStringSubmatch(text); m != nil {
		return m[1], m[2], true
	}
	if m := survivalFirst().FindStringSubmatch(text); m != nil {
		return m[2] + m[4], m[1] + m[3], true
	}
	if m := bareBirth().FindStringSubmatch(text); m != nil {
		return m[1], m[2], true
	}
	return "", "", false
}

var mapNotation = lazy.Regexp(`^([A-Za-z\d+/]{86}|[A-Za-z\d+/]{22}|[A-Za-z\d+/]{6})(?:==)?(?:/(\d+))?$`)

// parseMap reads what follows "MAP": a whole table, in base 64.
func parseMap(text string) (Rule, error) {
	m := mapNotation().FindStringSubmatch(text)
	if m == nil {
		return Rule{}, errors.New("a MAP rule has 86 characters of base 64, or 22 for six neighbours, or 6 for four")
	}
	packed, err := base64.RawStdEncoding.DecodeString(m[1])
	if err != nil {
		return Rule{}, err
	}
	seen := map[int]int{64: moore, 16: hexagon, 4: vonNeumann}[len(packed)]
	return withStates(tabulate(func(n int) bool {
		i := mapIndex(n, seen|self)
		return packed[i/8]<<(i%8)&0x80 != 0
	}), cmp.Or(m[2], "2"), seen == hexagon)
}

func withStates(t Table, digits string, hex bool) (Rule, error) {
	states, err := strconv.Atoi(digits)
	if err != nil || states < 2 || states > MaxStates {
		return Rule{}, fmt.Errorf("found %s states, but a Generations rule has 2 to %d", digits, MaxStates)
	}
	if states > 2 && t.Next(0) {
		return Rule{}, errors.New("B0 is not supported in a Generations rule; drop the 0 or the states")
	}
	r := newRule(t, states)
	r.hex = hex
	return r, nil
}
