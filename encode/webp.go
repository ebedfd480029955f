package encode

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"os"
	"sync"
	"time"

	"github.com/lifegif/lifegif/encode/internal/ffmpeg"
)

const maxWebPDelay = 1<<24 - 1 // milliseconds

// webpWriter has ffmpeg compress each frame as a lossless still, and joins the
// stills into an animation itself. ffmpeg's own animations guess the last
// frame's delay, and are held in memory until the end.
type webpWriter struct {
	ffmpeg *ffmpeg.Process
	layout layout
	clock  clock
	sent   int

	mu     sync.Mutex
	delays []int64 // of the frames that ffmpeg has yet to give back

	// These belong to readStills until ffmpeg ends.
	file   *os.File
	size   image.Point
	length int64
	joined int
}

func newWebP(ctx context.Context, f *os.File, p picture, o Options) (sink, error) {
	header := webpHeader(p, o.Plays)
	if _, err := f.Write(header); err != nil {
		return nil, err
	}
	// libwebp takes its pixels as BGRA; anything else would go through a filter.
	w := &webpWriter{layout: newPacked(p, orderBGRA), clock: clock{rate: fraction{1000, 1}}, file: f, size: p.size, length: int64(len(header) + len(webpTag))}
	// For lossless pictures, both numbers are effort. Level 0 can take twenty
	// times the bytes.
	effort := "-compression_level 1 -quality 25"
	if o.Thorough {
		effort = "-compression_level 4 -quality 75"
	}
	var err error
	if w.ffmpeg, err = startFFmpeg(ctx, o, p.size, "-pixel_format bgra", nil, "-lossless 1 -f image2pipe "+effort, "pipe:1", w.readStills); err != nil {
		return nil, err
	}
	return w, nil
}

// webpHeader is the start of an extended WebP file, with its length left at 0.
func webpHeader(p picture, plays int) []byte {
	const animated, hasAlpha = 1 << 1, 1 << 4
	flags, background := byte(animated), color.RGBA{A: 0xff}
	switch {
	case p.transparent:
		flags, background = flags|hasAlpha, color.RGBA{}
	case !p.trueColor():
		background = p.palette[0]
	}
	b := append([]byte("RIFF\x00\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00"), flags, 0, 0, 0)
	b = appendUint24s(b, p.size.X-1, p.size.Y-1)
	b = append(append(b, "ANIM\x06\x00\x00\x00"...), background.B, background.G, background.R, background.A)
	return appendUint16s(b, plays)
}

func appendUint24s(b []byte, values ...int) []byte {
	for _, v := range values {
		b = append(b, byte(v), byte(v>>8), byte(v>>16))
	}
	return b
}

func (w *webpWriter) write(img image.Image, delay time.Duration) error {
	ms := w.clock.advance(delay)
	if ms > maxWebPDelay {
		return errTooLong(WebP, delay, maxWebPDelay*time.Millisecond)
	}
	w.sent++
	w.mu.Lock()
	w.delays = append(w.delays, ms)
	w.mu.Unlock()
	return w.layout.writeFrame(w.ffmpeg, img, 1)
}

func (w *webpWriter) nextDelay() (ms int64, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.delays) == 0 {
		return 0, false
	}
	ms, w.delays = w.delays[0], w.delays[1:]
	return ms, true
}

// readStills copies the VP8L chunk of each still into an animation frame. If
// the stills stop short, ffmpeg's exit or finish tells why.
func (w *webpWriter) readStills(stdout io.Reader) error {
	in, out := bufio.NewReader(stdout), bufio.NewWriterSize(w.file, 1<<16)
	for {
		still, _ := in.Peek(20)
		if len(still) < 20 {
			return out.Flush()
		}
		if string(still[:4]) != "RIFF" || string(still[8:16]) != "WEBPVP8L" {
			return fmt.Errorf("ffmpeg wrote %q where a lossless WebP picture should start", still)
		}
		chunk := int64(binary.LittleEndian.Uint32(still[4:])) - 4 // with its padding
		ms, ok := w.nextDelay()
		if !ok {
			return errors.New("ffmpeg wrote more pictures than it was given")
		}
		const noBlending = 1 << 1
		header := binary.LittleEndian.AppendUint32([]byte("ANMF"), uint32(16+chunk))
		header = append(appendUint24s(header, 0, 0, w.size.X-1, w.size.Y-1, int(ms)), noBlending)
		if w.length += int64(len(header)) + chunk; w.length > math.MaxUint32 {
			return errors.New("a webp holds at most 4 GiB; use fewer frames, or mp4")
		}
		_, _ = in.Discard(12)    // already in the buffer
		_, _ = out.Write(header) // an error stays until the next write
		if _, err := io.CopyN(out, in, chunk); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		w.joined++
	}
}

func (w *webpWriter) finish() error {
	if err := w.ffmpeg.Wait(); err != nil {
		return err
	}
	if w.joined != w.sent {
		return fmt.Errorf("ffmpeg ended after %d of %d frames", w.joined, w.sent)
	}
	if _, err := w.file.WriteString(webpTag); err != nil {
		return err
	}
	_, err := w.file.WriteAt(binary.LittleEndian.AppendUint32(nil, uint32(w.length-8)), 4)
	return err
}

func (w *webpWriter) release() { w.ffmpeg.Kill() }
