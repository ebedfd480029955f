package main_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

// record writes a WAV of some seconds, from a function of time.
func (d desk) record(name string, seconds float64, wave func(t float64) float64) {
	samples := make([]float32, int(seconds*sampleRate))
	for i := range samples {
		samples[i] = float32(wave(float64(i) / sampleRate))
	}
	raw, err := binary.Append(nil, binary.LittleEndian, samples)
	d.must(err)
	d.write("samples", string(raw))
	d.succeed("ffmpeg", "-f", "f32le", "-ar", fmt.Sprint(sampleRate), "-i", "samples", name)
}

// struck sums a sound that starts at each of some times.
func struck(times []float64, t float64, sound func(n int, since float64) float64) (sum float64) {
	for n, at := range times {
		if t >= at && t < at+0.4 {
			sum += sound(n, t-at)
		}
	}
	return sum
}

func sine(hertz, t float64) float64 { return math.Sin(2 * math.Pi * hertz * t) }

func clicks(times []float64) func(float64) float64 {
	return func(t float64) float64 {
		return struck(times, t, func(_ int, since float64) float64 { return sine(1500, since) * math.Exp(-400*since) / 2 })
	}
}

// chords are a bass, a detuned pad and a wavering tune, which change on every other beat.
func chords(t float64) float64 {
	root := []float64{55, 43.65, 65.4, 49}[int((t+0.85)/1.15)%4]
	sum := 0.25*sine(root, t) + 0.1*math.Sin(2*math.Pi*12*root*t+8*math.Sin(33*t))
	for _, overtone := range []float64{2, 4, 4.02, 5.04, 6, 6.03, 8} {
		sum += 0.07 * sine(root*overtone, t+overtone)
	}
	return sum
}

// band is kick and snare in turn over chords and hi-hats, through a limiter.
func band(beats []float64) func(float64) float64 {
	rng := rand.New(rand.NewPCG(1, 1))
	return func(t float64) float64 {
		hiss := 2*rng.Float64() - 1
		drums := struck(beats, t, func(n int, since float64) float64 {
			if n%2 == 0 {
				return 0.7 * math.Sin(2*math.Pi*(48*since+3*(1-math.Exp(-30*since)))) * math.Exp(-12*since)
			}
			return (0.35*hiss + 0.25*sine(190, since)) * math.Exp(-20*since)
		})
		hats := 0.05 * hiss * math.Exp(-70*math.Mod(t+0.1, 0.2))
		return math.Tanh(1.5 * (drums + hats + chords(t)))
	}
}

// watch returns how far each frame of a video is from the one before, and how bright it is.
func (d desk) watch(name string) (changes, light []float64) {
	pixels := []byte(d.succeed("ffmpeg", "-v", "error", "-i", name, "-s", "64x64", "-pix_fmt", "gray", "-f", "rawvideo", "-").stdout)
	before := pixels[:64*64]
	for frame := range slices.Chunk(pixels, 64*64) {
		var change, sum float64
		for i, v := range frame {
			change, sum = change+math.Abs(float64(v)-float64(before[i])), sum+float64(v)
		}
		changes, light, before = append(changes, change), append(light, sum), frame
	}
	return changes, light
}

// stepsOn checks that a video of 30 frames a second changes most on each hit, and little between.
func (d desk) stepsOn(name string, hits []float64) {
	d.Helper()
	changes, _ := d.watch(name)
	for i, at := range hits {
		from, to := int(at*30)-3, len(changes)
		if i+1 < len(hits) {
			to = int(hits[i+1]*30) - 1
		}
		most := slices.Max(changes[from:to])
		seen := float64(from+slices.Index(changes[from:to], most)) / 30
		if between := slices.Max(changes[min(from+9, to-1):to]); math.Abs(seen-at) > 1.0/30 || between > most/4 {
			d.Errorf("%s: the hit at %.3f s is seen at %.3f s, as a change of %v with %v after it", name, at, seen, most, between)
		}
	}
}

const syncedSoup = "--seed 1 --size 64x64 --cell 2 "

func TestThePictureStepsOnHits(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	uneven, beats := []float64{0.31, 0.77, 1.9, 2.25, 2.6, 3.71}, []float64{0.3, 0.88, 1.45, 2.03, 2.61, 3.18, 3.76}
	d.record("clicks.wav", 4.5, clicks(uneven))
	d.record("late.wav", 6, func(t float64) float64 { return clicks(uneven)(t - 1.5) })
	d.record("band.mp3", 4.5, band(beats))
	for name, flags := range map[string]string{
		"clicks.mov":   syncedSoup + "--sound clicks.wav",
		"late.mov":     syncedSoup + "--sound late.wav --sound-start 1.5s",
		"reversed.mov": syncedSoup + "--sound clicks.wav --direction reverse",
		"camera.mov":   "acorn --for reels --size 64x64 --sound clicks.wav",
		"stack.mov":    "acorn --look stack --size 64x64 --sound clicks.wav",
		"liquid.mov":   "--seed 1 --look liquid --size 64x64 --cell 4 --sound clicks.wav",
	} {
		d.lifegif(flags + " --duration sound --sync -o " + name)
		d.stepsOn(name, uneven)
	}
	d.lifegif(syncedSoup + "--sound band.mp3 --duration sound --sync -o band.mov")
	d.stepsOn("band.mov", beats)

	d.write("f.toml", "sound = 'clicks.wav'\nsync = true\nseed = 1\nsize = '64x64'\ncell = 2\n[[scene]]\nduration = '1.89s'\n[[scene]]\nstart = 9\nduration = 'sound'")
	if r := d.render("film f.toml -o film.mov"); r.Frames != 135 {
		t.Errorf("the film has %d frames", r.Frames)
	}
	d.stepsOn("film.mov", uneven)
}

func TestSyncCoversTheSameRunAndFlowsWithNoHits(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	d.record("clicks.wav", 4, clicks([]float64{0.5, 1, 2.2, 3}))
	d.record("silence.wav", 4, func(float64) float64 { return 0 })
	d.record("swell.wav", 4, func(t float64) float64 { return sine(220, t) * math.Pow(math.Sin(math.Pi*t/4), 2) / 2 })
	const line = syncedSoup + "--duration 4s --frame-rate 30 --format mov "
	for _, at := range []string{"0s", "3.99s"} {
		steady := d.lifegif(line + "--glow 0 -o - --at " + at).stdout
		if d.lifegif(line+"--glow 0 --sound clicks.wav --sync -o - --at "+at).stdout != steady {
			t.Errorf("--sync changes the frame at %s", at)
		}
	}
	d.lifegif(line + "--glow 0.5 --sound silence.wav -o steady.mov")
	d.lifegif(line + "--sound silence.wav --sync -o silence.mov")
	if !bytes.Equal(d.read("steady.mov"), d.read("silence.mov")) {
		t.Error("silence changes the picture")
	}
	var reached [3]int64
	for i := range reached {
		reached[i] = d.render(fmt.Sprintf("%s--sound swell.wav --sync -o still.png --at %ds", line, i+1)).Start
	}
	if reached[0] == 0 || reached[1]-reached[0] < 2*reached[0] || reached[2]-reached[1] < 2*reached[0] {
		t.Errorf("it does not flow with the loudness, but passes generations %v", reached)
	}
	d.succeed("ffmpeg", "-f", "lavfi", "-i", "anoisesrc=c=pink:d=4:seed=1", "rain.wav")
	d.lifegif(line + "--glow 0 --sound rain.wav --sync -o rain.mov")
	if changes, _ := d.watch("rain.mov"); slices.Contains(changes[20:110], 0) {
		t.Errorf("steady noise is taken for hits: %v", changes)
	}
	d.lifegif("block --start 100 --size 64x64 --duration 4s --sound swell.wav --sync -o glow.mov")
	if _, light := d.watch("glow.mov"); light[60] <= light[30] || light[30] <= light[2] || light[110] >= light[90] {
		t.Errorf("the glow does not swell: %v", light)
	}
}

// loudest returns where the loudest sample of the first 0.8 s is.
func loudest(samples []float32) int {
	return slices.Index(samples, slices.Max(samples[:0.8*sampleRate]))
}

func TestAVoiceKeepsTimeWithItsScene(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	testtool.Need(t, "espeak-ng")
	d := newDesk(t)
	const scene = "[[scene]]\npattern = 'glider'\n"
	d.write("film/f.toml", "size = '32x32'\n"+scene+"voice = 'one.wav'\n"+scene+"duration = '1.3s'\n"+scene+"voice = 'two.wav'\n"+scene+"voice = 'one.wav'\nduration = '0.5s'")
	d.succeed("espeak-ng", "-w", "film/one.wav", "A glider moves.")
	d.succeed("espeak-ng", "-w", "film/two.wav", "It never stops.")
	one, two := d.listen("film/one.wav"), d.listen("film/two.wav")
	if said := d.lifegif("film film/f.toml -o out.mov").stderr; !strings.Contains(said, "scene 4 lasts 500ms, so its voice") {
		t.Errorf("no note of the cut in %q", said)
	}
	got, third := d.listen("out.mov"), len(one)+1.3*sampleRate
	if want := third + len(two) + sampleRate/2; math.Abs(float64(len(got)-want)) > sampleRate/15 {
		t.Fatalf("the film has %d samples, want %d", len(got), want)
	}
	for at, voice := range map[int][]float32{0: one, third: two} {
		// Resampling may round a length by a sample or two.
		if late := loudest(got[at:]) - loudest(voice); late < -2 || late > 2 || peak(got[at:], 0, 0.8) < peak(voice, 0, 0.8)/2 {
			t.Errorf("the voice at sample %d is %d samples late, or faint", at, late)
		}
	}
	d.lifegif("film film/f.toml --sound life -o out.mp4")
	d.lifegif("film film/f.toml --at 2s")
	d.fails("film film/f.toml -o out.gif", 2, "cannot hold a scene's voice")
	d.fails("film film/f.toml --format mp4 -o film/two.wav -q", 2, "not overwritten")
	for keys, says := range map[string]string{
		scene + "voice = '../out.mov'": "--allow", scene + "voice = 'none.wav'": "g.toml:3:1", "voice = 'one.wav'\n" + scene: "under [[scene]]",
	} {
		d.write("film/g.toml", keys)
		d.fails("film film/g.toml -o g.mp4", 1, says)
	}
}

func TestFlagsThatNeedASoundFile(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for _, flags := range []string{"--sync", "--sync --sound life", "--sound-start 1s", "--duration sound"} {
		d.fails("glider -o out.mp4 "+flags, 2, "needs an audio file")
	}
}
