// Package encode turns a stream of paletted or true-colour frames into an
// animation, a video or a series of pictures.
//
// It writes GIF, APNG, PNG, raw frames and Y4M itself, and MP4, WebM, MOV and
// WebP through ffmpeg. It is tuned for flat colours, repeated rows and frames that
// are much like the one before. Memory does not grow with the number of frames,
// and the bytes written do not depend on the number of cores.
package encode

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/lifegif/lifegif/encode/internal/pipe"
)

// An Encoder writes frames in one format. It is not safe for concurrent use.
// After an error, every call returns that error, and the output is of no use.
type Encoder interface {
	// WriteFrame adds a frame that is shown for delay. It does not keep img.
	// Every frame has the size and the palette of the first: at most 255 opaque
	// colours, of which the first is the background. With Options.Transparent,
	// that first colour is see-through.
	WriteFrame(img *image.Paletted, delay time.Duration) error

	// Close finishes the output and frees what the encoder holds. It must be
	// called, even after an error. It does not close the writer given to New.
	Close() error
}

// A ColorEncoder also takes true-colour frames, in every format but GIF. Every
// Encoder of this package is one. An output takes frames of one kind only.
type ColorEncoder interface {
	Encoder

	// WriteColorFrame adds a frame that is shown for delay. It does not keep
	// img. Every frame has the size of the first. Alpha plays no part without
	// Options.Transparent.
	WriteColorFrame(img *image.NRGBA, delay time.Duration) error
}

// New returns an Encoder that writes to w, in any format but MP4.
//
// WebM, MOV and WebP state their length at the front, so they gather in a
// temporary file and reach w during Close.
func New(ctx context.Context, w io.Writer, o Options) (Encoder, error) {
	if o.Traits().FileOnly {
		return nil, fmt.Errorf("%s cannot go to a pipe; write it to a file, or use webm or y4m", o.Format)
	}
	if err := o.ready(); err != nil {
		return nil, err
	}
	return &encoder{ctx: ctx, opts: o, open: func(p picture) (sink, error) {
		return openStream(ctx, w, p, o)
	}}, nil
}

// NewFile returns an Encoder that creates or overwrites the file at path, in
// any format. The file's extension plays no part. After an error, it is for the
// caller to remove the file.
func NewFile(ctx context.Context, path string, o Options) (Encoder, error) {
	if err := o.ready(); err != nil {
		return nil, err
	}
	return newFileEncoder(ctx, path, o)
}

// NewSequence returns an Encoder that writes each frame as a PNG, whatever the
// format in o. It calls create with 0, 1, 2… in order, from within WriteFrame
// and Close, and closes each writer before it asks for the next.
func NewSequence(create func(n int) (io.WriteCloser, error), o Options) Encoder {
	o.Format = PNG
	return &encoder{ctx: context.Background(), opts: o, err: o.validate(), open: func(p picture) (sink, error) {
		return newSequence(create, p, o), nil
	}}
}

// openStream starts the output of a format on a writer that may not seek.
func openStream(ctx context.Context, w io.Writer, p picture, o Options) (sink, error) {
	pipe.Enlarge(w)
	w = cancelWriter{ctx, w}
	switch o.format() {
	case GIF:
		return newGIF(w, p, o), nil
	case APNG:
		return newAPNG(w, p, o), nil
	case PNG:
		return newStill(w, p, o), nil
	case Raw:
		return newRaw(w, p, o), nil
	case Y4M:
		return newY4M(w, p, o)
	case SVG:
		return nil, errors.New("svg holds shapes, and no frames of pixels; write it from a clip's plan")
	}
	return newSpool(ctx, w, p, o)
}

// A cancelWriter lets ctx stop a call that writes much, such as a long hold.
type cancelWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c cancelWriter) Write(b []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(b)
}
