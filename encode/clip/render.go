package clip

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"os"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/fit"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/internal/svg"
	"github.com/lifegif/lifegif/sim"
)

// Render plans the clip of a seed and writes it to w.
func Render(ctx context.Context, w io.Writer, seed sim.Setup, o Options) (*Plan, error) {
	p, err := NewPlan(ctx, seed, o)
	if err != nil {
		return nil, err
	}
	return p, p.Write(ctx, w)
}

// Write writes the clip to w, in any format but MP4, which needs WriteFile. Under
// a size budget it goes by way of a temporary file.
func (p *Plan) Write(ctx context.Context, w io.Writer) error {
	if p.budget == nil && p.Output.Traits().Vector {
		return p.writeSVG(ctx, w)
	} else if p.budget == nil {
		return p.withOutput(ctx, func(o encode.Options) error {
			enc, err := encode.New(ctx, w, o)
			if err != nil {
				return err
			}
			return p.Encode(ctx, enc)
		})
	}
	f, err := os.CreateTemp("", "lifegif-")
	if err != nil {
		return err
	}
	name := f.Name()
	defer os.Remove(name)
	if err := f.Close(); err != nil {
		return err
	}
	if err := p.WriteFile(ctx, name); err != nil {
		return err
	}
	f, err = os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	_ = os.Remove(name) // where an open file can go, none is left if w blocks until we are killed
	_, err = io.Copy(w, f)
	return err
}

// WriteFile writes the clip to path, and may leave part of it there on an error.
// If the file comes out over its size budget, it makes p a leaner plan and writes again.
func (p *Plan) WriteFile(ctx context.Context, path string) error {
	for {
		err := p.withOutput(ctx, func(o encode.Options) error {
			if o.Traits().Vector {
				var file bytes.Buffer
				if err := p.writeSVG(ctx, &file); err != nil {
					return err
				}
				return os.WriteFile(path, file.Bytes(), 0o666)
			}
			return encode.WriteFile(ctx, path, o, func(enc encode.Encoder) error { return p.Encode(ctx, enc) })
		})
		if err != nil || p.budget == nil {
			return err
		}
		info, err := os.Stat(path)
		if err != nil || info.Size() <= p.options.limit().Bytes {
			return err
		}
		leaner, last, err := p.budget.Next(ctx, p.clip, info.Size())
		if err != nil {
			return err
		}
		*p = *newPlan(leaner, p.options, p.budget)
		if last {
			p.budget = nil
		}
	}
}

func (p *Plan) writeSVG(ctx context.Context, w io.Writer) error {
	err := p.clip.WriteSVG(ctx, w, p.Output.Plays, p.options.reporter(Rendering))
	if errors.Is(err, scene.ErrPixels) || errors.Is(err, svg.ErrTooLarge) {
		return plan.RequestError(err.Error())
	}
	return err
}

// Encode gives every frame to enc, which should be made with p.Output, and closes it.
// A clip in true colour is brought down to a palette unless enc is an encode.ColorEncoder.
func (p *Plan) Encode(ctx context.Context, enc encode.Encoder) (err error) {
	defer func() {
		if closing := enc.Close(); err == nil {
			err = closing
		}
	}()
	_, takesColor := enc.(encode.ColorEncoder)
	return p.each(ctx, !takesColor || !p.Output.Traits().TrueColor, func(f Frame) error { return fit.Write(enc, f.Image, f.Delay) })
}

// Frame is one picture of a clip.
type Frame struct {
	// Image is an *image.Paletted, or an *image.NRGBA if it has more colours than a palette holds.
	Image      image.Image
	Generation int64 // that it shows, or lies just past
	Delay      time.Duration
}

// Each calls f with every frame in order, from the calling goroutine, and stops at the
// first error. The frame's Image is overwritten after f returns.
func (p *Plan) Each(ctx context.Context, f func(Frame) error) error { return p.each(ctx, false, f) }

func (p *Plan) each(ctx context.Context, paletted bool, f func(Frame) error) error {
	progress := p.options.reporter(Rendering)
	return p.clip.Film.Renderer(paletted).Each(ctx, p.Output.Jobs, func(frame int, img image.Image) error {
		defer progress(int64(frame+1), int64(p.Drawn))
		return f(Frame{img, p.Generation(frame), p.clip.Delay(frame)})
	})
}

// Paletted paints one frame, from 0 up, as a GIF would have it. Frame Drawn is the one after the last.
func (p *Plan) Paletted(ctx context.Context, frame int) (*image.Paletted, error) {
	img, err := p.clip.Film.Renderer(true).Draw(ctx, max(frame, 0))
	paletted, _ := img.(*image.Paletted)
	return paletted, err
}

// Still paints the frame that At would write.
func (p *Plan) Still(ctx context.Context, at time.Duration) (image.Image, error) {
	still, err := p.At(at)
	if err != nil {
		return nil, err
	}
	return still.clip.Renderer().Draw(ctx, 0)
}
