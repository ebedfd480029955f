// Package paint turns what a world holds into pictures: cells that change colour
// as they age, trails that fade, a grid and labels.
//
// A picture is made in two steps. A History reads the samples in view and gives
// each a shade. A Painter draws those. Warming up and searching for a loop need
// only the first.
package paint

import (
	"image"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// Shape is the outline of a cell.
type Shape string

// The shapes. The zero Shape is Square.
const (
	Square Shape = "square"
	Round  Shape = "round"
	Dot    Shape = "dot"
)

// Style is all that stays the same from frame to frame.
type Style struct {
	Size    image.Point
	Palette palettes.Palette
	Trail   int // frames
	Shades  int // the most in each ramp
	States  int // of the rule
	Grid    palettes.Grid
	Major   int64    // a heavier line every so many cells; 0 for none
	Board   sim.Rect // lines are ruled only here
	Shape   Shape
	Crisp   bool // every View has whole pixels for each cell
	Moves   bool // the View changes from frame to frame

	Caption string
	Counter bool
	Safe    image.Rectangle // labels stay inside
}

// Warmup is how many earlier frames can leave a mark on a picture.
func (s Style) Warmup() int { return max(s.ages()-1, s.Trail) }

// Cells is the samples in a view, row by row.
type Cells struct {
	camera.View
	Cols, Rows int
	Shades     []uint8
	Counts     []uint32 // the cells of each sample that are not dead, if it has several
}

// board returns the part of a board that is in or beside a view of single
// cells, counted from the view's corner.
func (c Cells) board(board sim.Rect) (sim.Rect, bool) {
	near := board.Intersect(sim.Rect{X: c.X, Y: c.Y, W: int64(c.Cols), H: int64(c.Rows)}.Grown(1))
	return near.Moved(-c.X, -c.Y), !near.Empty()
}

// Frame is all that one picture shows.
type Frame struct {
	Cells
	Generation, Population int64
}

// Painter paints the frames of one scene.
type Painter struct {
	raster interface{ draw(*image.Paletted, Cells) }
	labels *labels
	img    *image.Paletted
}

// NewPainter returns a painter in a style.
func NewPainter(s Style) *Painter {
	t := newTable(s)
	p := &Painter{&smooth{style: s, table: t}, newLabels(s, t), image.NewPaletted(image.Rectangle{Max: s.Size}, t.palette)}
	if s.Crisp {
		p.raster = &crisp{style: s, table: t}
	}
	return p
}

// Paint draws a frame. The picture is reused by the next call.
func (p *Painter) Paint(f Frame) *image.Paletted {
	p.raster.draw(p.img, f.Cells)
	p.labels.draw(p.img, f)
	return p.img
}
