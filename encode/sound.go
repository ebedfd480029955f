package encode

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/lifegif/lifegif/encode/internal/ffmpeg"
	"github.com/lifegif/lifegif/encode/internal/soundtrack"
)

// A Voice is an audio file that is played once, over the sound, which dips beneath it.
type Voice struct {
	Path     string
	From, To time.Duration // it is cut if it lasts beyond To
}

func (o Options) hasSound() bool { return o.Sound != "" || len(o.Voices) > 0 }

func (o Options) soundSource() (soundtrack.Source, error) {
	program, err := ffmpeg.Find(o.FFmpeg)
	if err != nil {
		err = fmt.Errorf("%w; reading a sound needs ffmpeg: install it (%s)", err, ffmpeg.InstallAdvice(""))
	}
	return soundtrack.Source{Program: program, Path: o.Sound, Start: o.SoundStart}, err
}

// MeasureSound returns how long Sound lasts from SoundStart, or most if it is longer,
// and how many tracks its file has.
func (o Options) MeasureSound(ctx context.Context, most time.Duration) (length time.Duration, tracks int, err error) {
	s, err := o.soundSource()
	if err != nil {
		return 0, 0, err
	}
	return s.Measure(ctx, most)
}

// LevelStep is the time from one call of SoundLevels to the next.
const LevelStep = soundtrack.Step * time.Second / soundtrack.Rate

// SoundLevels plays Sound as a video of some length would, and calls each with its
// loudness, from 0 to 1, in several bands of pitch from low to high.
func (o Options) SoundLevels(ctx context.Context, length time.Duration, each func(bands []float64)) error {
	s, err := o.soundSource()
	if err != nil {
		return err
	}
	t := soundtrack.New(soundtrack.Samples(length))
	defer t.Remove()
	t.Fill(ctx, s, o.soundSlack())
	return t.Levels(ctx, s.Program, each)
}

// soundSlack is a frame in samples. A video that was made to a sound's length may be that much longer.
func (o Options) soundSlack() int64 { return int64(min(o.seconds(1), 0.1) * soundtrack.Rate) }

// checkSound fails unless the format's sound can be encoded, and some read from o.Sound.
func checkSound(ctx context.Context, program string, o Options) error {
	if err := ffmpeg.HasEncoder(ctx, program, o.Format.soundCodec()); err != nil {
		return fmt.Errorf("%w, which the sound of %s needs", err, o.Format)
	}
	if o.Sound == "" {
		return nil
	}
	return soundtrack.Source{Program: program, Path: o.Sound, Start: o.SoundStart}.Check(ctx)
}

// prepareSound returns the track of the sound, and that of the voices if there are
// any. They are to be removed, even after an error.
func prepareSound(ctx context.Context, o Options) ([]*soundtrack.Track, error) {
	s, err := o.soundSource()
	if err != nil {
		return nil, err
	}
	length := int64(math.Round(o.seconds(o.Frames) * soundtrack.Rate))
	sound := soundtrack.New(length)
	whole := o.Sound == "" || sound.Fill(ctx, s, o.soundSlack())
	if !o.SoundNoFade {
		sound.FadeOut()
	} else if !whole {
		sound.Join()
	}
	if len(o.Voices) == 0 {
		return []*soundtrack.Track{sound}, sound.Err()
	}
	voices := soundtrack.New(length)
	var spoken []soundtrack.Span
	for _, v := range o.Voices {
		in := soundtrack.Span{From: soundtrack.Samples(v.From), To: soundtrack.Samples(v.To)}
		spoken = append(spoken, voices.Speak(ctx, soundtrack.Source{Program: s.Program, Path: v.Path}, in))
	}
	sound.Dip(spoken)
	return []*soundtrack.Track{sound, voices}, cmp.Or(sound.Err(), voices.Err())
}

// WriteSound writes Sound as a video with these options has it, before voices and
// compression: bare stereo samples of 16 bits, little-endian, at 48 kHz.
func WriteSound(ctx context.Context, w io.Writer, o Options) error {
	tracks, err := prepareSound(ctx, o)
	for _, track := range tracks {
		defer track.Remove()
	}
	if err != nil {
		return err
	}
	f, err := os.Open(tracks[0].Path())
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}

// An AAC decoder gives this many samples before the first that was encoded.
// An MP4 could skip them with an edit list, which some sites refuse. So they
// stand in for the first 21 ms of the sound, and the rest is on time.
const aacPriming = 1024

// soundFlags are the output flags that encode the tracks of prepareSound.
func soundFlags(o Options) string {
	flags, filter := fmt.Sprintf("-c:a %s -flags:a +bitexact", o.Format.soundCodec()), "[1]anull"
	if len(o.Voices) > 0 {
		filter = "[1][2]" + soundtrack.Mix
	}
	switch o.Format {
	case MP4:
		flags += fmt.Sprintf(" -b:a %d", o.soundBitRate())
		// The short fade keeps the cut from clicking.
		filter += fmt.Sprintf(",atrim=start_sample=%d,afade=in:start_sample=%[1]d:nb_samples=128", aacPriming)
	case WebM:
		// Opus states its own delay, so ffmpeg need not move the picture to make room for it.
		flags += fmt.Sprintf(" -b:a %d -vbr constrained -avoid_negative_ts disabled", o.soundBitRate())
	}
	return fmt.Sprintf("%s -filter_complex %s[sound] -map 0 -map [sound]", flags, filter)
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
	if !o.hasSound() {
		return 0
	}
	return 1.04*float64(o.soundBitRate()) + 50*12*8
}
