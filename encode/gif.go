package encode

import (
	"image"
	"io"
	"math"
	"math/bits"
	"time"

	"github.com/lifegif/lifegif/encode/internal/lzw"
	"github.com/lifegif/lifegif/encode/internal/raster"
)

// Browsers play a delay under 2 cs as 10 cs.
const minGIFDelay = 2

// gifWriter writes GIF89a with one global palette. Each frame holds only the
// rectangle that changed, and is drawn over the one before.
type gifWriter struct {
	*pipeline
	w      io.Writer
	clock  clock
	eraser *eraser // nil unless the background is see-through
}

func newGIF(w io.Writer, p picture, o Options) sink {
	newCompressor := func() compressor { return &gifCompressor{picture: p, opts: o} }
	g := &gifWriter{pipeline: newPipeline(p, o, newCompressor, emitTo(w)), w: w, clock: clock{rate: fraction{100, 1}}}
	if p.transparent {
		g.eraser = &eraser{pipeline: g.pipeline}
	}
	return g
}

func (g *gifWriter) write(img image.Image, delay time.Duration) error {
	cs := max(g.clock.advance(delay), minGIFDelay)
	if cs > math.MaxUint16 {
		return errTooLong(GIF, delay, math.MaxUint16*10*time.Millisecond)
	}
	if g.eraser != nil {
		return g.eraser.add(img, cs)
	}
	return g.add(img, cs)
}

func (g *gifWriter) finish() error {
	if g.eraser != nil {
		if err := g.eraser.flush(); err != nil {
			return err
		}
	}
	if err := g.pipeline.finish(); err != nil {
		return err
	}
	_, err := g.w.Write([]byte(gifEnd))
	return err
}

// unchangedIndex is the transparent index, which leaves a pixel as it was: the
// background if that is see-through, and otherwise one past the palette.
func (p picture) unchangedIndex() int {
	if p.transparent {
		return 0
	}
	return len(p.palette)
}

type gifCompressor struct {
	picture picture
	opts    Options

	delta       raster.Delta
	lzw         lzw.Encoder
	runs        []raster.Run
	data, other []byte
}

func (c *gifCompressor) compress(j *job) {
	c.delta.CompareCovering(j.prev, &j.frame, j.cleared)
	transparent := c.codeChange(j.index == 0)
	if c.picture.transparent {
		transparent = c.picture.unchangedIndex()
	}
	b, after := j.out[:0], leaveInPlace
	if j.index == 0 {
		b = appendGIFHeader(b, c.picture, c.opts.Plays)
	}
	if !j.cleared.Empty() {
		after = restoreToBackground
	}
	j.out = appendGIFImage(appendGraphicControl(b, after, j.delay, transparent), c.delta.Bounds, c.data)
}

// With fewer runs than this, a frame is quick enough to compress twice.
const fewRuns = 4096

// codeChange compresses the change into c.data, and returns the transparent
// index that it used. Unchanged pixels can be transparent or keep their colours.
// The choice with fewer runs is nearly always the smaller, allowing a tenth for
// the cost of one more colour; a close call is tried both ways if time allows.
func (c *gifCompressor) codeChange(first bool) (transparent int) {
	asIs, masked := c.delta.CountRuns()
	transparent, second := c.picture.unchangedIndex(), raster.Opaque
	if first || 9*asIs < 10*masked {
		transparent, second = second, transparent
	}
	c.data = c.appendCodes(c.data[:0], transparent)
	closeCall := !first && masked < asIs && 3*asIs < 4*masked
	if closeCall && (c.opts.Thorough || masked < fewRuns) {
		if c.other = c.appendCodes(c.other[:0], second); len(c.other) < len(c.data) {
			c.data, c.other = c.other, c.data
			return second
		}
	}
	return transparent
}

// appendCodes appends the LZW code size, and then the compressed change.
func (c *gifCompressor) appendCodes(b []byte, transparent int) []byte {
	litWidth := max(2, bits.Len(uint(max(len(c.picture.palette)-1, transparent))))
	c.lzw.Start(append(b, byte(litWidth)), lzw.Options{LitWidth: litWidth, Width: c.delta.Bounds.Dx(), Thorough: c.opts.Thorough})
	for _, band := range c.delta.Bands {
		c.runs = c.delta.AppendRuns(c.runs[:0], band, transparent)
		c.lzw.WriteRows(c.runs, band.Height)
	}
	return c.lzw.Finish()
}
