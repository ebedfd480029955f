package liquid

import (
	"math"
	"sort"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
)

const (
	// A hump is (1 − d²/reach²)³, in cells. At this reach and level, cells that touch at a
	// corner are joined by a neck, and a dead cell among eight live ones is still a hole.
	reach, level = 1.28, 0.5
	// rim is the field's slope over its height, at the edge of a lone drop.
	rim = 3.43 / reach
)

// point is the field at one pixel.
type point struct {
	height, slopeX, slopeY float32
	r, g, b                float32 // each drop's colour times its height here
}

// raise adds the humps that touch the band to the field, and returns the columns that they span.
func (p *painter) raise() (left, right int) {
	band, radius := p.band, reach*p.px
	slack := radius + 2*p.px // for a drop that has slid out of its row
	left = band.Width
	first := sort.Search(len(p.drops), func(i int) bool { return p.drops[i].y >= float32(band.Top)-slack })
	for _, d := range p.drops[first:] {
		if d.y > float32(band.Bottom)+slack {
			break
		}
		r, g, b := d.color.Channels()
		for y := max(int(d.y-radius), band.Top); y < min(int(d.y+radius)+1, band.Bottom); y++ {
			dy := (float32(y) + 0.5 - d.y) / radius
			spare := 1 - dy*dy
			if spare <= 0 {
				continue
			}
			half := radius * float32(math.Sqrt(float64(spare)))
			from, to := max(int(d.x-half+0.5), 0), min(int(d.x+half+0.5), band.Width)
			if from >= to {
				continue
			}
			left, right = min(left, from), max(right, to)
			row, dx, step := p.field[(y-band.Top)*band.Width:][from:to], (float32(from)+0.5-d.x)/radius, 1/radius
			for i := range row {
				u := spare - dx*dx
				slope := u * u * d.height
				height, at := slope*u, &row[i]
				at.height += height
				at.slopeX += slope * dx
				at.slopeY += slope * dy
				at.r += height * r
				at.g += height * g
				at.b += height * b
				dx += step
			}
		}
	}
	return left, right
}

// light turns the field between two columns into the band's pixels, and clears it.
func (p *painter) light(left, right int) {
	band := p.band
	// The field's slope for each cell, and for each pixel, is the sum of a point's times these.
	perCell := float32(6 / reach)
	perPixel := perCell / p.px * band.Softness
	low := max(level-1.5*perPixel/2, level/4) // any lower is well outside
	for y := band.Top; y < band.Bottom && left < right; y++ {
		line, row := band.Line(y)[left:right], p.field[(y-band.Top)*band.Width:][left:right]
		for x := 0; p.melt < 1 && x < len(line); x++ {
			line[x] = line[x].Times(raster.Weight(1 - p.melt))
		}
		for x := range row {
			at := &row[x]
			if at.height <= low {
				continue
			}
			steep := sqrt(at.slopeX*at.slopeX + at.slopeY*at.slopeY)
			cover := (at.height-level)/(steep*perPixel+1e-6) + 0.5
			if cover <= 0 {
				continue
			}
			lit := at.lit(steep, perCell)
			if cover < 1 || p.melt < 1 {
				lit = lit.Times(raster.Weight(min(cover, 1) * p.melt))
			}
			line[x] += lit
		}
		clear(row)
	}
}

// lit returns the colour of the liquid at a point, under a lamp at the top left.
func (at *point) lit(steep, perCell float32) raster.Light {
	// The surface stands upright at its edge and levels off inside, where humps would show.
	each := 1 / at.height
	depth := positive(at.height - level)
	tip := perCell * each / rim / (1 + 3.6*depth*depth*depth)
	if steep*tip > 0.98 {
		tip = 0.98 / steep
	}
	x, y := at.slopeX*tip, at.slopeY*tip
	z := sqrt(1 - x*x - y*y)

	facing := positive(-0.42*x - 0.56*y + 0.71*z)
	bounced := positive(0.55*x + 0.75*y - 0.3) // light that has come through the drop
	direct := 1.15 - positive(1.05-1.4*facing*facing*facing-1.5*bounced*bounced)
	glint := positive(-0.30*x - 0.40*y + 0.866*z)
	if glint < 0.85 { // its 64th power would be too small for a float to handle quickly
		glint = 0
	}
	for range 6 {
		glint *= glint
	}
	glint *= 1.5*glint + 0.12
	// In shadow the light has come a long way through the liquid, which deepens its colour.
	deep := positive(1-direct) / 2
	channel := func(sum float32) float32 {
		c := sum * each
		return c*(direct+deep*c) + glint
	}
	return raster.Solid(channel(at.r), channel(at.g), channel(at.b))
}

// positive is max(v, 0), for a fraction of the time.
func positive(v float32) float32 {
	bits := math.Float32bits(v)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
