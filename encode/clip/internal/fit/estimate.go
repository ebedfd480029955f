package fit

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/encode/internal/svg"
)

// estimateSamples is how many frames an estimate rests on.
const estimateSamples = 12

// estimate returns about how many bytes c's file will take. A frame's cost depends
// on the one before it, so each sample is the size of a pair less that of its first.
func estimate(ctx context.Context, c Clip) (float64, error) {
	if c.Output.Traits().Vector { // it is quick to write, and its frames share much
		var size counter
		err := c.WriteSVG(ctx, &size, c.Output.Plays, func(_, _ int64) {})
		if errors.Is(err, svg.ErrTooLarge) {
			return math.Inf(1), nil
		}
		return float64(size), err
	}
	r, drawn := c.Renderer(), c.Frames()
	first, err := r.Draw(ctx, 0)
	if err != nil {
		return 0, err
	}
	total, err := c.measure(ctx, first)
	samples := min(estimateSamples, drawn-1)
	for i := 0; i < samples && err == nil; i++ {
		var cost float64
		cost, err = c.frameCost(ctx, r, 1+(2*i+1)*(drawn-1)/(2*samples))
		total += cost * float64(c.Output.Frames-1) / float64(samples)
	}
	return total, err
}

func (c Clip) frameCost(ctx context.Context, r *scene.Renderer, frame int) (float64, error) {
	img, err := r.Draw(ctx, frame-1)
	if err != nil {
		return 0, err
	}
	before := clone(img)
	img, err = r.Draw(ctx, frame)
	if err != nil {
		return 0, err
	}
	alone, err := c.measure(ctx, before)
	if err != nil {
		return 0, err
	}
	both, err := c.measure(ctx, before, img)
	return both - alone, err
}

// measure returns the size of a file of some frames.
func (c Clip) measure(ctx context.Context, frames ...image.Image) (float64, error) {
	o := c.Output
	o.Frames, o.Format = len(frames), cmp.Or(o.Traits().SizedLike, o.Format)
	var size counter
	enc, err := encode.New(ctx, &size, o)
	if err != nil {
		return 0, err
	}
	for i := 0; i < len(frames) && err == nil; i++ {
		err = Write(enc, frames[i], timeline.Span(1, o.Rate))
	}
	if closing := enc.Close(); err == nil {
		err = closing
	}
	return float64(size), err
}

func clone(img image.Image) image.Image {
	if p, ok := img.(*image.Paletted); ok {
		return &image.Paletted{Pix: slices.Clone(p.Pix), Stride: p.Stride, Rect: p.Rect, Palette: p.Palette}
	}
	return imaging.Clone(img)
}

type counter int64

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}
