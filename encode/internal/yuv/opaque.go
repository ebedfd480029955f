package yuv

import "image"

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

// convertFrom converts the pixels from column x, which is even, to the end.
func (p *rowPair) convertFrom(x int, k *weights) {
	for ; x < len(p.yTop); x += 2 {
		left, right := 4*x, min(4*x+4, len(p.top)-4)
		r0, g0, b0 := rgb(p.top[left:])
		r1, g1, b1 := rgb(p.top[right:])
		r2, g2, b2 := rgb(p.bottom[left:])
		r3, g3, b3 := rgb(p.bottom[right:])
		column := x & (tile - 2)
		p.yTop[x], p.yTop[x+1] = k.luma(r0, g0, b0, p.topBias[column]), k.luma(r1, g1, b1, p.topBias[column+1])
		p.yBottom[x], p.yBottom[x+1] = k.luma(r2, g2, b2, p.bottomBias[column]), k.luma(r3, g3, b3, p.bottomBias[column+1])
		p.cb[x/2], p.cr[x/2] = k.chroma(r0+r1+r2+r3, g0+g1+g2+g3, b0+b1+b2+b3, p.chromaBias[x/2%tile])
	}
}

func rgb(p []byte) (r, g, b int32) { return int32(p[0]), int32(p[1]), int32(p[2]) }

func (k *weights) luma(r, g, b, bias int32) byte { return byte((k.y.of(r, g, b) + bias) >> point) }

// chroma takes the sums of four pixels.
func (k *weights) chroma(r, g, b, bias int32) (cb, cr byte) {
	return byte((k.cb.of(r, g, b) + bias) >> (point + 2)), byte((k.cr.of(r, g, b) + bias) >> (point + 2))
}
