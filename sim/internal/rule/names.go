package rule

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// known lists rules by their common names. The first name is the usual one.
var known = []struct {
	names    []string
	notation string
}{
	{[]string{"Life", "Conway", "Conway's Life", "Conway Life", "Game of Life", "Conway's Game of Life"}, "B3/S23"},
	{[]string{"2x2"}, "B36/S125"},
	{[]string{"34 Life", "3-4 Life"}, "B34/S34"},
	{[]string{"Amoeba"}, "B357/S1358"},
	{[]string{"Anneal", "Twisted Majority"}, "B4678/S35678"},
	{[]string{"AntiLife"}, "B0123478/S01234678"},
	{[]string{"Assimilation"}, "B345/S4567"},
	{[]string{"Coagulations"}, "B378/S235678"},
	{[]string{"Coral"}, "B3/S45678"},
	{[]string{"Day & Night", "Day and Night"}, "B3678/S34678"},
	{[]string{"Diamoeba"}, "B35678/S5678"},
	{[]string{"DotLife"}, "B3/S023"},
	{[]string{"DryLife"}, "B37/S23"},
	{[]string{"EightLife"}, "B3/S238"},
	{[]string{"Flock"}, "B3/S12"},
	{[]string{"Fredkin"}, "B1357/S02468"},
	{[]string{"Gnarl"}, "B1/S1"},
	{[]string{"HighLife"}, "B36/S23"},
	{[]string{"HoneyLife"}, "B38/S238"},
	{[]string{"Just Friends"}, "B2-a/S12"},
	{[]string{"Life without Death", "Flakes"}, "B3/S012345678"},
	{[]string{"Live Free or Die"}, "B2/S0"},
	{[]string{"Long Life"}, "B345/S5"},
	{[]string{"Maze"}, "B3/S12345"},
	{[]string{"Mazectric"}, "B3/S1234"},
	{[]string{"Morley", "Move"}, "B368/S245"},
	{[]string{"Pedestrian Life"}, "B38/S23"},
	{[]string{"Pseudo Life"}, "B357/S238"},
	{[]string{"Replicator"}, "B1357/S1357"},
	{[]string{"Seeds"}, "B2/S"},
	{[]string{"Serviettes", "Persian Rug"}, "B234/S"},
	{[]string{"Stains"}, "B3678/S235678"},
	{[]string{"tlife"}, "B3/S2-i34q"},
	{[]string{"Vote", "Majority"}, "B5678/S45678"},
	{[]string{"Walled Cities"}, "B45678/S2345"},

	{[]string{"Banners"}, "2367/3457/5"},
	{[]string{"Bloomerang"}, "234/34678/24"},
	{[]string{"Brian's Brain"}, "/2/3"},
	{[]string{"Caterpillars"}, "124567/378/4"},
	{[]string{"Cooties"}, "23/2/8"},
	{[]string{"Fireworks"}, "2/13/21"},
	{[]string{"Frogs"}, "12/34/3"},
	{[]string{"Lava"}, "12345/45678/8"},
	{[]string{"Lines"}, "012345/458/3"},
	{[]string{"Star Wars"}, "345/2/4"},
	{[]string{"Sticks"}, "3456/2/6"},
	{[]string{"Transers"}, "345/26/5"},
	{[]string{"Xtasy"}, "1456/2356/16"},

	{[]string{"Bosco's Rule", "Bosco", "Bugs"}, "R5,C0,M1,S34..58,B34..45,NM"},
	{[]string{"Bugsmovie"}, "R10,C0,M1,S123..212,B123..170,NM"},
	{[]string{"Globe"}, "R8,C0,M0,S163..223,B74..252,NM"},
	{[]string{"Majorly"}, "R7,C0,M1,S113..225,B113..225,NM"},
	{[]string{"ModernArt"}, "R10,C255,M1,S2..3,B3..3,NM"},
	{[]string{"Waffle"}, "R7,C0,M1,S100..200,B75..170,NM"},

	{[]string{"JvN29"}, "JvN29"},
	{[]string{"Nobili32", "JvN-32"}, "Nobili32"},
}

// Names returns the usual name of each rule that has one.
func Names() []string {
	names := make([]string, len(known))
	for i, k := range known {
		names[i] = k.names[0]
	}
	return names
}

// IsCommonName reports whether Parse knows a name, alone or before History or Super,
// that Golly would seek among the rule files.
func IsCommonName(name string) bool {
	name, _, _ = cutMarking(name)
	notation, ok := lookUp(name)
	return ok && notation != known[0].notation
}

// Fold drops a name's case, and what parts its words. Other signs stay, since they tell
// rules apart: Conway++ and Conway-- are not Conway.
func Fold(name string) string {
	const breaks = "-_'’.,&"
	name = strings.ToLower(squeeze(name))
	words := strings.TrimRight(name, breaks)
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(breaks, r) {
			return -1
		}
		return r
	}, words) + name[len(words):]
}

func lookUp(name string) (notation string, ok bool) {
	name = Fold(name)
	for _, k := range known {
		for _, n := range k.names {
			if Fold(n) == name {
				return k.notation, true
			}
		}
	}
	return "", false
}

// Nearest returns the one of the names that text could be a slip for, or "".
func Nearest(text string, names []string) (name string) {
	text = Fold(text)
	best := min(len(text)/3, 2) + 1
	for _, n := range names {
		if d := levenshtein.ComputeDistance(text, Fold(n)); d < best {
			name, best = n, d
		}
	}
	return name
}
