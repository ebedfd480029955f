package fit

import (
	"image"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// Clip is a film, and how to encode it.
type Clip struct {
	plan.Plan
	Output encode.Options
}

// NewClip fills in the options that follow from a film. A constant rate may repeat some of its frames.
func NewClip(f plan.Plan, o encode.Options) Clip {
	o.Frames, o.Rate = f.Frames(), f.FileRate()
	if o.Format.Traits().ConstantRate {
		o.Frames = timeline.Count(f.Length(), o.Rate)
	}
	return Clip{f, o}
}

// Duration returns how long the file plays.
func (c Clip) Duration() time.Duration {
	if c.Output.Format.Traits().ConstantRate {
		return timeline.Span(c.Output.Frames, c.Output.Rate)
	}
	return c.Length()
}

// Renderer returns a renderer of frames that the format can hold.
func (c Clip) Renderer() *scene.Renderer { return c.Film.Renderer(!c.Output.Traits().TrueColor) }

// Write gives an encoder a frame of either kind.
func Write(enc encode.Encoder, frame image.Image, delay time.Duration) error {
	if img, ok := frame.(*image.NRGBA); ok {
		return enc.(encode.ColorEncoder).WriteColorFrame(img, delay)
	}
	return enc.WriteFrame(frame.(*image.Paletted), delay)
}
