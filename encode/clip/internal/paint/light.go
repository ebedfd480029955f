package paint

import (
	"image/color"
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// light is a colour in linear light, multiplied by its alpha. Red, green, blue and
// alpha each take 16 bits of one word, from the low end, so that one addition adds
// two colours. A full channel is one, which leaves room to add four.
type light uint64

const (
	lightBits = 14
	one       = 1 << lightBits
	// eachChannel has a 1 in every channel, and redAndBlue all the bits of those two.
	eachChannel = 0x0001_0001_0001_0001
	redAndBlue  = 0x0000_ffff_0000_ffff
)

func newLight(r, g, b, a float64) light {
	channel := func(v float64) light { return light(min(max(v, 0), 1)*one + 0.5) }
	return channel(r) | channel(g)<<16 | channel(b)<<32 | channel(a)<<48
}

func linear(c color.RGBA) (r, g, b float64) {
	return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.LinearRgb()
}

func opaque(c color.RGBA) light {
	r, g, b := linear(c)
	return newLight(r, g, b, 1)
}

// sheer returns the most transparent light that looks like c over a background, so that a glow shows through it.
func sheer(c, background color.RGBA) light {
	var top, ground [3]float64
	top[0], top[1], top[2] = linear(c)
	ground[0], ground[1], ground[2] = linear(background)
	var alpha float64
	for i, v := range top {
		if v > ground[i] {
			alpha = max(alpha, (v-ground[i])/(1-ground[i]))
		} else if v < ground[i] {
			alpha = max(alpha, 1-v/ground[i])
		}
	}
	return newLight(top[0]-(1-alpha)*ground[0], top[1]-(1-alpha)*ground[1], top[2]-(1-alpha)*ground[2], alpha)
}

func (l light) alpha() uint32 { return uint32(l >> 48) }

// weight turns a share into what times takes.
func weight(share float32) uint32 { return uint32(share*one + 0.5) }

// times multiplies by w/one, two channels at a time.
func (l light) times(w uint32) light {
	const half = one / 2 * (1 + 1<<32)
	return ((l&redAndBlue)*light(w)+half)>>lightBits&redAndBlue | ((l>>16&redAndBlue)*light(w)+half)>>lightBits&redAndBlue<<16
}

// over lays l on another light. Where shapes overlapped, l may be more than opaque.
func (l light) over(under light) light {
	switch a := l.alpha(); {
	case a < one:
		return l + under.times(one-a)
	case a > one:
		return l.times(one * one / a)
	}
	return l
}

// quarter divides a sum of four lights.
func (l light) quarter() light { return (l + 2*eachChannel) >> 2 & (0x3fff * eachChannel) }

// half divides a sum of two.
func (l light) half() light { return l >> 1 & (0x7fff * eachChannel) }

// toSRGB gives the byte for any value that a channel can hold.
var toSRGB = sync.OnceValue(func() *[1 << 16]uint8 {
	table := new([1 << 16]uint8)
	for i := range table {
		table[i] = 255
		if i < one {
			table[i] = uint8(math.Round(colorful.LinearRgb(float64(i)/one, 0, 0).R * 255))
		}
	}
	return table
})

// pixel returns l's colour as the word of an opaque pixel.
func (l light) pixel(srgb *[1 << 16]uint8) uint32 {
	return uint32(srgb[uint16(l)]) | uint32(srgb[uint16(l>>16)])<<8 | uint32(srgb[uint16(l>>32)])<<16 | 0xff<<24
}

// straight returns a pixel whose colour is not multiplied by its alpha, so that an edge
// keeps its cell's colour over any ground. Viewers blend in sRGB, so alpha is bent to
// look as it would in linear light over a dark background, or over a light one.
func (l light) straight(srgb *[1 << 16]uint8, dark bool) (pixel [4]uint8) {
	a := min(l.alpha(), one)
	if pixel[3] = srgb[a]; !dark {
		pixel[3] = 255 - srgb[one-a]
	}
	for i := 0; i < 3 && pixel[3] > 0; i++ {
		pixel[i] = srgb[min(uint32(uint16(l>>(16*i)))*one/a, one)]
	}
	return pixel
}

// Dark reports whether light would show against a colour.
func Dark(c color.RGBA) bool { return luminance(c) < 0.18 }

func luminance(c color.RGBA) float64 {
	r, g, b := linear(c)
	return 0.2126*r + 0.7152*g + 0.0722*b
}
