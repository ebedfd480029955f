package rule

import (
	"encoding/base64"
	"math/bits"
	"strconv"
)

// String returns the rule's usual spelling, such as "B3/S23", "B2-a/S12",
// "B2/S34H", "345/2/4" or "WireWorld".
func (r Rule) String() string {
	if r.extra != nil {
		return r.extra.name
	}
	t := r.table()
	switch number := wolframNumber(t); {
	case r.hex:
		return r.spell(hexCounting)
	case !t.Totalistic() && vonNeumannCounting.describes(t):
		return r.spell(vonNeumannCounting)
	case r.dying == 0 && t == wolfram(number) && !mooreCounting.describes(t):
		return "W" + strconv.Itoa(number)
	}
	return r.spell(mooreCounting)
}

// spell writes the rule's table over the given neighbours: as counts, or else as a MAP.
func (r Rule) spell(c *counting) string {
	t := r.table()
	if !c.describes(t) {
		return r.mapString(c)
	}
	birth, survival := c.write(t, 0), c.write(t, self)
	if r.dying == 0 {
		return "B" + birth + "/S" + survival + c.suffix
	}
	return survival + "/" + birth + "/" + strconv.Itoa(r.States()) + c.suffix
}

// ForGolly returns a spelling that Golly reads. It differs from String only for the
// isotropic hexagonal rules, whose letters Golly does not know.
func (r Rule) ForGolly() string {
	switch base := r.Unmarked(); {
	case base != r && r.hex:
		return base.ForGolly() + markings[r.States()].suffix
	case r.extra == nil && r.hex && !r.table().isTotalistic(hexagon):
		return r.mapString(hexCounting)
	}
	return r.String()
}

func (r Rule) mapString(c *counting) string {
	t, seen := r.table(), c.counted|self
	packed := make([]byte, 1<<neighbours(full, seen)/8)
	for n := range 512 {
		if i := mapIndex(n, seen); t.Next(n) {
			packed[i/8] |= 0x80 >> (i % 8)
		}
	}
	text := "MAP" + base64.RawStdEncoding.EncodeToString(packed)
	if r.dying > 0 {
		text += "/" + strconv.Itoa(r.States())
	}
	return text
}

// mapIndex returns the place of a neighbourhood in a MAP rule: the cells that
// are seen, in reading order from the highest bit.
func mapIndex(n, seen int) (i int) {
	for ; seen != 0; seen &= seen - 1 {
		i = i<<1 | n>>bits.TrailingZeros(uint(seen))&1
	}
	return i
}
