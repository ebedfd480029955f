package overlay

import (
	"image"
	"image/color"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// Style says what is drawn over a picture, and where it may go.
type Style struct {
	Size        image.Point
	Safe        image.Rectangle // words stay inside
	InPanel     bool            // the picture shares a frame with others
	Transparent bool
	Palette     palettes.Palette
	Font        *typeset.Font // nil for the usual one

	Caption string
	Counter bool
	Finish  *Finish // nil for none
	Graph   []int64 // populations, evenly spaced through the drawn generations
	Loops   bool    // they come round again, and the last is the first
	Peak    int64   // the least that the graph's scale reaches, so that panels can share one
	Labels  []Label
	Lesson  *Lesson // nil for none
	Legends []Legend
	Emoji   bool // the caption or a label has some
}

// captionColors is the same in every palette, so that words are never taken for cells.
var captionColors = raster.PlateColors{Letters: color.RGBA{255, 255, 255, 255}, Ground: color.RGBA{8, 8, 14, 255}}

// figureColors is those of the counter and the graph.
func (s Style) figureColors() raster.PlateColors {
	return raster.PlateColors{Letters: s.Palette.Alive[0], Ground: s.Palette.Background}
}

// Extend returns a table of colours with those added that the overlay needs.
func (s Style) Extend(table color.Palette) color.Palette {
	table = slices.Clip(table)
	add := func(needed bool, colors raster.PlateColors) {
		for _, c := range colors.Ramp() {
			if needed && !slices.Contains(table, color.Color(c)) {
				table = append(table, c)
			}
		}
	}
	add(s.Counts(), s.figureColors())
	add(s.Caption != "" || len(s.Labels) > 0, captionColors)
	return table
}

// TrueColor reports whether the overlay has more colours than Extend gives.
func (s Style) TrueColor() bool {
	return s.Emoji || s.Finish != nil || s.Lesson != nil || slices.ContainsFunc(s.Labels, func(l Label) bool { return l.Image != nil || s.labelColors(l) != captionColors })
}

// Counts reports whether a population is shown.
func (s Style) Counts() bool { return s.Counter || s.Graph != nil }

// smallText is a height in pixels that margins and figures are measured by.
func (s Style) smallText() float64 {
	return max(s.textScale()*float64(min(s.Size.X, 3*s.Size.Y/2))/18, 11)
}

// largeText is the height of a caption, which can be read when the picture fills a phone's width.
func (s Style) largeText() float64 {
	return max(s.textScale()*float64(min(s.Size.X, 5*s.Size.Y/4))/13.5, 13)
}

// textScale makes up a little for a panel's having only part of that width.
func (s Style) textScale() float64 {
	if s.InPanel {
		return 1.25
	}
	return 1
}

func (s Style) margin() int { return int(s.smallText() / 3) }
