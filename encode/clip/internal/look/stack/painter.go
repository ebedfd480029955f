package stack

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// slicesAPixel is as many as a raster.Light can add up.
const slicesAPixel = 3

// painter implements look.Painter.
type painter struct {
	*directed
	style    look.Style
	backdrop *look.Backdrop
	picture  *raster.Layer
	columns  [32][]raster.Light // several are drawn before they are copied, as the picture is slow to walk down
	slicer   slicer
	storeys  []*history.Layer

	dark    bool
	top     raster.Light
	ramp    [256]raster.Light // from just under the top to the foot
	trail   []raster.Light    // what the flat look would show of each generation past
	byState [256]raster.Light // laid over the ramp
	linear  [256]raster.Light // a byte of sRGB as the red of a light
}

// Painter implements look.Look.
func (d *directed) Painter(s look.Style) look.Painter {
	bare := s
	bare.Grid, bare.Major = palettes.NoGrid, 0
	p := &painter{
		directed: d, style: s, backdrop: look.NewBackdrop(bare, false), picture: raster.NewLayer(s.Size.X, s.Size.Y),
		dark: raster.Dark(s.Palette.Background), top: raster.Opaque(s.Palette.Alive[0]),
	}
	p.slicer = slicer{floor: squares, hex: s.Hex}
	for i := range p.columns {
		p.columns[i] = make([]raster.Light, s.Size.Y+1)
	}
	if s.Hex {
		p.slicer.floor = hexagons
	}
	if !p.dark { // ink as dark as a flat cell's would show no faces
		p.top = lit(s.Palette.Alive[len(s.Palette.Alive)/2], 0.38)
	}
	for i := range p.ramp {
		p.ramp[i] = rampAt(s.Palette, float64(i)/float64(len(p.ramp)-1))
		p.linear[i] = raster.Opaque(color.RGBA{R: uint8(i)}) & 0xffff
	}
	fading := append(slices.Clone(s.Palette.Trail), s.Palette.Background)
	for i := range s.Trail {
		p.trail = append(p.trail, raster.Sheer(palettes.Ramp(float64(i)/float64(s.Trail), fading...), s.Palette.Background))
	}
	for state := 2; state < s.States; state++ {
		p.byState[state] = raster.Opaque(palettes.Ramp(float64(state-2)/float64(max(s.States-3, 1)), s.Palette.Dying...)).Times(raster.One * 3 / 4)
	}
	for state, c := range s.StateColors {
		p.byState[state] = raster.Opaque(c)
	}
	return p
}

// rampAt returns the colour of the past, from 0 to 1. It has the hues of a palette's ages
// and trail, but a lightness of its own, since faces in shadow must still show.
func rampAt(p palettes.Palette, along float64) raster.Light {
	hues := slices.Concat(p.Alive[min(1, len(p.Alive)-1):], p.Dying)
	if !raster.Dark(p.Background) { // its trail is too pale to have a hue
		return lit(palettes.Ramp(along, hues...), mix(0.6, 0.82, along))
	}
	least := max(0.44, math.Cbrt(raster.Luminance(p.Background))+0.24)
	return lit(palettes.Ramp(along, append(hues, p.Trail[:min(2, len(p.Trail))]...)...), mix(0.83, least, along))
}

// lit returns a colour at another lightness.
func lit(c color.RGBA, lightness float64) raster.Light {
	hue, _ := colorful.MakeColor(c)
	l, a, b := hue.OkLab()
	boost := min(max(lightness/max(l, 0.05), 1.1), 1.6)
	r, g, blue := colorful.OkLab(lightness, a*boost, b*boost).Clamped().LinearRgb()
	return raster.NewLight(r, g, blue, 1)
}

func (p *painter) Paint(f *look.Frame) image.Image {
	s, window := &p.slicer, p.style.Around(f.View, p.style.Size)
	s.lens, s.phase = p.lensOf(p.style, f), f.Phase
	p.storeys = append(p.storeys[:0], nil)
	if f.Phase > 0 {
		p.storeys[0] = f.Next.Layers[0]
	}
	p.storeys = append(p.storeys, f.Layers[:min(len(f.Layers), int(math.Ceil(s.depth)))]...)
	s.build(p.storeys, window)
	p.colorStoreys()

	px := f.Px / float64(f.Block) * float64(window.Block)
	x, y := f.PlaceCell(s.corner, 0, 0)
	s.unit, s.originX, s.originY = px*s.scale, (s.fromX-x)/px, (s.fromY-y)/px
	// Seen from above, cubes have the flat look's gaps, which close as the camera tips.
	s.size = 1
	if p.style.Grid != palettes.NoGrid && window.Block == 1 {
		s.size -= min(max((px-4)/4, 0), max(1, px/8)) / px * (1 - s.solid)
	}
	s.growth = s.size * max(timeline.Out.Along(f.Phase), 1e-6)
	s.turn()
	return p.backdrop.Paint(f, p.picture, p.shine, p.draw)
}

// colorStoreys gives each its place and its ink, which goes by how far it has sunk.
func (p *painter) colorStoreys() {
	s := &p.slicer
	s.inks, s.own, s.tops = s.inks[:0], s.own[:0], append(s.tops[:0], 0)
	for storey := range p.storeys {
		sunk := max(float64(storey-1)+s.phase, 0)
		s.tops = append(s.tops, (float64(storey)+s.phase)*s.layer)
		along := min(max(sunk-1, 0)/max(s.depth-1, 1), 1)
		left := min((1-min(sunk/s.depth, 1))/0.4, 1)
		past := p.ramp[int(along*float64(len(p.ramp)-1))].Times(raster.Weight(float32(p.fade(left))))
		var trail raster.Light
		if i := max(int(sunk)-1, 0); i < len(p.trail) {
			trail = p.trail[i]
		}
		s.inks = append(s.inks, p.top.Mixed(trail.Mixed(past, s.solid), min(sunk, 1)))
		if p.style.Tinted && p.dark { // the top keeps some of its brightness
			s.own = append(s.own, raster.Weight(float32(mix(0.75, 1, min(sunk, 1)))))
		} else if p.style.Tinted || p.style.States > 2 || p.style.StateColors != nil {
			s.own = append(s.own, raster.One)
		}
	}
	if len(s.own) > 0 {
		s.dye(p.storeys, p.colorOf)
	}
}

// fade bends a share so that it looks even, in linear light over the background.
func (p *painter) fade(left float64) float64 {
	if p.dark {
		return left * timeline.InOut.Along(left)
	}
	return timeline.InOut.Along(left)
}

func (p *painter) colorOf(c history.Cube) raster.Light {
	if !p.style.Tinted {
		return p.byState[c.State]
	}
	own := p.linear[c.Tint[0]] | p.linear[c.Tint[1]]<<16 | p.linear[c.Tint[2]]<<32 | raster.One<<48
	if c.State > sim.Alive {
		return own.Dimmed(raster.One / 3)
	}
	return own
}

// shine makes the top of the tower glow, and the upper part of it faintly.
func (p *painter) shine(g *raster.Glow) {
	s := &p.slicer
	for storey, layer := range p.storeys[:min(2, len(p.storeys))] {
		share := raster.Weight(float32(math.Abs(float64(storey) - s.phase)))
		s.each(layer, func(place int, c history.Cube) {
			r, green, b := p.colorOf(c).Over(p.ramp[0]).Channels()
			x, y := s.ground(float64(place%s.cols)+0.5, float64(place/s.cols)+0.5)
			x, y = s.place(s.fromX+(x-s.originX)*s.unit/s.scale, s.fromY+(y-s.originY)*s.unit/s.scale)
			g.Add(float32(x), float32(y), float32(s.unit/2*math.Sqrt(mix(s.rise, 1, 0.3))), look.Deepened(float64(r), float64(green), float64(b)).Times(share))
		})
	}
}

// draw fills the picture, and returns the columns that the tower spans.
func (p *painter) draw() (left, right int) {
	s, size := &p.slicer, p.style.Size
	left = size.X
	for x := 0; x < size.X; x += len(p.columns) {
		columns := p.columns[:min(len(p.columns), size.X-x)]
		s.top, s.foot = size.Y, -1
		for i := range len(columns) * slicesAPixel {
			s.column = columns[i/slicesAPixel]
			s.slice(float64(x) + (float64(i)+0.5)/slicesAPixel)
		}
		for y := s.top; y <= min(s.foot, size.Y-1); y++ {
			line := p.picture.Line(y)[x:]
			for i, column := range columns {
				if sum := column[y]; sum != 0 {
					line[i], column[y] = mean(sum), 0
				}
			}
		}
		if s.top <= s.foot {
			left, right = min(left, x), x+len(columns)
		}
	}
	return left, right
}

// mean divides the sum of a pixel's slices. One that only rounding keeps from being solid is made so.
func mean(sum raster.Light) raster.Light {
	const nearly = raster.One - raster.One/128
	l := sum.Times(raster.One/slicesAPixel + 1)
	if l.Alpha() > nearly {
		return l&(1<<48-1) | raster.One<<48
	}
	return l
}
