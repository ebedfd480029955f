package look

import (
	"image/color"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// Drafter is a look that can also draw a frame as shapes, if there is no glow.
type Drafter interface {
	Draft(s Style, f *Frame) []svg.Shape
}

// Solid returns the colour of a shape that looks as some light does on the backdrop.
func (s Style) Solid(l raster.Light) color.NRGBA {
	if !s.Transparent {
		l = l.Over(raster.Opaque(s.Palette.Background))
	}
	c := l.Straight(raster.SRGB(), raster.Dark(s.Palette.Background))
	return color.NRGBA{c[0], c[1], c[2], c[3]}
}

// DraftBackdrop returns what a Backdrop paints, as shapes.
func (s Style) DraftBackdrop(f *Frame) (shapes []svg.Shape) {
	if !s.Transparent {
		shapes = append(shapes, svg.Shape{Path: svg.Box(0, 0, float64(s.Size.X), float64(s.Size.Y), 0), Color: color.NRGBA(s.Palette.Background), Sharp: true})
	}
	board, ok := f.Board(s.Board)
	if !ok || f.Block > 1 || s.Grid != palettes.Lines && s.Major == 0 {
		return shapes
	}
	// The lines start at the first sample's corner, so that a pan only moves them.
	l, width, shift := newLines(s), 1.0, 0.5
	if !s.Crisp {
		l.minor, width, shift = l.minor.Times(raster.Weight(float32(min(max((f.Px-4)/3, 0), 1)))), max(1, f.Px/32), 0
	}
	minor := svg.Shape{X: shift - f.OffX, Y: shift - f.OffY, Width: width, Color: s.Solid(l.minor)}
	major := minor
	major.Color = s.Solid(l.major)
	heavy := func(cell int64) bool { return s.Major > 0 && cell%s.Major == 0 }
	if f.Hex {
		major.Width, major.Color = 0, s.Solid(l.major.Times(raster.One/5))
		for i := range board.W * board.H {
			column, row := board.X+i%board.W, board.Y+i/board.W
			x, y := f.Place(float64(column)+0.5, float64(row)+0.5)
			Hexagon(&minor.Path, x+f.OffX, y+f.OffY, f.Px/2)
			if heavy(f.X+column) && heavy(f.Y+row) {
				Hexagon(&major.Path, x+f.OffX, y+f.OffY, f.Px/2)
			}
		}
		return append(shapes, major, minor)
	}
	rule := func(cell int64, r sim.Rect, dx, dy float64) {
		path := &minor.Path
		if heavy(cell) {
			path = &major.Path
		} else if l.minor == 0 {
			return
		}
		path.Lines(float64(r.X)*f.Px-dx, float64(r.Y)*f.Px-dy, float64(r.X+r.W)*f.Px+dx, float64(r.Y+r.H)*f.Px+dy)
	}
	for x := board.X; x <= board.X+board.W; x++ {
		rule(f.X+x, sim.Rect{X: x, Y: board.Y, H: board.H}, 0, width/2)
	}
	for y := board.Y; y <= board.Y+board.H; y++ {
		rule(f.Y+y, sim.Rect{X: board.X, Y: y, W: board.W}, width/2, 0)
	}
	return append(shapes, minor, major)
}

// Hexagon adds one with upright sides to a path. The radius is to the nearest edge.
func Hexagon(p *svg.Path, x, y, radius float64) {
	const tan30 = 0.5773502691896258
	r, h := radius, radius*tan30
	p.Lines(x, y-2*h, x+r, y-h, x+r, y+h, x, y+2*h, x-r, y+h, x-r, y-h, x, y-2*h)
}
