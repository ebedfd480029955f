package fit

import (
	"cmp"
	"context"
	"image"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// Clip is a film, and how to encode it.
type Clip struct {
	plan.Film
	Output encode.Options
}

// NewClip fills in the options that follow from a film. A constant rate may repeat some of its frames.
func NewClip(f plan.Film, o encode.Options) Clip {
	if o.Frames, o.Rate = f.Frames(), cmp.Or(f.Rate, f.First.Rate()); o.Format.Traits().ConstantRate {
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

// Draw draws a frame in true colour, if the film needs that and the format has it.
func (c Clip) Draw(ctx context.Context, r *scene.FilmRenderer, frame int) (image.Image, error) {
	if c.TrueColor() && cmp.Or(c.Output.Format, encode.GIF) != encode.GIF {
		return r.Color(ctx, frame)
	}
	return r.Paletted(ctx, frame)
}

// Write gives an encoder a frame of either kind.
func Write(enc encode.Encoder, frame image.Image, delay time.Duration) error {
	if img, ok := frame.(*image.NRGBA); ok {
		return enc.(encode.ColorEncoder).WriteColorFrame(img, delay)
	}
	return enc.WriteFrame(frame.(*image.Paletted), delay)
}
