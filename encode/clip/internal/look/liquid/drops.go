package liquid

import (
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// slide is how much of the way to its neighbours a drop goes. All of it would make a glider a ball.
const slide = 0.6

// drop is one cell's hump, or its stain.
type drop struct {
	x, y   float32 // its middle, in pixels
	height float32
	color  raster.Light
}

// gather finds the drops and stains of a frame.
func (p *painter) gather(f *look.Frame) {
	next := &f.Cells
	if f.Phase > 0 {
		next = &f.Next
	}
	for i, shade := range f.Shades {
		if shade|next.Shades[i] == 0 {
			continue
		}
		column, row := i%f.Cols, i/f.Cols
		from, to := p.ink(&f.Cells, i), p.ink(next, i)
		x, y := f.Place(float64(column)+0.5, float64(row)+0.5)
		if p.style.Trail > 0 {
			p.stains = append(p.stains, drop{float32(x), float32(y), p.melt, p.trail(&f.Cells, i).Mixed(p.trail(next, i), f.Phase)})
		}
		there, toward := 1.0, next // how much of it there is
		switch {
		case from.Solid && to.Solid:
		case from.Solid:
			there, to = 1-f.Phase, from
		case to.Solid:
			there, from, toward = f.Phase, to, &f.Cells
		default:
			continue
		}
		there = timeline.InOut.Along(there)
		if there < 1 {
			dx, dy := p.pull(toward, column, row)
			x, y = x+dx*slide*(1-there), y+dy*slide*(1-there)
		}
		p.drops = append(p.drops, drop{float32(x), float32(y), float32(timeline.Out.Along(there)), p.body(from).Mixed(p.body(to), f.Phase)})
	}
}

// body returns the colour of a drop. A pale one would look like bone, and show no gloss.
func (p *painter) body(ink look.Ink) raster.Light {
	if p.dark && p.style.StateColors == nil && !p.style.Tinted {
		return ink.Color.Mixed(ink.Glow, 0.68*float64(p.melt))
	}
	return ink.Color
}

func (p *painter) ink(c *history.Cells, i int) look.Ink {
	if len(c.Tints) > 0 && c.Shades[i] != 0 {
		return p.inks.Tinted(c.Shades[i], c.Tints[i])
	}
	return p.inks.ByShade[c.Shades[i]]
}

// trail returns a sample's stain. A live cell has a fresh one, which spreads out from under it.
func (p *painter) trail(c *history.Cells, i int) raster.Light {
	ink := p.ink(c, i)
	switch fresh := uint8(p.faded); {
	case !ink.Solid:
		return ink.Color
	case len(c.Tints) > 0:
		return p.inks.Tinted(fresh, c.Tints[i]).Color
	default:
		return p.inks.ByShade[fresh].Color
	}
}

// pull returns the pixels from a sample to the middle of the cells around it.
func (p *painter) pull(c *history.Cells, column, row int) (dx, dy float64) {
	var columns, rows, cells float64
	for y := max(row-1, 0); y <= min(row+1, c.Rows-1); y++ {
		for x := max(column-1, 0); x <= min(column+1, c.Cols-1); x++ {
			if p.inks.ByShade[c.Shades[y*c.Cols+x]].Solid {
				columns, rows, cells = columns+float64(x-column), rows+float64(y-row), cells+1
			}
		}
	}
	return camera.View{Px: c.Px, Hex: c.Hex}.Place(columns/max(cells, 1), rows/max(cells, 1))
}

// stain spreads each over the ground, in a hump that is wide enough to hide the lattice.
func (p *painter) stain(ground *raster.Layer) {
	const reach = 1.6
	radius := reach * p.px / raster.GlowScale
	for _, s := range p.stains {
		height := s.height * 4 / (math.Pi * reach * reach) // so that a field of them sums to 1
		middleX, middleY := s.x/raster.GlowScale-0.5, s.y/raster.GlowScale-0.5
		for y := max(int(middleY-radius+1), 0); y < min(int(middleY+radius+1), ground.Bottom); y++ {
			line, dy := ground.Line(y), (float32(y)-middleY)/radius
			for x := max(int(middleX-radius+1), 0); x < min(int(middleX+radius+1), ground.Width); x++ {
				dx := (float32(x) - middleX) / radius
				if u := 1 - dx*dx - dy*dy; u > 0 {
					line[x] += s.color.Times(raster.Weight(u * u * u * height))
				}
			}
		}
	}
}
