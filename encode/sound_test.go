package encode

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// chirp writes a rising tone, which matches itself at one offset only.
func chirp(t *testing.T, path, seconds string, flags ...string) string {
	source := []string{"-f", "lavfi", "-i", "aevalsrc=0.5*sin(2*PI*(200+900*t)*t):s=48000:c=stereo:d=" + seconds}
	output(t, nil, "ffmpeg", slices.Concat(source, flags, []string{"file:" + path})...)
	return path
}

// leftChannel decodes a file's sound at 48 kHz.
func leftChannel(t *testing.T, path string) (samples []float64) {
	for b := range slices.Chunk(output(t, nil, "ffmpeg", "-i", "file:"+path, "-ac", "2", "-ar", "48000", "-f", "s16le", "-"), 4) {
		samples = append(samples, float64(int16(binary.LittleEndian.Uint16(b)))/(1<<15))
	}
	return samples
}

func rms(a, minus []float64) (level float64) {
	for i, v := range a {
		if minus != nil {
			v -= minus[i]
		}
		level += v * v
	}
	return math.Sqrt(level / float64(len(a)))
}

func TestSoundIsLoopedToLengthAndOnTime(t *testing.T) {
	slow(t)
	path := chirp(t, tempPath(t, "in.wav"), "0.7")
	want, c := slices.Repeat(leftChannel(t, path), 3)[:96000], steady(flat(60, 16, 16, green), 30)
	for f, codec := range map[Format]string{MP4: "aac", WebM: "opus", MOV: "pcm_s16le"} {
		t.Run(string(f), func(t *testing.T) {
			temp := t.TempDir()
			t.Setenv("TMPDIR", temp)
			o := Options{Format: f, Sound: path, SoundNoFade: true}
			must(t, Check(t.Context(), o))
			video := encodedFile(t, o, c)
			if !bytes.Equal(readFile(t, video), readFile(t, encodedFile(t, o, c))) {
				t.Error("a second run wrote other bytes")
			}
			wantProbe(t, video, "sample_rate=48000 channels=2 nb_read_frames=60 codec_name="+codec)
			probe := func(args ...string) float64 {
				text := output(t, nil, "ffprobe", append(args, "-of", "csv=p=0", video)...)
				v, err := strconv.ParseFloat(strings.Trim(string(text), ",\r\n"), 64)
				must(t, err)
				return v
			}
			// WebM counts the 6.5 ms that an Opus decoder skips.
			slack := map[Format]float64{WebM: 0.009}[f]
			start, length := probe("-select_streams", "v", "-show_entries", "stream=start_time"), probe("-show_entries", "format=duration")
			if start != 0 || math.Abs(length-2) > slack {
				t.Errorf("the picture starts at %v s, and the file lasts %v s", start, length)
			}
			// AAC decodes to whole blocks. One sample of delay would be an error of 0.1.
			got := leftChannel(t, video)
			if len(got) < len(want) || len(got) >= len(want)+aacPriming {
				t.Fatalf("it has %d samples, want %d", len(got), len(want))
			}
			if off := rms(want[2000:], got[2000:]); off > 0.03 {
				t.Errorf("the sound is off by %.3f", off)
			}
			if left, _ := os.ReadDir(temp); len(left) > 0 {
				t.Errorf("%v was left behind", left)
			}
		})
	}
}

func TestSoundIsCutAndFaded(t *testing.T) {
	t.Chdir(t.TempDir())
	path := chirp(t, "-i pipe,1 %d.mp3", "5", "-ar", "44100", "-ac", "1")
	got := leftChannel(t, encodedFile(t, Options{Format: MOV, Sound: path}, steady(flat(60, 16, 16, green), 30)))
	if len(got) != 96000 || rms(got[70000:72000], nil) < 0.2 || rms(got[95000:], nil) > 0.001 {
		t.Errorf("%d samples, at a level of %.3f before the fade and %.3f after", len(got), rms(got[70000:72000], nil), rms(got[95000:], nil))
	}
}

func TestBadSoundIsRefused(t *testing.T) {
	slow(t)
	c, text := steady(flat(3, 16, 16, green), 15), tempPath(t, "notes.mp3")
	must(t, os.WriteFile(text, []byte("no sound"), 0o600))
	playlist := tempPath(t, "playlist.mp3")
	must(t, os.WriteFile(playlist, []byte("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n"+chirp(t, tempPath(t, "other.aac"), "1")+"\n#EXT-X-ENDLIST\n"), 0o600))
	for path, want := range map[string]string{
		playlist:                                "not an audio file",
		tempPath(t, "missing.wav"):              "missing.wav",
		t.TempDir():                             "not a regular file",
		text:                                    "cannot be read",
		encodedFile(t, Options{Format: MP4}, c): "has no sound",
		chirp(t, tempPath(t, "empty.wav"), "1", "-t", "0"): "has no sound",
	} {
		wantError(t, Check(t.Context(), Options{Format: MP4, Sound: path}), want)
	}
	wantError(t, Check(t.Context(), Options{Sound: text}), "use mp4, webm or mov")
	o := Options{Format: MP4, Sound: chirp(t, tempPath(t, "in.wav"), "1")}
	wantError(t, encodeFile(t.Context(), tempPath(t, "out"), o, c), "cut for 3 frames, but the video has 6")
}

func TestBitRateAllowsForSoundAndAlpha(t *testing.T) {
	slow(t)
	l := smallSoup
	l.frames = 150
	c, noise := steady(l.draw(), 30), tempPath(t, "noise.wav")
	output(t, nil, "ffmpeg", "-f", "lavfi", "-i", "anoisesrc=d=5:seed=1", noise)
	for _, o := range []Options{{Format: MP4, Sound: noise}, {Format: WebM, Sound: noise}, {Format: WebM, Transparent: true}} {
		o.BitRate = 400_000
		if got := int64(len(readFile(t, encodedFile(t, o, c)))) * 8 / 5; got > o.BitRate || got < o.BitRate/2 {
			t.Errorf("%+v has %d bits a second", o, got)
		}
	}
}
