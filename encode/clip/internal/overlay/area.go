package overlay

import (
	"image"
	"image/color"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
)

// area is a rectangle between pixels.
type area struct{ left, top, right, bottom float64 }

// nowhere becomes the area around the points that it is given.
var nowhere = area{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}

func areaOf(r image.Rectangle) area {
	return area{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

func (a area) with(x, y float64) area {
	return area{min(a.left, x), min(a.top, y), max(a.right, x), max(a.bottom, y)}
}

func (a area) path(radius float64) svg.Path { return svg.Box(a.left, a.top, a.right, a.bottom, radius) }

// nearest returns the point of a that is nearest to another.
func (a area) nearest(x, y float64) (_, _ float64) {
	return min(max(x, a.left), a.right), min(max(y, a.top), a.bottom)
}

// middleIn returns the middle of the part of a that is in a picture.
func (a area) middleIn(picture image.Point) (x, y float64) {
	return (max(a.left, 0) + min(a.right, float64(picture.X))) / 2, (max(a.top, 0) + min(a.bottom, float64(picture.Y))) / 2
}

// shared adds up the pixels that a has in common with some others.
func (a area) shared(others ...area) (sum float64) {
	for _, b := range others {
		sum += max(min(a.right, b.right)-max(a.left, b.left), 0) * max(min(a.bottom, b.bottom)-max(a.top, b.top), 0)
	}
	return sum
}

func (a area) grown(x, y float64) area { return area{a.left - x, a.top - y, a.right + x, a.bottom + y} }

// atLeast returns a, grown about its middle until neither side is shorter than some length.
func (a area) atLeast(side float64) area {
	return a.grown(max(side-(a.right-a.left), 0)/2, max(side-(a.bottom-a.top), 0)/2)
}

// pixels returns those of a picture that a touches.
func (a area) pixels(picture image.Rectangle) image.Rectangle {
	x := func(v float64) int { return within(v, picture.Min.X, picture.Max.X) }
	y := func(v float64) int { return within(v, picture.Min.Y, picture.Max.Y) }
	return image.Rect(x(a.left), y(a.top), x(math.Ceil(a.right)), y(math.Ceil(a.bottom)))
}

func within(v float64, least, most int) int { return int(max(min(v, float64(most)), float64(least))) }

// cover returns the share of a pixel that is past an edge, from how far past it its middle is.
func cover(distance float64) float64 { return min(max(distance+0.5, 0), 1) }

// eachNearEdge visits the pixels within reach of the edge of a, with its corners
// rounded, and says how far outside that edge each lies.
func (a area) eachNearEdge(picture image.Rectangle, radius, reach float64, visit func(at image.Point, outside float64)) {
	near, core := a.grown(reach+1, reach+1).pixels(picture), a.grown(-radius, -radius)
	deep := core.grown(-reach-2, -reach-2)
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x := near.Min.X; x < near.Max.X; x++ {
			px, py := float64(x)+0.5, float64(y)+0.5
			if px > deep.left && px < deep.right && py > deep.top && py < deep.bottom {
				x = within(deep.right-1, x, near.Max.X)
				continue
			}
			dx, dy := max(core.left-px, px-core.right), max(core.top-py, py-core.bottom)
			visit(image.Pt(x, y), math.Hypot(max(dx, 0), max(dy, 0))+min(max(dx, dy), 0)-radius)
		}
	}
}

// outline draws a line of some width along the edge of an area, whose corners are rounded.
func outline(c raster.Canvas, a area, radius, width float64, with color.RGBA, opacity float32) {
	if sheet, ok := c.(*Sheet); ok {
		paint(sheet, svg.Shape{Path: a.path(radius), Width: width, Color: color.NRGBA(with), Faded: 1 - opacity})
		return
	}
	a.eachNearEdge(c.Bounds(), radius, width/2, func(at image.Point, outside float64) {
		c.Blend(at, with, float32(cover(width/2-math.Abs(outside)))*opacity)
	})
}
