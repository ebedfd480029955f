package paint

import (
	"image/color"
	"slices"

	"github.com/lifegif/lifegif/palettes"
)

const (
	// full is the cover of a pixel that is wholly inside a cell or a letter.
	full = 16
	// Up to fewShades, a clip is taken to want few blends as well.
	fewShades = 4
	// MostColors is how many shades a byte can tell apart.
	MostColors = 256
	// textShades is the room that the counter and the caption may take.
	textShades = 2 * (full/2 + 1)
)

// ramp is a run of shades in the picture's palette.
type ramp struct{ first, count int }

func (r ramp) holds(shade int) bool { return shade >= r.first && shade < r.first+r.count }

// table is the picture's palette. It has no colour that the style cannot use,
// because each doubling of the palette costs a GIF some per cent.
type table struct {
	palette color.Palette
	// Shades are numbered by rank: the lowest above 0 wins a shared pixel.
	live, dying, trail ramp
	line, major        int
	// partial gives the colour of a shade that covers part of a pixel.
	partial [][full + 1]uint8
	text    map[textColors]*[full + 1]uint8
}

func newTable(s Style) *table {
	p, most := s.Palette, min(s.Shades, MaxShades)
	k := &table{palette: color.Palette{p.Background}, text: map[textColors]*[full + 1]uint8{}}
	if own := s.StateColors; own != nil {
		k.live, k.dying = ramp{1, 1}, ramp{2, len(own) - 2}
		for _, c := range own[1:] {
			k.palette = append(k.palette, c)
		}
	} else {
		k.live = k.addRamp(min(most, s.ages()), p.Alive, false)
		k.dying = k.addRamp(min(max(most, 8), s.States-2), p.Dying, false)
	}
	k.trail = k.addRamp(min(most, s.Trail, MostColors-len(k.palette)), append(slices.Clone(p.Trail), p.Background), true)
	shades := len(k.palette)

	heavier := 0.04
	if s.Grid == palettes.Lines {
		k.line, heavier = k.index(p.Lines), 0.12
	}
	if s.Major > 0 {
		k.major = k.index(palettes.Ramp(heavier, p.Lines, p.Alive[0]))
	}
	k.partial = make([][full + 1]uint8, shades)
	for shade := range k.partial {
		k.partial[shade][full] = uint8(shade)
	}
	steps := 10
	if s.Shades <= fewShades {
		steps = 4
	}
	if !s.TrueColor && (!s.Crisp || s.Shape == Round || s.Shape == Dot) {
		k.addBlends(k.live, 4, steps)
		if s.StateColors == nil {
			k.addBlends(k.dying, 2, steps)
		} else { // no state's hue can stand in for another's
			room := max(tableSize-len(k.palette)-textShades-steps/2, 0)
			k.addBlends(k.dying, k.dying.count, min(steps, 1+room/max(k.dying.count, 1)))
		}
		k.addBlends(k.trail, 1, steps/2)
	}
	if s.Counter || s.Graph != nil {
		k.addText(s.figureColors())
	}
	if s.Caption != "" {
		k.addText(captionColors)
	}
	return k
}

func (k *table) addText(c textColors) {
	k.text[c] = new([full + 1]uint8)
	for cover := range k.text[c] {
		k.text[c][cover] = k.add(blend(c.plate, c.letters, float64((cover+1)/2)/(full/2)))
	}
}

// addRamp adds n shades along stops. A ramp that fades stops short of its end.
func (k *table) addRamp(n int, stops []color.RGBA, fades bool) ramp {
	r := ramp{len(k.palette), max(n, 0)}
	for i := range r.count {
		t := float64(i) / float64(max(n-1, 1))
		switch {
		case n == 1 && len(stops) > 2:
			t = 0.4
		case fades:
			t = float64(i) / float64(n)
		}
		k.palette = append(k.palette, palettes.Ramp(t, stops...))
	}
	return r
}

// addBlends adds steps between the background and a few shades of r, and gives
// every shade of r the nearest colour for each cover.
func (k *table) addBlends(r ramp, hues, steps int) {
	indexes, colors := []uint8{0}, color.Palette{k.palette[0]}
	offer := func(index uint8) { indexes, colors = append(indexes, index), append(colors, k.palette[index]) }
	for i := range r.count {
		offer(uint8(r.first + i))
	}
	hues = min(hues, r.count)
	for i := range hues {
		for step := 1; step < steps; step++ {
			offer(k.add(k.faded(r.first+i*(r.count-1)/max(hues-1, 1), float64(step)/float64(steps))))
		}
	}
	for shade := r.first; r.holds(shade); shade++ {
		for cover := 1; cover < full; cover++ {
			k.partial[shade][cover] = indexes[colors.Index(k.faded(shade, float64(cover)/full))]
		}
	}
}

func (k *table) faded(shade int, cover float64) color.RGBA {
	return blend(k.palette[0].(color.RGBA), k.palette[shade].(color.RGBA), cover)
}

func (k *table) add(c color.RGBA) uint8 { return uint8(k.index(c)) }

// index returns the place of c, which it adds if need be.
func (k *table) index(c color.RGBA) int {
	i := slices.Index(k.palette, color.Color(c))
	if i < 0 {
		i, k.palette = len(k.palette), append(k.palette, c)
	}
	return i
}

// blend mixes in sRGB, as browsers and font renderers do at an edge.
func blend(from, to color.RGBA, t float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}
