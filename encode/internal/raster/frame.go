// Package raster keeps compact copies of frames, and finds what changed from
// one to the next.
package raster

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
)

const (
	block    = 64 // pixels to a mask word
	eachByte = 0x0101010101010101
	low7     = 0x7f * eachByte
	high     = 0x80 * eachByte
)

// A Frame is a copy of a picture in which a row equal to the one above is
// stored once. That makes the copy cheap, and tells every later stage which
// rows it may skip.
type Frame struct {
	Size image.Point

	depth int // bytes to a pixel
	// pix holds the distinct rows, each after one spare byte and padded with
	// zeros to whole blocks, so that the kernels have no edge cases.
	pix    []byte
	starts []int // of each row in pix
}

// Capture makes f a copy of img, reusing its memory. It fails if a pixel lies
// outside the palette.
func (f *Frame) Capture(img *image.Paletted) error {
	f.capture(img.Pix, img.Stride, img.Rect.Size(), 1)
	for y, start := range f.starts {
		if !f.Repeats(y) && !allBelow(f.pix[start:][:f.stride()], len(img.Palette)) {
			return fmt.Errorf("row %d uses colour %d, but the palette has only %d", y, slices.Max(f.Row(y)), len(img.Palette))
		}
	}
	return nil
}

// CaptureColor makes f a copy of img, reusing its memory.
func (f *Frame) CaptureColor(img *image.NRGBA) { f.capture(img.Pix, img.Stride, img.Rect.Size(), 4) }

func (f *Frame) capture(pix []byte, stride int, size image.Point, depth int) {
	f.reset(size, depth)
	var above []byte
	for y := range size.Y {
		if row := pix[y*stride:][:f.rowBytes()]; bytes.Equal(row, above) {
			f.repeatRow()
		} else {
			f.appendRow(row)
			above = row
		}
	}
}

func (f *Frame) reset(size image.Point, depth int) {
	f.Size, f.depth = size, depth
	if most := size.Y * (1 + f.stride()); cap(f.pix) < most {
		f.pix = make([]byte, 0, most) // pages that no row reaches cost nothing
	}
	f.pix, f.starts = f.pix[:0], f.starts[:0]
}

func (f *Frame) appendRow(row []byte) {
	var padding [block]byte
	f.starts = append(f.starts, len(f.pix)+1)
	f.pix = append(append(append(f.pix, 0), row...), padding[:f.stride()-len(row)]...)
}

func (f *Frame) repeatRow() { f.starts = append(f.starts, f.starts[len(f.starts)-1]) }

// Row returns the bytes of row y.
func (f *Frame) Row(y int) []byte { return f.pix[f.starts[y]:][:f.rowBytes()] }

func (f *Frame) rowBytes() int { return f.Size.X * f.depth }

// Repeats reports whether row y equals the row above it.
func (f *Frame) Repeats(y int) bool { return y > 0 && f.starts[y] == f.starts[y-1] }

func (f *Frame) stride() int { return (f.rowBytes() + block - 1) &^ (block - 1) }

// padded returns row y in whole blocks, moved right by shift, which is 0 or 1.
func (f *Frame) padded(y, shift int) []byte { return f.pix[f.starts[y]-shift:][:f.stride()] }

// allBelow reports whether every byte of some whole blocks is less than limit.
// Adding a bias to each byte's low seven bits carries into its top bit when
// they are too large.
func allBelow(pix []byte, limit int) bool {
	var over uint64
	if limit > 128 {
		bias := uint64(256-limit) * eachByte
		for ; len(pix) >= 8; pix = pix[8:] {
			w := binary.LittleEndian.Uint64(pix)
			over |= (w&low7 + bias) & w
		}
		return over&high == 0
	}
	// A byte that carries into its neighbour is itself too large, so no mask is needed.
	bias := uint64(128-limit) * eachByte
	for ; len(pix) >= 32; pix = pix[32:] {
		a, b := binary.LittleEndian.Uint64(pix), binary.LittleEndian.Uint64(pix[8:])
		c, d := binary.LittleEndian.Uint64(pix[16:]), binary.LittleEndian.Uint64(pix[24:])
		over |= (a + bias) | a | (b + bias) | b | (c + bias) | c | (d + bias) | d
	}
	return over&high == 0
}
