package encode

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/lifegif/lifegif/encode/internal/ffmpeg"
	"github.com/lifegif/lifegif/encode/internal/soundtrack"
	"github.com/lifegif/lifegif/encode/internal/yuv"
)

// A colour sample is the mean of its four pixels, so it lies at their centre.
const bt709Tags = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv -chroma_sample_location center"

// videoWriter feeds ffmpeg frames that are already converted and repeated, so
// that it has only to compress them.
type videoWriter struct {
	*rawWriter
	ffmpeg *ffmpeg.Process
	file   *os.File
	opts   Options
	sound  []*soundtrack.Track
}

func newVideo(ctx context.Context, f *os.File, p picture, o Options) (_ sink, err error) {
	v := &videoWriter{file: f, opts: o}
	pixelFormat, layout := videoLayout(p, o.Format)
	// The input is tagged too, or a newer ffmpeg would convert it once more.
	input := fmt.Sprintf("-pixel_format %s -framerate %v %s", pixelFormat, o.rate(), bt709Tags)
	output := fmt.Sprintf("-vf setsar=1 %s %s", bt709Tags, codecFlags(p, o))
	var soundInput []string
	if o.hasSound() {
		if v.sound, err = prepareSound(ctx, o); err != nil {
			v.release()
			return nil, err
		}
		for _, track := range v.sound {
			soundInput = slices.Concat(soundInput, strings.Fields(soundtrack.Flags), []string{"-i", "file:" + track.Path()})
		}
		output += " " + soundFlags(o)
	}
	// With its protocol named, no path can pass for an option or a URL.
	if v.ffmpeg, err = startFFmpeg(ctx, o, o.Size(p.size), input, soundInput, output, "file:"+f.Name(), nil); err != nil {
		v.release()
		return nil, err
	}
	v.rawWriter = newRawWriter(v.ffmpeg, layout, o)
	return v, nil
}

// videoLayout returns the pixels that the codec of f takes, and ffmpeg's name for them.
func videoLayout(p picture, f Format) (string, layout) {
	even := evenSize(p.size)
	switch {
	case f == MOV && p.transparent:
		return "yuva444p10le", newStaged(p, 8*even.X*even.Y, yuv.BT709.To444)
	case f == MOV:
		return "yuv444p10le", newStaged(p, 6*even.X*even.Y, yuv.BT709.To444)
	case p.transparent:
		return "yuva420p", newStaged(p, even.X*even.Y*5/2, yuv.BT709.To420Alpha)
	}
	return "yuv420p", newYUV(p, yuv.BT709, "")
}

func (v *videoWriter) write(img image.Image, delay time.Duration) error {
	if err := v.rawWriter.write(img, delay); err != nil || v.opts.control == byBuffer {
		return err
	}
	info, err := v.file.Stat()
	if err == nil && v.opts.surelyOver(info.Size(), int(v.clock.ticks)) {
		return errOverRate
	}
	return err
}

func (v *videoWriter) finish() error {
	if err := v.rawWriter.finish(); err != nil {
		return err
	}
	if v.sound != nil && v.clock.ticks != int64(v.opts.Frames) {
		return fmt.Errorf("the sound was cut for %d frames, but the video has %d", v.opts.Frames, v.clock.ticks)
	}
	if err := v.ffmpeg.Wait(); err != nil {
		return err
	}
	info, err := v.file.Stat()
	if err != nil {
		return err
	}
	if info.Size() == 0 {
		return errors.New("ffmpeg ended without writing anything")
	}
	// ffmpeg's own metadata would pass into every video that is made from this one.
	tag := mp4Tag
	if v.opts.Format == WebM {
		tag = webmTag
	}
	if _, err := v.file.WriteAt([]byte(tag), info.Size()); err != nil || v.opts.control == byBuffer {
		return err
	}
	sizes, err := frameSizes(v.file.Name(), int(v.clock.ticks))
	if err == nil && !v.opts.keepsRates(info.Size()+int64(len(tag)), sizes) {
		return errOverRate
	}
	return err
}

func (v *videoWriter) release() {
	if v.ffmpeg != nil {
		v.ffmpeg.Kill()
	}
	for _, track := range v.sound {
		track.Remove()
	}
}
