//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/report"
)

// race is a run that both programs read from one file and write to another.
type race struct {
	name, seed        string // seed is lifegif's words for it
	generations       int
	format, algorithm string // the algorithm is bgolly's
	target            float64
	rule              string // set in the one race that stands for each kind of kernel
}

const (
	soup      = "--seed 1 --density 0.35 "
	planeSoup = soup + "--board 1024x1024 --edges infinite"
)

var soups = []race{
	{"Life: 1024×1024 soup on the plane, 5,000 generations", planeSoup, 5000, "rle", "QuickLife", 3, "Life"},
	{"The same under HighLife", planeSoup + " --rule B36/S23", 5000, "rle", "QuickLife", 2.5, "HighLife"},
	{"The same under Day & Night", planeSoup + " --rule B3678/S34678", 5000, "rle", "QuickLife", 2.5, ""},
	{"The same under B3/S2-i34q", planeSoup + " --rule B3/S2-i34q", 5000, "rle", "QuickLife", 1.5, "B3/S2-i34q"},
	{"Star Wars: 512×512 soup on the plane, 1,000", soup + "--board 512x512 --edges infinite --rule 345/2/4", 1000, "rle", "Generations", 15, "Star Wars"},
	{"Life: 4096×4096 wrapped soup, 200", soup + "--board 4096x4096", 200, "rle", "QuickLife", 0, ""},
}

func (b *bench) life() error {
	if err := b.races(soups...); err != nil {
		return err
	}
	return b.againstBaseline(soups[0].name, "convert "+planeSoup+" --start 5000 -o either.rle")
}

func (b *bench) giants() error {
	err := b.races(
		race{"Acorn, 100,000 generations", "acorn", 100_000, "rle", "HashLife", 1, ""},
		race{"metapixel-galaxy, 2^20, as macrocell", b.galaxy(), 1 << 20, "mc", "HashLife", 0.7, ""},
		race{"The same, from and to RLE", b.galaxy(), 1 << 20, "rle", "HashLife", 2, ""},
	)
	if err != nil {
		return err
	}
	far, err := b.timed(b.ours("gosper-gun --start 1e9 -o far.png")...)
	if err != nil {
		return err
	}
	limitRow("The Gosper gun at generation 1e9, as a PNG", far.Seconds(), 1, " s")
	return errors.Join(b.filler(), b.origins(), b.cramped())
}

// filler times the choice of engine, on a pattern that outgrows tiles.
func (b *bench) filler() error {
	run := "convert " + filepath.Join(b.golly, "Life", "Breeders", "spacefiller.rle") + " --start 4000 "
	auto, hashLife, err := inTurn(b.timer(b.ours(run+"-o auto.mc")), b.timer(b.ours(run+"--engine hashlife -o leapt.mc")))
	if err != nil {
		return err
	}
	timeRow("A space filler, 4,000 generations", "`--engine hashlife`", auto, hashLife, 1.5)
	return b.sameCells("auto.mc", "leapt.mc")
}

// origins times the following of colours through an assembly of 2,100 dots.
func (b *bench) origins() error {
	run := strings.Repeat("60o$", 35) + "! --assemble --glow 0.5 --size 1280x720 --format y4m -o " + os.DevNull
	tinted, plain, err := inTurn(b.timer(b.ours(run+" --color-by origin")), b.timer(b.ours(run)))
	if err == nil {
		timeRow("2,100 dots assembled at 720p, with `--color-by origin`", "the same without it", tinted, plain, 1.5)
	}
	return err
}

// cramped runs HashLife with less memory than it would take, and with far less.
func (b *bench) cramped() error {
	run := "convert " + b.galaxy() + " --start 1048576 -o ours.mc --max-memory "
	tight, err := b.once(b.ours(run + "30MB")...)
	if err != nil {
		return err
	}
	limitRow("metapixel-galaxy, 2^20, with `--max-memory 30MB`", tight.wall.Seconds(), 3, " s")
	refusal, err := b.once(b.ours(run + "5MB")...)
	if err == nil || !strings.Contains(err.Error(), "more memory") {
		return errors.Join(errors.New("a cap of 5MB was not refused"), err)
	}
	limitRow("Refusing the same with `--max-memory 5MB`", refusal.wall.Seconds(), 10, " s")
	return nil
}

func (b *bench) galaxy() string { return filepath.Join(b.golly, "HashLife", "metapixel-galaxy.mc.gz") }

// film makes the last recipe of docs/recipes.md.
func (b *bench) film() error {
	o, err := b.once(b.ours(b.galaxy() + " --view 976,-7195,96,54 --end-view -37024,-21274,72000,40500" +
		" --end-step 8192 --duration 20s --fps 30 --size 1920x1080 -o galaxy.mp4")...)
	if err == nil {
		limitRow("Time to make 20 s at 1080p", o.wall.Seconds(), 300, " s")
		limitRow("Peak memory, in the larger of lifegif and ffmpeg", float64(o.peak)/1e6, 4000, " MB")
	}
	return err
}

func (b *bench) races(races ...race) error {
	for _, r := range races {
		in, out, golly, n := "in."+r.format, "ours."+r.format, "golly."+r.format, strconv.Itoa(r.generations)
		if _, err := b.once(b.ours("convert " + r.seed + " -o " + in)...); err != nil {
			return err
		}
		ours, peers, err := inTurn(
			b.timer(b.ours("convert "+in+" --start "+n+" -o "+out)),
			b.timer([]string{"bgolly", "-q", "-q", "-a", r.algorithm, "-M", "4096", "-m", n, "-o", golly, in}))
		if err != nil {
			return err
		}
		if err := b.sameCells(out, golly); err != nil {
			return err
		}
		speedRow(r.name, "bgolly "+r.algorithm, ours, peers, r.target)
	}
	return nil
}

// sameCells fails unless two files hold the same cells, wherever they lie.
func (b *bench) sameCells(files ...string) error {
	runs := make([]string, len(files))
	for i, file := range files {
		o, err := b.once(b.ours("convert " + file + " --format rle -o -")...)
		if err != nil {
			return err
		}
		if _, runs[i], _ = strings.Cut("\n"+o.stdout, "\nx = "); runs[i] == "" || runs[i] != runs[0] {
			return fmt.Errorf("%s and %s hold different cells", files[0], file)
		}
	}
	return nil
}

func (b *bench) samePopulation(files ...string) error {
	infos := make([]report.Info, len(files))
	for i, file := range files {
		o, err := b.once(b.ours("info -n 1 --json " + file)...)
		if err != nil {
			return err
		}
		if err := json.Unmarshal([]byte(o.stdout), &infos[i]); err != nil {
			return err
		}
		if infos[i].Population != infos[0].Population {
			return fmt.Errorf("%s has %d cells, but %s has %d", files[0], infos[0].Population, file, infos[i].Population)
		}
	}
	return nil
}
