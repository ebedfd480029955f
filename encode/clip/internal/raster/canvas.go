package raster

import (
	"image"
	"image/color"
	"math"
)

// Canvas is a picture of either kind, for drawing over.
type Canvas interface {
	Bounds() image.Rectangle
	// Blend lays a colour over one pixel.
	Blend(at image.Point, top color.RGBA, alpha float32)
	Draw(p Plate, at image.Point, opacity float32)
}

// NewCanvas returns the canvas of an *image.Paletted or an *image.NRGBA.
func NewCanvas(img image.Image) Canvas {
	if paletted, ok := img.(*image.Paletted); ok {
		return palettedCanvas{paletted, map[color.RGBA]uint8{}}
	}
	return colorCanvas{img.(*image.NRGBA)}
}

// Plate is a mask of letters on a patch with rounded corners.
type Plate struct {
	Mask   *image.Alpha
	Radius int
	Colors PlateColors
}

// PlateColors is those of some letters, and of the ground that keeps them legible over any cells.
type PlateColors struct{ Letters, Ground color.RGBA }

// Ramp returns the colours that a table needs for a plate, from its ground to its letters.
func (c PlateColors) Ramp() (ramp [9]color.RGBA) {
	for i := range ramp {
		ramp[i] = Mix(c.Ground, c.Letters, float64(i)/float64(len(ramp)-1))
	}
	return ramp
}

// squared returns the square of how far a pixel lies outside the middles of the rounded corners.
func (p Plate) squared(x, y int) int {
	dx, dy := max(p.Radius-x, x+p.Radius+1-p.Mask.Rect.Max.X, 0), max(p.Radius-y, y+p.Radius+1-p.Mask.Rect.Max.Y, 0)
	return dx*dx + dy*dy
}

// palettedCanvas rounds what is drawn to the nearest colour in its table.
type palettedCanvas struct {
	*image.Paletted
	nearest map[color.RGBA]uint8
}

func (c palettedCanvas) Blend(at image.Point, top color.RGBA, alpha float32) {
	if alpha > 0 {
		pixel := &c.Pix[c.PixOffset(at.X, at.Y)]
		*pixel = c.index(Mix(c.Palette[*pixel].(color.RGBA), top, float64(alpha)))
	}
}

func (c palettedCanvas) index(of color.RGBA) uint8 {
	if _, known := c.nearest[of]; !known {
		c.nearest[of] = uint8(c.Palette.Index(of))
	}
	return c.nearest[of]
}

func (c palettedCanvas) Draw(p Plate, at image.Point, opacity float32) {
	if opacity < 0.5 { // a table has no colours for a fade
		return
	}
	var indexes [256]uint8
	ramp, visible := p.Colors.Ramp(), p.Mask.Rect.Intersect(c.Rect.Sub(at))
	for letter := range indexes {
		sixteenths := (letter*16 + 127) / 255
		indexes[letter] = c.index(ramp[(sixteenths+1)/2])
	}
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		corner := 0
		for p.squared(corner, y) > p.Radius*p.Radius && corner < p.Radius {
			corner++
		}
		from, to := p.Mask.PixOffset(0, y), c.PixOffset(at.X, at.Y+y)
		for x := max(corner, visible.Min.X); x < min(p.Mask.Rect.Max.X-corner, visible.Max.X); x++ {
			c.Pix[to+x] = indexes[p.Mask.Pix[from+x]]
		}
	}
}

type colorCanvas struct{ *image.NRGBA }

func (c colorCanvas) Draw(p Plate, at image.Point, opacity float32) {
	var colors [256]color.RGBA
	for letter := range colors {
		colors[letter] = Mix(p.Colors.Ground, p.Colors.Letters, float64(letter)/255)
	}
	visible := p.Mask.Rect.Intersect(c.Rect.Sub(at))
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			alpha := opacity
			if squared := p.squared(x, y); squared > 0 {
				alpha *= float32(min(max(float64(p.Radius)+1-math.Sqrt(float64(squared)), 0), 1))
			}
			c.Blend(at.Add(image.Pt(x, y)), colors[p.Mask.Pix[y*p.Mask.Stride+x]], alpha)
		}
	}
}

func (c colorCanvas) Blend(at image.Point, top color.RGBA, alpha float32) {
	if alpha <= 0 {
		return
	}
	pixel := (*[4]uint8)(c.Pix[c.PixOffset(at.X, at.Y):])
	total := alpha + float32(pixel[3])/255*(1-alpha)
	share := alpha / total
	mix := func(under, over uint8) uint8 {
		return uint8(float32(under) + (float32(over)-float32(under))*share + 0.5)
	}
	*pixel = [4]uint8{mix(pixel[0], top.R), mix(pixel[1], top.G), mix(pixel[2], top.B), uint8(total*255 + 0.5)}
}

// Mix blends in sRGB, as browsers and font renderers do at an edge.
func Mix(from, to color.RGBA, t float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

// Crossfade mixes from into img, which shows by a share of 0 to 1. It blends in linear light.
func Crossfade(img, from *image.NRGBA, share float64) {
	var toLinear [256]float32
	for i := range toLinear {
		v, _, _ := Linear(color.RGBA{R: uint8(i)})
		toLinear[i] = float32(v * One)
	}
	srgb, s := SRGB(), float32(share)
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
