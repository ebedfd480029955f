package encode

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/lifegif/lifegif/encode/internal/ffmpeg"
	"github.com/lifegif/lifegif/encode/internal/soundtrack"
)

// checkSound fails unless some sound can be read from o.Sound.
func checkSound(ctx context.Context, program string, o Options) error {
	if err := ffmpeg.HasEncoder(ctx, program, o.Format.soundCodec()); err != nil {
		return fmt.Errorf("%w, which the sound of %s needs", err, o.Format)
	}
	return soundtrack.Check(ctx, program, o.Sound)
}

// An AAC decoder gives this many samples before the first that was encoded.
// An MP4 could skip them with an edit list, which some sites refuse. So they
// stand in for the first 21 ms of the sound, and the rest is on time.
const aacPriming = 1024

// prepareSound writes the samples to encode to a temporary file, and returns its path.
func prepareSound(ctx context.Context, o Options) (path string, err error) {
	program, err := ffmpeg.Find(o.FFmpeg)
	if err != nil {
		return "", needsFFmpeg(o.Format, err)
	}
	f, err := os.CreateTemp("", "lifegif-*.pcm")
	if err != nil {
		return "", fmt.Errorf("the sound needs a temporary file: %w", err)
	}
	cut := soundtrack.Cut{Samples: int64(math.Round(o.seconds(o.Frames) * soundtrack.Rate)), Fade: !o.SoundNoFade}
	if err := errors.Join(soundtrack.Write(ctx, program, o.Sound, f, cut), f.Close()); err != nil {
		os.Remove(f.Name())
		return "", err
	}
	return f.Name(), nil
}

// soundFlags are the output flags that encode what prepareSound wrote.
func soundFlags(o Options) string {
	flags := fmt.Sprintf("-c:a %s -flags:a +bitexact", o.Format.soundCodec())
	switch o.Format {
	case MP4:
		// The short fade keeps the cut from clicking.
		flags += fmt.Sprintf(" -b:a %d -af atrim=start_sample=%d,afade=in:start_sample=%[2]d:nb_samples=128", o.soundBitRate(), aacPriming)
	case WebM:
		// Opus states its own delay, so ffmpeg need not move the picture to make room for it.
		flags += fmt.Sprintf(" -b:a %d -vbr constrained -avoid_negative_ts disabled", o.soundBitRate())
	}
	return flags
}

// soundBitRate is what the sites ask for, or less under a tight limit.
func (o Options) soundBitRate() int64 {
	const usual, least = 128_000, 24_000
	if limit := o.bitRateLimit(); limit > 0 {
		return min(max(limit/4, least), usual)
	}
	return usual
}

// soundCost is the bits a second that the sound takes in the file. The codecs
// run a little over their rate, and up to 50 packets a second are indexed.
func (o Options) soundCost() float64 {
	if o.Sound == "" {
		return 0
	}
	return 1.04*float64(o.soundBitRate()) + 50*12*8
}
