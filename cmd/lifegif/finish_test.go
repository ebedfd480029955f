package main_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

var orange, navy = color.RGBA{0xff, 0x5a, 0x1f, 0xff}, color.RGBA{0x14, 0x21, 0x3d, 0xff}

// writeLogo saves an orange disc over a hairline, which is too thin for any dot.
func writeLogo(d desk, line string) {
	d.write("logo.svg", `<svg viewBox="0 0 100 100"><circle cx="50" cy="45" r="35" fill="#FF5A1F"/><path d="M15 88h70v1.5H15z" fill="`+line+`"/></svg>`)
}

func TestTheFinishComesOnlyAfterTheLastBlock(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	const line, frameBytes = "--text Hi --assemble --size 96x96 --step 4 --fps 20 -n 400 --format raw -o - --finish ", 96 * 96 * 3
	solid, dots := d.lifegif(line+"solid").stdout, d.lifegif(line+"dots").stdout
	var info struct{ Assembly struct{ Generations int } }
	d.must(json.Unmarshal([]byte(d.lifegif("info --text Hi --assemble --json").stdout), &info))
	built := (info.Assembly.Generations + 3) / 4
	for frame := range len(dots) / frameBytes {
		same := solid[frame*frameBytes:][:frameBytes] == dots[frame*frameBytes:][:frameBytes]
		if frame <= built && !same || frame > built+10 && same {
			t.Fatalf("the last block stands in frame %d, but in frame %d the same is %v", built, frame, same)
		}
	}
}

func TestTheFinishLiesOnTheBlocks(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	writeLogo(d, "#fff")
	for seed, least := range map[string]float64{"logo.svg --dots 200": 0.97, "glider": 1, "--text Жизнь": 0.95, "--text Happy40th": 0.55} {
		end := func(finish string) *image.RGBA {
			d.lifegif(seed + " --assemble --view=-9,-9,400,200 --cell 1 --duration 6s --at 6s -o end.png --finish " + finish)
			return openRGBA(d, "end.png")
		}
		solid, dots := end("solid"), end("dots")
		var blocks, covered float64
		for i := 0; i < len(dots.Pix); i += 4 {
			if dots.Pix[i] > 128 {
				blocks++
				covered += float64(solid.Pix[i] / 128)
			}
		}
		if lit := countPixels(solid, func(c color.NRGBA) bool { return c.R > 128 }); covered < least*blocks || float64(lit) < 5*blocks {
			t.Errorf("%s: %d pixels cover %v of the blocks' %v", seed, lit, covered, blocks)
		}
	}
}

func TestALogoRestsWholeInItsOwnColours(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	writeLogo(d, "#14213d")
	for _, flags := range []string{"--assemble --dots 80", "--assemble --dots 80 --direction reverse", "--assemble --dots 80 --direction bounce", "--finish solid -n 9"} {
		d.lifegif("logo.svg --size 200x200 -o out.gif " + flags)
		picture, _, rest := longestStill(d)
		counts, _ := inks(picture)
		if ground := picture.RGBAAt(0, 0); counts[orange] < 14000 || counts[navy] < 140 || ground.R < 200 || rest < time.Second/2 {
			t.Errorf("%s: it rests for %v on %v, with %d orange pixels and %d navy", flags, rest, ground, counts[orange], counts[navy])
		}
	}
}

func TestADissolveEndsInTheLogosColours(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	writeLogo(d, "none")
	d.lifegif("logo.svg --board 60x60 --cell 2 -n 20 --color-by origin --direction reverse --glow 0 -o out.gif")
	picture, _, _ := longestStill(d)
	if counts, _ := inks(picture); len(counts) != 1 || counts[orange] == 0 {
		t.Errorf("it ends in %v", counts)
	}
}

func TestASitesDissolveRestsOnThePicture(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	writeLogo(d, "#fff")
	for flags, want := range map[string]bool{
		"--at 0": true, "--at 3s": false, "--at 4s --direction reverse": true, "--at 0 --finish dots": false,
	} {
		d.lifegif("logo.svg --board 50x50 --for instagram --size 200x200 --duration 4s -o a.png " + flags)
		if counts, _ := inks(openRGBA(d, "a.png")); (counts[orange] > 10000) != want {
			t.Errorf("%s: %d orange pixels", flags, counts[orange])
		}
	}
}

func TestABuiltQRCodeScans(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	testtool.Need(t, "qrencode")
	testtool.Need(t, "zbarimg")
	d := newDesk(t)
	for margin, flags := range []string{"--palette neon", "--size 300x400", "--look stack --size 300x300"} {
		d.succeed("qrencode", "-m", fmt.Sprint(margin), "-o", "qr.png", "Game of Life")
		d.lifegif(strings.TrimSpace("qr.png --assemble --duration 6s --at 6s -o end.png " + flags))
		if got := d.succeed("zbarimg", "--nodbus", "--quiet", "--raw", "end.png").stdout; got != "Game of Life\n" {
			t.Errorf("%s: it scans as %q", flags, got)
		}
	}
}

func TestALongFilmDrawsEachFinishAgain(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	writeLogo(d, "#14213d")
	d.write("f.toml", "size = '100x100'\npalette = 'neon'\n"+strings.Repeat("[[scene]]\npattern = 'logo.svg'\nassemble = true\ndots = 9\nduration = 4\n", 5))
	d.lifegif("film f.toml --at 3.9 -o first.png")
	d.lifegif("film f.toml --at 19.9 -o last.png")
	counts, _ := inks(openRGBA(d, "last.png"))
	if d.differingBytes(d.path("first.png"), d.path("last.png")) > 0 || counts[orange] < 500 {
		t.Errorf("the last scene differs from the first, and has %d orange pixels", counts[orange])
	}
}
