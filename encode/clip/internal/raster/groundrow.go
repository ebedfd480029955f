package raster

import "encoding/binary"

// GroundRow is one row of background and glow, with a light for every GlowScale pixels.
// The first stands one and a half pixels in, and two more lie past the end.
type GroundRow []Light

// NewGroundRow returns a row of one light.
func NewGroundRow(width int, c Light) GroundRow {
	g := make(GroundRow, width/GlowScale+2)
	for i := range g {
		g[i] = c
	}
	return g
}

// eighths returns the light at or before a pixel, and how far past it that lies.
func eighths(pixel int) (index, past int) {
	at := max(2*pixel-3, 0)
	return at / 8, at % 8
}

// mixed returns what lies an odd number of eighths from a to b.
func mixed(a, b Light, past int) Light {
	if past&4 != 0 {
		a, b, past = b, a, ^past
	}
	middle := (a + b).half()
	quarter := (a + middle).half()
	if past&2 != 0 {
		a = middle
	}
	return (a + quarter).half()
}

// At returns the light of a pixel.
func (g GroundRow) At(x int) Light {
	i, past := eighths(x)
	return mixed(g[i], g[i+1], past)
}

// Fill writes the row as opaque sRGB pixels. Most of a picture is ground, so only its
// lights are converted, and the pixels between two are averages of those, a word at a time.
func (g GroundRow) Fill(out []uint8) {
	mean := func(a, b uint32) uint32 { return a&b + (a^b)>>1&0x7f7f7f7f }
	meanUp := func(a, b uint32) uint32 { return (a | b) - (a^b)>>1&0x7f7f7f7f } // so that rounding evens out
	srgb := SRGB()
	left := g[0].Pixel(srgb)
	x := min(GlowScale/2, len(out)/4)
	for i := range x {
		binary.LittleEndian.PutUint32(out[4*i:], left)
	}
	for out, g = out[4*x:], g[1:]; len(out) >= 4*GlowScale; out, g = out[4*GlowScale:], g[1:] {
		right := g[0].Pixel(srgb)
		first := uint64(left) * (1 + 1<<32)
		second := first
		if right != left {
			middle := meanUp(left, right)
			early, late := mean(left, middle), mean(middle, right)
			first = uint64(meanUp(left, early)) | uint64(mean(early, middle))<<32
			second = uint64(meanUp(middle, late)) | uint64(meanUp(late, right))<<32
		}
		binary.LittleEndian.PutUint64(out, first)
		binary.LittleEndian.PutUint64(out[8:], second)
		left = right
	}
	for ; len(out) > 0; out = out[4:] {
		binary.LittleEndian.PutUint32(out, left)
	}
}
