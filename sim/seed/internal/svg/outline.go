package svg

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

// An outline takes the straight edges that rasterx makes of a shape, and fills them.
// rasterx's own scanner cannot fill by the even-odd rule, which many logos' holes rely on.
type outline struct {
	rasterx.Scanner // the rest of which is never called

	d           *drawing
	matrix      rasterx.Matrix2D
	least, most [2]float64 // before the matrix
	pen         [2]float64
	edges       [][2][2]float64
}

func (o *outline) SetBounds(_, _ int) {}
func (o *outline) SetWinding(bool)    {}
func (o *outline) Clear()             {}

func (o *outline) Start(p fixed.Point26_6) {
	at := [2]float64{float64(p.X) / 64, float64(p.Y) / 64}
	if len(o.edges) == 0 {
		o.least, o.most = at, at
	}
	for i, v := range at {
		o.least[i], o.most[i] = min(o.least[i], v), max(o.most[i], v)
	}
	o.pen[0], o.pen[1] = o.matrix.Transform(at[0], at[1])
}

func (o *outline) Line(p fixed.Point26_6) {
	o.d.spend(2 * stepCost)
	o.edges = append(o.edges, [2][2]float64{o.pen})
	o.Start(p)
	o.edges[len(o.edges)-1][1] = o.pen
}

// A crossing is where an edge passes a scan line, going down (1) or up (-1).
type crossing struct {
	x    float32
	wind int32
}

// scanLines is how many cross each row of pixels.
const scanLines = 8

// fill paints the inside. Along a scan line the cover of each pixel is exact.
func (o *outline) fill(paint image.Image, evenOdd bool) {
	if paint == nil {
		return
	}
	crossings, r := o.crossings()
	o.d.spend(r.Dx() * r.Dy())
	mask := image.NewAlpha(r)
	changes := make([]float32, r.Dx()+2) // in cover, from each pixel to the next
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for n := range scanLines {
			line, winding, was := crossings[y*scanLines+n], int32(0), float32(0)
			slices.SortFunc(line, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
			for _, c := range line {
				winding += c.wind
				inside := float32(0)
				if winding%2 != 0 || winding != 0 && !evenOdd {
					inside = 1
				}
				pixel, part := int(c.x)-r.Min.X, c.x-float32(int(c.x))
				changes[pixel] += (inside - was) * (1 - part)
				changes[pixel+1] += (inside - was) * part
				was = inside
			}
		}
		cover := float32(0)
		for x := range r.Dx() {
			cover += changes[x]
			mask.Pix[(y-r.Min.Y)*mask.Stride+x] = uint8(min(max(cover/scanLines, 0), 1)*255 + 0.5)
		}
		clear(changes)
	}
	o.d.lay(r, paint, mask)
}

// crossings lists those of each scan line, and returns the pixels that they span.
func (o *outline) crossings() (lines map[int][]crossing, r image.Rectangle) {
	picture := o.d.layers[0].Rect
	lineAt := func(y float64) int { return int(math.Ceil(min(max(y, 0), float64(picture.Dy()))*scanLines - 0.5)) }
	lines = map[int][]crossing{}
	for _, edge := range o.edges {
		top, bottom, wind := edge[0], edge[1], int32(1)
		if top[1] > bottom[1] {
			top, bottom, wind = bottom, top, -1
		}
		slope := (bottom[0] - top[0]) / (bottom[1] - top[1])
		if math.IsNaN(slope) || math.IsInf(slope, 0) {
			continue
		}
		o.d.spend(stepCost / 2 * (lineAt(bottom[1]) - lineAt(top[1])))
		for n := lineAt(top[1]); n < lineAt(bottom[1]); n++ {
			x := float32(min(max(top[0]+slope*((float64(n)+0.5)/scanLines-top[1]), 0), float64(picture.Dx())))
			lines[n] = append(lines[n], crossing{x, wind})
			r = r.Union(image.Rect(int(x), n/scanLines, int(x)+1, n/scanLines+1))
		}
	}
	return lines, r.Intersect(picture)
}
