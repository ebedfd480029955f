// Package music turns the births of a run into a piece of music.
//
// A note for every birth would be a buzz, so births choose notes within a fixed
// frame: a steady beat, one pentatonic scale and a slow round of chords. How many
// cells are born sets how many beats get a note, and how hard it is struck. Where
// they are born sets its pitch and its place between the speakers.
//
// The piece is played twice, and never held in memory. The first time measures
// its loudness, and the second writes it. A loop starts the second time with the
// last notes of the first still ringing, so that its end runs into its start.
package music

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math"
	"time"
)

// A Piece is what the music is made from.
type Piece struct {
	Length time.Duration
	// Loop is the length of the picture's loop, which divides Length. If it is
	// 0, the music has an ending.
	Loop time.Duration
	// Moments come in order. The sequence is run at least twice.
	Moments iter.Seq2[Moment, error]
}

// A Moment is what happened since the one before.
type Moment struct {
	At time.Duration
	// Births counts them in each part of the picture, by row from the top.
	Births [parts][parts]uint32
}

const (
	parts = 16
	rate  = 48000 // samples a second

	targetLoudness = -16 // LUFS
	// Every note has died away after this many samples.
	longestRing = 12 * rate
)

// A sample is the left and the right channel.
type sample [2]float64

// Write writes p as a WAV file: 48 kHz, stereo, 16 bits.
func Write(w io.Writer, p Piece) error {
	length := samples(p.Length)
	if length < 1 || length > maxWAVSamples {
		return fmt.Errorf("music cannot last %v; the most is %v", p.Length, maxWAVSamples/rate*time.Second)
	}
	s, m := newSynth(), new(meter)
	for played := int64(0); played == 0 || p.Loop > 0 && played < longestRing; played += length {
		if err := p.play(s, m.add); err != nil {
			return err
		}
	}
	if p.Loop == 0 {
		s = newSynth()
	}
	gain := m.gainTo(targetLoudness)
	out := bufio.NewWriterSize(w, 1<<16)
	_, _ = out.Write(wavHeader(length)) // an error stays until the next write
	err := p.play(s, func(block []sample) error {
		b := out.AvailableBuffer()
		for _, v := range block {
			b = binary.LittleEndian.AppendUint16(b, pcm(gain*v[0]))
			b = binary.LittleEndian.AppendUint16(b, pcm(gain*v[1]))
		}
		_, err := out.Write(b)
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func samples(d time.Duration) int64 { return int64(math.Round(d.Seconds() * rate)) }

// play hands every sample of the piece to emit, in blocks.
func (p Piece) play(s *synth, emit func([]sample) error) error {
	next, stop := iter.Pull2(p.Moments)
	defer stop()
	moment, err, more := next()
	f := newForm(p)
	c := composer{form: f}
	var block []sample
	for beat := range f.beats {
		from, to := f.start(beat), f.start(beat+1)
		var born births
		for ; more && err == nil && samples(moment.At) < f.reach(beat); moment, err, more = next() {
			born.add(&moment)
		}
		if err != nil {
			return err
		}
		for _, n := range c.compose(beat, &born) {
			s.strike(n)
		}
		block = append(block[:0], make([]sample, to-from)...)
		s.render(block)
		f.fade(block, from)
		if err := emit(block); err != nil {
			return err
		}
	}
	return nil
}

// pcm bends the rare peak above the knee towards a ceiling, so nothing clips.
func pcm(v float64) uint16 {
	const knee, ceiling = 0.6, 0.84
	if over := math.Abs(v) - knee; over > 0 {
		v = math.Copysign(knee+(ceiling-knee)*math.Tanh(over/(ceiling-knee)), v)
	}
	return uint16(int16(math.RoundToEven(v * math.MaxInt16)))
}

const (
	sampleBytes   = 4
	maxWAVSamples = 6 * 3600 * rate // a WAV counts its bytes in 32 bits
)

func wavHeader(length int64) []byte {
	const integers, channels, bits, formatSize, restOfHeader = 1, 2, 16, 16, 36
	le, size := binary.LittleEndian, uint32(length*sampleBytes)
	b := le.AppendUint32([]byte("RIFF"), restOfHeader+size)
	b = le.AppendUint32(append(b, "WAVEfmt "...), formatSize)
	b = le.AppendUint16(le.AppendUint16(b, integers), channels)
	b = le.AppendUint32(le.AppendUint32(b, rate), rate*sampleBytes)
	b = le.AppendUint16(le.AppendUint16(b, sampleBytes), bits)
	return le.AppendUint32(append(b, "data"...), size)
}
