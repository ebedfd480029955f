package paint

import (
	"image"
	"image/color"
	"math"
)

// textColors is those of some letters, and of the plate that keeps them legible over any cells.
type textColors struct{ letters, plate color.RGBA }

// captionColors is the same in every palette, so that words are never taken for cells.
var captionColors = textColors{color.RGBA{255, 255, 255, 255}, color.RGBA{8, 8, 14, 255}}

// figureColors is those of the counter and the graph.
func (s Style) figureColors() textColors {
	return textColors{s.Palette.Alive[0], s.Palette.Background}
}

// plate is a mask of letters on a patch with rounded corners.
type plate struct {
	mask   *image.Alpha
	radius int
	colors textColors
}

// rimmed returns p with a faint rim, which tells it from the dark between cells.
func (p plate) rimmed(width float64) plate {
	const strength = 80
	size := p.mask.Rect.Size()
	whole := area{0, 0, float64(size.X), float64(size.Y)}
	whole.eachNearEdge(p.mask.Rect, float64(p.radius), width, func(at image.Point, outside float64) {
		i := p.mask.PixOffset(at.X, at.Y)
		p.mask.Pix[i] = max(p.mask.Pix[i], uint8(strength*cover(outside+width)))
	})
	return p
}

// canvas is a picture of either kind.
type canvas interface {
	draw(p plate, at image.Point, opacity float32)
}

// each visits the pixels of p that are in a picture, with how far each lies from the rounded corner's middle.
func (p plate) each(picture image.Rectangle, at image.Point, visit func(to image.Point, letter uint8, squared int)) {
	size, visible := p.mask.Rect.Size(), p.mask.Rect.Intersect(picture.Sub(at))
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		dy := max(p.radius-y, y+p.radius+1-size.Y, 0)
		for x := visible.Min.X; x < visible.Max.X; x++ {
			dx := max(p.radius-x, x+p.radius+1-size.X, 0)
			visit(at.Add(image.Pt(x, y)), p.mask.Pix[y*p.mask.Stride+x], dx*dx+dy*dy)
		}
	}
}

type palettedCanvas struct {
	img   *image.Paletted
	table *table
}

func (c palettedCanvas) draw(p plate, at image.Point, _ float32) {
	ramp := c.table.text[p.colors]
	p.each(c.img.Rect, at, func(to image.Point, letter uint8, squared int) {
		if squared <= p.radius*p.radius {
			c.img.Pix[c.img.PixOffset(to.X, to.Y)] = ramp[(int(letter)*full+127)/255]
		}
	})
}

type colorCanvas struct{ img *image.NRGBA }

func (c colorCanvas) draw(p plate, at image.Point, opacity float32) {
	var colors [256]color.RGBA
	for letter := range colors {
		colors[letter] = blend(p.colors.plate, p.colors.letters, float64(letter)/255)
	}
	p.each(c.img.Rect, at, func(to image.Point, letter uint8, squared int) {
		alpha := opacity
		if squared > 0 {
			alpha *= float32(min(max(float64(p.radius)+1-math.Sqrt(float64(squared)), 0), 1))
		}
		c.blend(to, colors[letter], alpha)
	})
}

// blend lays a colour over one pixel. It mixes in sRGB, as font renderers do.
func (c colorCanvas) blend(at image.Point, top color.RGBA, alpha float32) {
	if alpha <= 0 {
		return
	}
	pixel := (*[4]uint8)(c.img.Pix[c.img.PixOffset(at.X, at.Y):])
	total := alpha + float32(pixel[3])/255*(1-alpha)
	share := alpha / total
	mix := func(under, over uint8) uint8 {
		return uint8(float32(under) + (float32(over)-float32(under))*share + 0.5)
	}
	*pixel = [4]uint8{mix(pixel[0], top.R), mix(pixel[1], top.G), mix(pixel[2], top.B), uint8(total*255 + 0.5)}
}

// Crossfade mixes from into img, which shows by a share of 0 to 1. It blends in linear light.
func Crossfade(img, from *image.NRGBA, share float64) {
	var toLinear [256]float32
	for i := range toLinear {
		v, _, _ := linear(color.RGBA{R: uint8(i)})
		toLinear[i] = float32(v * one)
	}
	srgb, s := toSRGB(), float32(share)
	for i := 0; i < len(img.Pix); i += 4 {
		to, was := (*[4]uint8)(img.Pix[i:]), (*[4]uint8)(from.Pix[i:])
		alpha := s*float32(to[3]) + (1-s)*float32(was[3])
		if *to == *was || alpha == 0 {
			to[3] = uint8(alpha + 0.5)
			continue
		}
		w := s * float32(to[3]) / alpha
		mix := func(j int) uint8 { return srgb[uint16(toLinear[to[j]]*w+toLinear[was[j]]*(1-w)+0.5)] }
		*to = [4]uint8{mix(0), mix(1), mix(2), uint8(alpha + 0.5)}
	}
}
