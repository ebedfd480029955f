package seed_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

const gollyHome = "/usr/share/golly"

// algorithmFor returns the one of bgolly 3.3 that runs a rule.
func algorithmFor(r sim.Rule, f seed.Format) string {
	switch name := r.String(); {
	case regexp.MustCompile(`^R\d+,`).MatchString(name):
		return "Larger than Life"
	case name == "JvN29" || name == "Nobili32":
		return "JvN"
	case r.Decays():
		return "Generations"
	case !regexp.MustCompile(`/|^MAP|^W\d+$`).MatchString(name):
		return "RuleLoader"
	case f == seed.Macrocell:
		return "HashLife"
	}
	return "QuickLife"
}

func openWithMarks(path string) (seed.Seed, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return seed.Seed{}, err
	}
	rules := &sim.RuleOptions{Dirs: []string{filepath.Dir(path)}, Marks: true}
	return seed.Read(bytes.NewReader(data), seed.Options{Name: path, Rules: rules})
}

var statedGeneration = regexp.MustCompile(`(?m)^(?:#CXRLE.*Gen=|#G )(\d+)`)

// generationIn returns the generation that a file says it holds, from which bgolly counts.
func generationIn(t *testing.T, path string) int64 {
	data, err := os.ReadFile(path)
	if z, notPacked := gzip.NewReader(bytes.NewReader(data)); notPacked == nil {
		data, err = io.ReadAll(z)
	}
	if err != nil {
		t.Fatal(err)
	}
	var generation int64
	if m := statedGeneration.FindSubmatch(data[:min(len(data), 1<<14)]); m != nil {
		generation, _ = strconv.ParseInt(string(m[1]), 10, 64)
	}
	return generation
}

// checkAgainstGolly holds each engine's future of s to bgolly's future of a file. Rules
// is a folder that bgolly also searches, and where it writes.
func checkAgainstGolly(t *testing.T, s seed.Seed, path, rules string, n int64, engines ...sim.Engine) {
	t.Helper()
	// Only a macrocell file tells where the cells are.
	algorithm, out := algorithmFor(s.Rule, s.Format), filepath.Join(rules, "future.rle")
	if algorithm != "QuickLife" && algorithm != "Larger than Life" {
		out = filepath.Join(rules, "future.mc")
	}
	cmd := exec.CommandContext(t.Context(), "bgolly", "-q", "-q", "-a", algorithm, "-s", rules+"/", "-m", fmt.Sprint(generationIn(t, path)+n), "-o", out, path)
	cmd.Dir = gollyHome
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("bgolly -a %s, under %s: %v\n%s", algorithm, s.Rule, err, said)
	}
	want, err := openWithMarks(out)
	if err != nil {
		t.Fatal(err)
	}
	if want.Format == seed.RLE && want.Board != (sim.Board{}) && want.Board != s.Board {
		t.Errorf("the board is %s, but bgolly's is %s", s.Board, want.Board)
	}
	// MCell gives no position. Lee's computer gives one below a comment, where Golly ignores it.
	placed := want.Format == seed.Macrocell && s.Format != seed.MCell && !strings.Contains(path, "CY_Lee")
	for _, engine := range engines {
		got := worldAfter(t, s.Setup, engine, n).Setup().Pattern
		if !sameShape(got, want.Pattern) || placed && !got.Equal(want.Pattern) {
			t.Errorf("under %s, engine %q has %d cells in %v, which are not bgolly's %d in %v",
				s.Rule, engine, got.Population(), got.Bounds(), want.Pattern.Population(), want.Pattern.Bounds())
		}
	}
}

// unpack writes a zip's files to a folder, with its rules at the top, and returns the
// pattern that the notes say was read, or else the only one.
func unpack(t *testing.T, path, dir string, notes []string) (main string) {
	archive, err := zip.OpenReader(path)
	if err == nil {
		defer archive.Close()
		err = os.CopyFS(dir, archive)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range archive.File {
		isPattern := strings.HasSuffix(f.Name, ".rle") || strings.HasSuffix(f.Name, ".mc")
		if isPattern && (main == "" || strings.Contains(strings.Join(notes, ""), f.Name)) {
			main = filepath.Join(dir, f.Name)
		}
	}
	return main
}

func TestGollysCollectionRunsAsInGolly(t *testing.T) {
	needMacrocells(t)
	var paths []string
	err := filepath.WalkDir(filepath.Join(gollyHome, "Patterns"), func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil || len(paths) < 350 {
		t.Fatalf("found %d files, error %v", len(paths), err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			s, err := openWithMarks(path)
			switch {
			case strings.HasSuffix(path, ".lua") || strings.HasSuffix(path, "orthogonal-spaceships.zip"):
				if !errors.Is(err, seed.ErrNotAPattern) || !strings.Contains(err.Error(), "script") {
					t.Errorf("a script gave the error %v", err)
				}
				return
			case err != nil && strings.Contains(err.Error(), `"Hutton32": this rule is built into Golly`):
				return
			case err != nil:
				t.Fatal(err)
			}
			dir, engines := t.TempDir(), []sim.Engine{sim.Auto}
			if strings.HasSuffix(path, ".zip") {
				path = unpack(t, path, dir, s.Notes)
			}
			if s.Rule.States() > 2 && !s.Rule.Decays() && s.Board == (sim.Board{}) && s.Pattern.Population() < 1e6 {
				engines = []sim.Engine{sim.Tiles, sim.HashLife}
			}
			checkAgainstGolly(t, s, path, dir, 100, engines...)
		})
	}
}
