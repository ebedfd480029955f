package rulefile

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/lazy"
)

var leadingNumbers = lazy.Regexp(`^(?:[-+]?\d+\s*){1,6}`)

// readColors reads a @COLORS section, whose lines are "state r g b", or two colours for
// a gradient over the states from 1. Like Golly, it skips words, and states that the rule
// lacks. A rule of two states that names no colour has none.
func readColors(f File, states int) ([]color.RGBA, error) {
	colors, named := defaultColors(states), false
	for l := range f.lines() {
		var n []uint8
		fields := strings.Fields(leadingNumbers().FindString(l.text))
		for _, field := range fields {
			value, err := strconv.ParseUint(field, 10, 8)
			if err != nil {
				break
			}
			n = append(n, uint8(value))
		}
		switch {
		case len(fields) == 0:
		case len(n) < 4 || len(fields) == 6 && len(n) < 6:
			return nil, l.errorf(`found %.40q, but a colour is a state and then red, green and blue from 0 to 255, as in "2 255 0 0"`, l.text)
		case len(n) == 6:
			for state := 1; state < states; state++ {
				mix := func(from, to uint8) uint8 {
					return uint8(int(from) + (int(to)-int(from))*(state-1)/max(states-2, 1))
				}
				colors[state] = color.RGBA{mix(n[0], n[3]), mix(n[1], n[4]), mix(n[2], n[5]), 0xff}
			}
			named = true
		case int(n[0]) < states:
			colors[n[0]], named = color.RGBA{n[1], n[2], n[3], 0xff}, true
		}
	}
	if !named && states == 2 {
		return nil, nil
	}
	return colors, nil
}

// defaultColors gives each state a bright hue, a golden angle on from the last, so
// that states with near numbers are easy to tell apart.
func defaultColors(states int) []color.RGBA {
	const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)
	colors := []color.RGBA{{0x0b, 0x0d, 0x17, 0xff}}
	for i := range states - 1 {
		channel := func(thirds float64) uint8 {
			return uint8(160 + 95*math.Cos(0.7+float64(i)*goldenAngle-thirds*2*math.Pi/3))
		}
		colors = append(colors, color.RGBA{channel(0), channel(1), channel(2), 0xff})
	}
	return colors
}
