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
	"time"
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

// tone writes a steady 440 Hz.
func tone(t *testing.T, name, seconds string, flags ...string) string {
	path := tempPath(t, name)
	output(t, nil, "ffmpeg", slices.Concat([]string{"-f", "lavfi", "-i", "aevalsrc=0.5*sin(2*PI*440*t):s=44100:c=stereo:d=" + seconds}, flags, []string{path})...)
	return path
}

// soundOf returns the samples of a video of some seconds, in the format that keeps them exactly.
func soundOf(t *testing.T, o Options, seconds int) []float64 {
	o.Format, o.Rate = MOV, 10
	return leftChannel(t, encodedFile(t, o, steady(flat(10*seconds, 16, 16, green), 10)))
}

// quietest returns the lowest level of any 5 ms.
func quietest(samples []float64) float64 {
	level := 1.0
	for ; len(samples) >= 240; samples = samples[60:] {
		level = min(level, rms(samples[:240], nil))
	}
	return level
}

func TestPaddedFormatsLoopWithNoGap(t *testing.T) {
	for _, name := range []string{"in.m4a", "in.aac", "in.mp3", "in.ac3", "in.opus", "bare.mp3"} {
		var flags []string
		if name == "bare.mp3" {
			flags = []string{"-write_xing", "0"}
		}
		got := soundOf(t, Options{Sound: tone(t, name, "1", flags...), SoundNoFade: true}, 3)
		if level := quietest(got[4800 : len(got)-4800]); level < 0.2 {
			t.Errorf("%s falls to a level of %.3f", name, level)
		}
		slow(t)
	}
}

func TestALoopKeepsItsRests(t *testing.T) {
	slow(t)
	for _, name := range []string{"in.wav", "in.m4a", "in.mp3", "in.aac"} {
		got := soundOf(t, Options{Sound: tone(t, name, "0.1", "-af", "apad=whole_dur=0.5")}, 3)
		at := 90000 + slices.IndexFunc(got[90000:], func(v float64) bool { return v > 0.2 })
		// Bare AAC does not say how long it is, to within a packet.
		if slack := map[string]int{"in.aac": 5 * 1115}[name] + 48; at < 96000-slack || at > 96000+slack {
			t.Errorf("%s: the fifth beat is at sample %d, want 96000", name, at)
		}
	}
}

func TestSoundThatLoopsJoinsUp(t *testing.T) {
	path := chirp(t, tempPath(t, "in.wav"), "3")
	got, want := soundOf(t, Options{Sound: path, SoundStart: 333 * time.Millisecond, SoundNoFade: true}, 1), leftChannel(t, path)[333*48:]
	if !slices.Equal(got[:47000], want[:47000]) {
		t.Error("it is not the file from its start time")
	}
	if jump, level := math.Abs(got[0]-got[len(got)-1]), quietest(got[len(got)-2000:]); jump > 0.01 || level < 0.15 {
		t.Errorf("the join jumps by %.3f, after a level of %.3f", jump, level)
	}
	wantError(t, Check(t.Context(), Options{Format: MP4, Sound: path, SoundStart: 4 * time.Second}), "ends before 4s")
}

func TestALateStartIsOnTime(t *testing.T) {
	slow(t)
	for _, name := range []string{"in.mp3", "in.m4a", "in.flac"} {
		path := chirp(t, tempPath(t, name), "5")
		got := soundOf(t, Options{Sound: path, SoundStart: 3250 * time.Millisecond}, 1)
		if off := rms(got[:24000], leftChannel(t, path)[3250*48:]); off > 0.01 {
			t.Errorf("%s is off by %.3f", name, off)
		}
	}
}

func TestTheRightTrackIsTaken(t *testing.T) {
	slow(t)
	loud, silent, soft := tone(t, "loud.wav", "1"), tone(t, "silent.wav", "1", "-af", "volume=0"), tone(t, "soft.wav", "1", "-af", "volume=0.1", "-ac", "1")
	for name, c := range map[string]struct{ first, preferred string }{"the default": {soft, "1"}, "not a silent default": {silent, "0"}} {
		path := tempPath(t, "two.mp4")
		output(t, nil, "ffmpeg", "-i", c.first, "-i", loud, "-map", "0", "-map", "1", "-disposition:a", "0", "-disposition:a:"+c.preferred, "default", path)
		o := Options{Sound: path, SoundStart: time.Second / 4}
		length, tracks, err := o.MeasureSound(t.Context(), time.Hour)
		must(t, err)
		if level := rms(soundOf(t, o, 1)[:24000], nil); level < 0.3 || tracks != 2 || length != 750*time.Millisecond {
			t.Errorf("%s: a level of %.3f, %d tracks, %v", name, level, tracks, length)
		}
	}
}

func TestVoicesAreOnTimeOverASoundThatDips(t *testing.T) {
	path := chirp(t, tempPath(t, "voice.wav"), "1")
	voice := leftChannel(t, path)
	o := Options{Voices: []Voice{{path, time.Second, 3 * time.Second}, {path, 4 * time.Second, 4500 * time.Millisecond}}}
	alone := soundOf(t, o, 5)
	for i := range voice {
		voice[i] *= 0.85
	}
	if rms(voice, alone[48000:]) > 0.001 || rms(voice[:22000], alone[192000:]) > 0.001 || rms(alone[:48000], nil)+rms(alone[96000:192000], nil)+rms(alone[216000:], nil) > 0 {
		t.Error("the voices are not where they belong, or the second is not cut")
	}
	o.Sound, o.SoundNoFade = tone(t, "sound.wav", "5"), true
	mixed := soundOf(t, o, 5)
	level := func(from, to int) float64 { return rms(mixed[from:to], alone[from:to]) }
	if before, beneath, after := level(0, 24000), level(48000, 96000), level(140000, 170000); before < 0.35 || after < 0.35 || beneath > 0.06 || beneath < 0.04 {
		t.Errorf("the sound has levels of %.3f, %.3f and %.3f", before, beneath, after)
	}
}
