package naive

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Soup fills about a third of a rectangle, mostly with live cells.
func Soup(rng *rand.Rand, r cell.Rect, states int) Cells {
	c := Cells{}
	for range 1 + r.W*r.H/2 {
		state := cell.Alive
		if rng.IntN(4) == 0 {
			state = cell.State(states - 1 - rng.IntN(states-1)>>rng.IntN(8))
		}
		c[cell.Point{X: r.X + rng.Int64N(r.W), Y: r.Y + rng.Int64N(r.H)}] = state
	}
	return c
}

// RandomRule returns Life or a rule of any family but MAP.
func RandomRule(rng *rand.Rand) rule.Rule {
	family, suffix, firstBirth := rng.IntN(5), "", 0
	half := func(first int) string {
		var s strings.Builder
		for count := first; count <= 8 && (family != 2 || count <= 4); count++ {
			if rng.IntN(5) < 2 {
				s.WriteString(strconv.Itoa(count))
				if family > 2 && count%8 != 0 {
					s.WriteString(someLetters(rng, count))
				}
			}
		}
		return s.String()
	}
	if rng.IntN(3) == 0 {
		suffix, firstBirth = "/"+strconv.Itoa([]int{3, 4, 5, 8, 9, 21, 129, 256}[rng.IntN(8)]), 1
	}
	text := "B" + half(firstBirth) + "/S" + half(0) + suffix
	switch family {
	case 0:
		text = "B3/S23" + suffix
	case 2:
		text += "V"
	}
	r, _, err := rule.Parse(text)
	if err != nil {
		panic(err)
	}
	return r
}

func someLetters(rng *rand.Rand, count int) string {
	return strings.Map(func(letter rune) rune {
		if rng.IntN(2) == 0 {
			return -1
		}
		return letter
	}, "cekainyqjrtwz"[:[]int{0, 2, 6, 10, 13}[min(count, 8-count)]])
}

// Drawing returns the pattern of rows such as ".o./..o/ooo".
func Drawing(rows string) cell.Pattern {
	c := Cells{}
	for y, row := range strings.Split(rows, "/") {
		for x, mark := range row {
			if mark == 'o' {
				c[cell.Point{X: int64(x), Y: int64(y)}] = cell.Alive
			}
		}
	}
	return c.Pattern()
}

// GosperGun returns Gosper's glider gun, which has 36 cells and a period of 30.
func GosperGun() cell.Pattern {
	return Drawing("........................o/......................o.o/............oo......oo............oo/" +
		"...........o...o....oo............oo/oo........o.....o...oo/oo........o...o.oo....o.o/" +
		"..........o.....o.......o/...........o...o/............oo")
}

// Noise returns a square that is half alive. Unlike a Soup, it can be large.
func Noise(rng *rand.Rand, side int64) cell.Pattern {
	var b cell.Builder
	for y := range side {
		for x := int64(0); x < side; x += 64 {
			b.Add(cell.Strip{X: x, Y: y, Bits: rng.Uint64() & cell.Mask(0, side-x), State: cell.Alive})
		}
	}
	return b.Pattern()
}
