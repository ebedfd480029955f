package clip

import (
	"image"

	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// Picture says how to frame and paint.
type Picture struct {
	Look    Look
	Palette palettes.Palette // the zero Palette is the rule's own colours, or else the default one
	Trail   int              // frames for which a dead cell glows, or NoTrail; 0 means the palette's
	Shades  int              // the most in the age ramp and in the trail ramp
	Grid    palettes.Grid
	Shape   Shape
	Glow    float64 // how much light spills from live cells, from 0 to 1
	ColorBy ColorBy

	Cell    float64     // pixels a cell; below 1, cells share a pixel
	Size    image.Point // the exact size; with no Cell either, the picture fits in 720×720
	View    sim.Rect
	EndView sim.Rect // if set, the view glides to this
	Camera  Camera

	// Explain plays each generation as a lesson: counts of neighbours, then fates, then the change.
	Explain bool
	// Strip, if set, makes one still of so many drawn generations, side by side.
	Strip int

	Caption string
	Counter bool          // show generation and population
	Graph   bool          // show the population so far
	Font    *typeset.Font // the first choice for the caption and a film's labels; nil means Go Bold
}

// ColorBy says what decides a cell's colour.
type ColorBy string

// The choices. The zero ColorBy is ByAge.
const (
	ByAge    ColorBy = "age"
	ByTime   ColorBy = "time"   // the hue turns with the generation of birth
	ByOrigin ColorBy = "origin" // a newborn blends the colours of its parents
)

// Shape is the outline of a cell.
type Shape string

// The shapes. The zero Shape is Square.
const (
	Square Shape = "square"
	Round  Shape = "round"
	Dot    Shape = "dot"
)

// Camera says how the view moves.
type Camera string

// The cameras. The zero Camera picks among them.
const (
	Fixed  Camera = "fixed"
	Follow Camera = "follow"
	Zoom   Camera = "zoom" // eases out as the pattern grows
)

// Area returns the pixels that show the first panel's cells. A legend, or other panels, take the rest.
func (p *Plan) Area() image.Rectangle {
	return image.Rectangle{Max: p.clip.First.Style.Size}.Add(p.clip.First.At)
}
