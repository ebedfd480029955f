package main_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

func (o outcome) printed() string { return o.stdout + o.stderr }

// checkCommands builds a gallery, and pastes each card's command into a shell.
func (d desk) checkCommands(args ...string) {
	d.Helper()
	d.succeed("lifegif", slices.Concat([]string{"gallery", "-o", "site"}, args)...)
	var manifest struct {
		Patterns []struct{ Output, Command string }
	}
	d.must(json.Unmarshal(d.read("site/manifest.json"), &manifest))
	for _, card := range manifest.Patterns {
		d.succeed("sh", "-c", card.Command)
		if !bytes.Equal(d.read(filepath.Base(card.Output)), d.read("site/"+card.Output)) {
			d.Errorf("%s does not make %s", card.Command, card.Output)
		}
	}
}

func TestGalleryCommandsMakeTheirCards(t *testing.T) {
	skipIfShort(t)
	for name, args := range map[string]string{
		"defaults": "block pulsar glider copperhead gosper-gun blinker-puffer diehard r-pentomino",
		"flags": "glider diehard --format apng --palette #102030,#fff --view=-9,-9,24,24 --cell 5/2 --counter --caption=-it's " +
			"--fps 12.5 --hold 0.5 --start 2^2 --rule HighLife --trail 0 --plays 2",
		"a length": "pi-heptomino toad -n 40 --board 30x30 --size 90x60",
		"a step":   "pi-heptomino lwss --step 3",
		"a budget": "diehard --max-size 40kB",
	} {
		t.Run(name, func(t *testing.T) { newDesk(t).checkCommands(strings.Fields(args)...) })
	}
}

func TestGalleryCommandsQuoteTheirFiles(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these names are not allowed on Windows")
	}
	testtool.Need(t, "unzip")
	d := newDesk(t)
	var archive, picture bytes.Buffer
	z := zip.NewWriter(&archive)
	for i, name := range []string{"-x.rle", "a[1]*.rle", "a1.rle", "it's $(true), `x`.rle"} {
		w, err := z.Create(name)
		d.must(err)
		fmt.Fprintf(w, "x = 4, y = 1\n%do!\n", i+1)
		d.write(name, "x = 2, y = 2\n2o$bo!\n")
	}
	d.must(z.Close())
	d.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))))
	d.write("-my [all].zip", archive.String())
	d.write("dark.png", picture.String())
	d.write("info", "x = 3, y = 1\n3o!\n")
	d.checkCommands(".", "dark.png", "--size", "40x40")
}

func TestGalleryCommandsFindAnArchivesRules(t *testing.T) {
	testtool.Need(t, "unzip")
	const table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,2,0,0,0,1\n"
	d := newDesk(t)
	var archive bytes.Buffer
	z := zip.NewWriter(&archive)
	for name, text := range map[string]string{
		"rules/Inside.table": table, "a/inside.rle": "x=1,y=1,rule=Inside\nB!", "beside.rle": "x=1,y=1,rule=Beside\nB!",
	} {
		w, err := z.Create(name)
		d.must(err)
		fmt.Fprint(w, text)
	}
	d.must(z.Close())
	d.write("in/all.zip", archive.String())
	d.write("in/Beside.table", table)
	d.checkCommands("in", "wireworld", "hex-glider", "--size", "60x60")
}

func TestGalleryExitStatus(t *testing.T) {
	d := newDesk(t)
	d.write("in/bad.rle", "x = 1, y = 1\n?!")
	d.write("in/good.rle", "x = 3, y = 1\n3o!")
	for _, want := range []string{`"rendered":1,"unchanged":0,"failed":1`, `"rendered":0,"unchanged":1,"failed":1`} {
		if said := d.exit(1, "lifegif", "gallery", "in", "-o", "site", "--json").printed(); !strings.Contains(said, "bad.rle:2:1") || !strings.Contains(said, want) {
			t.Errorf("it said: %s", said)
		}
	}
	if said := d.succeed("lifegif", "gallery", "in/good.rle", "-o", "site", "-q").printed(); said != "" {
		t.Errorf("it said: %s", said)
	}
	d.exit(2, "lifegif", "gallery", "in")
	d.exit(2, "lifegif", "gallery", "in", "-o", "site", "--format", "mp4")
	d.exit(2, "lifegif", "gallery", "in", "-o", "site", "--rule", "nonsense")
}

func TestGalleryResumesAfterBeingKilled(t *testing.T) {
	skipIfShort(t)
	d := newDesk(t)
	for length := 1; length <= 24; length++ {
		d.write(fmt.Sprintf("in/row%d.rle", length), fmt.Sprintf("x = %d, y = 1\n%[1]do!\n", length))
	}
	args := []string{"gallery", "in", "--size", "120x120", "--json", "-o"}
	d.succeed("lifegif", append(args, "whole", "--jobs", "1")...)

	for _, posters := range []int{2, 9, 16} {
		cmd := d.command("lifegif", append(args, "broken", "--jobs", "3")...)
		d.must(cmd.Start())
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if done, _ := filepath.Glob(d.path("broken/posters/*.png")); len(done) >= posters {
				break
			}
		}
		_, _ = cmd.Process.Kill(), cmd.Wait() // it may have finished
	}
	if said := d.succeed("lifegif", append(args, "broken")...).printed(); strings.Contains(said, `"unchanged":0`) {
		t.Errorf("it began again: %s", said)
	}
	broken, whole := desk{t, d.path("broken")}, desk{t, d.path("whole")}
	broken.unchanged(whole.contents())
}
