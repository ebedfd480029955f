package main_test

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font/gofont/goitalic"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

// shortFilm has a little of everything, and lasts four seconds.
const shortFilm = `
size = "128x72"
frame-rate = 10

[[scene]]
pattern = "r-pentomino"
glow = 0.3
key = [{at = 0, view = [-8, -4, 16, 9]}, {at = 1, generation = 30}, {at = 1.55, generation = 12, view = [-32, -18, 64, 36]}]
label = [{text = "R", box = [0, 0, 3, 3], from = 0.2, to = 1.2}]

[[scene]]
seed = 3
generations = 15
transition = "fade"
graph = true
panel = [{}, {rule = "HighLife", palette = "paper"}]

[[scene]]
pattern = "glider"
duration = 1.45
direction = "bounce"
transition = "fade"
`

func (d desk) pixels(name string) []byte {
	d.Helper()
	img, err := imaging.Open(d.path(name))
	d.must(err)
	return imaging.Clone(img).Pix
}

func TestAFilmOfOnePlainSceneIsTheCommand(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for command, film := range map[string]string{
		"gosper-gun --cell 2": "[[scene]]\npattern = 'gosper-gun'\ncell = 2",
		"--seed 4 --size 64x48 -n 9 --counter --palette neon": "palette = 'neon'\n[[scene]]\nseed = 4\nsize = [64, 48]\ngenerations = 9\ncounter = true",
		"--text Hi --cell 1 --duration 2s --frame-rate 20":    "text = 'Hi'\nframe-rate = 20\ncell = 1\n[[scene]]\nduration = '2s'",
	} {
		d.write("f.toml", film)
		for _, format := range []string{"gif", "apng", "raw"} {
			if to := " -o - --format " + format; d.lifegif("film f.toml"+to).stdout != d.lifegif(command+to).stdout {
				t.Errorf("%s: the film's %s differs", command, format)
			}
		}
	}
}

func TestEachSceneHasTheFramesOfItsCommand(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const shared = " --size 64x48 --duration 1s --format raw -o -"
	d.write("films/seed.rle", "x = 3, y = 3\nb2o$2o$bo!")
	d.write("films/f.toml", "[[scene]]\npattern = 'seed.rle'\nshape = 'dot'\n[[scene]]\nseed = 2\npalette = 'ocean'\ndirection = 'reverse'")
	want := d.lifegif("films/seed.rle --shape dot"+shared).stdout + d.lifegif("--seed 2 --palette ocean --direction reverse"+shared).stdout
	if got := d.lifegif("film films/f.toml" + shared).stdout; got != want {
		t.Errorf("the film has %d bytes, the commands %d, and they differ", len(got), len(want))
	}
}

func TestAtWritesThatFrameOfAFilm(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("f.toml", shortFilm)
	if r := d.render("film f.toml -o frames/"); r.Frames != 40 || r.Width != 128 {
		t.Fatalf("got %+v", r)
	}
	for _, at := range []float64{0, 0.35, 1.2, 1.57, 1.6, 1.8, 2.09, 2.3, 2.6, 2.9, 3.3, 4} {
		r := d.render(fmt.Sprint("film f.toml --at ", at))
		if want := fmt.Sprintf("frames/frame-%04d.png", min(int(at*10+1e-6), 39)); r.Frames != 1 || !bytes.Equal(d.pixels(r.Output), d.pixels(want)) {
			t.Errorf("--at %v is not %s: %+v", at, want, r)
		}
	}
	d.refused(d.try("lifegif", "film", "f.toml", "--at", "4.1"), 2, "lasts 4s")
	d.refused(d.try("lifegif", "film", "f.toml", "--at", "1", "-o", "x.gif"), 2, "one PNG")
	d.refused(d.try("lifegif", "film", "f.toml", "-o", "x.png"), 2, "--at")
	d.refused(d.try("lifegif", "f.toml"), 2, "lifegif film f.toml")
}

func TestAtWritesThatFrameOfAClip(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for _, command := range []string{"acorn --cell 2 -n 30 --fps 10", "--seed 1 --board 40x30 -n 30 --fps 10 --max-size 15kB"} {
		all, err := gif.DecodeAll(strings.NewReader(d.lifegif(command + " --format gif -o -").stdout))
		d.must(err)
		screen, elapsed := imaging.Clone(all.Image[0]), 0
		for i := 0; elapsed <= 125; i++ {
			screen, elapsed = imaging.Overlay(screen, all.Image[i], all.Image[i].Rect.Min, 1), elapsed+all.Delay[i]
		}
		if d.lifegif(command + " --at 1.25s -o at.png"); !bytes.Equal(d.pixels("at.png"), screen.Pix) {
			t.Errorf("%s: the still is not the GIF's frame", command)
		}
	}
	const reel = "acorn --for reels --size 36x64 --duration 2s"
	d.lifegif(reel + " --sound life --at 1.5s")
	frames := d.lifegif(reel + " --format raw --pix-fmt rgba -o -").stdout
	if size := 36 * 64 * 4; string(d.pixels("acorn.png")) != frames[45*size:46*size] {
		t.Error("the still is not the frame of the preset's video")
	}
}

func TestAFilmInEveryFormat(t *testing.T) {
	t.Parallel()
	testtool.Need(t, "ffmpeg")
	d := newDesk(t)
	d.write("f.toml", shortFilm)
	want := []byte(d.lifegif("film f.toml --format raw -o -").stdout)
	for format, worst := range map[string]float64{"apng": 0, "gif": 2, "y4m": 12, "mp4": 12, "webm": 12, "mov": 12} {
		got := d.decode(d.render("film f.toml --format " + format).Output)
		var sum float64
		for i := range min(len(got), len(want)) {
			sum += math.Abs(float64(got[i]) - float64(want[i]))
		}
		if len(got) != len(want) || sum/float64(len(want)) > worst {
			t.Errorf("%s has %d bytes of %d, each off by %.1f", format, len(got), len(want), sum/float64(len(want)))
		}
	}
	if d.lifegif("film f.toml -o f.webp"); !bytes.Contains(d.read("f.webp"), []byte("ANMF")) {
		t.Error("the WebP is no animation")
	}
	if d.lifegif("film f.toml --transparent --at 2.9"); d.pixels("f.png")[3] != 0 {
		t.Error("the background is not clear")
	}
}

func TestAFilmTakesPresetsBudgetsAndSound(t *testing.T) {
	t.Parallel()
	testtool.Need(t, "ffmpeg")
	d := newDesk(t)
	d.write("films/f.toml", shortFilm)
	d.write("films/song.toml", "sound = 'song.wav'\nformat = 'webm'\n"+shortFilm)
	d.succeed("ffmpeg", "-f", "lavfi", "-i", "sine=duration=1", "films/song.wav")
	for line, want := range map[string]string{"f.toml --for reels --size 72x128 --sound life": "h264 aac", "song.toml": "vp9 opus"} {
		name := d.render("film films/" + line).Output
		codecs := d.succeed("ffprobe", "-v", "error", "-show_entries", "stream=codec_name", "-of", "csv=p=0", name).stdout
		if p := d.probe(name); strings.Join(strings.Fields(codecs), " ") != want || p.Frames != 40 || math.Abs(p.Seconds-4) > 0.1 {
			t.Errorf("%s: got %q and %+v", line, codecs, p)
		}
	}
	for line, most := range map[string]int64{"--for slack-emoji": 128_000, "--max-size 25kB": 25_000, "--max-size 12kB --format mp4": 12_000} {
		if r := d.render("film films/f.toml " + line); r.Bytes > most || math.Abs(r.Duration-4) > 0.01 {
			t.Errorf("%s: got %+v", line, r)
		}
	}
}

func TestAWrongFilmWritesNothingAndNoInputIsReplaced(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("f.toml", shortFilm+"[[scene]]\npattern = 'glidr'")
	d.write("logo.toml", shortFilm+"label = [{image = 'logo.png'}]")
	d.must(imaging.Save(image.NewGray(image.Rect(0, 0, 2, 2)), d.path("logo.png")))
	before := d.contents()
	d.refused(d.try("lifegif", "film", "f.toml", "-o", "frames/"), 1, "f.toml:24:1: ")
	d.refused(d.try("lifegif", "film", "f.toml", "--at", "0"), 1, "f.toml:24:1: ")
	d.refused(d.try("lifegif", "film", "logo.toml", "--at", "0", "-o", "logo.png"), 2, "not overwritten")
	d.refused(d.try("lifegif", "film", "logo.toml", "--format", "gif", "-o", "logo.toml"), 2, "not overwritten")
	d.unchanged(before)
	if r := d.render("film logo.toml --at 0"); r.Output == "logo.png" {
		t.Error("the still took the name of the label's picture")
	}
}

func TestAFontSetsLabelsAndCaptions(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("italic.ttf", string(goitalic.TTF))
	d.write("f.toml", "size = '160x90'\npattern = 'block'\n[[scene]]\nduration = 1\n[[scene]]\npanel = [{}, {}]\nlabel = [{text = 'Words'}]")
	for _, line := range []string{"film f.toml --at 1.5 -o -", "block --caption Words --at 0 -o -"} {
		if d.lifegif(line).stdout == d.lifegif(line+" --font italic.ttf").stdout {
			t.Errorf("%s: --font changes nothing", line)
		}
	}
}

func TestTheFilmInTheManualRendersAtEachStep(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	page, err := os.ReadFile("../../docs/films.md")
	d.must(err)
	var film string
	for _, block := range regexp.MustCompile("(?s)```toml\r?\n(.*?)```").FindAllSubmatch(page, -1) {
		film += string(block[1])
		d.write("lesson.toml", film)
		if r := d.render("film lesson.toml --size 160x90 --frame-rate 2"); len(r.Notes) > 0 {
			t.Errorf("with %s: %q", block[1], r.Notes)
		}
	}
	if r := d.render("film lesson.toml --size 160x90 --frame-rate 2"); r.Duration != 20 {
		t.Errorf("it lasts %vs", r.Duration)
	}
}

// A film that names a file from elsewhere is drawn with a built-in pattern where that file is missing.
func TestExampleFilms(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	paths, err := filepath.Glob("../../examples/films/*.toml")
	if err != nil || len(paths) < 3 {
		t.Fatal(paths, err)
	}
	elsewhere := regexp.MustCompile(`(?m)^pattern = "(/.*)"`)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			d := newDesk(t)
			d.must(os.CopyFS(d.dir, os.DirFS(filepath.Dir(path))))
			line := "film " + filepath.Base(path) + " --size 320x180 --frame-rate 1 -o out.gif"
			if m := elsewhere.FindSubmatch(d.read(filepath.Base(path))); m != nil {
				if _, err := os.Stat(string(m[1])); err != nil {
					t.Logf("%v, so a gun stands in", err)
					line += " gosper-gun"
				} else {
					line += " " + string(regexp.MustCompile(`--allow \S+`).Find(d.read(filepath.Base(path))))
				}
			}
			r := d.render(line)
			all, err := gif.DecodeAll(bytes.NewReader(d.read("out.gif")))
			d.must(err)
			if r.Duration < 15 || len(all.Image) < r.Frames/2 || len(r.Notes) > 0 {
				t.Errorf("got %+v, with %d frames that differ", r, len(all.Image))
			}
		})
	}
}
