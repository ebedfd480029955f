package rule

import (
	"fmt"
	"slices"
	"strings"
)

// counting is a way to write a table as counts of neighbours, as in "B2-a/S12".
// Letters after a count name the shapes that so many neighbours can make, up to
// turning and mirroring.
type counting struct {
	counted int // the neighbours
	suffix  string
	letters []string   // for each count
	shapes  [512]uint8 // each neighbourhood's letter, as an index into those
}

var (
	mooreCounting = newCounting(moore, "", "cekainyqjrtwz", mooreExamples, // Alan Hensel's letters
		func(x, y int) (int, int) { return 2 - y, x })
	hexCounting = newCounting(hexagon, "H", "omp", hexExamples, // ortho, meta and para, as in chemistry
		func(x, y int) (int, int) { return x - y + 1, x })
	vonNeumannCounting = &counting{counted: vonNeumann, suffix: "V", letters: make([]string, 5)}
)

// The examples are one neighbourhood for each letter, up to half of the
// neighbours. The shapes of more are their complements.
var mooreExamples = [][]int{
	{0},
	{northWest, north},
	{
		northWest | northEast, north | west, northWest | east,
		northWest | north, north | south, northWest | southEast,
	},
	{
		northWest | northEast | southWest, north | west | east, northWest | east | south,
		northWest | north | west, northWest | north | northEast, northWest | northEast | west,
		northWest | northEast | south, northWest | north | southEast, northWest | north | east,
		northWest | north | south,
	},
	{
		moore &^ vonNeumann, vonNeumann,
		northWest | northEast | west | south, northWest | north | northEast | east,
		northWest | northEast | west | east, northWest | north | northEast | southWest,
		northWest | northEast | southWest | east, northWest | north | west | southEast,
		northWest | north | east | south, northWest | north | west | east,
		northWest | north | northEast | south, northWest | north | east | southEast,
		northWest | north | south | southEast,
	},
}

var hexExamples = [][]int{
	{0},
	{north},
	{north | east, north | southEast, north | south},
	{north | east | southEast, north | east | south, north | southEast | west},
}

// newCounting gives each example's letter to all its turns and mirror images.
func newCounting(counted int, suffix, letters string, examples [][]int, turn func(x, y int) (int, int)) *counting {
	most := neighbours(full, counted)
	c := &counting{counted: counted, suffix: suffix, letters: make([]string, most+1)}
	for count := range c.letters {
		shapes := examples[min(count, most-count)]
		if len(shapes) > 1 {
			c.letters[count] = letters[:len(shapes)]
		}
		for letter, n := range shapes {
			if 2*count > most {
				n ^= counted
			}
			for range most {
				n = permute(n, turn)
				mirrored := permute(n, func(x, y int) (int, int) { return y, x })
				c.shapes[n], c.shapes[mirrored] = uint8(letter), uint8(letter)
			}
		}
	}
	return c
}

func permute(n int, move func(x, y int) (int, int)) (moved int) {
	for i := range 9 {
		if x, y := move(i%3, i/3); n>>i&1 != 0 {
			moved |= 1 << (3*y + x)
		}
	}
	return moved
}

// classify returns a neighbourhood's count and the index of its letter.
func (c *counting) classify(n int) (count, letter int) {
	return neighbours(n, c.counted), int(c.shapes[n&c.counted])
}

// describes reports whether t can be written in this way.
func (c *counting) describes(t Table) bool {
	return t.dependsOnlyOn(func(n int) int {
		count, letter := c.classify(n)
		return count<<4 | letter
	})
}

// half is the births or the survivals of a rule: for each count, a bit for each letter.
type half [9]uint16

// write spells the half of t for a dead or a live centre. It names the shapes that a
// count has or those that it lacks, whichever is shorter.
func (c *counting) write(t Table, centre int) string {
	var h half
	for n := range 512 {
		if count, letter := c.classify(n); n&self == centre && t.Next(n) {
			h[count] |= 1 << letter
		}
	}
	var s strings.Builder
	for count, letters := range c.letters {
		if h[count] == 0 {
			continue
		}
		var has, lacks []byte
		for i, letter := range []byte(letters) {
			if h[count]>>i&1 != 0 {
				has = append(has, letter)
			} else {
				lacks = append(lacks, letter)
			}
		}
		slices.Sort(has)
		slices.Sort(lacks)
		s.WriteByte('0' + byte(count))
		switch {
		case len(lacks) == 0:
		case len(has) <= len(lacks)+1:
			s.Write(has)
		default:
			s.WriteByte('-')
			s.Write(lacks)
		}
	}
	return s.String()
}

// read parses a list such as "2-a34q". As in Golly, only a count's first mention can
// stand for all its shapes, and a later one adds or removes those that it names.
func (c *counting) read(text string) (h half, err error) {
	var mentioned [9]bool
	for text != "" {
		count := int(text[0]) - '0'
		if count < 0 || count >= len(c.letters) {
			return h, fmt.Errorf("found %.1q, but a count of neighbours is 0 to %d", text, len(c.letters)-1)
		}
		rest, except := strings.CutPrefix(text[1:], "-")
		text = strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz")
		named, err := c.readLetters(count, rest[:len(rest)-len(text)])
		if err != nil {
			return h, err
		}
		if except && named == 0 {
			return h, fmt.Errorf(`found "%d-", but letters must follow the minus, as in B2-a/S12`, count)
		}
		if !mentioned[count] && (except || named == 0) {
			h[count] = 1<<16 - 1
		}
		if mentioned[count] = true; except {
			h[count] &^= named
		} else {
			h[count] |= named
		}
	}
	return h, nil
}

func (c *counting) readLetters(count int, text string) (set uint16, err error) {
	allowed := c.letters[count]
	for _, letter := range text {
		i := strings.IndexRune(allowed, letter)
		if allowed == "" {
			return 0, fmt.Errorf(`found "%d%c", but no letter can follow %[1]d in this rule`, count, letter)
		} else if i < 0 {
			return 0, fmt.Errorf(`found "%d%c", but the letters of %[1]d are %[3]q`, count, letter, allowed)
		}
		set |= 1 << i
	}
	return set, nil
}

// table returns the table that has the given halves.
func (c *counting) table(birth, survival half) Table {
	return tabulate(func(n int) bool {
		count, letter := c.classify(n)
		if n&self != 0 {
			return survival[count]>>letter&1 != 0
		}
		return birth[count]>>letter&1 != 0
	})
}
