package encode

import (
	"image"
	"io"
	"math"

	"github.com/lifegif/lifegif/encode/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/yuv"
)

// planar writes paletted frames as 4:2:0, in limited range. Each colour sample
// is the mean of four pixels.
type planar struct {
	luma [256]byte
	// chroma holds Cb in the low half and Cr in the high, both times 64, so the
	// sum of four has the two means in its second and fourth bytes.
	chroma [256]uint32

	size      image.Point // padded
	frame     []byte      // the prefix, then the planes
	y, cb, cr []byte
	rows      [2][]byte // padded copies
}

// newYUV returns the yuv420p layout, which writes prefix before each frame.
func newYUV(p picture, m yuv.Matrix, prefix string) layout {
	size := evenSize(p.size)
	if p.trueColor() {
		return newConverted(prefix, size.X*size.Y*3/2, m.To420)
	}
	l := &planar{size: size}
	for i, c := range p.palette {
		y, cb, cr := m.Convert(c.R, c.G, c.B)
		l.luma[i] = byte(math.Round(y))
		l.chroma[i] = uint32(math.Round(64*cb)) | uint32(math.Round(64*cr))<<16
	}
	n := l.size.X * l.size.Y
	l.frame = make([]byte, len(prefix)+n+n/2)
	l.y = l.frame[copy(l.frame, prefix):]
	l.cb, l.cr = l.y[n:], l.y[n+n/4:]
	l.rows = [2][]byte{make([]byte, l.size.X), make([]byte, l.size.X)}
	return &indexed{write: l.write}
}

func (l *planar) write(w io.Writer, f *raster.Frame, times int64) error {
	if times > 0 {
		l.convert(f)
	}
	return writeTimes(w, l.frame, times)
}

func (l *planar) convert(f *raster.Frame) {
	width, half := l.size.X, l.size.X/2
	repeats := func(y int) bool { return y < f.Size.Y && f.Repeats(y) }
	for y := range l.size.Y {
		row := l.rows[y%2]
		if y < f.Size.Y {
			copy(row, f.Row(y))
		} else {
			clear(row)
		}
		if luma := l.y[y*width:][:len(row)]; repeats(y) {
			copy(luma, l.y[(y-1)*width:])
		} else {
			for x, index := range row {
				luma[x] = l.luma[index]
			}
		}
		if y%2 == 0 {
			continue
		}
		at := y / 2 * half
		if cb, cr := l.cb[at:][:half], l.cr[at:][:half]; repeats(y) && repeats(y-1) && repeats(y-2) {
			copy(cb, l.cb[at-half:])
			copy(cr, l.cr[at-half:])
		} else {
			l.average(cb, cr)
		}
	}
}

// average sets a row of each colour plane from the two rows of pixels.
func (l *planar) average(cb, cr []byte) {
	const halves = 0x80<<16 | 0x80 // for rounding
	top, bottom, c := l.rows[0], l.rows[1], &l.chroma
	for x := range cb {
		sum := halves + c[top[2*x]] + c[top[2*x+1]] + c[bottom[2*x]] + c[bottom[2*x+1]]
		cb[x], cr[x] = byte(sum>>8), byte(sum>>24)
	}
}
