package encode

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
)

// A rateControl is a way to hold an MP4 to its bit rates. Only x264's buffer
// model is sure to do so, but its threads read each other's progress, so it is
// repeatable only on one. The other ways use every core, and are then checked.
type rateControl int

const (
	byBuffer  rateControl = iota
	byQuality             // as if there were no limit, which most clips never reach
	byAverage
	byLowAverage // for a picture that is busier than x264 expects
)

var errOverRate = errors.New("the video is over its bit rate")

// WriteFile writes the file at path, as NewFile does, from the frames that play
// gives to an encoder. It is quicker for an MP4 with a bit rate, because it can
// begin again: play may be called several times, and must give the same frames.
func WriteFile(ctx context.Context, path string, o Options, play func(Encoder) error) (err error) {
	for _, o.control = range o.rateControls(path) {
		var enc Encoder
		if enc, err = NewFile(ctx, path, o); err != nil {
			return err
		}
		err = cmp.Or(play(enc), enc.Close())
		if !errors.Is(err, errOverRate) {
			break
		}
	}
	return err
}

// rateControls lists the ways to try, best first.
func (o Options) rateControls(path string) []rateControl {
	info, err := os.Stat(path)
	onceOnly := err == nil && !info.Mode().IsRegular()
	switch {
	case o.Format != MP4 || o.bitRateLimit() == 0 || onceOnly:
		return []rateControl{byBuffer}
	case o.BitRate > 0:
		return []rateControl{byAverage, byLowAverage, byBuffer}
	}
	return []rateControl{byQuality, byAverage, byBuffer}
}

// A video may run ahead of MaxBitRate by this many seconds' worth, and at its
// start by half as many.
const burstSeconds = 2

// surelyOver reports whether an unfinished file of some size, which holds no more
// than so many frames, will fail keepsRates. How far ffmpeg has got is a matter of
// chance, so this only saves time, and never decides the outcome.
func (o Options) surelyOver(size int64, frames int) bool {
	const soundAhead = 0.5 // seconds' worth of the cap, at most
	return o.MaxBitRate > 0 && float64(8*size) > float64(o.MaxBitRate)*(o.seconds(frames)+burstSeconds/2+soundAhead)
}

// keepsRates reports whether an MP4 is under both rates on average, and under
// MaxBitRate in every stretch, but for a burst.
func (o Options) keepsRates(size int64, frameSizes []uint32) bool {
	most, ahead := float64(o.MaxBitRate), float64(o.MaxBitRate)*burstSeconds/2
	for _, n := range frameSizes {
		ahead = max(ahead-(most-o.soundCost())*o.seconds(1), 0) + 8*float64(n)
		if most > 0 && ahead > most*burstSeconds {
			return false
		}
	}
	return float64(8*size) <= float64(o.bitRateLimit())*o.seconds(len(frameSizes))
}

// frameSizes reads the bytes of each frame from the front of an MP4 that ffmpeg
// wrote: the first sample size box (ISO 14496-12, 8.7.3) is that of the picture.
func frameSizes(path string, frames int) ([]uint32, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	const headers, tablesPerFrame = 1 << 14, 32
	front, err := io.ReadAll(io.LimitReader(f, headers+tablesPerFrame*int64(frames)))
	if err != nil {
		return nil, err
	}
	const fields = 12 // flags, the size of all samples or 0, and their number
	_, box, _ := bytes.Cut(front, []byte("stsz"))
	if len(box) < fields+4*frames {
		return nil, errors.New("ffmpeg wrote an MP4 with no index at its front")
	}
	sizes := make([]uint32, frames)
	for i := range sizes {
		sizes[i] = cmp.Or(binary.BigEndian.Uint32(box[4:]), binary.BigEndian.Uint32(box[fields+4*i:]))
	}
	return sizes, nil
}
