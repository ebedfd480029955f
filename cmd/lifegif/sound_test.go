package main_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const sampleRate = 48000

// listen has ffmpeg decode a file's sound to one channel.
func (d desk) listen(name string) []float32 {
	d.Helper()
	raw := d.succeed("ffmpeg", "-v", "error", "-i", name, "-af", "pan=mono|c0=c0", "-ar", strconv.Itoa(sampleRate), "-f", "f32le", "-").stdout
	samples := make([]float32, len(raw)/4)
	d.must(binary.Read(strings.NewReader(raw), binary.LittleEndian, samples))
	return samples
}

// peak returns the largest sample between two times.
func peak(samples []float32, from, to float64) float64 {
	part := samples[int(from*sampleRate):int(to*sampleRate)]
	return float64(max(slices.Max(part), -slices.Min(part)))
}

var loudnessSummary = regexp.MustCompile(`(?s)Summary:.*I:\s+(\S+) LUFS.*Peak:\s+(\S+) dBFS`)

// loudness returns what ffmpeg measures: LUFS, and the true peak in dB.
func (d desk) loudness(name string) (lufs, truePeak float64) {
	d.Helper()
	found := loudnessSummary.FindStringSubmatch(d.succeed("ffmpeg", "-nostats", "-i", name, "-vn", "-af", "ebur128=peak=true", "-f", "null", "-").stderr)
	lufs, err := strconv.ParseFloat(found[1], 64)
	d.must(err)
	truePeak, err = strconv.ParseFloat(found[2], 64)
	d.must(err)
	return lufs, truePeak
}

func TestMusicFitsThePicture(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for name, c := range map[string]struct {
		flags string
		loops bool
	}{
		"forward.mp4":  {"r-pentomino --duration 4s", false},
		"reverse.webm": {"--text Hi --direction reverse --duration 4s", false},
		"gliders.mp4":  {"--text Hi --assemble --duration 4s", false},
		"bounce.mov":   {"r-pentomino --direction bounce --duration 4s", true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, line := newDesk(t), c.flags+" --size 48x48 --sound life -o "
			r := d.render(line + name)
			if d.lifegif(line + "again-" + name + " --jobs 1"); !bytes.Equal(d.read(name), d.read("again-"+name)) {
				t.Error("a second run wrote other bytes")
			}
			if lufs, truePeak := d.loudness(name); math.Abs(lufs+16) > 1 || truePeak > -1 {
				t.Errorf("it measures %v LUFS, with a peak of %v dB", lufs, truePeak)
			}
			// A codec fills up its last packet, of at most 1,024 samples.
			samples := d.listen(name)
			if extra := len(samples) - int(r.Duration*sampleRate); extra < 0 || extra >= 1024 {
				t.Fatalf("%v s have %d samples", r.Duration, len(samples))
			}
			if end := peak(samples, r.Duration-0.02, r.Duration); end > 0.01 != c.loops {
				t.Errorf("it ends at a level of %v", end)
			}
		})
	}
}

func TestALoopInThePictureIsALoopInTheSound(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	d.lifegif("pentadecathlon --on-cycle loop --fps 15 --duration 8s --size 48x48 --sound life -o out.mov")
	// The first half follows the end as the second half follows the first.
	samples := d.listen("out.mov")
	first, second := samples[:len(samples)/2], samples[len(samples)/2:]
	for i := range first {
		if math.Abs(float64(first[i]-second[i])) > 0.001 {
			t.Fatalf("sample %d is %v, and half the clip later %v", i, first[i], second[i])
		}
	}
	if peak(samples, 0, 0.001) < 0.01 {
		t.Error("no note rings on from the end into the start")
	}
}

func TestASoundFileIsCutOrLoopedAndFadesOut(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for _, seconds := range []string{"0.7", "9"} {
		d.succeed("ffmpeg", "-y", "-f", "lavfi", "-i", "aevalsrc=sin(2*PI*400*t)/2:c=stereo:s=44100:d="+seconds, "-f", "flac", "file:-my song")
		d.lifegif("glider --duration 4s --size 48x48 -o out.mov", "--sound=-my song")
		samples := d.listen("out.mov")
		if len(samples) != 4*sampleRate {
			t.Fatalf("a sound of %s s gives %d samples", seconds, len(samples))
		}
		for at := 0.0; at < 2.99; at += 0.01 {
			if level := peak(samples, at, at+0.01); math.Abs(level-0.5) > 0.02 {
				t.Fatalf("a sound of %s s has a level of %v at %.2f s", seconds, level, at)
			}
		}
		if halfway, end := peak(samples, 3.5, 3.51), peak(samples, 3.98, 4); halfway < 0.05 || halfway > 0.3 || end > 0.001 {
			t.Errorf("a sound of %s s fades through %v to %v", seconds, halfway, end)
		}
	}
}

func TestSoundAndTransparencyNeedTheirFormats(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	before := d.contents()
	for _, format := range []string{"gif", "apng", "webp", "png", "y4m", "raw"} {
		for _, sound := range []string{"life", "song.wav"} {
			d.refused(d.try("lifegif", "glider", "--sound", sound, "--format", format, "-o", "out"), 2, "--sound is for mp4, webm and mov")
		}
	}
	for _, format := range []string{"mp4", "y4m", "raw"} {
		d.refused(d.try("lifegif", "glider", "--transparent", "--format", format, "-o", "out"), 2, "gif, apng, webp, png, webm, mov, and raw with --pix-fmt rgba")
	}
	d.unchanged(before)
}
