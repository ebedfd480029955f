package encode

import (
	"context"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/lifegif/lifegif/encode/internal/ffmpeg"
)

// Check fails if o is not valid, if its format needs an ffmpeg or a codec that
// is missing, or if its sound cannot be read. Call it before any costly work.
func Check(ctx context.Context, o Options) error {
	if err := o.validate(); err != nil || o.Format.codec() == "" {
		return err
	}
	path, err := ffmpeg.Find(o.FFmpeg)
	if err == nil {
		err = ffmpeg.HasEncoder(ctx, path, o.Format.codec())
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return needsFFmpeg(o.Format, err)
	case o.hasSound():
		return checkSound(ctx, path, o)
	}
	return nil
}

func needsFFmpeg(f Format, cause error) error {
	return fmt.Errorf("%w; %s needs ffmpeg with %s: install it (%s, or see https://ffmpeg.org/download.html), "+
		"or use gif, apng, png, raw or y4m, which work without it", cause, f, f.codec(), ffmpeg.InstallAdvice(f.codec()))
}

// startFFmpeg runs ffmpeg on raw frames of the given size. The flags of its
// input and output are split at spaces, so they must hold no text of the
// user's; secondInput and target are passed whole.
func startFFmpeg(ctx context.Context, o Options, size image.Point, input string, secondInput []string, output, target string, read func(io.Reader) error) (*ffmpeg.Process, error) {
	path, err := ffmpeg.Find(o.FFmpeg)
	if err != nil {
		return nil, needsFFmpeg(o.Format, err)
	}
	// Without -xerror, ffmpeg can fail to write the end of a file and still
	// exit with 0. bitexact keeps random identifiers out of the file.
	args := strings.Fields(fmt.Sprintf("-hide_banner -loglevel error -xerror -y -f rawvideo -video_size %dx%d %s -i pipe:0", size.X, size.Y, input))
	args = append(args, secondInput...)
	args = append(args, strings.Fields(fmt.Sprintf("-c:v %s -fflags +bitexact -flags:v +bitexact %s", o.Format.codec(), output))...)
	return ffmpeg.Start(ctx, path, append(args, target), read)
}

// FFmpegCommand returns a shell command that reads, on its standard input, what
// the raw or Y4M format writes for frames of the given size. It makes out.mp4,
// converted to BT.709 and tagged so.
func (o Options) FFmpegCommand(picture image.Point) string {
	size := o.Size(picture)
	input := fmt.Sprintf("-f rawvideo -pixel_format %s -video_size %dx%d -framerate %v", o.pixelFormat(), size.X, size.Y, o.rate())
	if o.Format == Y4M {
		input = "-f yuv4mpegpipe"
	}
	filter := "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd"
	if o.Format == Y4M || o.PixelFormat == YUV420P {
		filter += ":in_color_matrix=bt601"
	}
	if even := evenSize(size); even != size {
		// The stream does not name its background, so the last line is repeated.
		filter = fmt.Sprintf("pad=%d:%d,fillborders=right=%d:bottom=%d,%s", even.X, even.Y, even.X-size.X, even.Y-size.Y, filter)
	}
	// A newer ffmpeg takes these tags from the frames, and an older one from the flags.
	filter += ",setparams=color_primaries=bt709:color_trc=bt709,setsar=1"
	return fmt.Sprintf("ffmpeg %s -i - -vf %s -pix_fmt yuv420p %s -movflags +faststart out.mp4", input, filter, bt709Tags)
}
