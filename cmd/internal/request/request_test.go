package request

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/cmd/internal/flags"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// parse reads a command line with Kong alone, and returns what it made of it.
func parse(words ...string) (Flags, *kong.Context, error) {
	var cli struct {
		Render Flags `cmd:"" default:"withargs"`
	}
	parsed, err := kong.Must(&cli, KongOptions()...).Parse(words)
	return cli.Render, parsed, err
}

// plain makes flags comparable: a palette holds a function.
func plain(f Flags) (Flags, string) {
	name := f.Picture.Palette.String()
	f.Picture.Palette = flags.Palette{}
	return f, name
}

func same(a, b Flags) bool {
	a, paletteA := plain(a)
	b, paletteB := plain(b)
	return reflect.DeepEqual(a, b) && paletteA == paletteB
}

// rightValues returns some values that a flag takes.
func rightValues(f Flag) []string {
	samples := []string{"true", "7", "-90", "0.25", "1/8", "2^20", "all", "1m30s", "10MB", "64x48", "-4,-4,64,48", "it's a $word", "-x.gif"}
	return slices.DeleteFunc(append(samples, f.Choices...), func(text string) bool {
		return New().With(f.Name, text).Err() != nil || f.Name == Pattern && text[0] == '-'
	})
}

func TestARequestSurvivesItsCommandAndItsJSON(t *testing.T) {
	for _, f := range List() {
		if len(rightValues(f)) == 0 || f.Group == "" || f.Help == "" {
			t.Fatalf("--%s needs a group, help, and a sample value in this test", f.Name)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		r := New()
		for _, f := range rapid.SliceOf(rapid.SampledFrom(List())).Draw(t, "flags") {
			r = r.With(f.Name, rapid.SampledFrom(rightValues(f)).Draw(t, f.Name))
		}
		read, parsed, err := parse(r.Words()...)
		if err != nil || !same(read, r.Flags) || !same(Typed(parsed).Flags, r.Flags) {
			t.Fatalf("%s is read as %+v, %v", r.Command(), read, err)
		}
		if back := fromTOML(t, r.TOML(), ""); !same(back.Flags, r.Flags) {
			t.Fatalf("%s comes back from TOML as %s", r.Command(), back.Command())
		}
		var settings []Setting
		if data, err := json.Marshal(r.Given()); err != nil || json.Unmarshal(data, &settings) != nil || !same(New(settings...).Flags, r.Flags) {
			t.Fatalf("%s comes back from JSON as %v", r.Command(), settings)
		}
	})
}

func TestARequestNeverChanges(t *testing.T) {
	base := New().With("hold", "1s").With("counter", "true")
	over := base.With("hold", "2s").With("counter", "false").With("shape", "dot").Without("shape")
	if got := base.Command(); got != "lifegif render --hold 1s --counter" || *base.Time.Hold != flags.Duration(time.Second) {
		t.Errorf("the first became %s", got)
	}
	if got := base.WithAll(over.Given()).Command(); got != "lifegif render --hold 2s" || over.Picture.Shape != "square" || over.Has("shape") {
		t.Errorf("the second is %s, with shape %q", got, over.Picture.Shape)
	}
}

func TestTOML(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "mine"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string][]string{
		`size = [64, 48]`:                      {"--size", "64x48"},
		`view = [-4, -4, 48, 27]`:              {"--view=-4,-4,48,27"},
		`generations = 1e9`:                    {"-n", "1e+09"},
		`duration = 2.5`:                       {"--duration", "2.5"},
		`counter = true`:                       {"--counter"},
		`caption = "a.rle"`:                    {"--caption", "a.rle"},
		`pattern = "glider"`:                   {"glider"},
		`pattern = "x=3,y=1,rule=B3/S23\n3o!"`: {"x=3,y=1,rule=B3/S23\n3o!"},
		`pattern = "mine"`:                     {filepath.Join(folder, "mine")},
		`pattern = "gone.rle"`:                 {filepath.Join(folder, "gone.rle")},
		`palette = "#000,#fff"`:                {"--palette", "#000,#fff"},
		`output = "out"`:                       {"-o", filepath.Join(folder, "out")},
	} {
		if r := fromTOML(t, line, folder); r.Err() != nil || !slices.Equal(r.Words(), want) {
			t.Errorf("%s: got %q, %v; want %q", line, r.Words(), r.Err(), want)
		}
	}
	for line, want := range map[string]string{
		`pallete = "neon"`: `did you mean "palette"?`,
		`shape = "rond"`:   `did you mean "round"?`,
		`step = 0`:         `--step: found "0"`,
		`step = [1, 2]`:    "one value",
		`hold = {a = 1}`:   "not a table",
		`counter = 3`:      "--counter",
	} {
		_, err := fromTOML(t, line, folder).With("fps", "5").Options(flags.Loaded{})
		if !errors.Is(err, flags.ErrUsage) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func fromTOML(t rapid.TB, text, folder string) Request {
	var keys map[string]any
	if err := toml.Unmarshal([]byte(text), &keys); err != nil {
		t.Fatal(err)
	}
	r := New()
	for name, value := range keys {
		r = r.WithTOML(name, value, folder)
	}
	return r
}

func TestPresetsAndSeedDefaultsNeedNoCommandLine(t *testing.T) {
	soup, err := New().With("seed", "1").With("for", "reels").Prepare(t.Context())
	if err != nil || soup.To.Format != "mp4" || soup.Options.Start == 0 || soup.Seed.Board.Height <= soup.Seed.Board.Width {
		t.Errorf("a reel of a soup: %+v, %v", soup, err)
	}
	words, err := New().With("text", "Hi").Prepare(t.Context())
	if err != nil || !words.Options.Subject.Legible {
		t.Errorf("words: %+v, %v", words, err)
	}
}
