package rulefile

import (
	"fmt"
	"image/color"
	"math"
)

// readColors reads a @COLORS section, whose lines are "state r g b", or two colours for
// a gradient over the states from 1. Like Golly, it skips any other line. A rule of
// two states that names no colour has none.
func readColors(f File, states int) []color.RGBA {
	colors, named := defaultColors(states), false
	for l := range f.lines() {
		var n [6]uint8
		switch count, _ := fmt.Sscan(l.text, &n[0], &n[1], &n[2], &n[3], &n[4], &n[5]); {
		case count == len(n):
			for state := 1; state < states; state++ {
				mix := func(from, to uint8) uint8 {
					return uint8(int(from) + (int(to)-int(from))*(state-1)/max(states-2, 1))
				}
				colors[state] = color.RGBA{mix(n[0], n[3]), mix(n[1], n[4]), mix(n[2], n[5]), 0xff}
			}
		case count >= 4 && int(n[0]) < states:
			colors[n[0]] = color.RGBA{n[1], n[2], n[3], 0xff}
		default:
			continue
		}
		named = true
	}
	if !named && states == 2 {
		return nil
	}
	return colors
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
