package encode

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"github.com/lifegif/lifegif/encode/internal/yuv"
)

// converted is a layout that turns a whole true-colour picture into bytes at once.
type converted struct {
	frame   []byte // a prefix, then out
	out     []byte
	convert func(dst []byte, img *image.NRGBA)
}

func newConverted(prefix string, size int, convert func([]byte, *image.NRGBA)) *converted {
	frame := make([]byte, len(prefix)+size)
	return &converted{frame, frame[copy(frame, prefix):], convert}
}

func (l *converted) writeFrame(w io.Writer, img image.Image, times int64) error {
	l.convert(l.out, img.(*image.NRGBA))
	return writeTimes(w, l.frame, times)
}

func writeTimes(w io.Writer, frame []byte, times int64) error {
	for range times {
		if _, err := w.Write(frame); err != nil {
			return err
		}
	}
	return nil
}

// newColorPacked returns the layout of true colour with the bytes of each pixel side by side.
func newColorPacked(p picture, order pixelOrder) layout {
	rowBytes := p.size.X * order.size()
	return newConverted("", rowBytes*p.size.Y, func(dst []byte, img *image.NRGBA) {
		for y := range p.size.Y {
			p.packColors(dst[y*rowBytes:][:rowBytes], img.Pix[y*img.Stride:][:4*p.size.X], order)
		}
	})
}

// A pixelOrder is the order of the bytes in a pixel, by ffmpeg's name for it.
type pixelOrder string

const (
	orderRGB  pixelOrder = "rgb24"
	orderRGBA pixelOrder = "rgba"
	orderBGRA pixelOrder = "bgra"
)

func (o pixelOrder) size() int {
	if o == orderRGB {
		return 3
	}
	return 4
}

// arrange reorders a pixel that has red in its low byte.
func (o pixelOrder) arrange(c uint32) uint32 {
	if o == orderBGRA {
		return c&0xff00ff00 | c>>16&0xff | c&0xff<<16
	}
	return c
}

// packColors copies a row of NRGBA pixels to dst in the given order.
func (p picture) packColors(dst, row []byte, order pixelOrder) {
	if order == orderRGB {
		for ; len(row) >= 4 && len(dst) >= 3; dst, row = dst[3:], row[4:] {
			dst[0], dst[1], dst[2] = row[0], row[1], row[2]
		}
		return
	}
	alpha := uint32(0xff << 24)
	if p.transparent {
		alpha = 0
	}
	for ; len(row) >= 4 && len(dst) >= 4; dst, row = dst[4:], row[4:] {
		binary.LittleEndian.PutUint32(dst, order.arrange(binary.LittleEndian.Uint32(row)|alpha))
	}
}

// staged is a layout that works on its own true-colour copy of a frame of
// either kind, with colour spread under the clear pixels.
type staged struct {
	*converted
	picture picture
	rgba    layout
	copy    *image.NRGBA
}

func newStaged(p picture, size int, convert func([]byte, *image.NRGBA)) *staged {
	return &staged{newConverted("", size, convert), p, newPacked(p, orderRGBA), image.NewNRGBA(image.Rectangle{Max: p.size})}
}

func (l *staged) writeFrame(w io.Writer, img image.Image, times int64) error {
	if err := l.rgba.writeFrame(bytes.NewBuffer(l.copy.Pix[:0]), img, 1); err != nil {
		return err
	}
	if l.picture.transparent {
		yuv.Bleed(l.copy)
	}
	l.convert(l.out, l.copy)
	return writeTimes(w, l.frame, times)
}
