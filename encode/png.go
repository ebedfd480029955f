package encode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"
	"slices"
	"time"

	"github.com/klauspost/compress/zlib"

	"github.com/lifegif/lifegif/encode/internal/raster"
)

// pngWriter writes each frame as a PNG.
type pngWriter struct {
	*pipeline
	still bool
}

func newStill(w io.Writer, p picture, o Options) sink {
	return &pngWriter{newPNGPipeline(p, o, emitTo(w)), true}
}

func newSequence(create func(n int) (io.WriteCloser, error), p picture, o Options) sink {
	return &pngWriter{pipeline: newPNGPipeline(p, o, func(j *job) error {
		w, err := create(j.index)
		if err != nil {
			return err
		}
		if _, err := w.Write(j.out); err != nil {
			w.Close()
			return err
		}
		return w.Close()
	})}
}

func newPNGPipeline(p picture, o Options, emit func(*job) error) *pipeline {
	return newPipeline(p, o, func() compressor { return &pngCompressor{picture: p, opts: o} }, emit)
}

func (s *pngWriter) write(img image.Image, _ time.Duration) error {
	if s.still && s.added > 0 {
		return errors.New("a png holds one frame; use apng or a png sequence for more")
	}
	return s.add(img, 0)
}

type pngCompressor struct {
	picture picture
	opts    Options

	zlib       *zlib.Writer
	data       bytes.Buffer
	line, same []byte
	above, row []byte // true-colour rows, before the filter
}

func (c *pngCompressor) compress(j *job) {
	b := appendPNGHeader(j.out[:0], c.picture)
	j.out = appendChunk(b, "IDAT", c.deflate(&j.frame, image.Rectangle{Max: c.picture.size}))
	j.out = append(j.out, pngEnd...)
}

// pngDepth is the fewest bits a pixel that PNG offers for the picture.
func (p picture) pngDepth() int {
	if p.trueColor() {
		return 8 * p.pngOrder().size()
	}
	depth := 1
	for 1<<depth < len(p.palette) {
		depth *= 2
	}
	return depth
}

func (p picture) pngOrder() pixelOrder {
	if p.transparent {
		return orderRGBA
	}
	return orderRGB
}

func appendPNGHeader(b []byte, p picture) []byte {
	const trueColor, paletted, trueColorWithAlpha = 2, 3, 6
	header := func(depth int, colorType byte) []byte {
		return appendChunk(append(b, "\x89PNG\r\n\x1a\n"...), "IHDR", uint32s(p.size.X, p.size.Y), []byte{byte(depth), colorType, 0, 0, 0})
	}
	switch {
	case p.trueColor() && p.transparent:
		return header(8, trueColorWithAlpha)
	case p.trueColor():
		return header(8, trueColor)
	}
	b = appendChunk(header(p.pngDepth(), paletted), "PLTE", p.appendPalette(nil))
	if p.transparent {
		b = appendChunk(b, "tRNS", []byte{0})
	}
	return b
}

func appendChunk(b []byte, name string, parts ...[]byte) []byte {
	start := len(b)
	b = append(append(b, 0, 0, 0, 0), name...)
	for _, part := range parts {
		b = append(b, part...)
	}
	binary.BigEndian.PutUint32(b[start:], uint32(len(b)-start-8))
	return binary.BigEndian.AppendUint32(b, crc32.ChecksumIEEE(b[start+4:]))
}

func uint32s(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.BigEndian.AppendUint32(b, uint32(v))
	}
	return b
}

// deflateLevel favours speed for PNGs, which mostly feed another tool, and size
// for an APNG. Of the levels above those, only the last does better on cells.
func (o Options) deflateLevel() int {
	switch {
	case o.Thorough:
		return zlib.BestCompression
	case o.Format == APNG:
		return 6
	}
	return 5
}

// deflate returns the compressed rows of f within r, valid until the next call.
// A repeated row gets the Up filter, which makes it all zeros, and so does true
// colour. Other rows get none: differences between palette indices mean nothing.
func (c *pngCompressor) deflate(f *raster.Frame, r image.Rectangle) []byte {
	// The level is valid and the writer is a buffer, so nothing here can fail.
	if c.zlib == nil {
		c.zlib, _ = zlib.NewWriterLevel(&c.data, c.opts.deflateLevel())
	}
	c.data.Reset()
	c.zlib.Reset(&c.data)
	depth := c.picture.pngDepth()
	size := 1 + (r.Dx()*depth+7)/8
	c.line, c.same = slices.Grow(c.line[:0], size)[:size], slices.Grow(c.same[:0], size)[:size]
	c.same[0] = filterUp
	c.above = append(c.above[:0], c.same[1:]...)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		line := c.line
		switch {
		case y > r.Min.Y && f.Repeats(y):
			line = c.same
		case c.picture.trueColor():
			c.filterColors(f.Row(y)[4*r.Min.X : 4*r.Max.X])
		default:
			packPixels(line[1:], f.Row(y)[r.Min.X:r.Max.X], depth)
		}
		_, _ = c.zlib.Write(line)
	}
	_ = c.zlib.Close()
	return c.data.Bytes()
}

const filterUp = 2

// filterColors sets c.line to the difference between some pixels and those above.
func (c *pngCompressor) filterColors(pixels []byte) {
	row := slices.Grow(c.row[:0], len(c.above))[:len(c.above)]
	c.picture.packColors(row, pixels, c.picture.pngOrder())
	c.line[0] = filterUp
	line := c.line[1:][:len(row)]
	for i, above := range c.above[:len(row)] {
		line[i] = row[i] - above
	}
	c.above, c.row = row, c.above
}

// packPixels packs pixels of depth bits into dst, the leftmost in the top bits.
// It loads eight at a time, and closes the gaps between pairs of them, then
// pairs of pairs, and then the two halves.
func packPixels(dst, pixels []byte, depth int) {
	if depth == 8 {
		copy(dst, pixels)
		return
	}
	d := uint(depth) & 7
	pack := func(eight []byte) uint32 {
		w := binary.BigEndian.Uint64(eight)
		w = (w>>(8-d) | w) & 0x00ff00ff00ff00ff
		w = (w>>(16-2*d) | w) & 0x0000ffff0000ffff
		return uint32(w>>(32-4*d)|w) << (32 - 8*d)
	}
	for ; len(pixels) >= 8 && len(dst) >= 4; dst, pixels = dst[depth:], pixels[8:] {
		binary.BigEndian.PutUint32(dst, pack(pixels))
	}
	for len(pixels) > 0 {
		var in [8]byte
		var out [4]byte
		pixels = pixels[copy(in[:], pixels):]
		binary.BigEndian.PutUint32(out[:], pack(in[:]))
		dst = dst[copy(dst, out[:depth]):]
	}
}
