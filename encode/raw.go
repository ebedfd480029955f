package encode

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/lifegif/lifegif/encode/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/yuv"
)

// Raw frames are written in bands of about this many bytes, which stay in the
// processor's cache and leave room in the pipe for the reader to work meanwhile.
const bandBytes = 230 << 10

// A layout writes frames as uncompressed pixels.
type layout interface {
	// writeFrame writes img, which is of the kind that the layout was made for.
	writeFrame(w io.Writer, img image.Image, times int64) error
}

// indexed is the layout of paletted frames: it copies each, to check its
// indices and find its repeated rows, and hands that to write.
type indexed struct {
	write  func(w io.Writer, f *raster.Frame, times int64) error
	frame  raster.Frame
	frames int
}

func (l *indexed) writeFrame(w io.Writer, img image.Image, times int64) error {
	if err := capture(&l.frame, img, l.frames); err != nil {
		return err
	}
	l.frames++
	return l.write(w, &l.frame, times)
}

// rawWriter writes uncompressed frames at a constant rate.
type rawWriter struct {
	w      io.Writer
	layout layout
	clock  clock
}

func newRawWriter(w io.Writer, l layout, o Options) *rawWriter {
	return &rawWriter{w: w, layout: l, clock: clock{rate: o.rate()}}
}

func newRaw(w io.Writer, p picture, o Options) sink {
	if o.PixelFormat == YUV420P {
		return newRawWriter(w, newYUV(p, yuv.BT601, ""), o)
	}
	return newRawWriter(w, newPacked(p, pixelOrder(o.pixelFormat())), o)
}

func (r *rawWriter) write(img image.Image, delay time.Duration) error {
	return r.layout.writeFrame(r.w, img, r.clock.advance(delay))
}

func (r *rawWriter) finish() error {
	if r.clock.ticks == 0 {
		return fmt.Errorf("the clip lasts %v, too short for one frame at %v a second", r.clock.total, r.clock.rate)
	}
	return nil
}

func (*rawWriter) release() {}

// packed writes paletted frames with the bytes of each pixel side by side.
type packed struct {
	colours [256]uint32 // red in the low byte
	size    int         // 3 without alpha, 4 with
	band    []byte      // whole rows, with a byte to spare after them
}

func newPacked(p picture, order pixelOrder) layout {
	if p.trueColor() {
		return newColorPacked(p, order)
	}
	rowBytes := p.size.X * order.size()
	n := max(1, bandBytes/rowBytes) * rowBytes
	l := &packed{size: order.size(), band: make([]byte, n, n+1)}
	for i, c := range p.palette {
		if i == 0 && p.transparent {
			c.A = 0
		}
		l.colours[i] = order.arrange(binary.LittleEndian.Uint32([]byte{c.R, c.G, c.B, c.A}))
	}
	return &indexed{write: l.write}
}

func (l *packed) write(w io.Writer, f *raster.Frame, times int64) error {
	rowBytes := f.Size.X * l.size
	for range times {
		var above []byte
		for y := 0; y < f.Size.Y; {
			n := 0
			for ; n < len(l.band) && y < f.Size.Y; n, y = n+rowBytes, y+1 {
				row := l.band[n : n+rowBytes]
				if f.Repeats(y) {
					copy(row, above)
				} else {
					l.expand(row[:rowBytes+1], f.Row(y))
				}
				above = row
			}
			if _, err := w.Write(l.band[:n]); err != nil {
				return err
			}
		}
	}
	return nil
}

// expand stores four bytes for each pixel; without alpha, the next pixel
// overwrites the fourth. So dst needs one byte more than the row takes.
func (l *packed) expand(dst, row []byte) {
	colours, size := &l.colours, l.size
	for x, index := range row {
		binary.LittleEndian.PutUint32(dst[x*size:x*size+4], colours[index])
	}
}

// newY4M starts a YUV4MPEG2 stream. It has no field for the matrix.
func newY4M(w io.Writer, p picture, o Options) (sink, error) {
	size, rate := evenSize(p.size), o.rate()
	_, err := fmt.Fprintf(w, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED%s", size.X, size.Y, rate.num, rate.den, y4mTag)
	return newRawWriter(w, newYUV(p, yuv.BT601, "FRAME\n"), o), err
}
