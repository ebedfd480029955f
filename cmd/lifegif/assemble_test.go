package main_test

import (
	"encoding/json"
	"fmt"
	"image/gif"
	"strings"
	"testing"
)

func TestAnAssemblyIsTheSeedOfEveryCommand(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	var info struct {
		Population int64
		Assembly   struct{ Dots, Pitch, Generations int64 }
		Cycle      struct{ Settles int64 }
	}
	d.must(json.Unmarshal([]byte(d.lifegif("info --text Hi --assemble --json").stdout), &info))
	a := info.Assembly
	if a.Dots != 23 || a.Pitch != 5 || info.Population != 230 || a.Generations != info.Cycle.Settles {
		t.Errorf("got %+v", info)
	}
	d.lifegif("convert --text Hi --assemble -o fleet.rle")
	if end := d.lifegif(fmt.Sprint("info fleet.rle --json --start ", a.Generations)).stdout; !strings.Contains(end, `"width":32,"height":32,"population":92,`) {
		t.Errorf("the saved fleet ends as %s", end)
	}
}

func TestAnAssemblyIsPacedAndRestsOnItsPicture(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for flags, longest := range map[string]float64{
		"o!": 15, "--text Hello": 15, "--seed 1 --density 0.03": 15, "--text Hello --for discord-emoji": 15,
		"--text Hello --duration 6s": 6, "--text Hello --step 2": 15, "--text Hello --fps 10": 15,
		strings.Repeat("20o$", 20) + "!": 10,
	} {
		r := d.render(flags + " --assemble -o out.gif")
		g, err := gif.DecodeAll(strings.NewReader(string(d.read("out.gif"))))
		d.must(err)
		rest := g.Delay[len(g.Delay)-1]
		for i := len(g.Image) - 1; len(g.Image[i].Pix) == 1; i-- {
			rest += g.Delay[i-1]
		}
		if r.Duration < 5 || r.Duration > longest+0.01 || rest < 80 {
			t.Errorf("%.40s lasts %v s, and rests for %d cs", flags, r.Duration, rest)
		}
	}
}

func TestWhatCannotGoWithAssemble(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for flags, says := range map[string]string{
		"--assemble --rule HighLife": "only under Life", "--assemble --rule B3/S23:T50,50": "whole plane",
		"--assemble --board 99x99": "whole plane", "--assemble --edges wrap": "whole plane",
		"--assemble --dots 5001": "at most 5000", "--dots 50": "add --assemble",
	} {
		d.refused(d.try("lifegif", strings.Fields("glider "+flags)...), 2, says)
	}
	d.refused(d.try("lifegif", "--seed", "1", "--assemble"), 1, "at most 5000 dots")
	d.lifegif("info glider --assemble --rule Life --edges infinite")
}
