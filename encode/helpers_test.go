package encode

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// A failer is the part of a test that both testing and rapid offer.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// need returns the path of a tool, by the first of its names that is installed.
// Without it, the test skips, or fails in CI.
func need(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not on PATH, and CI must have it", names[0])
	}
	t.Skipf("%s is not on PATH", names[0])
	return ""
}

func slow(t testing.TB) {
	if testing.Short() {
		t.Skip("it is slow")
	}
}

// output runs a tool on some input, and returns what it printed.
func output(t testing.TB, input []byte, tool string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command(need(t, tool), args...)
	var log bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &log
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", tool, args, err, &log)
	}
	return out
}

func tempPath(t testing.TB, name string) string { return filepath.Join(t.TempDir(), name) }

// A clip is frames with their delays.
type clip struct {
	frames []*image.Paletted
	delays []time.Duration
}

func steady(frames []*image.Paletted, fps float64) clip {
	c := clip{frames: frames}
	at := func(i int) time.Duration { return time.Duration(float64(i) * float64(time.Second) / fps) }
	for i := range frames {
		c.delays = append(c.delays, at(i+1)-at(i))
	}
	return c
}

// play writes the clip to e, and closes it.
func (c clip) play(e Encoder) error {
	for i, img := range c.frames {
		if err := e.WriteFrame(img, c.delays[i]); err != nil {
			if !errors.Is(e.Close(), err) {
				return errors.New("the error from WriteFrame was lost by Close")
			}
			return err
		}
	}
	return e.Close()
}

func encodeTo(ctx context.Context, w io.Writer, o Options, c clip) error {
	o.Frames = len(c.frames)
	e, err := New(ctx, w, o)
	if err != nil {
		return err
	}
	return c.play(e)
}

func encoded(t failer, o Options, c clip) []byte {
	t.Helper()
	var b bytes.Buffer
	must(t, encodeTo(context.Background(), &b, o, c))
	return b.Bytes()
}

func encodeFile(ctx context.Context, path string, o Options, c clip) error {
	o.Frames = len(c.frames)
	e, err := NewFile(ctx, path, o)
	if err != nil {
		return err
	}
	return c.play(e)
}

// encodedFile returns the path of a new file, whose name says nothing of its format.
func encodedFile(t testing.TB, o Options, c clip) string {
	t.Helper()
	if o.Format.codec() != "" {
		need(t, "ffmpeg")
	}
	path := tempPath(t, "out.tmp")
	must(t, encodeFile(t.Context(), path, o, c))
	return path
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	b, err := os.ReadFile(path)
	must(t, err)
	return b
}

// rgba returns the pixels of some pictures, one after another.
func rgba[I image.Image](images ...I) (pix []byte) {
	for _, img := range images {
		m := image.NewRGBA(img.Bounds())
		draw.Draw(m, m.Rect, img, m.Rect.Min, draw.Src)
		pix = append(pix, m.Pix...)
	}
	return pix
}

func samePixels(t failer, got, want []byte) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d bytes of pixels, want %d", len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("byte %d of the pixels is %d, want %d", i, got[i], want[i])
		}
	}
}

// flat returns n frames of the last colour given.
func flat(n, w, h int, colours ...color.Color) []*image.Paletted {
	img := image.NewPaletted(image.Rect(0, 0, w, h), colours)
	for i := range img.Pix {
		img.Pix[i] = uint8(len(colours) - 1)
	}
	frames := make([]*image.Paletted, n)
	for i := range frames {
		frames[i] = img
	}
	return frames
}

// anyFrames draws frames in which a random rectangle is redrawn each time, with
// sizes around word borders and palettes around powers of two.
func anyFrames(t *rapid.T) (frames []*image.Paletted) {
	side := rapid.OneOf(rapid.IntRange(1, 300), rapid.SampledFrom([]int{1, 2, 7, 8, 9, 63, 64, 65, 128, 129}))
	w, h := side.Draw(t, "width"), side.Draw(t, "height")
	colours := rapid.SampledFrom([]int{1, 2, 3, 4, 5, 8, 16, 17, 40, 127, 128, 129, 255}).Draw(t, "colours")
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	var palette color.Palette
	for i := range colours {
		palette = append(palette, color.RGBA{uint8(i), uint8(rng.Uint32()), uint8(rng.Uint32()), 255})
	}
	// The stride is wider than the picture, and the slack holds no valid colour.
	img := &image.Paletted{Pix: bytes.Repeat([]byte{255}, (w+3)*h), Stride: w + 3, Rect: image.Rect(0, 0, w, h), Palette: palette}
	for n := range rapid.IntRange(1, 5).Draw(t, "frames") {
		r := img.Rect
		if n > 0 && rng.IntN(3) > 0 {
			r = image.Rect(rng.IntN(w+1), rng.IntN(h+1), rng.IntN(w+1), rng.IntN(h+1))
		}
		cell, density := 1+rng.IntN(2)*rng.IntN(9), []float64{0, 0.02, 0.4, 1}[rng.IntN(4)]
		for y := r.Min.Y; y < r.Max.Y; y += cell {
			for x := r.Min.X; x < r.Max.X; x += cell {
				index := 0
				if rng.Float64() < density {
					index = rng.IntN(colours)
				}
				for i := range cell * cell {
					img.SetColorIndex(x+i%cell, y+i/cell, uint8(index))
				}
			}
		}
		frame := *img
		frame.Pix = bytes.Clone(img.Pix)
		frames = append(frames, &frame)
	}
	return frames
}

func wantError(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

// TestMain fixes the seed of the property tests, unless a flag gives another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
