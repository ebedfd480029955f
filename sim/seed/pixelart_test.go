package seed_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/seed"
)

const gosperGun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"

// enlarged paints a pattern with three dead cells around it, so many pixels wide.
func enlarged(p sim.Pattern, width int) *image.NRGBA {
	img := imaging.New(int(p.Bounds().W)+6, int(p.Bounds().H)+6, white)
	for at := range p.Cells() {
		img.Set(int(at.X)+3, int(at.Y)+3, black)
	}
	return imaging.Resize(img, width, 0, imaging.NearestNeighbor)
}

// plotted puts a margin around a picture, as a plotting library does.
func plotted(img *image.NRGBA) *image.NRGBA {
	return imaging.Paste(imaging.New(img.Rect.Dx()+97, img.Rect.Dy()+60, white), img, image.Pt(53, 31))
}

func TestPixelArtAtAnyScale(t *testing.T) {
	naive.Slow(t)
	for _, c := range []struct {
		rle             string
		least, inMargin int // the smallest squares that must be found; 0 is never
	}{
		{gosperGun, 2, 3},
		{"bo$2bo$3o!", 4, 6},
		{"bo$3bo$2o2b3o!", 3, 5},
		{"6bo$2o$bo3b3o!", 3, 5},
		{"bo$2bo$3o9$20b3o$20bo$21bo!", 4, 6},
		{"3o!", 10, 0},
	} {
		want := mustRead(t, c.rle, seed.Options{}).Pattern
		across := int(want.Bounds().W) + 6
		check := func(img *image.NRGBA) {
			if s := mustRead(t, encode(t, img, imaging.BMP), seed.Options{}); !sameShape(s.Pattern, want) {
				t.Errorf("%s in %v: got %d cells (%q)", c.rle, img.Rect.Max, s.Pattern.Population(), s.Notes)
			}
		}
		for width := c.least * across; width < 16*across; width += 1 + across/8 {
			img := enlarged(want, width)
			if check(img); c.inMargin > 0 && width >= c.inMargin*across {
				check(plotted(img))
			}
		}
	}
}

func TestPlotLosesItsMarginToTheBoard(t *testing.T) {
	want := mustRead(t, gosperGun, seed.Options{}).Pattern
	s := mustRead(t, encode(t, plotted(enlarged(want, 450)), imaging.PNG), seed.Options{Width: 42, Height: 15})
	if !sameShape(s.Pattern, want) || s.Pattern.Bounds() != (sim.Rect{X: 3, Y: 3, W: 36, H: 9}) {
		t.Errorf("got %d cells at %v (%q)", s.Pattern.Population(), s.Pattern.Bounds(), s.Notes)
	}
}

func TestDrawingsAreNoPixelArt(t *testing.T) {
	check := func(name string, img image.Image) {
		if s := mustRead(t, encode(t, img, imaging.BMP), seed.Options{}); strings.Contains(strings.Join(s.Notes, ""), "pixel art") {
			t.Errorf("%s: %q", name, s.Notes)
		}
	}
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	stripes, plaid := []uint8{}, image.NewGray(image.Rect(0, 0, 301, 301))
	for tone := uint8(0); len(stripes) < 301; tone = ^tone {
		stripes = append(stripes, slices.Repeat([]uint8{tone}, 2+random.IntN(4))...)
	}
	for i := range plaid.Pix {
		plaid.Pix[i] = stripes[i%301] ^ stripes[i/301]
	}
	check("plaid", plaid)
	for size := 12; size < 90; size += 3 {
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
		if err != nil {
			t.Fatal(err)
		}
		for _, words := range []string{"LIFE", "HELLO", "Glider 42"} {
			img := imaging.New(5*size+1, 2*size+1, white)
			(&font.Drawer{Dst: img, Src: image.Black, Face: face, Dot: fixed.P(5, size)}).DrawString(words)
			check(words, img)
		}
		frames, slope, blotches := imaging.New(301, 200, white), imaging.New(301, 200, white), image.NewGray(image.Rect(0, 0, 9, 6))
		stroke := 1 + size%7
		for range 2 {
			at, w, h := image.Pt(random.IntN(100), random.IntN(60)), 70+random.IntN(130), 60+random.IntN(80)
			frame := imaging.PasteCenter(imaging.New(w, h, black), imaging.New(w-2*stroke, h-2*stroke, white))
			frames = imaging.Paste(frames, frame, at)
		}
		for i := range 300 * stroke {
			slope.Set(i/stroke, i/stroke*size/150+i%stroke, black)
		}
		for i := range blotches.Pix {
			blotches.Pix[i] = uint8(random.IntN(256))
		}
		check("frames", frames)
		check("a slope", slope)
		check("blotches", imaging.Resize(blotches, 5*size, 0, imaging.Lanczos))
	}
}

func TestDoubtfulPicturesAreNoted(t *testing.T) {
	gun := mustRead(t, gosperGun, seed.Options{}).Pattern
	bar := imaging.Paste(imaging.New(101, 90, white), imaging.New(37, 11, black), image.Pt(20, 31))
	for note, c := range map[string]struct {
		img image.Image
		o   seed.Options
	}{
		"is blank":          {imaging.New(9, 9, white), seed.Options{}},
		"101x90 pixels":     {bar, seed.Options{}},
		"transparent parts": {squares(9, 0, nothing, black, white), seed.Options{Invert: true}},
	} {
		if s := mustRead(t, encode(t, c.img, imaging.PNG), c.o); !strings.Contains(strings.Join(s.Notes, ""), note) {
			t.Errorf("got the notes %q, want %q", s.Notes, note)
		}
	}
	lost := encode(t, plotted(enlarged(gun, 450)), imaging.PNG)
	if _, err := read(lost, seed.Options{Width: 5, Height: 3}); err == nil || !strings.Contains(err.Error(), "no cell") {
		t.Errorf("a drawing that leaves no cell: got %v", err)
	}
}
