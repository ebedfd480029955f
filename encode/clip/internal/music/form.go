package music

import (
	"math"
	"time"
)

const (
	usualBeat   = 0.18 * rate // samples
	beatsInBar  = 16          // a bar has one chord
	leastPhrase = 3500 * time.Millisecond
	endingBeats = 8
)

// A form lays the beats of a piece out in time.
type form struct {
	length int64 // in samples
	beats  int
	phrase int // the beats after which the music repeats
	bars   int // in a phrase
	ending int // the beat of the last chord; beats, in a loop
}

func newForm(p Piece) form {
	f, phrases := form{length: samples(p.Length)}, 1
	if p.Loop > 0 {
		// A blinker's loop is far too short for a tune, so a phrase may span many.
		loops := max(1, int((p.Length+p.Loop/2)/p.Loop))
		for phrases = min(loops, max(1, int(p.Length/leastPhrase))); loops%phrases != 0; {
			phrases--
		}
	}
	beats := float64(f.length) / float64(phrases) / usualBeat
	f.phrase = max(1, int(math.Round(beats)))
	if beats >= 8 {
		f.phrase = 4 * int(math.Round(beats/4))
	}
	f.beats, f.bars = f.phrase*phrases, max(1, (f.phrase+beatsInBar/2)/beatsInBar)
	f.ending = f.beats
	if p.Loop == 0 {
		// The last chord falls on a strong beat.
		f.ending = max(f.beats-endingBeats, f.beats*2/3) &^ 3
	}
	return f
}

// start is the first sample of a beat.
func (f form) start(beat int) int64 { return f.length * int64(beat) / int64(f.beats) }

// reach is the sample before which births belong to a beat. They go to the
// nearest, but never into the next phrase, which would then differ from the first.
func (f form) reach(beat int) int64 {
	if (beat+1)%f.phrase == 0 {
		return f.start(beat + 1)
	}
	return (f.start(beat) + f.start(beat+1)) / 2
}

// bar returns the bar of a beat within its phrase, and the beat within that bar.
// The last bar takes the beats that are left over.
func (f form) bar(beat int) (bar, within int) {
	bar = min(beat%f.phrase/beatsInBar, f.bars-1)
	return bar, beat%f.phrase - bar*beatsInBar
}

// fade brings a piece that ends down to silence. The block starts at sample from.
func (f form) fade(block []sample, from int64) {
	span := float64(f.length-f.start(f.ending)) * 3 / 4
	for i := range block {
		if left := float64(f.length - 1 - from - int64(i)); left < span {
			gain := (1 - math.Cos(math.Pi*left/span)) / 2
			block[i] = sample{gain * block[i][0], gain * block[i][1]}
		}
	}
}
