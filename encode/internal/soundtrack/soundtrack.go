// Package soundtrack turns an audio file into bare samples of an exact length.
//
// ffmpeg only decodes. Looping and fading are done here, on samples, because
// ffmpeg loops by timestamps, which leaves gaps in formats that are padded.
package soundtrack

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/lifegif/lifegif/encode/internal/ffmpeg"
)

// Rate is the samples a second.
const Rate = 48000

// Flags describe the samples to ffmpeg, as an input or an output.
const Flags = "-f s16le -ar 48000 -ac 2"

const sampleBytes = 4 // both channels

// containers are the kinds of file that are read, by ffmpeg's names. None is a
// playlist, which would have ffmpeg open files that the user never named.
const containers = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,flac,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv"

// A Cut is how much sound is wanted.
type Cut struct {
	Samples int64
	Fade    bool // out, at the end
}

// Check fails unless the ffmpeg at program finds sound in the file at path.
func Check(ctx context.Context, program, path string) error {
	_, err := decode(ctx, program, path, io.Discard, Rate/10)
	return err
}

// Write fills the empty file f with the sound at path, cut or looped to length.
func Write(ctx context.Context, program, path string, f *os.File, c Cut) error {
	size, err := decode(ctx, program, path, f, c.Samples)
	// Each copy doubles what there is, so even a very short sound takes few.
	for want := c.Samples * sampleBytes; err == nil && size < want; size *= 2 {
		_, err = io.Copy(f, io.NewSectionReader(f, 0, min(size, want-size)))
	}
	if err != nil || !c.Fade {
		return err
	}
	return fadeOut(f, c.Samples)
}

// decode writes at most so many samples to w, and returns their size in bytes.
func decode(ctx context.Context, program, path string, w io.Writer, samples int64) (size int64, err error) {
	if info, err := os.Stat(path); err != nil {
		return 0, fmt.Errorf("the sound %q: %w", path, errors.Unwrap(err))
	} else if !info.Mode().IsRegular() {
		return 0, fmt.Errorf("the sound %q is not a regular file", path)
	}
	// With its protocol named, no path can pass for an option or a URL.
	args := append(strings.Fields("-hide_banner -loglevel error -nostdin -protocol_whitelist file -format_whitelist "+containers+" -i"), "file:"+path)
	args = append(args, strings.Fields(fmt.Sprintf("-map 0:a:0 -af aresample=%d,atrim=end_sample=%d %s pipe:1", Rate, samples, Flags))...)
	var copyErr error
	process, err := ffmpeg.Start(ctx, program, args, func(r io.Reader) error {
		size, copyErr = io.Copy(w, r)
		return copyErr
	})
	if err != nil {
		return 0, err
	}
	err = process.Wait()
	switch {
	case ctx.Err() != nil || copyErr != nil:
		return 0, err
	case err == nil && size == 0, err != nil && strings.Contains(err.Error(), "matches no streams"):
		return 0, fmt.Errorf("%q has no sound in it; use an audio file, such as a WAV or an MP3", path)
	case err != nil && strings.Contains(err.Error(), "not on whitelist"):
		return 0, fmt.Errorf("%q is not an audio file; use one such as a WAV or an MP3", path)
	case err != nil:
		return 0, fmt.Errorf("the sound %q cannot be read: %w", path, err)
	}
	return size, nil
}

// fadeOut fades the last quarter of the samples in f, but at most 1.5 seconds.
func fadeOut(f *os.File, samples int64) error {
	n := min(samples/4, Rate*3/2)
	tail, at := make([]byte, n*sampleBytes), (samples-n)*sampleBytes
	if _, err := f.ReadAt(tail, at); err != nil {
		return err
	}
	for i := 0; i < len(tail); i += 2 {
		// A gain that falls as a square sounds even.
		left := n - 1 - int64(i/sampleBytes)
		v := int64(int16(binary.LittleEndian.Uint16(tail[i:])))
		binary.LittleEndian.PutUint16(tail[i:], uint16(v*left*left/(n*n)))
	}
	_, err := f.WriteAt(tail, at)
	return err
}
