package look

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/palettes"
)

// Ink is how a sample looks.
type Ink struct {
	Color, Glow raster.Light
	Solid       bool // a cell, not a trail
}

// Times dims an ink, as Light.Times does.
func (k Ink) Times(w uint32) Ink { return Ink{k.Color.Times(w), k.Glow.Times(w), k.Solid} }

// Inks gives each shade its ink.
type Inks struct {
	table       *Table
	ByShade     [256]Ink
	dark, glows bool
}

// NewInks returns the inks of a style.
func NewInks(s Style) *Inks {
	t := s.Table()
	// One end of a ramp is nearly white, and a white glow looks like fog. So a
	// shade glows in a colour from further toward the other end.
	alive, richerBy := s.Palette.Alive, 0.45
	if saturation(alive[0]) > saturation(alive[len(alive)-1]) {
		richerBy = -richerBy
	}
	k := &Inks{table: t, dark: raster.Dark(s.Palette.Background), glows: s.Glow > 0}
	for shade := 1; shade < t.Shades; shade++ {
		c := t.Color(shade)
		switch {
		case t.Faded.Holds(shade):
			k.ByShade[shade] = Ink{Color: raster.Sheer(c, s.Palette.Background)}
		case t.Live.Holds(shade) && t.Live.Count > 1:
			richer := palettes.Ramp(min(max(t.Live.Along(shade)+richerBy, 0), 1), alive...)
			k.ByShade[shade] = Ink{raster.Opaque(c), Deepened(raster.Linear(richer)), true}
		default:
			k.ByShade[shade] = Ink{raster.Opaque(c), Deepened(raster.Linear(c)), true}
		}
	}
	return k
}

func saturation(c color.RGBA) float64 {
	return 1 - float64(min(c.R, c.G, c.B))/float64(max(c.R, c.G, c.B, 1))
}

// Deepened returns the glow of a colour. It is more saturated, and falls off quickly for a dim cell.
func Deepened(r, g, b float64) raster.Light {
	most := max(r, g, b, 1e-6)
	deep := func(v float64) float64 { return max(v, 0) * math.Sqrt(max(v, 0)*most) }
	return raster.NewLight(deep(r), deep(g), deep(b), 1)
}

// Tinted returns the ink of a shade, for a cell that has a colour of its own.
func (k *Inks) Tinted(shade uint8, t replay.Tint) Ink {
	const newbornLift, trailAlpha = 0.4, 0.2
	lit := func(l float64) (r, g, b float64) {
		return colorful.XyzToLinearRgb(colorful.OkLabToXyz(l, float64(t.A), float64(t.B)))
	}
	l, live, dying, trail := float64(t.L), k.table.Live, k.table.Dying, k.table.Faded
	r, g, b := lit(l)
	cell := Ink{raster.NewLight(r, g, b, 1), Deepened(r, g, b), true}
	switch shade := int(shade); {
	case trail.Holds(shade):
		left := 1 - float32(shade-trail.First)/float32(trail.Count)
		return Ink{Color: cell.Glow.Times(raster.Weight(trailAlpha * left * left * left))}
	case dying.Holds(shade):
		return cell.Times(raster.Weight(0.5 - 0.4*float32(shade-dying.First)/float32(dying.Count)))
	case live.Count > 1 && k.dark:
		r, g, b = lit(l + (1-l)*newbornLift*(1-live.Along(shade)))
		cell.Color = raster.NewLight(r, g, b, 1)
	}
	return cell
}

// Between returns the ink that lies some of the way from one to another. A glowing cell
// comes and goes by way of its glow's colour, as an ember does; half of white is only grey.
func (k *Inks) Between(from, to Ink, phase float64) Ink {
	later := raster.Weight(float32(phase))
	if k.glows && k.dark && from.Solid && !to.Solid {
		from.Color = from.Color.Times(raster.One-later) + from.Glow.Times(later)
	} else if k.glows && k.dark && to.Solid && !from.Solid {
		to.Color = to.Color.Times(later) + to.Glow.Times(raster.One-later)
	}
	from, to = from.Times(raster.One-later), to.Times(later)
	return Ink{Color: from.Color + to.Color, Glow: from.Glow + to.Glow}
}
