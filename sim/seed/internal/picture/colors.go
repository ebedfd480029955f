package picture

import (
	"image"
	"image/color"
	"slices"
)

// A footprint says which pixels each cell was made from: lattices whose offset
// is where cell 0 starts.
type footprint [2]lattice

// stretched is the footprint of cells that cover a whole picture.
func stretched(pixels, cells image.Point) footprint {
	return footprint{{0, float64(pixels.X) / float64(cells.X)}, {0, float64(pixels.Y) / float64(cells.Y)}}
}

// from returns the footprint of the cells from corner on.
func (f footprint) from(corner image.Point) footprint {
	f[0].offset += float64(corner.X) * f[0].pitch
	f[1].offset += float64(corner.Y) * f[1].pitch
	return f
}

// pixels returns some pixels around the middle of a cell. With a spread of 1 they are inside it.
func (f footprint) pixels(list []image.Point, cell image.Point, spread float64) []image.Point {
	across := min(max(int(f[0].pitch*spread), 1), 4)
	at := func(l lattice, cell, n int) int {
		return int(l.offset + l.pitch*(float64(cell)+0.5+spread*((float64(n)+1)/float64(across+1)-0.5)))
	}
	for i := range across * across {
		list = append(list, image.Pt(at(f[0], cell.X, i%across), at(f[1], cell.Y, i/across)))
	}
	return list
}

// colorOf returns the mean of the inked pixels in or next to a cell, so that the
// paper at a shape's edge does not pale it. With none, it is the mean of them all.
func (f footprint) colorOf(cell image.Point, img image.Image, inked func(image.Point) bool) color.RGBA {
	var room [16]image.Point
	pixels := f.pixels(room[:0], cell, 1)
	if !slices.ContainsFunc(pixels, inked) {
		pixels = f.pixels(room[:0], cell, 2)
	}
	if slices.ContainsFunc(pixels, inked) {
		pixels = slices.DeleteFunc(pixels, func(p image.Point) bool { return !inked(p) })
	}
	var sum [4]uint64
	for _, p := range pixels {
		p = p.Add(img.Bounds().Min)
		r, g, b, a := img.At(p.X, p.Y).RGBA()
		sum = [4]uint64{sum[0] + uint64(r), sum[1] + uint64(g), sum[2] + uint64(b), sum[3] + uint64(a)}
	}
	if sum[3] == 0 {
		return color.RGBA{}
	}
	mean := func(n int) uint8 { return uint8((255*sum[n] + sum[3]/2) / sum[3]) }
	return color.RGBA{mean(0), mean(1), mean(2), 0xff}
}

// colors returns the colour of each live cell, or nil if they are all greys.
func (f footprint) colors(c Cells, img image.Image, inked func(image.Point) bool) *image.RGBA {
	const faintestHue = 24
	if model := img.ColorModel(); model == color.GrayModel || model == color.Gray16Model {
		return nil
	}
	colors, hued := image.NewRGBA(image.Rect(0, 0, int(c.Frame.W), int(c.Frame.H))), false
	for p := range c.Pattern.Cells() {
		v := f.colorOf(image.Pt(int(p.X), int(p.Y)), img, inked)
		colors.SetRGBA(int(p.X), int(p.Y), v)
		hued = hued || max(v.R, v.G, v.B)-min(v.R, v.G, v.B) >= faintestHue
	}
	if !hued {
		return nil
	}
	return colors
}
