package encode

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/internal/ffmpeg"
)

// A PixelFormat is a layout of raw frames, by ffmpeg's name for it. The zero
// value means RGB24.
type PixelFormat string

// The pixel formats.
const (
	RGB24   PixelFormat = "rgb24"
	RGBA    PixelFormat = "rgba"
	YUV420P PixelFormat = "yuv420p" // BT.601, limited range
)

// Options say what to write. The zero value is a GIF that plays forever. A
// format ignores the options that it has no use for.
type Options struct {
	Format Format

	// Plays is how often a GIF, APNG or WebP plays; 0 is forever.
	Plays int

	// Frames is how many frames will be written. An APNG states it at the
	// front, so there it is required, and any other number is an error.
	Frames int

	// Rate is the frames a second of raw, Y4M and video; 0 means 30. Each
	// frame is repeated, or left out, to follow the running total of delays.
	Rate float64

	// PixelFormat is the layout of raw frames.
	PixelFormat PixelFormat

	// Jobs is the most frames to compress at once; 0 means one for each core.
	Jobs int

	// Thorough spends more time to write fewer bytes.
	Thorough bool

	// BitRate is the average to aim just under for MP4 and WebM, in bits a
	// second; 0 aims at a quality instead. MaxBitRate, unless 0, caps the rate.
	BitRate, MaxBitRate int64

	// FFmpeg is the program to run; "" means the ffmpeg on PATH.
	FFmpeg string

	// Transparent keeps the straight alpha of true-colour frames, and makes the
	// first colour of paletted frames see-through. It is an error in MP4, Y4M,
	// and raw frames other than RGBA.
	Transparent bool

	// Sound is the path of an audio file for MP4, WebM or MOV, and an error in
	// other formats. It is cut or looped to Frames/Rate seconds, so Frames is
	// required, and counts a repeated frame each time that it is shown.
	Sound string

	// SoundStart is where in that file the sound begins.
	SoundStart time.Duration

	// SoundNoFade joins the end of the sound to its start, for a video that loops or
	// a sound that is made to length. Otherwise it fades out.
	SoundNoFade bool

	// Voices are in order of time, and do not overlap. They need no Sound.
	Voices []Voice

	control rateControl // set by WriteFile
}

// Size returns the size at which frames of the given size are written. Video
// and 4:2:0 frames need even sides, so an odd side gains a
// line at the right or the bottom: of background, or in true colour a copy of
// the last.
func (o Options) Size(picture image.Point) image.Point {
	if o.Traits().EvenSides {
		return evenSize(picture)
	}
	return picture
}

func evenSize(p image.Point) image.Point { return image.Pt(p.X+p.X&1, p.Y+p.Y&1) }

func (o Options) format() Format           { return cmp.Or(o.Format, GIF) }
func (o Options) pixelFormat() PixelFormat { return cmp.Or(o.PixelFormat, RGB24) }
func (o Options) rate() fraction           { return toFraction(cmp.Or(o.Rate, 30)) }

// seconds is how long so many frames last at the rate.
func (o Options) seconds(frames int) float64 {
	fps := o.rate()
	return float64(frames) * float64(fps.den) / float64(fps.num)
}

// name is the format, with the pixel format of raw frames.
func (o Options) name() string {
	if o.Format == Raw {
		return "raw " + string(o.pixelFormat())
	}
	return string(o.format())
}

// The range of Rate, within which its fraction fits ffmpeg's integers.
const minRate, maxRate = 1e-5, 1e5

func (o Options) validate() error {
	f := o.format()
	switch {
	case !slices.Contains(Formats(), f):
		return fmt.Errorf("no format %q; the formats are %v", f, Formats())
	case !slices.Contains([]PixelFormat{RGB24, RGBA, YUV420P}, o.pixelFormat()):
		return fmt.Errorf("no pixel format %q; use rgb24, rgba or yuv420p", o.PixelFormat)
	case o.Plays < 0 || o.Plays > f.maxPlays():
		return fmt.Errorf("%s cannot play %d times; use 1 to %d, or 0 for forever", f, o.Plays, f.maxPlays())
	case o.Frames < 0 || o.Jobs < 0 || o.BitRate < 0 || o.MaxBitRate < 0 || o.SoundStart < 0:
		return errors.New("frames, jobs, times and bit rates cannot be negative")
	case f.Traits().ConstantRate && o.Rate != 0 && !(o.Rate >= minRate && o.Rate <= maxRate):
		return fmt.Errorf("%s cannot have %g frames a second; use %g to %g", f, o.Rate, minRate, maxRate)
	case o.Transparent && !o.Traits().Alpha:
		return fmt.Errorf("%s cannot be transparent; use gif, apng, webp, png, webm, mov, or raw with the pixel format rgba", o.name())
	case o.hasSound() && f.soundCodec() == "":
		return fmt.Errorf("%s cannot hold sound; use mp4, webm or mov", f)
	}
	return nil
}

// ready fails if an encoder could not start with o.
func (o Options) ready() error {
	if err := o.validate(); err != nil {
		return err
	}
	if o.Format == APNG && (o.Frames == 0 || o.Frames > maxAPNGFrames) {
		return fmt.Errorf("apng states its number of frames at the front; set Frames, from 1 to %d", maxAPNGFrames)
	}
	if o.hasSound() && o.Frames == 0 {
		return errors.New("the sound is cut to the length of the video; set Frames")
	}
	if o.Format.codec() != "" {
		if _, err := ffmpeg.Find(o.FFmpeg); err != nil {
			return needsFFmpeg(o.Format, err)
		}
	}
	return nil
}
