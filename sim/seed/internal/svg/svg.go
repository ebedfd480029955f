// Package svg draws the kind of SVG that logos are saved in: shapes, strokes, gradients,
// clips and masks. Anything else that would show is an error, so a logo is never drawn in part.
//
// The geometry is rasterx's. This package walks the document, which oksvg, the reader made
// for rasterx, does not do safely: it drops clips and the even-odd rule without a word, and
// does not scale strokes.
package svg

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/srwiley/rasterx"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

const (
	side     = 1600 // pixels along the longer side, at most
	maxBytes = 4 << 20
	maxDepth = 64
	// Work is counted in pixels. This much takes a few seconds, and covers the picture 150 times.
	maxWork   = 150 * side * side
	stepCost  = 50
	maxLayers = 12
)

// An Error is a fault at a place in the file: the end of an element's opening tag.
type Error struct {
	Line, Column int
	Message      string
}

func (e Error) Error() string {
	return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message)
}

type drawing struct {
	byID   map[string]*element
	at     *element
	work   int
	layers []*layer // the picture, then the groups being drawn, then spare ones
	top    int
}

// A context is what an element gets from those around it.
type context struct {
	properties
	matrix   rasterx.Matrix2D // to pixels
	viewport [2]float64       // what percentages are of
	depth    int
	clipping bool
}

// Decode draws an SVG, on nothing.
func Decode(data string) (_ image.Image, err error) {
	if len(data) > maxBytes {
		return nil, fmt.Errorf("an SVG may hold %d MiB; save it as PNG", maxBytes>>20)
	}
	root := new(element)
	if err := newDecoder(data).Decode(root); err != nil {
		return nil, fmt.Errorf("cannot read this SVG: %s", source.Printable(err.Error()))
	}
	defer func() {
		fault := recover()
		if refusal, ours := fault.(Error); ours {
			err = refusal
		} else if fault != nil {
			panic(fault)
		}
	}()
	d := &drawing{byID: map[string]*element{}}
	d.cascade(root)
	d.at = root
	box := d.numbers(root.own["viewBox"])
	if len(box) != 4 {
		box = []float64{0, 0, d.length(root.own["width"], 0), d.length(root.own["height"], 0)}
	}
	if !(box[2] > 0 && box[3] > 0) {
		d.refuse("an <svg> with no size; give it a viewBox")
	}
	scale := side / max(box[2], box[3])
	if scale > 2 {
		scale = math.Floor(scale) // squares drawn on whole numbers stay sharp
	}
	d.layers = []*layer{{RGBA: image.NewRGBA(image.Rect(0, 0, max(int(box[2]*scale+0.5), 1), max(int(box[3]*scale+0.5), 1)))}}
	root.XMLName.Local = "g" // its viewport is the picture
	d.draw(root, context{properties: inherited, matrix: rasterx.Identity.Scale(scale, scale).Translate(-box[0], -box[1]), viewport: [2]float64(box[2:])})
	return d.layers[0].RGBA, nil
}

// refuse ends the drawing. It panics, as it is called from deep inside rasterx too.
func (d *drawing) refuse(what string) {
	panic(Error{d.at.line, d.at.column, "cannot draw " + what + "; change that, or save the picture as PNG"})
}

func (d *drawing) spend(work int) {
	if d.work += work; d.work > maxWork {
		d.refuse("so many shapes")
	}
}

// effects change what is drawn, unless they are "none" or "normal", and are not supported.
var effects = strings.Fields("filter mix-blend-mode marker marker-start marker-mid marker-end vector-effect transform-origin transform-box")

// draw draws an element, through its opacity, clip and mask.
func (d *drawing) draw(e *element, c context) {
	d.at = e
	switch e.XMLName.Local {
	case "defs", "symbol", "clipPath", "mask", "linearGradient", "radialGradient", "pattern", "marker", "filter",
		"style", "title", "desc", "metadata", "script", "view":
		return
	}
	// No extension is supported, so Illustrator's private copy of a drawing is passed over.
	if e.own["display"] == "none" || e.own["requiredExtensions"] != "" {
		return
	}
	for _, name := range effects {
		if value := cmp.Or(e.own[name], "none"); value != "none" && value != "normal" {
			d.refuse("the " + name + " of this <" + source.Printable(e.XMLName.Local) + ">")
		}
	}
	c = d.enter(e, c)
	paint := func() { d.drawContent(e, c) }
	for _, name := range []string{"clip-path", "mask"} {
		paint = d.masked(paint, e.own[name], c)
	}
	opacity := d.share(cmp.Or(e.own["opacity"], "1"))
	if opacity == 1 || c.clipping {
		paint()
		return
	}
	content := d.apart(paint)
	d.lay(content.used, content.RGBA, image.NewUniform(color.Alpha{uint8(opacity*255 + 0.5)}))
}

func (d *drawing) enter(e *element, c context) context {
	d.at = e
	d.spend(200 * stepCost)
	if c.depth++; c.depth > maxDepth {
		d.refuse("parts that hold themselves, or lie so deep")
	}
	c.properties, c.matrix = c.within(e), d.transformed(c.matrix, e.own["transform"])
	return c
}

func (d *drawing) drawContent(e *element, c context) {
	switch name := e.XMLName.Local; name {
	case "g", "a", "switch":
		d.drawChildren(e, c)
	case "svg":
		d.drawViewport(e, e, c)
	case "use":
		if used := d.linked(e.own["href"]); used.XMLName.Local == "symbol" {
			d.drawViewport(used, e, d.enter(used, c))
		} else {
			c.matrix = c.matrix.Translate(d.pair(e, "x", "y", c))
			d.draw(used, c)
		}
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		d.drawShape(e, c)
		d.drawChildren(e, c) // which refuses an animation
	case "text":
		d.refuse("<text> that has not been turned into outlines")
	default:
		d.refuse("<" + source.Printable(name) + ">")
	}
}

func (d *drawing) drawChildren(e *element, c context) {
	for _, child := range e.Children {
		d.spend(stepCost)
		d.draw(child, c)
	}
}

// drawViewport centres a symbol or an inner <svg> in the rectangle that place gives.
func (d *drawing) drawViewport(e, place *element, c context) {
	c.matrix = c.matrix.Translate(d.pair(place, "x", "y", c))
	width := d.length(cmp.Or(place.own["width"], e.own["width"], "100%"), c.viewport[0])
	height := d.length(cmp.Or(place.own["height"], e.own["height"], "100%"), c.viewport[1])
	frame := &element{XMLName: xml.Name{Local: "rect"}, line: e.line, column: e.column, own: properties{"width": fmt.Sprint(width), "height": fmt.Sprint(height)}}
	inner := c
	inner.viewport = [2]float64{width, height}
	if box := d.numbers(e.own["viewBox"]); len(box) == 4 {
		if fit := cmp.Or(e.own["preserveAspectRatio"], "xMidYMid"); strings.TrimSuffix(fit, " meet") != "xMidYMid" {
			d.refuse("the preserveAspectRatio " + source.Quote(fit))
		}
		scale := min(width/box[2], height/box[3])
		inner.matrix = c.matrix.Translate(width/2, height/2).Scale(scale, scale).Translate(-box[0]-box[2]/2, -box[1]-box[3]/2)
		inner.viewport = [2]float64(box[2:])
	}
	if e.own["overflow"] == "visible" {
		d.drawChildren(e, inner)
		return
	}
	c.properties = inherited
	d.through(func() { d.drawChildren(e, inner) }, func() { d.drawShape(frame, c) }, false)
}
