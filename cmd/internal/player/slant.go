package player

import (
	"image"
	"math"

	"github.com/lifegif/lifegif/sim"
)

// slant is true where each row of cells is drawn half a cell left of the one above,
// which is as near as a terminal comes to hexagons. The lens then counts its columns
// on the screen, where the cell (x, y) is at x − y/2.
type slant bool

// onScreen returns the box around some cells as they are drawn.
func (s slant) onScreen(cells sim.Rect) sim.Rect {
	if !bool(s) || cells.Empty() {
		return cells
	}
	return sim.Rect{X: cells.X - (cells.Y+cells.H)>>1, Y: cells.Y, W: cells.W + cells.H/2 + 1, H: cells.H}
}

// within is the inverse of onScreen: the cells whose rows all fit in a box.
func (s slant) within(box sim.Rect) sim.Rect {
	if !bool(s) || box.Empty() {
		return box
	}
	return sim.Rect{X: box.X + (box.Y+box.H)>>1, Y: box.Y, W: max(box.W-box.H/2-1, 1), H: box.H}
}

// behind returns the cells that fill a box.
func (s slant) behind(box sim.Rect) sim.Rect {
	if !s {
		return box
	}
	return sim.Rect{X: box.X + box.Y>>1, Y: box.Y, W: box.W + box.H/2 + 1, H: box.H}
}

// apply turns a picture of the cells behind a box into a picture of the box.
func (s slant) apply(img *image.Paletted, box sim.Rect, scale float64) *image.Paletted {
	if !s {
		return img
	}
	out := image.NewPaletted(image.Rect(0, 0, int(math.Ceil(float64(box.W)*scale)), img.Rect.Dy()), img.Palette)
	for y := range out.Rect.Dy() {
		row := math.Floor(float64(y)/scale) + float64(box.Y&1)
		copy(out.Pix[y*out.Stride:][:out.Stride], img.Pix[y*img.Stride:][min(int(row*scale/2), img.Stride):img.Stride])
	}
	return out
}
