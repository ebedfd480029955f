package plan

import (
	"image"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/sim"
)

// frameAssembly points the camera at an assembly's finished picture, unless a view was given.
func (r *PanelRequest) frameAssembly() {
	const leastMargin = 12 // cells, in which to see the gliders come
	cells := r.finished()
	if r.Size != (image.Point{}) && r.View.Empty() {
		r.View, r.Cell = r.fill(cells.Grown(max(leastMargin*3/2-max(cells.W, cells.H)/2, 0)))
		return
	}
	margin := max(max(cells.W, cells.H)/12, leastMargin)
	x, y := max(margin, (cells.H/2-cells.W)/2+margin), max(margin, (cells.W/2-cells.H)/2+margin/2)
	whole := sim.Rect{X: cells.X - x, Y: cells.Y - y, W: cells.W + 2*x, H: cells.H + 2*y}
	if r.View.Empty() {
		r.View = whole
	}
	// At one pixel a cell, a large picture's blocks would be too faint.
	const largestSide = 2 * defaultSide
	if side := 2*max(whole.W, whole.H) + 1; !r.Site.Given && side > defaultSide && side <= largestSide {
		r.within = image.Pt(int(side), int(side))
	}
}

// fill returns the view in which some cells fill a frame of exact size, clear of the caption and
// of what a site covers. The cell size is 0 if it follows from the view.
func (r PanelRequest) fill(cells sim.Rect) (view sim.Rect, cell float64) {
	const margin = 0.05
	width, height := float64(r.Size.X), float64(r.Size.Y)
	words, figures := overlay.New(r.overlay(r.Size)).Room()
	top, bottom := max(float64(words), margin*height), height-max(float64(figures), margin*height)
	if safe := r.Site.Safe; !safe.Empty() {
		top, bottom = max(top, float64(safe.Min.Y)), min(bottom, float64(safe.Max.Y))
	}
	top = min(top, bottom/2)
	scale := min(width*(1-2*margin)/float64(cells.W), (bottom-top)/float64(cells.H))
	// Cells of whole pixels are sharper, and worth a picture that is a little smaller or larger.
	// In a lossless file they save many bytes too.
	whole, least := math.Floor(scale*(1+margin)), scale*0.95
	if r.Medium.SelfPlaying {
		least = scale * 0.8
	}
	switch {
	case r.Cell > 0:
		scale, cell = r.Cell, r.Cell
	case whole >= least:
		scale = whole
	default:
		cell = scale
	}
	reach := min(float64(cells.H)*scale, bottom-top) / 2
	middle := min(max(height/2, top+reach), bottom-reach)
	view = sim.Rect{W: max(int64(width/scale), 1), H: max(int64(height/scale), 1)}
	view.X, view.Y = cells.X+(cells.W-view.W)/2, cells.Y+cells.H/2-int64(middle/scale)
	return view, cell
}
