package flat

import (
	"image/color"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
)

const (
	// full is the cover of a pixel that is wholly inside a cell.
	full = 16
	// Up to fewShades, a clip is taken to want few blends as well.
	fewShades = 4
	// textShades is the room that words and figures may take.
	textShades = 18
)

// table is a style's table, with blends for the edges of cells.
type table struct {
	*look.Table
	// partial gives the colour of a shade that covers part of a pixel.
	partial [][full + 1]uint8
}

func newTable(s look.Style) *table {
	k := &table{Table: s.Table()}
	k.partial = make([][full + 1]uint8, k.Shades)
	for shade := range k.partial {
		k.partial[shade][full] = uint8(shade)
	}
	if s.TrueColor || s.Crisp && s.Shape != look.Round && s.Shape != look.Dot {
		return k
	}
	steps := 10
	if s.Shades <= fewShades {
		steps = 4
	}
	k.addBlends(k.Live, 4, steps)
	if s.StateColors == nil {
		k.addBlends(k.Dying, 2, steps)
	} else { // no state's hue can stand in for another's
		room := max(raster.TableSize-len(k.Colors)-textShades-steps/2, 0)
		k.addBlends(k.Dying, k.Dying.Count, min(steps, 1+room/max(k.Dying.Count, 1)))
	}
	k.addBlends(k.Faded, 1, steps/2)
	return k
}

// addBlends adds steps between the background and a few shades of r, and gives
// every shade of r the nearest colour for each cover.
func (k *table) addBlends(r history.Ramp, hues, steps int) {
	indexes, colors := []uint8{0}, color.Palette{k.Colors[0]}
	offer := func(index int) { indexes, colors = append(indexes, uint8(index)), append(colors, k.Colors[index]) }
	for i := range r.Count {
		offer(r.First + i)
	}
	hues = min(hues, r.Count)
	for i := range hues {
		for step := 1; step < steps; step++ {
			offer(k.Index(k.dimmed(r.First+i*(r.Count-1)/max(hues-1, 1), float64(step)/float64(steps))))
		}
	}
	for shade := r.First; r.Holds(shade); shade++ {
		for cover := 1; cover < full; cover++ {
			k.partial[shade][cover] = indexes[colors.Index(k.dimmed(shade, float64(cover)/full))]
		}
	}
}

func (k *table) dimmed(shade int, cover float64) color.RGBA {
	return raster.Mix(k.Color(0), k.Color(shade), cover)
}
