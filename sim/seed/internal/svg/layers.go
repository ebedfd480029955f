package svg

import (
	"image"
	"image/draw"
)

// A layer is a picture, and the part of it that has been drawn on.
type layer struct {
	*image.RGBA
	used image.Rectangle
}

// apart draws on a clean layer, which is good until the next is asked for.
func (d *drawing) apart(paint func()) *layer {
	if d.top++; d.top > maxLayers {
		d.refuse("so many clips and masks, one inside another")
	}
	if d.top == len(d.layers) {
		d.layers = append(d.layers, &layer{RGBA: image.NewRGBA(d.layers[0].Rect)})
	}
	l := d.layers[d.top]
	draw.Draw(l.RGBA, l.used, image.Transparent, image.Point{}, draw.Src)
	l.used = image.Rectangle{}
	paint()
	d.top--
	return l
}

// lay puts part of a picture on the current layer, through a mask.
func (d *drawing) lay(r image.Rectangle, src, mask image.Image) {
	l := d.layers[d.top]
	l.used = l.used.Union(r)
	if _, flat := src.(*image.Uniform); !flat {
		d.spend(2 * r.Dx() * r.Dy())
	}
	draw.DrawMask(l.RGBA, r, src, r.Min, mask, r.Min, draw.Over)
}

// through draws only where a stencil is opaque, or where it is light.
func (d *drawing) through(paint, stencil func(), byLight bool) {
	var mask *image.Alpha
	content := d.apart(func() {
		paint()
		mask = image.NewAlpha(d.layers[d.top].used)
		shape := d.apart(stencil)
		for i := range mask.Pix {
			c := shape.RGBAAt(mask.Rect.Min.X+i%mask.Stride, mask.Rect.Min.Y+i/mask.Stride)
			mask.Pix[i] = c.A
			if byLight {
				mask.Pix[i] = uint8((2125*int(c.R) + 7154*int(c.G) + 721*int(c.B)) / 10000)
			}
		}
	})
	d.lay(content.used, content.RGBA, mask)
}

// masked returns paint as seen through the clip or the mask that link names, if any.
func (d *drawing) masked(paint func(), link string, c context) func() {
	if link == "" || link == "none" {
		return paint
	}
	stencil := d.linked(link)
	if stencil.own["clipPathUnits"] == "objectBoundingBox" || stencil.own["maskContentUnits"] == "objectBoundingBox" {
		d.refuse("a clip or mask in objectBoundingBox units")
	}
	c.properties, c.clipping = inherited, stencil.XMLName.Local == "clipPath"
	c = d.enter(stencil, c)
	drawStencil := d.masked(func() { d.drawChildren(stencil, c) }, stencil.own["clip-path"], c)
	return func() { d.through(paint, drawStencil, !c.clipping && stencil.own["mask-type"] != "alpha") }
}
