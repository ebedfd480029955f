package encode

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/internal/raster"
)

// One index is kept free to mean "unchanged".
const maxColours = 255

// A picture is what every frame has in common.
type picture struct {
	size        image.Point
	palette     []color.RGBA // nil for true colour
	transparent bool
}

func (p picture) trueColor() bool { return p.palette == nil }

// appendPalette appends the red, green and blue of each colour.
func (p picture) appendPalette(b []byte) []byte {
	for _, c := range p.palette {
		b = append(b, c.R, c.G, c.B)
	}
	return b
}

// A sink is one format's writer. It sees only frames that match its picture,
// and none after an error.
type sink interface {
	// write takes an *image.Paletted or an *image.NRGBA.
	write(img image.Image, delay time.Duration) error
	// finish completes the output.
	finish() error
	// release frees processes, files and goroutines. It is always the last call.
	release()
}

// encoder does what all formats share: it checks frames, opens the sink once
// the first has shown the size and palette, and keeps the first error.
type encoder struct {
	ctx  context.Context
	opts Options
	open func(picture) (sink, error)
	file *os.File // to close at the end, if not nil

	picture picture
	palette []color.RGBA // of the frame being checked
	sink    sink
	frames  int
	closed  bool
	err     error
}

func (e *encoder) WriteFrame(img *image.Paletted, delay time.Duration) error {
	return e.add(img, delay, func() error { return e.checkPaletted(img) })
}

func (e *encoder) WriteColorFrame(img *image.NRGBA, delay time.Duration) error {
	return e.add(img, delay, func() error { return e.checkColor(img) })
}

func (e *encoder) add(img image.Image, delay time.Duration, check func() error) error {
	if e.err == nil && e.closed {
		return errors.New("a frame was written after Close")
	}
	if e.err == nil {
		e.err = e.write(img, delay, check)
	}
	return e.err
}

func (e *encoder) write(img image.Image, delay time.Duration, check func() error) (err error) {
	if err := e.ctx.Err(); err != nil {
		return err
	}
	if err := check(); err != nil {
		return fmt.Errorf("frame %d: %w", e.frames, err)
	}
	if delay < 0 {
		return fmt.Errorf("frame %d: its delay of %v is negative", e.frames, delay)
	}
	if e.frames == 0 {
		e.picture = picture{img.Bounds().Size(), slices.Clone(e.palette), e.opts.Transparent}
		if e.sink, err = e.open(e.picture); err != nil {
			return err
		}
	}
	e.frames++
	return e.sink.write(img, delay)
}

var (
	errNoPixels   = errors.New("it has no pixels")
	errMixedKinds = errors.New("paletted and true-colour frames cannot share one output")
)

// checkPixels checks a frame with depth bytes to a pixel.
func (e *encoder) checkPixels(r image.Rectangle, pix []byte, stride, depth int) error {
	size, f := r.Size(), e.opts.format()
	switch {
	case r.Empty():
		return errNoPixels
	case max(size.X, size.Y) > f.maxSide():
		return fmt.Errorf("it is %dx%d, but %s holds at most %d pixels a side", size.X, size.Y, f, f.maxSide())
	case e.frames > 0 && size != e.picture.size:
		return fmt.Errorf("it is %dx%d, but the first was %dx%d", size.X, size.Y, e.picture.size.X, e.picture.size.Y)
	case stride < size.X*depth || len(pix) < (size.Y-1)*stride+size.X*depth:
		return errors.New("it has fewer pixels than its bounds hold")
	}
	return nil
}

func (e *encoder) checkColor(img *image.NRGBA) error {
	switch {
	case img == nil:
		return errNoPixels
	case e.opts.format() == GIF:
		return errors.New("a gif takes only paletted frames")
	case e.frames > 0 && !e.picture.trueColor():
		return errMixedKinds
	}
	return e.checkPixels(img.Rect, img.Pix, img.Stride, 4)
}

func (e *encoder) checkPaletted(img *image.Paletted) error {
	switch {
	case img == nil:
		return errNoPixels
	case e.frames > 0 && e.picture.trueColor():
		return errMixedKinds
	}
	if err := e.checkPixels(img.Rect, img.Pix, img.Stride, 1); err != nil {
		return err
	}
	if len(img.Palette) == 0 || len(img.Palette) > maxColours {
		return fmt.Errorf("it has %d colours; use 1 to %d", len(img.Palette), maxColours)
	}
	e.palette = e.palette[:0]
	for i, c := range img.Palette {
		var r, g, b, a uint32
		if c != nil {
			r, g, b, a = c.RGBA()
		}
		if a != 0xffff && (i > 0 || !e.opts.Transparent) {
			return fmt.Errorf("its colour %d is not opaque", i)
		}
		e.palette = append(e.palette, color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), 0xff})
	}
	if e.frames > 0 && !slices.Equal(e.palette, e.picture.palette) {
		return errors.New("its palette differs from the first frame's")
	}
	return nil
}

func (e *encoder) Close() error {
	if e.closed {
		return e.err
	}
	e.closed = true
	if e.err == nil {
		e.err = e.finish()
	}
	if e.sink != nil {
		e.sink.release()
	}
	if e.file != nil {
		if err := e.file.Close(); e.err == nil {
			e.err = err
		}
	}
	return e.err
}

func (e *encoder) finish() error {
	if err := e.ctx.Err(); err != nil {
		return err
	}
	if e.sink == nil {
		return errors.New("no frames were written")
	}
	return e.sink.finish()
}

// capture copies the frame of that index, for a sink.
func capture(f *raster.Frame, img image.Image, index int) error {
	switch img := img.(type) {
	case *image.NRGBA:
		f.CaptureColor(img)
	case *image.Paletted:
		if err := f.Capture(img); err != nil {
			return fmt.Errorf("frame %d: %w", index, err)
		}
	}
	return nil
}
