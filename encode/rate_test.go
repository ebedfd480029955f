package encode

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// writeMP4 writes a clip with WriteFile, and counts the tries.
func writeMP4(t *testing.T, o Options, c clip) (path string, tries int) {
	need(t, "ffmpeg")
	path, o.Format, o.Frames = tempPath(t, "out.mp4"), MP4, len(c.frames)
	must(t, WriteFile(t.Context(), path, o, func(e Encoder) error {
		tries++
		return c.play(e)
	}))
	return path, tries
}

// bitsBySecond asks ffprobe what each second of a picture at 30 frames a second takes.
func bitsBySecond(t *testing.T, path string) (bits []int64) {
	sizes := strings.Fields(string(output(t, nil, "ffprobe", "-select_streams", "v", "-show_entries", "packet=size", "-of", "default=nk=1:nw=1", path)))
	bits = make([]int64, len(sizes)/30)
	for i, text := range sizes {
		n, err := strconv.ParseInt(text, 10, 64)
		must(t, err)
		bits[i/30] += 8 * n
	}
	return bits
}

func TestWriteFileKeepsItsRates(t *testing.T) {
	slow(t)
	l := smallSoup
	l.frames = 120
	busy := l.draw()
	calm := slices.Repeat(busy[:1], 240)
	free, _ := writeMP4(t, Options{}, steady(busy, 30))
	rate := int64(len(readFile(t, free))) * 8 / 4

	if path, tries := writeMP4(t, Options{MaxBitRate: math.MaxInt64}, steady(busy, 30)); tries != 1 || !bytes.Equal(readFile(t, path), readFile(t, free)) {
		t.Errorf("a cap that is never reached took %d tries, or changed the file", tries)
	}
	for name, c := range map[string]struct {
		o      Options
		frames clip
	}{
		"a cap":      {Options{MaxBitRate: rate / 2}, steady(busy, 30)},
		"an average": {Options{BitRate: rate / 2, MaxBitRate: rate}, steady(busy, 30)},
		// Uncapped, this is under the cap on average, but not in its last seconds.
		"a late burst": {Options{MaxBitRate: rate / 2}, steady(slices.Concat(calm, busy), 30)},
	} {
		path, tries := writeMP4(t, c.o, c.frames)
		bits := bitsBySecond(t, path)
		average := int64(len(readFile(t, path))) * 8 / int64(len(bits))
		if average > rate/2 || len(bits) == 4 && (average < rate/3 || tries > 3) || !Tagged(path) {
			t.Errorf("%s of %d: %d bits a second after %d tries", name, rate/2, average, tries)
		}
		var last4 int64
		for _, n := range bits[len(bits)-4:] {
			last4 += n
		}
		if last4 > (4+burstSeconds)*c.o.MaxBitRate {
			t.Errorf("%s of %d: the seconds take %d bits", name, rate/2, bits)
		}
	}
}
