package svg

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"
	"github.com/srwiley/rasterx"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// paint returns a shape's "fill" or "stroke", or nil for none. box takes the unit square to the shape's bounds.
func (d *drawing) paint(name string, c context, box rasterx.Matrix2D) image.Image {
	value, opacity := c.properties[name], d.share(c.properties[name+"-opacity"])
	switch {
	case value == "none":
		return nil
	case strings.HasPrefix(value, "url("):
		return d.gradient(d.linked(value), c, box, opacity)
	}
	return image.NewUniform(d.color(value, c, opacity))
}

func (d *drawing) color(value string, c context, opacity float64) color.NRGBA {
	if strings.EqualFold(value, "currentColor") {
		value = c.properties["color"]
	}
	parsed, err := csscolorparser.Parse(value)
	if err != nil {
		d.refuse("the colour " + source.Quote(value))
	}
	parsed.A *= opacity
	r, g, b, a := parsed.Clamp().RGBA255()
	return color.NRGBA{r, g, b, a}
}

// A gradient is a picture whose colour at each place is one from a ramp.
type gradient struct {
	ramp  [256]color.RGBA64
	along func(x, y float64) float64 // from 0 to 1
}

func (g *gradient) ColorModel() color.Model { return color.RGBA64Model }
func (g *gradient) Bounds() image.Rectangle { return image.Rect(0, 0, side, side) }
func (g *gradient) At(x, y int) color.Color { return g.RGBA64At(x, y) }

func (g *gradient) RGBA64At(x, y int) color.RGBA64 {
	return g.ramp[uint8(g.along(float64(x)+0.5, float64(y)+0.5)*255+0.5)]
}

func premultiplied(c color.NRGBA) color.RGBA64 { return color.RGBA64Model.Convert(c).(color.RGBA64) }

func (d *drawing) gradient(e *element, c context, box rasterx.Matrix2D, opacity float64) image.Image {
	if !strings.HasSuffix(e.XMLName.Local, "Gradient") {
		d.refuse("a fill of <" + source.Printable(e.XMLName.Local) + ">")
	}
	// It takes what it does not say from the one that it links to.
	own, stops := properties{"x2": "100%", "cx": "50%", "cy": "50%", "r": "50%"}, []*element(nil)
	chain := []*element{e}
	for last := e; last.own["href"] != "" && len(chain) < maxDepth; chain = append(chain, last) {
		last = d.linked(last.own["href"])
	}
	for _, link := range slices.Backward(chain) {
		d.spend(stepCost * len(link.own))
		maps.Copy(own, link.own)
		if len(link.Children) > 0 {
			stops = link.Children
		}
	}
	if own["gradientUnits"] == "userSpaceOnUse" {
		box = c.matrix
	} else {
		c.viewport = [2]float64{1, 1}
	}
	toGradient := d.transformed(box, own["gradientTransform"]).Invert()
	measure := d.measure(&element{XMLName: e.XMLName, own: own}, c)
	spread := own["spreadMethod"]
	return &gradient{ramp: d.ramp(stops, c, opacity), along: func(x, y float64) float64 {
		switch t := measure(toGradient.Transform(x, y)); spread {
		case "repeat":
			return t - math.Floor(t)
		case "reflect":
			return math.Abs(math.Remainder(t, 2))
		default:
			return min(max(t, 0), 1)
		}
	}}
}

// measure returns how far along a gradient each place lies.
func (d *drawing) measure(e *element, c context) func(x, y float64) float64 {
	if e.XMLName.Local == "linearGradient" {
		x1, y1 := d.pair(e, "x1", "y1", c)
		x2, y2 := d.pair(e, "x2", "y2", c)
		dx, dy := x2-x1, y2-y1
		return func(x, y float64) float64 { return ((x-x1)*dx + (y-y1)*dy) / (dx*dx + dy*dy) }
	}
	e.own["fx"], e.own["fy"] = cmp.Or(e.own["fx"], e.own["cx"]), cmp.Or(e.own["fy"], e.own["cy"])
	cx, cy := d.pair(e, "cx", "cy", c)
	fx, fy := d.pair(e, "fx", "fy", c)
	r := d.length(e.own["r"], c.diagonal())
	if d.length(e.own["fr"], 1) != 0 || math.Hypot(fx-cx, fy-cy) > r {
		d.refuse("a gradient whose focus is wide, or outside it")
	}
	// The ray from the focus through a place meets the circle at 1.
	return func(x, y float64) float64 {
		dx, dy := x-fx, y-fy
		toward, squared := dx*(cx-fx)+dy*(cy-fy), dx*dx+dy*dy
		return squared / (toward + math.Sqrt(toward*toward+squared*(r*r-(cx-fx)*(cx-fx)-(cy-fy)*(cy-fy))))
	}
}

func (d *drawing) ramp(stops []*element, c context, opacity float64) (ramp [256]color.RGBA64) {
	var last color.NRGBA
	from := 0
	for n, stop := range stops {
		next := d.color(cmp.Or(stop.own["stop-color"], "black"), c, opacity*d.share(cmp.Or(stop.own["stop-opacity"], "1")))
		if n == 0 {
			last = next
		}
		to := max(int(d.share(stop.own["offset"])*255+0.5), from)
		for i := from; i < to; i++ {
			mix := func(a, b uint8) uint8 { return uint8((int(a)*(to-i) + int(b)*(i-from)) / (to - from)) }
			ramp[i] = premultiplied(color.NRGBA{mix(last.R, next.R), mix(last.G, next.G), mix(last.B, next.B), mix(last.A, next.A)})
		}
		from, last = to, next
	}
	for i := from; i < len(ramp); i++ {
		ramp[i] = premultiplied(last)
	}
	return ramp
}
