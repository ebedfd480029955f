// Package raster holds pictures in the making: linear light and shapes in it, glow,
// canvases of either kind, and tables of colours. It knows nothing of cells.
package raster

import (
	"image/color"
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// Light is a colour in linear light, multiplied by its alpha. Red, green, blue and
// alpha each take 16 bits of one word, from the low end, so that one addition adds
// two colours. A full channel is one, which leaves room to add four.
type Light uint64

const (
	lightBits = 14
	// One is a full channel.
	One = 1 << lightBits
	// eachChannel has a 1 in every channel, and redAndBlue all the bits of those two.
	eachChannel = 0x0001_0001_0001_0001
	redAndBlue  = 0x0000_ffff_0000_ffff
)

// NewLight returns the light of some channels from 0 to 1.
func NewLight(r, g, b, a float64) Light {
	channel := func(v float64) Light { return Light(min(max(v, 0), 1)*One + 0.5) }
	return channel(r) | channel(g)<<16 | channel(b)<<32 | channel(a)<<48
}

// Linear returns the channels of a colour in linear light.
func Linear(c color.RGBA) (r, g, b float64) {
	return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.LinearRgb()
}

// Opaque returns the light of a colour.
func Opaque(c color.RGBA) Light {
	r, g, b := Linear(c)
	return NewLight(r, g, b, 1)
}

// Sheer returns the most transparent light that looks like c over a background, so that a glow shows through it.
func Sheer(c, background color.RGBA) Light {
	var top, ground [3]float64
	top[0], top[1], top[2] = Linear(c)
	ground[0], ground[1], ground[2] = Linear(background)
	var alpha float64
	for i, v := range top {
		if v > ground[i] {
			alpha = max(alpha, (v-ground[i])/(1-ground[i]))
		} else if v < ground[i] {
			alpha = max(alpha, 1-v/ground[i])
		}
	}
	return NewLight(top[0]-(1-alpha)*ground[0], top[1]-(1-alpha)*ground[1], top[2]-(1-alpha)*ground[2], alpha)
}

// Alpha returns how much of what is behind l it hides, out of One.
func (l Light) Alpha() uint32 { return uint32(l >> 48) }

// Weight turns a share into what times takes.
func Weight(share float32) uint32 { return uint32(share*One + 0.5) }

// Times multiplies by w/one, two channels at a time.
func (l Light) Times(w uint32) Light {
	const half = One / 2 * (1 + 1<<32)
	return ((l&redAndBlue)*Light(w)+half)>>lightBits&redAndBlue | ((l>>16&redAndBlue)*Light(w)+half)>>lightBits&redAndBlue<<16
}

// Dimmed is Times for a light that stays as opaque as it is.
func (l Light) Dimmed(w uint32) Light {
	const alpha = 0xffff << 48
	return l.Times(w)&^alpha | l&alpha
}

// Mixed returns what lies some share of the way from l to another light.
func (l Light) Mixed(to Light, share float64) Light {
	w := Weight(float32(share))
	return l.Times(One-w) + to.Times(w)
}

// Channels returns red, green and blue, from 0 to 1.
func (l Light) Channels() (r, g, b float32) {
	return float32(uint16(l)) / One, float32(uint16(l>>16)) / One, float32(uint16(l>>32)) / One
}

// Solid returns the opaque light of channels that are at least 0.
func Solid(r, g, b float32) Light {
	return Light(min(int32(r*One), One)) | Light(min(int32(g*One), One))<<16 | Light(min(int32(b*One), One))<<32 | One<<48
}

// Over lays l on another light. Where shapes overlapped, l may be more than opaque.
func (l Light) Over(under Light) Light {
	switch a := l.Alpha(); {
	case a < One:
		return l + under.Times(One-a)
	case a > One:
		return l.Times(One * One / a)
	}
	return l
}

// quarter divides a sum of four lights.
func (l Light) quarter() Light { return (l + 2*eachChannel) >> 2 & (0x3fff * eachChannel) }

// half divides a sum of two.
func (l Light) half() Light { return l >> 1 & (0x7fff * eachChannel) }

// SRGB gives the byte for any value that a channel can hold.
var SRGB = sync.OnceValue(func() *[1 << 16]uint8 {
	table := new([1 << 16]uint8)
	for i := range table {
		table[i] = 255
		if i < One {
			table[i] = uint8(math.Round(colorful.LinearRgb(float64(i)/One, 0, 0).R * 255))
		}
	}
	return table
})

// Pixel returns l's colour as the word of an opaque pixel.
func (l Light) Pixel(srgb *[1 << 16]uint8) uint32 {
	return uint32(srgb[uint16(l)]) | uint32(srgb[uint16(l>>16)])<<8 | uint32(srgb[uint16(l>>32)])<<16 | 0xff<<24
}

// Straight returns a pixel whose colour is not multiplied by its alpha, so that an edge
// keeps its cell's colour over any ground. Viewers blend in sRGB, so alpha is bent to
// look as it would in linear light over a dark background, or over a light one.
func (l Light) Straight(srgb *[1 << 16]uint8, dark bool) (pixel [4]uint8) {
	a := min(l.Alpha(), One)
	pixel[3] = srgb[a]
	if !dark {
		pixel[3] = 255 - srgb[One-a]
	}
	for i := 0; i < 3 && pixel[3] > 0; i++ {
		pixel[i] = srgb[min(uint32(uint16(l>>(16*i)))*One/a, One)]
	}
	return pixel
}

// Dark reports whether light would show against a colour.
func Dark(c color.RGBA) bool { return Luminance(c) < 0.18 }

// Luminance returns how bright a colour is, from 0 to 1.
func Luminance(c color.RGBA) float64 {
	r, g, b := Linear(c)
	return 0.2126*r + 0.7152*g + 0.0722*b
}
