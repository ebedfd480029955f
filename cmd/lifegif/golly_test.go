package main_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

const gollyFolder = "/usr/share/golly"

// henselLetters holds the letters that may follow each count of neighbours.
var henselLetters = [9]string{"", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""}

var headerBoard = regexp.MustCompile(`(?m)^(x = .*):.*$`)

// matchGolly runs a file in bgolly and on tiles, and compares the cells. bgolly
// does not say where they are, so only their shape is compared.
func matchGolly(t *testing.T, file string, s sim.Setup, algorithm string, generations int64) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out.rle")
	// A file's own generation count would make -m absolute.
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	end := generations
	if m := regexp.MustCompile(`#CXRLE.* Gen=(\d+)`).FindSubmatch(data); m != nil {
		start, _ := strconv.ParseInt(string(m[1]), 10, 64)
		end += start
	}
	said, err := exec.CommandContext(t.Context(), testtool.Need(t, "bgolly"), "-q", "-q", "-a", algorithm,
		"-s", gollyFolder+"/Rules/", "-m", strconv.FormatInt(end, 10), "-o", out, file).CombinedOutput()
	if err != nil {
		t.Fatalf("bgolly: %v\n%s", err, said)
	}
	if data, err = os.ReadFile(out); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	golly, err := seed.Read(bytes.NewReader(headerBoard.ReplaceAll(data, []byte("$1"))), seed.Options{})
	if err != nil {
		t.Fatal(err)
	}

	world, err := sim.NewWorld(s, sim.Options{Engine: sim.Tiles})
	if err != nil {
		t.Fatal(err)
	}
	if err := world.Step(t.Context(), generations); err != nil {
		t.Fatal(err)
	}
	got, want := world.Setup().Pattern, golly.Pattern
	if !got.Moved(want.Bounds().X-got.Bounds().X, want.Bounds().Y-got.Bounds().Y).Equal(want) || golly.Rule != s.Rule {
		t.Errorf("generation %d has %d cells under %s, but Golly's has %d under %s, or they differ",
			generations, got.Population(), s.Rule, want.Population(), golly.Rule)
	}
}

func algorithmFor(r sim.Rule) string {
	if r.States() > 2 {
		return "Generations"
	}
	return "QuickLife"
}

// matchGollyOnSoup gives both programs a soup and a rule, spelt as it is here.
func matchGollyOnSoup(t *testing.T, rng *rand.Rand, rule string, width, height int, generations int64) {
	t.Run(rule, func(t *testing.T) {
		var rle strings.Builder
		fmt.Fprintf(&rle, "x = %d, y = %d, rule = %s\n", width, height, rule)
		for range height {
			for range width {
				rle.WriteByte("bo"[rng.IntN(2)])
			}
			rle.WriteString("$\n")
		}
		rle.WriteString("!\n")
		file := filepath.Join(t.TempDir(), "soup.rle")
		if err := os.WriteFile(file, []byte(rle.String()), 0o600); err != nil {
			t.Fatal(err)
		}
		soup, err := seed.Read(strings.NewReader(rle.String()), seed.Options{})
		if err != nil {
			t.Fatal(err)
		}
		matchGolly(t, file, soup.Setup, algorithmFor(soup.Rule), generations)
	})
}

func TestGollyHenselLetters(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for count, letters := range henselLetters {
		for _, letter := range letters {
			matchGollyOnSoup(t, rng, fmt.Sprintf("B%d%c/S%[1]d-%[2]c", count, letter), 60, 60, 1)
		}
	}
}

// randomCounts returns half of a rule, with letters or without.
func randomCounts(rng *rand.Rand, from, to int, withLetters bool) string {
	var s strings.Builder
	for count := from; count <= to; count++ {
		if rng.IntN(2) == 0 {
			continue
		}
		s.WriteString(strconv.Itoa(count))
		for _, letter := range henselLetters[count] {
			if withLetters && rng.IntN(2) == 0 {
				s.WriteRune(letter)
			}
		}
	}
	return s.String()
}

func TestGollyRandomRules(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 120 {
		most, suffix, withLetters := 8, "", i%4 == 1
		if i%4 == 2 {
			most, suffix = 4, "V"
		}
		table := make([]byte, []int{64, 4}[rng.IntN(2)])
		for j := range table {
			table[j] = byte(rng.Uint32())
		}
		survival, states := randomCounts(rng, 0, most, withLetters), []int{3, 4, 5, 17, 256}[rng.IntN(5)]
		var rule string
		switch isMap, isGenerations := i%4 == 3, i%3 == 0; {
		case isMap && isGenerations:
			table[0] &= 0x7f // no B0
			rule = fmt.Sprintf("MAP%s/%d", base64.RawStdEncoding.EncodeToString(table), states)
		case isMap:
			rule = "MAP" + base64.RawStdEncoding.EncodeToString(table)
		case isGenerations:
			rule = fmt.Sprintf("%s/%s/%d%s", survival, randomCounts(rng, 1, most, withLetters), states, suffix)
		default:
			rule = "B" + randomCounts(rng, 0, most, withLetters) + "/S" + survival + suffix
		}
		matchGollyOnSoup(t, rng, rule, 20, 20, 20+rng.Int64N(2))

		// Golly must also take our spelling of it.
		parsed, _, err := sim.ParseRule(rule)
		if err == nil && parsed.String() != rule {
			matchGollyOnSoup(t, rng, parsed.String(), 20, 20, 3)
		}
	}
}

func TestGollyBoards(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, form := range []string{
		"P%d,%d", "T%d,%d", "T%d+3,%d", "T%d-70,%d", "T%d,%d+1", "T%d,%d-5", "C%d,%d", "S%[1]d",
		"K%d*,%d", "K%d,%d*", "K%d,%d", "K%d*+1,%d", "K%d,%d*+1", "K%d*-2,%d",
		"P0,%[2]d", "P%[1]d,0", "T0,%[2]d", "T%[1]d,0",
	} {
		for _, size := range [][2]int{{1, 2}, {2, 1}, {9, 6}, {12, 7}, {64, 65}, {63, 128}} {
			width, height := size[0], size[1]
			if form[0] == 'S' {
				height = width
			}
			for _, rule := range []string{"B34/S34", []string{"B013/S23", "B0136/S1248", "345/2/4", "B2-a3i/S12e4"}[rng.IntN(4)]} {
				matchGollyOnSoup(t, rng, rule+":"+fmt.Sprintf(form, size[0], size[1]), width, height, int64(min(width*height, 25)))
			}
		}
	}
}
