package encode

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"time"

	"github.com/lifegif/lifegif/encode/internal/raster"
)

// Each frame takes two sequence numbers, which have 31 bits.
const maxAPNGFrames = 1 << 30

// apngWriter writes an animated PNG in which each frame replaces the rectangle
// that changed.
type apngWriter struct {
	*pipeline
	w      io.Writer
	frames int
	clock  clock
}

func newAPNG(w io.Writer, p picture, o Options) sink {
	newCompressor := func() compressor { return &apngCompressor{pngCompressor: pngCompressor{picture: p, opts: o}} }
	return &apngWriter{newPipeline(p, o, newCompressor, emitTo(w)), w, o.Frames, clock{rate: fraction{1000, 1}}}
}

func (a *apngWriter) write(img image.Image, delay time.Duration) error {
	if a.added == a.frames {
		return fmt.Errorf("the apng was to have %d frames, but more were written", a.frames)
	}
	ms := a.clock.advance(delay)
	if ms > math.MaxUint16*1000 {
		return errTooLong(APNG, delay, math.MaxUint16*time.Second)
	}
	return a.add(img, ms)
}

func (a *apngWriter) finish() error {
	if a.added != a.frames {
		return fmt.Errorf("the apng was to have %d frames, but %d were written", a.frames, a.added)
	}
	if err := a.pipeline.finish(); err != nil {
		return err
	}
	_, err := a.w.Write([]byte(pngEnd))
	return err
}

type apngCompressor struct {
	pngCompressor
	delta raster.Delta
}

func (c *apngCompressor) compress(j *job) {
	c.delta.Compare(j.prev, &j.frame)
	r := c.delta.Bounds
	if c.picture.pngDepth() < 8 {
		r.Min.X = 0 // ffmpeg 5.1 misplaces packed pixels that start further in
	}
	b := j.out[:0]
	if j.index == 0 {
		b = appendChunk(appendPNGHeader(b, c.picture), "acTL", uint32s(c.opts.Frames, c.opts.Plays))
	}
	// Sequence numbers count fcTL and fdAT chunks; the first frame has an IDAT.
	const disposeNone, blendSource = 0, 0
	b = appendChunk(b, "fcTL", uint32s(max(2*j.index-1, 0), r.Dx(), r.Dy(), r.Min.X, r.Min.Y),
		apngDelay(j.delay), []byte{disposeNone, blendSource})
	if data := c.deflate(&j.frame, r); j.index == 0 {
		j.out = appendChunk(b, "IDAT", data)
	} else {
		j.out = appendChunk(b, "fdAT", uint32s(2*j.index), data)
	}
}

// apngDelay writes milliseconds as a fraction of two 16-bit numbers. Past 65
// seconds, it takes the finest denominator that fits.
func apngDelay(ms int64) []byte {
	den := min(1000, math.MaxUint16*1000/max(ms, 1))
	num := (ms*den + 500) / 1000
	return binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(nil, uint16(num)), uint16(den))
}
