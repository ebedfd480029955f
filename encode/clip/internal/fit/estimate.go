package fit

import (
	"context"
	"image"
	"slices"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// estimateSamples is how many frames an estimate rests on.
const estimateSamples = 12

// estimate returns about how many bytes c's file will take. A frame's cost depends
// on the one before it, so each sample is the size of a pair less that of its first.
func estimate(ctx context.Context, c Clip) (float64, error) {
	r, drawn := c.Renderer(), c.Timeline.Drawn
	first, err := r.Paint(ctx, 0)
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
	img, err := r.Paint(ctx, frame-1)
	if err != nil {
		return 0, err
	}
	before := *img
	before.Pix = slices.Clone(img.Pix)
	if img, err = r.Paint(ctx, frame); err != nil {
		return 0, err
	}
	alone, err := c.measure(ctx, &before)
	if err != nil {
		return 0, err
	}
	both, err := c.measure(ctx, &before, img)
	return both - alone, err
}

// measure returns the size of a file of some frames.
func (c Clip) measure(ctx context.Context, frames ...*image.Paletted) (float64, error) {
	o := c.Output
	o.Frames, o.Rate = len(frames), c.Timeline.FPS
	if o.Format == encode.WebP {
		o.Format = encode.APNG // near enough to start from, without running ffmpeg
	}
	var size counter
	enc, err := encode.New(ctx, &size, o)
	if err != nil {
		return 0, err
	}
	for i := 0; i < len(frames) && err == nil; i++ {
		err = enc.WriteFrame(frames[i], timeline.Span(1, o.Rate))
	}
	if closing := enc.Close(); err == nil {
		err = closing
	}
	return float64(size), err
}

type counter int64

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}
