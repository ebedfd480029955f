package clip_test

import (
	"context"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/examples"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// tester is what *testing.T and *rapid.T share.
type tester interface {
	Helper()
	Fatal(args ...any)
	Context() context.Context
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// slow leaves a test out of a short run.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow")
	}
}

// pattern returns a built-in pattern, or one given as RLE.
func pattern(t tester, name string) sim.Setup {
	t.Helper()
	if f, err := examples.Patterns.Open(name + ".rle"); err == nil {
		defer f.Close()
		s, err := seed.Read(f, seed.Options{})
		must(t, err)
		return s.Setup
	}
	s, err := seed.Parse(name, seed.Options{})
	must(t, err)
	return s.Setup
}

func soup(t tester, number uint64, width, height int64) sim.Setup {
	t.Helper()
	s, err := seed.Soup{Number: number, Density: 0.35, Width: width, Height: height}.Seed()
	must(t, err)
	return s.Setup
}

func palette(name string) palettes.Palette {
	p, _ := palettes.Named(name)
	return p
}

func plan(t tester, s sim.Setup, o clip.Options) *clip.Plan {
	t.Helper()
	p, err := clip.NewPlan(t.Context(), s, o)
	must(t, err)
	return p
}

func frame(t tester, p *clip.Plan, n int) *image.Paletted {
	t.Helper()
	img, err := p.Paletted(t.Context(), n)
	must(t, err)
	return img
}

// film is an encoder that keeps what it is given.
type film struct {
	frames []*image.Paletted
	delays []time.Duration
}

func (f *film) WriteFrame(img *image.Paletted, delay time.Duration) error {
	kept := *img
	kept.Pix = slices.Clone(img.Pix)
	f.frames, f.delays = append(f.frames, &kept), append(f.delays, delay)
	return nil
}

func (f *film) Close() error { return nil }

func (f *film) length() (total time.Duration) {
	for _, delay := range f.delays {
		total += delay
	}
	return total
}

func shoot(t tester, p *clip.Plan) *film {
	t.Helper()
	f := &film{}
	must(t, p.Encode(t.Context(), f))
	return f
}

// painted returns the bounds of the pixels that are not background.
func painted(img *image.Paletted) (all image.Rectangle) {
	for i, index := range img.Pix {
		if x, y := i%img.Stride, i/img.Stride; index != 0 {
			all = all.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return all
}

// cells is a generation of Conway's Life, stepped in the plainest way.
type cells map[sim.Point]bool

func cellsOf(p sim.Pattern) cells {
	c := cells{}
	for at := range p.Cells() {
		c[at] = true
	}
	return c
}

func (c cells) after(generations int64, b sim.Board) cells {
	for range generations {
		neighbours := map[sim.Point]int{}
		for at := range c {
			for i := range int64(9) {
				p := sim.Point{X: at.X + i%3 - 1, Y: at.Y + i/3 - 1}
				if b.Edges == "wrap" {
					p = sim.Point{X: (p.X + b.Width) % b.Width, Y: (p.Y + b.Height) % b.Height}
				}
				if i != 4 && (b.Edges == "" || p.X >= 0 && p.Y >= 0 && p.X < b.Width && p.Y < b.Height) {
					neighbours[p]++
				}
			}
		}
		next := cells{}
		for at, n := range neighbours {
			if n == 3 || n == 2 && c[at] {
				next[at] = true
			}
		}
		c = next
	}
	return c
}
