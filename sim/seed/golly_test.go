package seed_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/lifegif/lifegif/sim/seed"
)

// gollyFuture returns the runs that bgolly writes for a file, some generations on.
func gollyFuture(t *testing.T, text, algorithm string, generation int) seed.Seed {
	t.Helper()
	if _, err := exec.LookPath("bgolly"); err != nil && os.Getenv("CI") == "" {
		t.Skip("bgolly is not installed")
	}
	in, out := filepath.Join(t.TempDir(), "in.rle"), filepath.Join(t.TempDir(), "out.rle")
	if err := os.WriteFile(in, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	said, err := exec.Command("bgolly", "-q", "-q", "-a", algorithm, "-m", strconv.Itoa(generation), "-o", out, in).CombinedOutput()
	if err != nil {
		t.Fatalf("bgolly: %v\n%s", err, said)
	}
	future, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	return mustRead(t, string(future), seed.Options{})
}

// Each pattern reaches an edge within the run, so a shift of one cell changes its future.
func TestConvertedRLEHasTheSameFutureInGolly(t *testing.T) {
	const soup = "2ob2obo$o2b3o$b2obob2o$3o2bo$ob2o2b2o!\n"
	for _, c := range []struct{ text, algorithm string }{
		{"x = 8, y = 5, rule = B3/S23:P13,10\n" + soup, "QuickLife"},
		{"x = 11, y = 8, rule = B3/S23:P14,11\n" + soup, "QuickLife"},
		{"x = 0, y = 0, rule = B36/S23:K12*,9\n" + soup, "QuickLife"},
		{"x = 8, y = 5, rule = B34/S34:P6,20\n" + soup, "QuickLife"},
		{"x = 8, y = 5, rule = B3/S23:P0,7\n" + soup, "QuickLife"},
		{"x = 8, y = 5, rule = B34/S34:S11\n" + soup, "QuickLife"},
		{"#CXRLE Pos=-6,-1\nx = 8, y = 5, rule = B34/S34:C13,12\n" + soup, "QuickLife"},
		{"#CXRLE Pos=0,0 Gen=1\nx = 8, y = 5, rule = B017/S01\n" + soup, "QuickLife"},
		{"x = 5, y = 2, rule = 345/2/4:P11,12\n2ABC$A.2AB!\n", "Generations"},
		{"#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 12x11\n#WRAP 0\n#L 2ABC$A.2AB\n", "Generations"},
		{"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 9\n#BOARD 12x11\n#WRAP 1\n#L .A$..B$3H\n", "QuickLife"},
		{"#Life 1.05\n#R B34/S34:P15,12\n#P -6 1\n**.*\n.***\n*..*\n", "QuickLife"},
	} {
		converted, _ := write(t, mustRead(t, c.text, seed.Options{}), seed.RLE)
		want, got := gollyFuture(t, c.text, c.algorithm, 14), gollyFuture(t, converted, c.algorithm, 14)
		if want.Pattern.Population() == 0 || !sameShape(got.Pattern, want.Pattern) {
			t.Errorf("Golly makes %d cells of\n%s\nand %d of\n%s", want.Pattern.Population(), c.text, got.Pattern.Population(), converted)
		}
	}
}
