package paint

import (
	"image"
	"image/color"

	"golang.org/x/image/font/opentype"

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

// Style is all that stays the same from frame to frame.
type Style struct {
	Size    image.Point
	Palette palettes.Palette
	Trail   int // frames
	Shades  int // the most in each ramp
	States  int // of the rule
	// StateColors has a colour for each state, if they are not to come from the palette's ramps.
	StateColors []color.RGBA
	Grid        palettes.Grid
	Major       int64    // a heavier line every so many cells; 0 for none
	Board       sim.Rect // lines are ruled only here
	Shape       Shape
	Crisp       bool // cells are a whole number of pixels wide, and no slow pan calls for soft edges
	Moves       bool // the View changes from frame to frame
	Zooms       bool // and so does its scale
	Dense       bool // cells that share a pixel are averaged, and not brightened

	// TrueColor calls for a ColorPainter, which alone knows the fields beside it.
	TrueColor   bool
	Tween       Tween
	Glow        float64
	Tinted      bool // cells have colours of their own
	Transparent bool

	Caption string
	Counter bool
	Graph   []int64         // populations, evenly spaced through the drawn generations
	Peak    int64           // the least that the graph's scale reaches, so that panels can share one
	Font    *opentype.Font  // of the caption; nil for the usual one
	InPanel bool            // the picture shares a frame with others
	Safe    image.Rectangle // labels stay inside
}

// Warmup is how many earlier frames can leave a mark on a picture.
func (s Style) Warmup() int { return max(s.ages()-1, s.Trail) }

// ages counts the ages that the palette tells apart.
func (s Style) ages() int {
	if len(s.Palette.Alive) == 1 || s.Shades == 1 || s.StateColors != nil {
		return 1
	}
	return s.Palette.AgeFrames
}

// Colors returns the background, and the colours of whole cells, lines and plates.
func (s Style) Colors() color.Palette {
	return newTable(s).palette
}

// MaxShades is the most shades in a ramp. It leaves room in 255 colours for every ramp and its blends.
const MaxShades = 48
