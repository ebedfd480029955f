package main_test

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
)

var update = flag.Bool("update", false, "rewrite the golden pictures, which are then to be looked at")

// TestGoldenPictures holds one frame of each way to draw. GOLDEN stands for their folder.
func TestGoldenPictures(t *testing.T) {
	folder, err := filepath.Abs("testdata/golden")
	if err != nil {
		t.Fatal(err)
	}
	for name, line := range map[string]string{
		"crisp":       "gosper-gun --cell 6 --caption Gun --counter --at 1s",
		"ruled":       "lwss --palette wiki --shape round --cell 10 --at 0.5s",
		"far":         "acorn --start 2000 -n 10 --size 160x160 --graph --at 0.5s",
		"glow":        "r-pentomino --size 160x160 -n 60 --glow 0.6 --frame-rate 30 --tween grow --grid lines --at 3.03s",
		"hexagons":    "hex-snowflake --size 160x160 -n 20 --at 1s",
		"states":      "wireworld --size 200x120 --at 1s",
		"origin":      "--seed 3 --board 40x30 --cell 4 --color-by origin --transparent --format apng -n 30 --at 1s",
		"explain":     "glider --explain --size 300x260 --at 3s",
		"strip":       "glider --strip 3 --explain --palette paper --cell 16 --size 400x220",
		"stack":       "acorn --look stack --size 150x200 --glow 0.5 --frame-rate 30 --at 3.03s",
		"liquid":      "r-pentomino --look liquid --size 160x160 --at 3.06s",
		"film-labels": "film GOLDEN/film.toml --at 1s",
		"film-fade":   "film GOLDEN/film.toml --at 2.25s",
		"film-panels": "film GOLDEN/film.toml --at 3.5s",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, golden := newDesk(t), filepath.Join(folder, name+".png")
			made, args := d.path("frame.png"), strings.Fields(line)
			if *update {
				made = golden
			}
			for i := range args {
				args[i] = strings.Replace(args[i], "GOLDEN", folder, 1)
			}
			d.succeed("lifegif", append(args, "-o", made)...)
			if wrong := d.differingBytes(made, golden); wrong > 0 {
				t.Errorf("%d bytes of pixels differ from %s; if that is meant, run go test ./cmd/lifegif -run Golden -update", wrong, golden)
			}
		})
	}
}

// differingBytes compares two pictures. It allows for processors that round a sum of products otherwise.
func (d desk) differingBytes(path, other string) (n int) {
	const rounding = 2
	pixels := func(path string) []uint8 {
		img, err := imaging.Open(path)
		d.must(err)
		return imaging.Clone(img).Pix
	}
	a, b := pixels(path), pixels(other)
	if len(a) != len(b) {
		return max(len(a), len(b))
	}
	for i := range a {
		if max(a[i], b[i])-min(a[i], b[i]) > rounding {
			n++
		}
	}
	return n
}
