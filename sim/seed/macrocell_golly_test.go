package seed_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/seed"
)

const gollyMacrocells = "/usr/share/golly/Patterns/HashLife"

// needMacrocells skips a test if Debian's golly package is missing, or in CI fails it.
func needMacrocells(t testing.TB) {
	t.Helper()
	naive.Slow(t)
	_, err := exec.LookPath("bgolly")
	if err == nil {
		_, err = os.Stat(gollyMacrocells)
	}
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI must have Debian's golly package: %v", err)
	}
	if err != nil {
		t.Skipf("needs Debian's golly package: %v", err)
	}
}

func openMacrocell(path string) (seed.Seed, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return seed.Seed{}, err
	}
	return seed.Read(bytes.NewReader(data), seed.Options{Name: path})
}

// gollyLeap returns bgolly's population and cells, n generations after a file.
func gollyLeap(t *testing.T, path string, n int64) (int64, sim.Pattern) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out.mc")
	cmd := exec.CommandContext(t.Context(), "bgolly", "-a", "HashLife", "-m", fmt.Sprint(n), "-i", fmt.Sprint(n), "-o", out, path)
	text, err := cmd.Output()
	if err != nil {
		t.Fatalf("bgolly: %v\n%s", err, text)
	}
	last := strings.TrimSpace(strings.ReplaceAll(string(text), ",", ""))
	count, found := strings.CutPrefix(last[strings.LastIndex(last, "\n")+1:], fmt.Sprint(n, ": "))
	population, err := strconv.ParseInt(count, 10, 64)
	if !found || err != nil {
		t.Fatalf("bgolly gave no population for generation %d:\n%s", n, text)
	}
	s, err := openMacrocell(out)
	if err != nil {
		t.Fatal(err)
	}
	return population, s.Pattern
}

func worldAfter(t testing.TB, s sim.Setup, engine sim.Engine, n int64) *sim.World {
	t.Helper()
	w, err := sim.NewWorld(s, sim.Options{Engine: engine})
	if err == nil {
		err = w.Step(t.Context(), n)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestGollysMacrocellsRunAsInGolly(t *testing.T) {
	needMacrocells(t)
	paths, _ := filepath.Glob(filepath.Join(gollyMacrocells, "*.mc*"))
	if len(paths) < 20 {
		t.Fatalf("found only %d files", len(paths))
	}
	const n = 3 << 10
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			s, err := openMacrocell(path)
			if err != nil {
				t.Fatal(err)
			}
			population, cells := gollyLeap(t, path, n)
			for _, engine := range []sim.Engine{sim.Auto, sim.HashLife} {
				w := worldAfter(t, s.Setup, engine, n)
				if w.Population() != population || !w.Setup().Pattern.Equal(cells) {
					t.Errorf("engine %q has %d cells in %v, which are not bgolly's %d in %v", engine, w.Population(), w.Bounds(), population, cells.Bounds())
				}
			}
		})
	}
}

// bgolly writes a position only as a macrocell file. So that a mistake in our
// reader cannot hide the same one in our writer, it is also given the cells as RLE.
func TestGollyReadsOurMacrocellsInPlace(t *testing.T) {
	needMacrocells(t)
	rng := rand.New(rand.NewPCG(1, 1))
	for _, rule := range []string{"B3/S23", "B36/S23", "B2-a/S12", "B2/S013V", "B0123478/S01234678"} {
		x, y := rng.Int64N(2000)-1000, rng.Int64N(2000)-1000
		rle := fmt.Sprintf("#CXRLE Pos=%d,%d\nx = 9, y = 5, rule = %s\nb2o3b3o$2o2bo$bo3b2o$$3o2b4o!\n", x, y, rule)
		s, err := seed.Read(strings.NewReader(rle), seed.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var mc bytes.Buffer
		if _, err := seed.Write(&mc, s, seed.Macrocell); err != nil {
			t.Fatal(err)
		}
		want := worldAfter(t, s.Setup, sim.HashLife, 64).Setup().Pattern
		for name, text := range map[string]string{"in.rle": rle, "in.mc": mc.String()} {
			path := filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			if _, got := gollyLeap(t, path, 64); !got.Equal(want) {
				t.Errorf("%s from %s: bgolly has %d cells in %v, want %d in %v", rule, name, got.Population(), got.Bounds(), want.Population(), want.Bounds())
			}
		}
	}
}

func BenchmarkMetapixelGalaxy(b *testing.B) {
	needMacrocells(b)
	s, err := openMacrocell(filepath.Join(gollyMacrocells, "metapixel-galaxy.mc.gz"))
	if err != nil {
		b.Fatal(err)
	}
	hd := func(block int64) sim.Window {
		return sim.Window{X: -960 * block, Y: 1 - 540*block, Cols: 1920, Rows: 1080, Block: block}
	}
	b.Run("leap", func(b *testing.B) {
		for b.Loop() {
			worldAfter(b, s.Setup, sim.Auto, 1<<20)
		}
	})
	for _, block := range []int64{1, 4, 8, 15, 29, 32} {
		b.Run(fmt.Sprint("read/", block), func(b *testing.B) {
			w, window := worldAfter(b, s.Setup, sim.Auto, 0), hd(block)
			for b.Loop() {
				w.Read(&window)
			}
		})
	}
	b.Run("film", func(b *testing.B) {
		const frames = 600
		for b.Loop() {
			w := worldAfter(b, s.Setup, sim.Auto, 0)
			for frame := range frames {
				if err := w.Step(b.Context(), int64(math.Exp2(15*float64(frame)/(frames-1)))); err != nil {
					b.Fatal(err)
				}
				w.Read(new(hd(1 << (6 * frame / frames))))
			}
		}
	})
}
