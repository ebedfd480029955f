package film_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/text/encoding/unicode"

	"github.com/lifegif/lifegif/cmd/internal/film"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/cmd/internal/testtool"
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// glider is three lines of a film.
const glider = "[[scene]]\npattern = 'glider'\nduration = 1\n"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// prepare reads a film under a command line of names and values.
func prepare(t *testing.T, text string, typed ...string) (*film.Job, error) {
	f, err := film.Read(strings.NewReader(text), "f.toml")
	if err != nil {
		return nil, err
	}
	r := request.New()
	for pair := range slices.Chunk(typed, 2) {
		r = r.With(pair[0], pair[1])
	}
	return f.Prepare(t.Context(), r, false)
}

func TestAMistakeNamesItsPlaceAndAWayOut(t *testing.T) {
	const key, label, panel = "[[scene.key]]\n", "[[scene.label]]\n", "[[scene.panel]]\n"
	for _, c := range []struct{ text, place, says string }{
		{"", "1:1", "[[scene]]"},
		{glider + "fps = = 1", "4:7", "not TOML"},
		{glider + "duration = 2", "4:1", "already defined"},
		{"\ufeffpalete = 'x'\r\n" + glider, "1:1", `did you mean "palette"`},
		{"palette = 'embr'\n" + glider + glider, "1:1", `did you mean "ember"`},
		{"[[scenes]]", "1:3", `did you mean "scene"`},
		{"[scene]\npattern = 'glider'", "1:2", "double brackets"},
		{glider + "n = 5", "4:1", `"generations"`},
		{glider + glider + "fps = 'x'", "7:1", `found "x"`},
		{glider + glider + "fps = 5000", "7:1", "from 0.01 to 1000"},
		{glider + "hold = 3\ntrail = 2", "4:1", "leaves nothing"},
		{glider + "view = {x = 1}", "4:1", "not a table"},
		{glider + "rule = 'B9'", "4:1", "0 to 8"},
		{glider + "[[scene]]\npattern = 'glidr'", "5:1", `did you mean "glider"`},
		{glider + "[[scene]]\nfps = 3", "4:3", "no seed"},
		{glider + "transition = 'fad'", "4:1", `did you mean "fade"`},
		{glider + panel + "transition = 'fade'", "5:1", "whole scene"},
		{glider + "font = 'film_test.go'", "4:1", "not a TrueType"},
		{"output = 'x.gif'\n" + glider, "1:1", "command line only"},
		{"allow = ['/']\n" + glider, "1:1", "command line only"},
		{glider + `font = "C:\Users\a.ttf"`, "4:13", "single quotes"},
		{glider + `font = "C:\Windows\a.ttf"`, "4:11", "single quotes"},
		{glider + `font = "fonts\bold.ttf"`, "4:1", "single quotes"},
		{glider + "caption = 'caf\xe9'", "4:15", "as UTF-8"},
		{"[\x00[\x00", "1:2", "as UTF-8"},
		{glider + "ffmpeg = 'x'", "4:1", "command line only"},
		{glider + panel + "output = 'x'", "5:1", "command line only"},
		{glider + glider + "size = '64x64'", "7:1", "whole film"},
		{glider + "sound = 'life'\n" + glider, "4:1", "whole film"},
		{glider + "[[label]]", "4:3", "[[scene.label]]"},
		{glider + label + "text = 'é'\n" + label + "  txt = 'a'", "7:3", `did you mean "text"`},
		{glider + label + "text = 'a'\npalette = 'neon'", "6:1", "move it up"},
		{glider + "label = [{text = 'é'}, {text = 'b', place = 'botom'}]", "4:37", `did you mean "bottom"`},
		{glider + label + "place = 'top'", "4:3", "a text, an image, a cell or a box"},
		{glider + label + "text = 5", "5:1", "in quotes"},
		{glider + label + "text = 'a'\nto = 0", "6:1", "end after it begins"},
		{glider + label + "text = 'a'\nvelocity = [1, 1]", "4:3", "a cell or a box"},
		{glider + label + "text = 'a'\ncell = [1, 2, 3]", "6:1", "two whole numbers"},
		{glider + label + "text = '" + strings.Repeat("a", 501) + "'", "4:3", "500 characters"},
		{glider + label + "image = 'none.png'", "5:1", "none.png"},
		{glider + label + "image = 'film_test.go'", "5:1", "not a PNG"},
		{glider + key + "generation = 1", "4:3", "its time"},
		{glider + key + "at = 1", "4:3", "a generation, a view"},
		{glider + key + "at = 1\ngeneration = 1.5", "6:1", "whole number"},
		{glider + key + "at = 1\nview = [0, 0, 0, 4]", "6:1", "X,Y,W,H"},
		{glider + key + "at = 1\ngeneration = 1\nease = 'inout'", "7:1", `did you mean "in-out"`},
		{glider + key + "at = 1\ngeneration = 1\n" + key + "at = 1\ngeneration = 2", "7:3", "later than"},
		{strings.Repeat(glider, 201), "601:3", "200 [[scene]]"},
		{glider + strings.Repeat(panel, 17), "20:3", "16 [[scene.panel]]"},
		{glider + strings.Repeat(label, 101), "104:3", "100 [[scene.label]]"},
		{glider + strings.Repeat(key, 1001), "1004:3", "1000 [[scene.key]]"},
		{glider + "[[scene]]\npattern = 'glider'\nduration = '1h'", "4:3", "an hour"},
		{"[[scene]]\npattern = 'glider'\nkey = [{at = '999h', generation = 1}]", "1:3", "an hour"},
		{strings.Repeat("a.", 9) + "a = 1", "1:1", "not a film"},
	} {
		if _, err := prepare(t, c.text); err == nil || !strings.HasPrefix(err.Error(), "f.toml:"+c.place+": ") || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.200q: got %v; want %q at %s", c.text, err, c.says, c.place)
		}
	}
}

func TestAHugeFileOrPictureIsRefusedUnread(t *testing.T) {
	var keys strings.Builder
	for i := range 90_000 {
		fmt.Fprintf(&keys, "k%d=1\n", i)
	}
	t.Chdir(t.TempDir())
	for name, size := range map[string]string{"huge": "\x00\x40\x00\x40", "wide": "\x01\x40\x01\x00", "empty": "\x00\x00\x01\x00"} {
		must(t, os.WriteFile(name, []byte("GIF89a"+size+"\x00\x00\x00"), 0o666))
	}
	for text, says := range map[string]string{
		strings.Repeat("#\n", 600_000): "1 MiB", keys.String(): "200 keys", glider + "label = [{image = 'huge'}]": "64 megapixels",
		glider + "label = [{image = 'wide'}]": "16384 px a side", glider + "label = [{image = 'empty'}]": "from 1 to",
	} {
		if _, err := prepare(t, text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v; want %q", err, says)
		}
	}
}

func TestAFilmMayBeInUTF16(t *testing.T) {
	const text = glider + "caption = 'Grüße'\r\n"
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		saved, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		must(t, err)
		j, err := prepare(t, saved)
		must(t, err)
		if j.Options.Caption != "Grüße" {
			t.Errorf("the caption is %q", j.Options.Caption)
		}
	}
}

func TestAFilmMayOnlyLowerTheMemoryCap(t *testing.T) {
	const more, less = "max-memory = '1GiB'\n", "max-memory = '8MiB'\n"
	j, err := prepare(t, more+glider+glider+more+glider+less+glider+"[[scene.panel]]\n"+more, "max-memory", "64MiB")
	must(t, err)
	caps := []int64{j.Options.World.MaxMemory >> 20}
	for _, s := range j.Scenes {
		caps = append(caps, s.Panels[0].World.MaxMemory>>20)
	}
	if !slices.Equal(caps, []int64{64, 64, 64, 8, 64}) || len(j.Notes) != 1 {
		t.Errorf("the caps are %v MiB, and the notes %q", caps, j.Notes)
	}
	j, err = prepare(t, "max-memory = '999GiB'\n"+glider)
	must(t, err)
	if got := j.Options.World.MaxMemory; got > 4<<30 {
		t.Errorf("with no flag, the cap is %d", got)
	}
}

func TestEachLevelWinsOverTheOneAbove(t *testing.T) {
	j, err := prepare(t, `
		trail = 1
		fps = 5
		seed = 7
		size = "200x100"
		[[scene]]
		[[scene]]
		pattern = "glider"
		trail = 3
		key = [{at = 1, generation = 9}]
		  [[scene.panel]]
		  [[scene.panel]]
		  trail = 4
		  random = true
		  key = [{at = 2, generation = 5}]
	`, "trail", "2")
	must(t, err)
	soup, ship, other := j.Scenes[0].Panels[0], j.Scenes[1].Panels[0], j.Scenes[1].Panels[1]
	if got := []int{soup.Trail, ship.Trail, other.Trail}; !slices.Equal(got, []int{2, 3, 4}) || other.FPS != 5 {
		t.Errorf("the trails are %v, and the pace %v", got, other.FPS)
	}
	if *ship.Keys[0].Generation != 9 || *other.Keys[0].Generation != 5 || ship.Seed.Pattern.Population() != 5 {
		t.Errorf("the panels are %+v and %+v", ship, other)
	}
	if soup.Seed.Board.Width != 50 || other.Seed.Board.Width != 23 {
		t.Errorf("soups of 4 px a cell do not fill their panels: %v and %v", soup.Seed.Board, other.Seed.Board)
	}
}

func TestPanelsShareASoupThatTheyInherit(t *testing.T) {
	for text, want := range map[string]int{
		"random = true\n[[scene]]\npanel = [{}, {rule = 'HighLife'}]": 1, "[[scene]]\npanel = [{random = true}, {random = true}]": 2,
	} {
		j, err := prepare(t, text)
		must(t, err)
		a, b := j.Scenes[0].Panels[0].Seed.Pattern, j.Scenes[0].Panels[1].Seed.Pattern
		if same := a.Equal(b); len(j.Notes) != want || same != (want == 1) {
			t.Errorf("%q: the soups are the same: %v; the notes are %q", text, same, j.Notes)
		}
	}
}

func TestTheCommandLineWinsOverTheFile(t *testing.T) {
	const file = "size = '64x48'\nformat = 'apng'\n" + glider + glider
	for _, c := range []struct {
		text  string
		typed []string
		want  string
	}{
		{glider + glider, nil, "gif (1280,720) []"},
		{file, nil, "apng (64,48) []"},
		{file, []string{"output", "x.gif", "size", "32x32"}, "gif (32,32) []"},
		{file, []string{"for", "reels", "format", "mp4"}, "mp4 (1080,1920) []"},
		{file, []string{"for", "discord"}, "apng (64,48) []"},
		{glider + "size = '64x48'\n" + glider + "size = [64, 48]", []string{"size", "8x8"}, "gif (8,8) []"},
		{file, []string{"duration", "3s"}, "apng (64,48) [--duration 3s on the command line does nothing, as every scene has its own]"},
	} {
		j, err := prepare(t, c.text, c.typed...)
		must(t, err)
		if got := fmt.Sprint(j.To.Format, " ", j.Options.Size, " ", j.Notes); got != c.want {
			t.Errorf("%q: got %s, want %s", c.typed, got, c.want)
		}
	}
}

func TestKeysAndNotAPresetSayHowLongASceneIs(t *testing.T) {
	j, err := prepare(t, "[[scene]]\npattern = 'glider'\nend-hold = 1\nkey = [{at = 2, generation = 8}]", "for", "reels", "size", "54x96")
	must(t, err)
	p, _, err := j.Plan(t.Context(), nil)
	must(t, err)
	if p.Duration != 3*time.Second || p.Frames != 90 || p.Generation(89) != 8 {
		t.Errorf("it lasts %v in %d frames, and ends at generation %d", p.Duration, p.Frames, p.Generation(89))
	}
}

func openStored(t *testing.T, name string) *film.Job {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS("testdata/stored")))
	must(t, os.WriteFile(filepath.Join(folder, "font.ttf"), goitalic.TTF, 0o666))
	f, err := film.Open(filepath.Join(folder, name))
	must(t, err)
	j, err := f.Prepare(t.Context(), request.New(), false)
	must(t, err)
	return j
}

func TestStoredFilmsOpenWhole(t *testing.T) {
	if o := openStored(t, "raw.toml").Options; o.Output.PixelFormat != encode.RGBA || o.Size.X != 16 {
		t.Errorf("raw.toml gives %+v", o)
	}
	j := openStored(t, "every-key.toml")
	p, _, err := j.Plan(t.Context(), nil)
	must(t, err)
	if p.Frames != 60 || p.Size.X != 160 || p.Output.Format != encode.WebM || !j.Options.Music || len(p.Notes) != 1 ||
		!strings.HasPrefix(p.Notes[0], "scene 3: the last block stands at generation 131, after") {
		t.Errorf("got %d frames of %v as %s, and the notes %q", p.Frames, p.Size, p.Output.Format, p.Notes)
	}
	for frame, want := range map[int]int64{0: 0, 5: 8, 10: 1024, 15: 4, 20: 2, 39: 0} {
		if got := p.Generation(frame); got != want {
			t.Errorf("frame %d shows generation %d, want %d", frame, got, want)
		}
	}
	first, second := j.Scenes[0].Panels[0], j.Scenes[1]
	if k := first.Keys[3]; k.At != 1200*time.Millisecond || k.View != (sim.Rect{X: -20, Y: -20, W: 640, H: 360}) || k.Ease != clip.EaseInOut {
		t.Errorf("the fourth key is %+v", k)
	}
	words, picture, ship := first.Labels[0], first.Labels[1], first.Labels[2]
	if words != (clip.Label{Text: "Two\nlines", Place: "top-left", From: 200 * time.Millisecond, To: 1500 * time.Millisecond, Scale: 0.8}) ||
		picture.Image.Bounds().Dx() != 8 || *ship.Cell != (sim.Point{X: 1, Y: 1}) || ship.Box.W != 5 || ship.Velocity != [2]float64{0.25, 0.25} {
		t.Errorf("the labels are %+v", first.Labels)
	}
	if !second.FadeIn || len(second.Labels) != 1 || len(second.Panels[0].Labels) != 1 || len(second.Panels[1].Labels) != 2 || j.Scenes[4].Panels[0].Font == nil {
		t.Errorf("the second scene is %+v", second)
	}
	for at := time.Duration(0); at < p.Duration; at += time.Second / 2 {
		_, err := p.Still(t.Context(), at)
		must(t, err)
	}
}

func TestTheStoredNarratedFilmOpensWhole(t *testing.T) {
	testtool.Need(t, "ffmpeg")
	j := openStored(t, "narrated.toml")
	p, _, err := j.Plan(t.Context(), nil)
	must(t, err)
	if v := p.Output.Voices; p.Frames != 18 || !j.Options.Sync || len(v) != 1 || v[0].To != 200*time.Millisecond {
		t.Errorf("it has %d frames, and the voices %v", p.Frames, v)
	}
}

func storedTexts(t testing.TB) (texts []string) {
	paths, err := filepath.Glob("testdata/stored/*.toml")
	must(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

func TestEveryFlagIsInAStoredFilm(t *testing.T) {
	all := strings.Join(storedTexts(t), "\n")
	for _, name := range request.Names() {
		if name != "output" && name != "ffmpeg" && !regexp.MustCompile(`(?m)^ *`+name+` = `).MatchString(all) {
			t.Errorf("no film in testdata/stored has the key %s; add one that does", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range append(storedTexts(f), glider, "scene = [{panel = [{key = [{at = 1}]}, 2], a.b = [[{}]]}]") {
		f.Add(text)
	}
	placed := regexp.MustCompile(`^f\.toml:\d+:\d+: `)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := film.Read(strings.NewReader(text), "f.toml"); err != nil && len(text) <= 1<<20 && !placed.MatchString(err.Error()) {
			t.Errorf("%v has no place", err)
		}
	})
}
