package look

import (
	"image"
	"image/color"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

type (
	// Shape is the outline of a cell.
	Shape string
	// Tween is how cells look between two drawn generations.
	Tween string
)

// The shapes and tweens. The zero values are Square and Fade.
const (
	Square Shape = "square"
	Round  Shape = "round"
	Dot    Shape = "dot"

	Fade    Tween = "fade"
	Grow    Tween = "grow"
	NoTween Tween = "none"
)

// Style is all about the cells that stays the same from frame to frame.
type Style struct {
	Look Look
	Needs
	Form
	Size    image.Point
	Palette palettes.Palette
	States  int // of the rule
	// StateColors has a colour for each state, if they are not to come from the palette's ramps.
	StateColors []color.RGBA
	Major       int64    // a heavier line every so many cells; 0 for none
	Board       sim.Rect // lines are ruled only here
	Shape       Shape
	Tween       Tween

	Hex         bool // cells are hexagons
	Crisp       bool // cells are a whole number of pixels wide, and no slow pan calls for soft edges
	Moves       bool // the view changes from frame to frame
	Zooms       bool // and so does its scale
	Between     bool // frames may fall between drawn generations
	Lingers     bool // the pace is so slow that a steady fade would mostly show two generations at once
	Dense       bool // cells that share a pixel are averaged, and not brightened
	Tinted      bool // cells have colours of their own
	Transparent bool
}

// History returns what must be remembered to paint in s.
func (s Style) History() history.Options {
	o := history.Options{Picture: s.Size, Moves: s.Moves, States: s.States, Ages: s.ages(), Trail: s.Trail, Ramps: s.Table().Ramps, Tinted: s.Tinted, Layering: s.Layering}
	for state, c := range s.StateColors {
		o.Contrast = append(o.Contrast, math.Abs(raster.Luminance(c)-raster.Luminance(s.Palette.Background))+float64(min(state, 1)))
	}
	return o
}

// Warmup is how many earlier drawn generations can leave a mark on a picture.
func (s Style) Warmup() int { return max(s.ages()-1, s.Trail, s.Depth-1) }

// ages counts the ages that the palette tells apart.
func (s Style) ages() int {
	if len(s.Palette.Alive) == 1 || s.Shades == 1 || s.StateColors != nil {
		return 1
	}
	return s.Palette.AgeFrames
}

// MaxShades is the most shades in a ramp. It leaves room in 255 colours for every ramp and its blends.
const MaxShades = 48
