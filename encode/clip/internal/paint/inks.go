package paint

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/palettes"
)

// ink is how a sample looks.
type ink struct {
	color, glow light
	solid       bool // a cell, not a trail
}

func (k ink) times(w uint32) ink { return ink{k.color.times(w), k.glow.times(w), k.solid} }

// inks gives each shade its ink.
type inks struct {
	table       *table
	byShade     [256]ink
	dark, glows bool
}

func newInks(s Style, t *table) *inks {
	// One end of a ramp is nearly white, and a white glow looks like fog. So a
	// shade glows in a colour from further toward the other end.
	alive, richerBy := s.Palette.Alive, 0.45
	if saturation(alive[0]) > saturation(alive[len(alive)-1]) {
		richerBy = -richerBy
	}
	k := &inks{table: t, dark: Dark(s.Palette.Background), glows: s.Glow > 0}
	for shade := 1; shade < len(t.partial); shade++ {
		c := t.palette[shade].(color.RGBA)
		switch {
		case t.trail.holds(shade):
			k.byShade[shade] = ink{color: sheer(c, s.Palette.Background)}
		case t.live.holds(shade) && t.live.count > 1:
			richer := palettes.Ramp(min(max(t.live.along(shade)+richerBy, 0), 1), alive...)
			k.byShade[shade] = ink{opaque(c), deepened(linear(richer)), true}
		default:
			k.byShade[shade] = ink{opaque(c), deepened(linear(c)), true}
		}
	}
	return k
}

func saturation(c color.RGBA) float64 {
	return 1 - float64(min(c.R, c.G, c.B))/float64(max(c.R, c.G, c.B, 1))
}

// along returns where a shade lies in a ramp of several, from 0 to 1.
func (r ramp) along(shade int) float64 { return float64(shade-r.first) / float64(r.count-1) }

// deepened returns the glow of a colour. It is more saturated, and falls off quickly for a dim cell.
func deepened(r, g, b float64) light {
	most := max(r, g, b, 1e-6)
	deep := func(v float64) float64 { return max(v, 0) * math.Sqrt(max(v, 0)*most) }
	return newLight(deep(r), deep(g), deep(b), 1)
}

// tinted returns the ink of a shade, for a cell that has a colour of its own.
func (k *inks) tinted(shade uint8, t replay.Tint) ink {
	const newbornLift, trailAlpha = 0.4, 0.2
	lit := func(l float64) (r, g, b float64) {
		return colorful.XyzToLinearRgb(colorful.OkLabToXyz(l, float64(t.A), float64(t.B)))
	}
	l, live, dying, trail := float64(t.L), k.table.live, k.table.dying, k.table.trail
	r, g, b := lit(l)
	cell := ink{newLight(r, g, b, 1), deepened(r, g, b), true}
	switch shade := int(shade); {
	case trail.holds(shade):
		left := 1 - float32(shade-trail.first)/float32(trail.count)
		return ink{color: cell.glow.times(weight(trailAlpha * left * left * left))}
	case dying.holds(shade):
		return cell.times(weight(0.5 - 0.4*float32(shade-dying.first)/float32(dying.count)))
	case live.count > 1 && k.dark:
		r, g, b = lit(l + (1-l)*newbornLift*(1-live.along(shade)))
		cell.color = newLight(r, g, b, 1)
	}
	return cell
}

// between returns the ink that lies some of the way from one to another. A glowing cell
// comes and goes by way of its glow's colour, as an ember does; half of white is only grey.
func (k *inks) between(from, to ink, phase float64) ink {
	later := weight(float32(phase))
	if k.glows && k.dark && from.solid && !to.solid {
		from.color = from.color.times(one-later) + from.glow.times(later)
	} else if k.glows && k.dark && to.solid && !from.solid {
		to.color = to.color.times(later) + to.glow.times(one-later)
	}
	from, to = from.times(one-later), to.times(later)
	return ink{color: from.color + to.color, glow: from.glow + to.glow}
}
