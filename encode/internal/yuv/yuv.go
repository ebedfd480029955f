// Package yuv converts true-colour pictures to the planar layouts that video
// codecs take, in limited range.
package yuv

import "math"

// A Matrix is the share of red and of blue in brightness.
type Matrix struct{ red, blue float64 }

// The matrices. BT601 is what ffmpeg assumes of a stream with no tags.
var (
	BT601 = Matrix{0.299, 0.114}
	BT709 = Matrix{0.2126, 0.0722}
)

// Convert returns the exact 8-bit values of a colour.
func (m Matrix) Convert(red, green, blue uint8) (y, cb, cr float64) {
	r, g, b := float64(red)/255, float64(green)/255, float64(blue)/255
	y = m.red*r + (1-m.red-m.blue)*g + m.blue*b
	return 16 + 219*y, 128 + 112*(b-y)/(1-m.blue), 128 + 112*(r-y)/(1-m.red)
}

// Weights have this many bits after the point, the most that fit 16 bits.
const point = 15

// The values of black.
const blackLuma, noChroma = 16, 128

// A weight is what each channel adds to a plane, in the order of the AVX2 kernel.
type weight struct{ r, b, g, _ int16 }

func (w weight) of(r, g, b int32) int32 { return int32(w.r)*r + int32(w.g)*g + int32(w.b)*b }

type weights struct{ y, cb, cr weight }

func (m Matrix) weights() weights {
	// Green takes up the rounding, so that white is exact and grey has no colour.
	fixed := func(red, blue, white float64) weight {
		round := func(v float64) int16 { return int16(math.Round(v / 255 * (1 << point))) }
		return weight{r: round(red), b: round(blue), g: round(white) - round(red) - round(blue)}
	}
	ry, rcb, rcr := m.Convert(255, 0, 0)
	by, bcb, bcr := m.Convert(0, 0, 255)
	return weights{
		y:  fixed(ry-blackLuma, by-blackLuma, 219),
		cb: fixed(rcb-noChroma, bcb-noChroma, 0),
		cr: fixed(rcr-noChroma, bcr-noChroma, 0),
	}
}
