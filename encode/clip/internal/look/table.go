package look

import (
	"image/color"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/palettes"
)

// MostShades is how many a byte can tell apart.
const MostShades = 256

// Table has a colour for each shade, and then for the lines. It has none that the style
// cannot use, because each doubling of a palette costs a GIF some per cent.
type Table struct {
	Colors color.Palette
	history.Ramps
	Shades      int // the background's included
	Line, Major int
}

// Table returns the table of a style.
func (s Style) Table() *Table {
	p, most := s.Palette, min(s.Shades, MaxShades)
	t := &Table{Colors: color.Palette{p.Background}}
	if own := s.StateColors; own != nil {
		t.Live, t.Dying = history.Ramp{First: 1, Count: 1}, history.Ramp{First: 2, Count: len(own) - 2}
		for _, c := range own[1:] {
			t.Colors = append(t.Colors, c)
		}
	} else {
		t.Live = t.addRamp(min(most, s.ages()), p.Alive, false)
		t.Dying = t.addRamp(min(max(most, 8), s.States-2), p.Dying, false)
	}
	t.Faded = t.addRamp(min(most, s.Trail, MostShades-len(t.Colors)), append(slices.Clone(p.Trail), p.Background), true)
	t.Shades = len(t.Colors)

	heavier := 0.04
	if s.Grid == palettes.Lines {
		t.Line, heavier = t.Index(p.Lines), 0.12
	}
	if s.Major > 0 {
		t.Major = t.Index(palettes.Ramp(heavier, p.Lines, p.Alive[0]))
	}
	return t
}

// addRamp adds n shades along stops. A ramp that fades stops short of its end.
func (t *Table) addRamp(n int, stops []color.RGBA, fades bool) history.Ramp {
	r := history.Ramp{First: len(t.Colors), Count: max(n, 0)}
	for i := range r.Count {
		along := float64(i) / float64(max(n-1, 1))
		switch {
		case n == 1 && len(stops) > 2:
			along = 0.4
		case fades:
			along = float64(i) / float64(n)
		}
		t.Colors = append(t.Colors, palettes.Ramp(along, stops...))
	}
	return r
}

// Index returns the place of c, which it adds if need be.
func (t *Table) Index(c color.RGBA) int {
	i := slices.Index(t.Colors, color.Color(c))
	if i < 0 {
		i, t.Colors = len(t.Colors), append(t.Colors, c)
	}
	return i
}

// Color returns the colour at a place.
func (t *Table) Color(index int) color.RGBA { return t.Colors[index].(color.RGBA) }
