package svg

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/srwiley/rasterx"
)

var (
	caps  = map[string]rasterx.CapFunc{"round": rasterx.RoundCap, "square": rasterx.SquareCap}
	joins = map[string]rasterx.JoinMode{"round": rasterx.Round, "bevel": rasterx.Bevel, "miter": rasterx.Miter}
)

// drawShape fills and strokes a shape. It is built at its size in pixels, for precision, but
// before it is turned or stretched, as a stroke must be stretched with it.
func (d *drawing) drawShape(e *element, c context) {
	scale := math.Sqrt(math.Abs(c.matrix.A*c.matrix.D - c.matrix.B*c.matrix.C))
	if scale == 0 || c.properties["visibility"] != "visible" {
		return
	}
	x, y := c.matrix.Invert().Transform(0, 0)
	enlarge := rasterx.Identity.Scale(scale, scale).Translate(-x, -y)
	path := d.readPath(d.pathData(e, c), enlarge)
	inside := &outline{d: d, matrix: c.matrix.Mult(enlarge.Invert())}
	path.AddTo(rasterx.NewFiller(0, 0, inside))
	if len(inside.edges) == 0 {
		return
	}
	if c.clipping {
		inside.fill(image.Opaque, c.properties["clip-rule"] == "evenodd")
		return
	}
	box := inside.matrix.Translate(inside.least[0], inside.least[1]).Scale(inside.most[0]-inside.least[0], inside.most[1]-inside.least[1])
	steps := []func(){
		func() { inside.fill(d.paint("fill", c, box), c.properties["fill-rule"] == "evenodd") },
		func() {
			stroke := &outline{d: d, matrix: inside.matrix}
			path.AddTo(d.stroker(stroke, c, scale))
			stroke.fill(d.paint("stroke", c, box), false)
		},
	}
	if order := c.properties["paint-order"] + " fill stroke"; c.properties["stroke"] == "none" {
		steps = steps[:1]
	} else if strings.Index(order, "stroke") < strings.Index(order, "fill") {
		slices.Reverse(steps)
	}
	for _, step := range steps {
		step()
	}
}

func (d *drawing) stroker(to *outline, c context, scale float64) rasterx.Adder {
	pixels := func(name string) float64 { return d.length(c.properties[name], c.diagonal()) * scale }
	dashes := d.numbers(strings.TrimPrefix(c.properties["stroke-dasharray"], "none"))
	period := 0.0
	for i := range dashes {
		dashes[i] = float64(d.toFixed(max(dashes[i]*scale, 0))) / 64
		period += 2 * dashes[i]
	}
	offset := math.Mod(math.Mod(pixels("stroke-dashoffset"), period)+period, period) + 1.0/64 // past the end of a dash, or a hair of it shows
	join := cmp.Or(joins[c.properties["stroke-linejoin"]], rasterx.Miter)
	dasher := rasterx.NewDasher(0, 0, to)
	dasher.SetStroke(d.toFixed(pixels("stroke-width")), d.toFixed(min(d.length(c.properties["stroke-miterlimit"], 0), 100)),
		caps[c.properties["stroke-linecap"]], nil, nil, join, dashes, offset)
	return dasher
}
