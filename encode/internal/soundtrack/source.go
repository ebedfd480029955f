package soundtrack

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/lifegif/lifegif/encode/internal/ffmpeg"
)

// containers are the kinds of file that are read, by ffmpeg's names. None is a
// playlist, which would have ffmpeg open files that the user never named.
const containers = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,flac,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv"

// No codec pads either end of a sound by more samples than this.
const mostPadding = Rate / 16

// A Source is an audio file from some time on, and the ffmpeg that reads it.
type Source struct {
	Program, Path string
	Start         time.Duration
}

// Check fails unless some sound can be read.
func (s Source) Check(ctx context.Context) error {
	_, err := s.decode(ctx, "", io.Discard, Rate/10)
	return err
}

// Measure returns how long the sound lasts, or most if it is longer, and how many tracks the file has.
func (s Source) Measure(ctx context.Context, most time.Duration) (length time.Duration, tracks int, err error) {
	x, err := s.index(ctx, Samples(most))
	if err != nil || x.end > Samples(most)+mostPadding {
		return most, x.tracks, err
	}
	n, err := s.read(ctx, x, func() io.Writer { return io.Discard }, Samples(most))
	return time.Duration(n) * time.Second / Rate, x.tracks, err
}

// An index is what a file's packets tell without being decoded.
type index struct {
	tracks int
	end    int64 // in samples from the source's start
	padded bool  // the codec adds silence at both ends, and the file does not say how much
}

// index reads the packets of at least so many samples.
func (s Source) index(ctx context.Context, samples int64) (x index, err error) {
	tick := map[int]float64{} // seconds, for each track
	flags := fmt.Sprintf("-map 0:a -c copy -t %d -f framecrc", (Samples(s.Start)+samples)/Rate+2)
	err = s.run(ctx, 0, flags, func(r io.Reader) error {
		lines := bufio.NewScanner(r)
		for lines.Scan() {
			var track int
			var a, b, length float64
			var codec string
			scans := func(format string, into ...any) bool {
				_, err := fmt.Sscanf(lines.Text(), format, into...)
				return err == nil
			}
			switch {
			case scans("%d, %f, %f, %f", &track, &a, &b, &length):
				x.end = max(x.end, int64((b+length)*tick[track]*Rate+0.5)-Samples(s.Start))
				x.padded = x.padded && b >= 0 // a time before 0 marks what to skip
			case scans("#tb %d: %f/%f", &track, &a, &b):
				tick[track] = a / b
			case scans("#codec_id %d: %s", &track, &codec):
				x.padded = slices.Contains([]string{"aac", "ac3", "eac3", "mp2", "mp3"}, codec)
			}
		}
		return lines.Err()
	})
	x.tracks = len(tick)
	return x, err
}

// read decodes at most so many samples, and returns how many of them count. It takes the
// track that ffmpeg would, or if that is silent, the first that is not, each to a new writer.
func (s Source) read(ctx context.Context, x index, open func() io.Writer, samples int64) (int64, error) {
	w := &ear{Writer: open()}
	n, err := s.decode(ctx, "", w, samples)
	for track := 0; err == nil && !w.heard && x.tracks > 1 && track < min(x.tracks, mostTracks); track++ {
		w.Writer = open()
		n, err = s.decode(ctx, fmt.Sprintf("-map 0:a:%d", track), w, samples)
	}
	if x.end > 0 && n > x.end && n <= x.end+mostPadding { // ffmpeg decodes an M4A's last packet whole
		n = x.end
	}
	return n, err
}

const mostTracks = 16

// An ear notices whether anything but silence is written through it.
type ear struct {
	io.Writer
	heard bool
}

func (e *ear) Write(b []byte) (int, error) {
	const dither = 2 // steps either side of 0
	e.heard = e.heard || slices.ContainsFunc(b, func(v byte) bool { return v+dither > 2*dither })
	return e.Writer.Write(b)
}

func (s Source) decode(ctx context.Context, track string, w io.Writer, samples int64) (int64, error) {
	var size int64
	// Seeking stops a little short, so that the decoder has settled by the start.
	seek := max(s.Start.Truncate(time.Second)-time.Second, 0)
	first := Samples(s.Start - seek)
	flags := fmt.Sprintf("%s -af aresample=%d,atrim=start_sample=%d:end_sample=%d %s", track, Rate, first, first+samples, Flags)
	err := s.run(ctx, seek, flags, func(r io.Reader) (err error) {
		size, err = io.Copy(w, r)
		return err
	})
	switch {
	case err != nil || size > 0:
		return size / sampleBytes, err
	case s.Start > 0:
		return 0, fmt.Errorf("the sound %q ends before %v, where it was to start", s.Path, s.Start)
	}
	return 0, s.noSound()
}

func (s Source) noSound() error {
	return fmt.Errorf("%q has no sound in it; use an audio file, such as a WAV or an MP3", s.Path)
}

// run gives read what ffmpeg makes of the file from a time on, with some output flags.
func (s Source) run(ctx context.Context, seek time.Duration, flags string, read func(io.Reader) error) error {
	info, err := os.Stat(s.Path)
	if err != nil {
		return fmt.Errorf("the sound %q: %w", s.Path, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("the sound %q is not a regular file", s.Path)
	}
	input := "-protocol_whitelist file -format_whitelist " + containers
	if seek > 0 {
		input += fmt.Sprintf(" -ss %d", seek/time.Second)
	}
	var readErr error
	err = pipeFrom(ctx, s.Program, input, s.Path, flags, func(r io.Reader) error {
		readErr = read(r)
		return readErr
	})
	switch {
	case err == nil || ctx.Err() != nil || readErr != nil:
		return err
	case strings.Contains(err.Error(), "matches no streams"), strings.Contains(err.Error(), "does not contain any stream"):
		return s.noSound()
	case strings.Contains(err.Error(), "not on whitelist"):
		return fmt.Errorf("%q is not an audio file; use one such as a WAV or an MP3", s.Path)
	}
	return fmt.Errorf("the sound %q cannot be read: %w", s.Path, err)
}

func pipeFrom(ctx context.Context, program, input, path, output string, read func(io.Reader) error) error {
	// With its protocol named, no path can pass for an option or a URL.
	args := slices.Concat(strings.Fields("-hide_banner -loglevel error -nostdin "+input), []string{"-i", "file:" + path}, strings.Fields(output+" pipe:1"))
	process, err := ffmpeg.Start(ctx, program, args, read)
	if err != nil {
		return err
	}
	return process.Wait()
}
