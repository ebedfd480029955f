// Package paint turns what a world holds into pictures: cells that change colour
// as they age, trails that fade, a grid, glow and labels.
//
// A picture is made in two steps. A History reads the samples in view and gives
// each a shade. A Painter draws those in a table of colours, which is quickest, or a
// ColorPainter in true colour. Warming up and searching for a loop need only the first.
package paint

import "image"

// Frame is all that one picture shows.
type Frame struct {
	Cells
	Next                   Cells   // the next drawn generation through the same view, if Phase is not 0
	Phase                  float64 // how far towards that it is
	Progress               float64 // from 0 at the first drawn generation to 1 at the last
	Generation, Population int64
}

// Painter paints the frames of one scene in a table of colours.
type Painter struct {
	raster interface{ draw(*image.Paletted, Cells) }
	labels *labels
	canvas palettedCanvas
}

// NewPainter returns a painter in a style.
func NewPainter(s Style) *Painter {
	t := newTable(s)
	p := &Painter{&smooth{style: s, table: t}, newLabels(s), palettedCanvas{image.NewPaletted(image.Rectangle{Max: s.Size}, t.palette), t}}
	if s.Crisp {
		p.raster = &crisp{style: s, table: t}
	}
	return p
}

// Paint draws a frame. The picture is reused by the next call.
func (p *Painter) Paint(f Frame) *image.Paletted {
	p.raster.draw(p.canvas.img, f.Cells)
	p.labels.draw(p.canvas, f)
	return p.canvas.img
}
