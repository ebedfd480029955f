package yuv

import (
	"encoding/binary"
	"image"
)

// To420 fills dst with the yuv420p planes of img, whose alpha plays no part.
// Each colour sample is the mean of four pixels. An odd side repeats its last line.
//
// The planes are dithered. One step of a colour plane is about two of red or
// blue, so plain rounding would draw rings of changing hue in a dark gradient.
func (m Matrix) To420(dst []byte, img *image.NRGBA) {
	k, size := m.weights(), img.Rect.Size()
	width, height := size.X+size.X&1, size.Y+size.Y&1
	luma, cb, cr := dst, dst[width*height:], dst[width*height*5/4:]
	for y := 0; y < height; y += 2 {
		p := rowPair{
			top: row(img, y), bottom: row(img, min(y+1, size.Y-1)),
			yTop: luma[y*width:][:width], yBottom: luma[(y+1)*width:][:width],
			cb: cb[y*width/4:][:width/2], cr: cr[y*width/4:][:width/2],
			topBias: &lumaBias[y%tile], bottomBias: &lumaBias[(y+1)%tile], chromaBias: &chromaBias[y/2%tile],
		}
		p.convertFrom(convertBlocks(&p, &k), &k)
	}
}

func row(img *image.NRGBA, y int) []byte { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

// A rowPair is two rows of pixels and their place in each plane.
type rowPair struct {
	top, bottom, yTop, yBottom, cb, cr []byte
	topBias, bottomBias, chromaBias    *[tile]int32
}

const tile = 8 // the side of the dither pattern

// What is added before the fraction is dropped. Chroma is a sum of four pixels,
// so it has two more bits of fraction.
var lumaBias, chromaBias = bayer(blackLuma, point), bayer(noChroma, point+2)

// bayer returns the value of black plus the thresholds of an ordered dither,
// with so many bits of fraction.
func bayer(black int32, bits int) (bias [tile][tile]int32) {
	for y := range int32(tile) {
		for x := range int32(tile) {
			var rank int32
			for bit := range 3 {
				rank = rank<<2 | (x^y)>>bit&1<<1 | y>>bit&1
			}
			bias[y][x] = black<<bits + (2*rank+1)<<bits/(2*tile*tile)
		}
	}
	return bias
}

// convertFrom converts the pixels from column x, which is even, to the end. It
// works on two 32-bit values in each word: two pixels, or Cb and Cr.
func (p *rowPair) convertFrom(x int, k *weights) {
	const lowBytes = 0xff<<32 | 0xff
	both := func(low, high int32) uint64 { return uint64(int64(low) + int64(high)<<32) }
	yr, yg, yb := uint64(k.y.r), uint64(k.y.g), uint64(k.y.b)
	cr, cg, cb := both(int32(k.cb.r), int32(k.cr.r)), both(int32(k.cb.g), int32(k.cr.g)), both(int32(k.cb.b), int32(k.cr.b))
	for ; x < len(p.yTop); x += 2 {
		column := x & (tile - 2)
		top, bottom := twoPixels(p.top[4*x:]), twoPixels(p.bottom[4*x:])
		r, g, b := top&lowBytes, top>>8&lowBytes, top>>16&lowBytes
		y := (r*yr + g*yg + b*yb + both(p.topBias[column], p.topBias[column+1])) >> point & lowBytes
		binary.LittleEndian.PutUint16(p.yTop[x:], uint16(y|y>>24))
		r2, g2, b2 := bottom&lowBytes, bottom>>8&lowBytes, bottom>>16&lowBytes
		y = (r2*yr + g2*yg + b2*yb + both(p.bottomBias[column], p.bottomBias[column+1])) >> point & lowBytes
		binary.LittleEndian.PutUint16(p.yBottom[x:], uint16(y|y>>24))
		bias := p.chromaBias[x>>1&(tile-1)]
		c := (sumOfHalves(r+r2)*cr + sumOfHalves(g+g2)*cg + sumOfHalves(b+b2)*cb + both(bias, bias)) >> (point + 2)
		p.cb[x>>1], p.cr[x>>1] = byte(c), byte(c>>32)
	}
}

// twoPixels returns the first two of a row, or its only one twice.
func twoPixels(row []byte) uint64 {
	if len(row) < 8 {
		return uint64(binary.LittleEndian.Uint32(row)) * (1<<32 | 1)
	}
	return binary.LittleEndian.Uint64(row)
}

func sumOfHalves(w uint64) uint64 { return uint64(uint32(w + w>>32)) }
