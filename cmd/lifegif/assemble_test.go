package main_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/disintegration/imaging"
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

// longestStill returns the picture that out.gif shows for longest, when that begins, and for how long.
func longestStill(d desk) (still *image.RGBA, from, length time.Duration) {
	g := d.gif("out.gif")
	screen := image.NewRGBA(g.Image[0].Rect)
	var now, began time.Duration
	for i, frame := range g.Image {
		before := slices.Clone(screen.Pix)
		if draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over); !bytes.Equal(before, screen.Pix) {
			began = now
		}
		if now += time.Duration(g.Delay[i]) * 10 * time.Millisecond; now-began > length {
			still, from, length = &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect}, began, now-began
		}
	}
	return still, from, length
}

func openRGBA(d desk, name string) *image.RGBA {
	img, err := imaging.Open(d.path(name))
	d.must(err)
	rgba := image.NewRGBA(img.Bounds())
	draw.Draw(rgba, rgba.Rect, img, image.Point{}, draw.Src)
	return rgba
}

// inks counts the pixels of each colour but the background's, and returns the box around them.
func inks(img *image.RGBA) (counts map[color.RGBA]int, box image.Rectangle) {
	counts = map[color.RGBA]int{}
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if c := img.RGBAAt(x, y); c != img.RGBAAt(0, 0) {
				counts[c]++
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return counts, box
}

func TestAnAssemblyIsPacedAndRestsOnItsPicture(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const first, middle, last = 0, 0.5, 1
	emberBrightest := color.RGBA{0xff, 0xf6, 0xd6, 0xff}
	d := newDesk(t)
	for _, c := range []struct {
		flags          string
		longest, where float64
	}{
		{"o!", 15, last},
		{"--text Hello", 15, last},
		{"--text Hello -n all", 15, last},
		{"--text Hello --step 2", 15, last},
		{"--text Hello --fps 10", 15, last},
		{"--text Hello --duration 6s", 6, last},
		{"--text Hello --duration 9s --fps 10", 9, last},
		{"--text Hello --direction reverse", 15, first},
		{"--text Hello --direction bounce", 15, middle},
		{"--text Hello --direction bounce --duration 6s", 6, middle},
		{"--text Hi --for slack-emoji", 15, last},
		{strings.Repeat("20o$", 20) + "!", 10, last},
		{strings.Repeat("35o$", 35) + "!", 15, last},
	} {
		r := d.render(c.flags + " --assemble --finish dots --cell 1 -o out.gif")
		picture, from, rest := longestStill(d)
		if where := from.Seconds() / (r.Duration - rest.Seconds()); r.Duration < 5 || r.Duration > c.longest+0.01 || rest < time.Second || math.Abs(where-c.where) > 0.02 {
			t.Errorf("%.40s lasts %v s, and rests for %v from %v", c.flags, r.Duration, rest, from)
		}
		if counts, _ := inks(picture); len(counts) != 1 || counts[emberBrightest] != 4*r.Assembly.Dots {
			t.Errorf("%.40s has %d dots, but rests on %v", c.flags, r.Assembly.Dots, counts)
		}
	}
}

func TestAssembledWordsFillAnUprightFrame(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	d := newDesk(t)
	for _, words := range []string{"HAPPY BIRTHDAY", "Hello", "See you soon"} {
		d.lifegif("--assemble --size 1080x1920 --fps 1 -o out.gif --text", words)
		picture, _, _ := longestStill(d)
		if _, box := inks(picture); box.Dx() < 1080*4/5 || !box.In(picture.Rect.Inset(16)) {
			t.Errorf("%q stands at %v", words, box)
		}
	}
}

func TestALogoEndsInItsOwnColours(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	red, blue := color.RGBA{0xee, 0x33, 0x33, 0xff}, color.RGBA{0x22, 0x77, 0xee, 0xff}
	logo := imaging.New(120, 80, color.White)
	draw.Draw(logo, image.Rect(10, 10, 50, 70), image.NewUniform(red), image.Point{}, draw.Src)
	draw.Draw(logo, image.Rect(70, 10, 110, 70), image.NewUniform(blue), image.Point{}, draw.Src)
	d.must(imaging.Save(logo, d.path("logo.png")))
	d.render("logo.png --assemble --finish dots --color-by origin --cell 2 --at 6s --duration 6s -o end.png")
	if counts, _ := inks(openRGBA(d, "end.png")); len(counts) != 2 || counts[red] != counts[blue] || counts[red] == 0 {
		t.Errorf("it ends in %v", counts)
	}
}

func TestATargetWithoutColoursGetsOneForEachColumn(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.render("5o$5o$5o$5o! --assemble --finish dots --color-by origin --cell 1 --at 6s --duration 6s -o end.png")
	counts, _ := inks(openRGBA(d, "end.png"))
	if got := slices.Collect(maps.Values(counts)); !slices.Equal(got, []int{16, 16, 16, 16, 16}) {
		t.Errorf("it ends in %v", counts)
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
