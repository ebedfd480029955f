// Package soundtrack turns audio files into bare samples of an exact length.
//
// ffmpeg decodes, filters and mixes. Looping and fading are done here, on samples,
// because ffmpeg loops by timestamps, which leaves gaps in formats that are padded.
// The samples are kept in a file, and at most a few seconds of them in memory.
package soundtrack

import (
	"context"
	"encoding/binary"
	"io"
	"math"
	"os"
	"slices"
	"time"
)

// Rate is the samples a second.
const Rate = 48000

// Flags describe the samples to ffmpeg, as an input or an output.
const Flags = "-f s16le -ar 48000 -ac 2"

// A sample is the left and the right channel.
type sample [2]int16

const sampleBytes = 4

// Samples returns how many samples a time takes.
func Samples(d time.Duration) int64 { return int64(math.Round(d.Seconds() * Rate)) }

// A Track is samples in a temporary file. After an error, its methods do nothing.
type Track struct {
	file   *os.File
	length int64
	err    error
}

// New returns a silent track of so many samples. Remove must be called.
func New(length int64) *Track {
	t := &Track{length: length}
	if t.file, t.err = os.CreateTemp("", "lifegif-*.pcm"); t.err == nil {
		t.err = t.file.Truncate(length * sampleBytes)
	}
	return t
}

// Err returns the first error.
func (t *Track) Err() error { return t.err }

// Path returns the name of the file, if there has been no error.
func (t *Track) Path() string { return t.file.Name() }

// Remove removes the file.
func (t *Track) Remove() {
	if t.file != nil {
		t.file.Close()
		os.Remove(t.file.Name())
	}
}

// lay writes a source over the samples from one up to another, and returns where it ends.
func (t *Track) lay(ctx context.Context, s Source, from, to int64) (end int64, x index) {
	if t.err == nil {
		x, t.err = s.index(ctx, to-from)
	}
	if t.err == nil {
		end, t.err = s.read(ctx, x, func() io.Writer { return io.NewOffsetWriter(t.file, from*sampleBytes) }, to-from)
	}
	return from + end, x
}

// Fill fills the track with a source, cut or looped, and reports whether that makes
// whole loops. A source that falls short by at most slack samples is played once.
func (t *Track) Fill(ctx context.Context, s Source, slack int64) (whole bool) {
	end, x := t.lay(ctx, s, 0, t.length)
	if t.length-end <= slack {
		return x.end == t.length
	}
	var first int64 // of the loop
	if x.padded && end > 2*mostPadding {
		tail := t.read(end-mostPadding, end)
		slices.Reverse(tail)
		first, end = quietAtFront(t.read(0, mostPadding)), end-quietAtFront(tail)
	}
	whole = t.err == nil && t.length%(end-first) == 0
	// Each copy doubles what there is, so even a very short sound takes few.
	for ; t.err == nil && end < t.length; end += end - first {
		loops := io.NewSectionReader(t.file, first*sampleBytes, min(end-first, t.length-end)*sampleBytes)
		_, t.err = io.Copy(io.NewOffsetWriter(t.file, end*sampleBytes), loops)
	}
	return whole
}

// quietAtFront counts the samples before the first loud one, which has a tenth of the
// peak: a codec smears an edge into the padding beside it.
func quietAtFront(samples []sample) int64 {
	level := func(s sample) float64 { return math.Hypot(float64(s[0]), float64(s[1])) }
	var peak float64
	for _, s := range samples {
		peak = max(peak, level(s))
	}
	return int64(slices.IndexFunc(samples, func(s sample) bool { return level(s) >= peak/10 }))
}

// FadeOut fades the last quarter, but at most 1.5 seconds.
func (t *Track) FadeOut() {
	// A gain that falls as a square sounds even.
	t.scale(t.length-min(t.length/4, Rate*3/2), t.length, func(x float64) float64 { return (1 - x) * (1 - x) })
}

// Join makes the end run into the start with no click and no dip, and leaves the start
// as it is: the last 10 ms turn into the mirror image of the first.
func (t *Track) Join() {
	n := min(Rate/100, t.length/2)
	head, tail := t.read(0, n), t.read(t.length-n, t.length)
	slices.Reverse(head)
	for i := range tail {
		share := float64(i+1) / float64(n)
		for c := range tail[i] {
			tail[i][c] = int16(float64(tail[i][c])*(1-share) + float64(head[i][c])*share)
		}
	}
	t.write(t.length-n, tail)
}

// scale multiplies the samples from one up to another by a gain, which is a function of
// the share of the way. Those outside the track are left out.
func (t *Track) scale(from, to int64, gain func(float64) float64) {
	for at, end := max(from, 0), min(to, t.length); at < end; at += Rate {
		samples := t.read(at, min(at+Rate, end))
		for i, s := range samples {
			g := gain(float64(at+int64(i)+1-from) / float64(to-from))
			samples[i] = sample{int16(float64(s[0]) * g), int16(float64(s[1]) * g)}
		}
		t.write(at, samples)
	}
}

func (t *Track) read(from, to int64) []sample {
	samples := make([]sample, to-from)
	if t.err == nil {
		t.err = binary.Read(io.NewSectionReader(t.file, from*sampleBytes, (to-from)*sampleBytes), binary.LittleEndian, samples)
	}
	return samples
}

func (t *Track) write(at int64, samples []sample) {
	if t.err == nil {
		t.err = binary.Write(io.NewOffsetWriter(t.file, at*sampleBytes), binary.LittleEndian, samples)
	}
}
