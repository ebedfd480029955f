package flags

import (
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/sim"
)

// Point is one cell.
type Point sim.Point

// Decode implements kong.MapperValue.
func (p *Point) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, p, "two whole numbers, such as [4, -2], neither past 2^59", func(text string) (Point, bool) {
		const most = sim.Reach / 2
		across, down, _ := strings.Cut(text, ",")
		x, okX := parseWhole(across, -most, most)
		y, okY := parseWhole(down, -most, most)
		return Point{X: x, Y: y}, okX && okY
	})
}

// Velocity is cells a generation, right and down.
type Velocity [2]float64

// Decode implements kong.MapperValue.
func (v *Velocity) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, v, `two numbers, such as [0.25, -0.25] or ["1/3", 0]`, func(text string) (Velocity, bool) {
		across, down, _ := strings.Cut(text, ",")
		x, okX := parseReal(strings.TrimSpace(across))
		y, okY := parseReal(strings.TrimSpace(down))
		return Velocity{x, y}, okX && okY
	})
}
