package look

import (
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/sim"
)

// honeycomb is the ruled ground under hexagons: a line round each cell of the board.
// Heavier lines would zigzag, so in their place a cell is filled where they would cross.
type honeycomb struct {
	view       camera.View
	board      sim.Rect // counted from the view's corner
	spacing    int64    // of the filled cells; 0 for none
	line, fill raster.Light
	// A line's width, and how far an edge is spread, in pixels.
	width, softness float64
}

// draw puts the ground behind a row of pixels. Each lies in the hexagon whose middle
// is nearest, which is in the row of cells above it or the one below.
func (h *honeycomb) draw(pixels []raster.Light, y int) {
	v := h.view
	_, top := v.Place(0.5, 0.5)
	above := math.Floor((float64(y) + 0.5 - top) / (v.Px * camera.HexHeight))
	var offsets, heights [2]float64
	for i := range offsets {
		x, middle := v.Place(0.5, above+float64(i)+0.5)
		offsets[i], heights[i] = 0.5-x, math.Abs(float64(y)+0.5-middle)*camera.HexHeight
	}
	for x := range pixels {
		var line, fill float64
		for i, offset := range offsets {
			column := math.Floor((float64(x)+offset)/v.Px + 0.5)
			dx := math.Abs(float64(x) + offset - column*v.Px)
			inside := v.Px/2 - max(dx, dx/2+heights[i]) // of the nearest edge
			cx, cy := int64(column), int64(above)+int64(i)
			if inside < -h.width-h.softness || cx < h.board.X || cy < h.board.Y || cx >= h.board.X+h.board.W || cy >= h.board.Y+h.board.H {
				continue
			}
			line = max(line, (h.width/2-math.Abs(inside))/h.softness+0.5)
			if h.spacing > 0 && (v.X+cx)%h.spacing == 0 && (v.Y+cy)%h.spacing == 0 {
				fill = max(fill, inside/h.softness+0.5)
			}
		}
		if line > 0 || fill > 0 {
			pixels[x] = pixels[x].Over(max(h.line.Times(raster.Weight(float32(min(line, 1)))), h.fill.Times(raster.Weight(float32(min(fill, 1))))))
		}
	}
}
