package yuv

import (
	"encoding/binary"
	"image"
)

// To420Alpha fills dst with the yuva420p planes of img. Pixels share a colour
// sample by how much of each is seen, so that the colour under a clear pixel
// cannot tint its neighbours. An odd side gains a clear line.
func (m Matrix) To420Alpha(dst []byte, img *image.NRGBA) {
	m.To420(dst, img)
	k, size := m.weights(), img.Rect.Size()
	width, height := size.X+size.X&1, size.Y+size.Y&1
	cb, cr, alpha := dst[width*height:], dst[width*height*5/4:], dst[width*height*3/2:]
	for y := range size.Y {
		for x, pixels := 0, row(img, y); x < size.X; x++ {
			alpha[y*width+x] = pixels[4*x+3]
		}
	}
	for y := 0; y < height; y += 2 {
		top, bottom := alpha[y*width:], alpha[(y+1)*width:]
		for x := 0; x < width; x += 2 {
			square := [4]byte{top[x], top[x+1], bottom[x], bottom[x+1]}
			if a := square[0]; square == [4]byte{a, a, a, a} {
				continue
			}
			var r, g, b, seen int32
			for i, a := range square {
				if a := int32(a); a > 0 {
					pr, pg, pb := rgb(row(img, y+i/2)[4*(x+i%2):])
					r, g, b, seen = r+a*pr, g+a*pg, b+a*pb, seen+a
				}
			}
			at := y*width/4 + x/2
			r, g, b = 4*r/seen, 4*g/seen, 4*b/seen
			bias := chromaBias[y/2%tile][x/2%tile]
			cb[at], cr[at] = byte((k.cb.of(r, g, b)+bias)>>(point+2)), byte((k.cr.of(r, g, b)+bias)>>(point+2))
		}
	}
}

func rgb(p []byte) (r, g, b int32) { return int32(p[0]), int32(p[1]), int32(p[2]) }

// To444 fills dst with the yuv444p10le planes of img, and with the alpha plane
// of yuva444p10le if dst has room for it. An odd side repeats its last line.
func (m Matrix) To444(dst []byte, img *image.NRGBA) {
	k, size := m.weights(), img.Rect.Size()
	width, height := size.X+size.X&1, size.Y+size.Y&1
	plane := 2 * width * height
	tenBits := func(black, weighed int32) uint16 {
		return uint16((black<<point + weighed + 1<<(point-3)) >> (point - 2))
	}
	for y := range height {
		pixels := row(img, min(y, size.Y-1))
		for x := range width {
			at, p := 2*(y*width+x), pixels[4*min(x, size.X-1):]
			r, g, b := rgb(p)
			binary.LittleEndian.PutUint16(dst[at:], tenBits(blackLuma, k.y.of(r, g, b)))
			binary.LittleEndian.PutUint16(dst[at+plane:], tenBits(noChroma, k.cb.of(r, g, b)))
			binary.LittleEndian.PutUint16(dst[at+2*plane:], tenBits(noChroma, k.cr.of(r, g, b)))
			if a := uint16(p[3]); len(dst) > 3*plane {
				binary.LittleEndian.PutUint16(dst[at+3*plane:], a<<2|a>>6)
			}
		}
	}
}

// bleedReach is how far, in pixels, colour spreads under clear pixels.
const bleedReach = 4

// Bleed gives the clear pixels near an edge the colour of the nearest pixel
// that is seen. A lossy codec blurs alpha, and so does a
// player that scales; what they uncover is then no dark fringe.
func Bleed(img *image.NRGBA) {
	size := img.Rect.Size()
	// How far each pixel is from the one whose colour it has.
	distance := make([]byte, size.X*size.Y)
	for y := range size.Y {
		for x, pixels := 0, row(img, y); x < size.X; x++ {
			if pixels[4*x+3] == 0 {
				distance[y*size.X+x] = bleedReach + 1
			}
		}
	}
	take := func(x, y, fromX, fromY int) {
		if d := distance[fromY*size.X+fromX] + 1; d < distance[y*size.X+x] {
			distance[y*size.X+x] = d
			copy(img.Pix[y*img.Stride+4*x:][:3], img.Pix[fromY*img.Stride+4*fromX:])
		}
	}
	// One sweep from each corner finds the nearest by steps along rows and columns.
	for y := range size.Y {
		for x := range size.X {
			take(x, y, max(x-1, 0), y)
			take(x, y, x, max(y-1, 0))
		}
	}
	for y := size.Y - 1; y >= 0; y-- {
		for x := size.X - 1; x >= 0; x-- {
			take(x, y, min(x+1, size.X-1), y)
			take(x, y, x, min(y+1, size.Y-1))
		}
	}
}
