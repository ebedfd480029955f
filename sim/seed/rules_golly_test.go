package seed_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// soupRLE returns a square of cells in the given number of states.
func soupRLE(rng *rand.Rand, rule string, side, states int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "x = %d, y = %[1]d, rule = %s\n", side, rule)
	for range side {
		for range side {
			state := min(rng.IntN(states), 1) * (1 + rng.IntN(states-1))
			if state > 24 {
				text.WriteByte('p')
				state -= 24
			}
			text.WriteByte(".ABCDEFGHIJKLMNOPQRSTUVWX"[state])
		}
		text.WriteString("$\n")
	}
	return text.String() + "!\n"
}

func save(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustOpen(t *testing.T, path string) seed.Seed {
	t.Helper()
	s, err := openWithMarks(path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// randomTable has transitions that overlap, and variables that are bound and are not.
func randomTable(rng *rand.Rand, neighborhood, symmetries string, inputs, states int) string {
	text := fmt.Sprintf("@RULE T\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, neighborhood, symmetries)
	names := strings.Fields("z y x w v u t s r q p o")
	for _, name := range names {
		var set []string
		for _, state := range rng.Perm(states)[:max(states-rng.IntN(2), 2)] {
			set = append(set, strconv.Itoa(state))
		}
		text += "var " + name + "={" + strings.Join(set, ",") + "}\n"
	}
	for range 12 {
		terms := make([]string, inputs)
		for i, n := range rng.Perm(len(names))[:inputs] {
			terms[i] = names[n]
		}
		terms[rng.IntN(inputs)] = terms[rng.IntN(inputs)]
		terms[rng.IntN(inputs)] = strconv.Itoa(rng.IntN(states))
		terms[rng.IntN(inputs)] = strconv.Itoa(1 + rng.IntN(states-1)) // so that empty space stays empty
		output := terms[rng.IntN(inputs)]
		if rng.IntN(2) == 0 {
			output = strconv.Itoa(rng.IntN(states))
		}
		text += strings.Join(terms, ",") + "," + output + "\n"
	}
	return text
}

func TestEverySymmetryOfATableRunsAsInGolly(t *testing.T) {
	needMacrocells(t)
	for _, c := range []struct {
		neighborhood, symmetries string
		inputs                   int
	}{
		{"vonNeumann", "none rotate4 rotate4reflect reflect_horizontal permute", 5},
		{"Moore", "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute", 9},
		{"hexagonal", "none rotate2 rotate3 rotate6 rotate6reflect permute", 7},
		{"oneDimensional", "none reflect permute", 3},
	} {
		for i, symmetries := range strings.Fields(c.symmetries) {
			for states := 2; states <= 4; states++ {
				t.Run(fmt.Sprint(c.neighborhood, "/", symmetries, "/", states), func(t *testing.T) {
					rng, dir := rand.New(rand.NewPCG(uint64(i), uint64(states))), t.TempDir()
					save(t, dir, "T.rule", randomTable(rng, c.neighborhood, symmetries, c.inputs, states))
					path := save(t, dir, "in.rle", soupRLE(rng, "T", 30, states))
					s := mustOpen(t, path)
					if s.Rule.Hexagonal() != (c.inputs == 7) || worldAfter(t, s.Setup, sim.Auto, 1).Setup().Pattern.Equal(s.Pattern) {
						t.Error("the rule has the wrong lattice, or does nothing")
					}
					checkAgainstGolly(t, s, path, dir, 3, sim.Tiles, sim.HashLife)
				})
			}
		}
	}
}

func TestNotationsRunAsInGolly(t *testing.T) {
	needMacrocells(t)
	rng := rand.New(rand.NewPCG(1, 1))
	for rule, states := range map[string]int{
		"B2-a2-e/S12": 2, "B2a2-e/S": 2, "B2-a2a3/S": 2, "B2a2/S1c1": 2, "B22-a/S3-i3i3-k": 2, "B3/S23:T,40": 2, "B3/S23:T": 2, "B3/S23:T40,": 2,
		"B2/S34H": 2, "B0135/S26H": 2, "B02/S3H:T32,40": 2, "12/34/5H": 5, "MAPFgFoF2gXgH5oF4B+gH4A6A": 2, "W30": 2, "W110:T34,40": 2, "W2": 2,
		"LifeHistory": 7, "LifeHistory:K32*+1,30": 7, "LifeHistory:T30,30-4": 7,
		"R2,C0,M0,S6..11,B7..9,NM": 2, "R3,C5,M1,S3..12,B4..8,NN": 5, "R4,C0,M1,S20..40,B22..33,NC:T30,34": 2, "3,14,19,14,24:P33,30": 2,
		"R7,C0,M1,S60..130,B60..100,NM": 2, "R100,C0,M1,S400..500,B400..460,NM": 2, "R130,C0,M0,S400..500,B400..460,NM": 2, "R20,C0,M0,S700..800,B700..790,NM:T30,30": 2,
	} {
		t.Run(rule, func(t *testing.T) {
			dir := t.TempDir()
			path := save(t, dir, "in.rle", soupRLE(rng, rule, 30, states))
			s := mustOpen(t, path)
			checkAgainstGolly(t, s, path, dir, 1, sim.Tiles)
			checkAgainstGolly(t, s, path, dir, 6, sim.Tiles)
		})
	}
}

func TestVonNeumannsAutomataRunAsInGolly(t *testing.T) {
	needMacrocells(t)
	rng := rand.New(rand.NewPCG(4, 4))
	for rule, states := range map[string]int{"JvN29": 29, "Nobili32": 32} {
		dir := t.TempDir()
		path := save(t, dir, "in.rle", soupRLE(rng, rule, 500, states))
		checkAgainstGolly(t, mustOpen(t, path), path, dir, 1, sim.Tiles)
		checkAgainstGolly(t, mustOpen(t, path), path, dir, 4, sim.Tiles)
	}
}

// Golly has no letters for hexagons, so the rule is spelt out for it as a table.
func TestHexagonalLettersRunAsTheirTables(t *testing.T) {
	needMacrocells(t)
	rng := rand.New(rand.NewPCG(2, 2))
	for shape, ring := range map[string]string{
		"2o": "110000", "2m": "101000", "2p": "100100", "3o": "111000", "3m": "110100", "3p": "101010", "4o": "111100", "4m": "111010", "4p": "110110",
	} {
		dir, soup := t.TempDir(), soupRLE(rng, "T", 30, 2)
		save(t, dir, "T.table", "n_states:2\nneighborhood:hexagonal\nsymmetries:rotate6reflect\n0"+ring+"1\n")
		s := mustRead(t, soup, seed.Options{Rule: "B" + shape + "/S0123456H"})
		path := save(t, dir, "in.rle", soup)
		checkAgainstGolly(t, mustOpen(t, path), path, dir, 2, sim.Tiles)
		if want := worldAfter(t, mustOpen(t, path).Setup, sim.Tiles, 2); !worldAfter(t, s.Setup, sim.Tiles, 2).Setup().Pattern.Equal(want.Setup().Pattern) {
			t.Errorf("%s is not %s", shape, ring)
		}
	}
}

func TestGollyOpensWhatWeWrite(t *testing.T) {
	needMacrocells(t)
	rng := rand.New(rand.NewPCG(3, 3))
	for rule, states := range map[string]int{
		"345/2/4": 4, "345/2/5": 2, "345/2/4:T21,20": 4, "B013568/S01": 2, "B2o/S2m34H": 2, "2m3/2o/4H": 4, "W30": 2, "B3/S23:P21,20": 2,
		"WireWorld": 4, "JvN29": 29, "Banks-I": 2, "LifeHistory": 7, "R2,C3,M0,S6..11,B7..9,NM": 3,
	} {
		s := mustRead(t, "#CXRLE Pos=-7,-9\n"+soupRLE(rng, rule, 15, states), seed.Options{Rules: &sim.RuleOptions{Marks: true}})
		for _, format := range []seed.Format{seed.RLE, seed.Macrocell} {
			t.Run(rule+"."+string(format), func(t *testing.T) {
				dir := t.TempDir()
				text, warnings := write(t, s, format)
				path := save(t, dir, "in."+string(format), text)
				back := mustOpen(t, path)
				if !sameSetup(back.Setup, s.Setup) || (back.Format != format) != (len(warnings) > 0) {
					t.Fatalf("reads back as something else, with the warnings %q:\n%s", warnings, text)
				}
				checkAgainstGolly(t, back, path, dir, 7, sim.Auto)
			})
		}
	}
}
