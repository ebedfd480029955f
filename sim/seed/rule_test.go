package seed_test

import (
	"archive/zip"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// In Ripple, a cell in state 2 turns its dead neighbours to state 1.
const (
	rippleRule = "@RULE Ripple\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,2,0,0,0,1\n@COLORS\n2 1 2 3\n"
	rippleRLE  = "x = 1, y = 1, rule = Ripple\nB!\n"
)

func zipOf(t testing.TB, files ...string) string {
	var data strings.Builder
	z := zip.NewWriter(&data)
	for pair := range slices.Chunk(files, 2) {
		w, err := z.Create(pair[0])
		if err == nil {
			_, err = w.Write([]byte(pair[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestARuleTravelsWithItsPattern(t *testing.T) {
	for name, text := range map[string]string{
		"after RLE":       rippleRLE + "\n" + rippleRule,
		"after macrocell": "[M2]\n#R Ripple\n1 2 0 0 0\n" + rippleRule,
		"in a post":       "Look:\n[code]\n" + rippleRLE + rippleRule + "[/code]\n",
		"in a zip":        zipOf(t, "__MACOSX/._a.rle", "junk", "rules/Ripple.rule", rippleRule, "a.rle", rippleRLE),
	} {
		s := mustRead(t, text, seed.Options{})
		saved, _ := write(t, s, seed.RLE)
		back := mustRead(t, saved, seed.Options{})
		p := worldAfter(t, back.Setup, sim.Auto, 1).Setup().Pattern
		if got := draw(p, p.Bounds()); got != ".o./o2o/.o." || back.Rule != s.Rule || back.Rule.Colors()[2].B != 3 {
			t.Errorf("%s: became %s, by way of\n%s", name, got, saved)
		}
		if _, warnings := write(t, s, seed.Macrocell); !strings.Contains(warnings, "rule file of Ripple") {
			t.Errorf("%s: mc gave the warnings %q", name, warnings)
		}
	}
}

func TestAZipOpensAtItsMainPattern(t *testing.T) {
	for want, files := range map[string][]string{
		"oo":  {"deep/a.rle", "o!", "b.rle", "2o!", "c.rle", "3o!"},
		"ooo": {"a.rle", "o!", "deep/IN.rle", "3o!", "init.lua", ""},
	} {
		s := mustRead(t, zipOf(t, files...), seed.Options{})
		if got := draw(s.Pattern, s.Frame); got != want || !strings.Contains(s.Notes[0], "of the zip's") {
			t.Errorf("read %s with the notes %q, want %s", got, s.Notes, want)
		}
	}
}

func TestBadRulesAndArchives(t *testing.T) {
	checkErrors(t, [][2]string{
		{rippleRLE, "looked for Ripple.rule in "},
		{rippleRLE + strings.Replace(rippleRule, "0,2", "0,7", 1), `in:8: found "7"`},
		{"x = 1, y = 1, rule = Ripple\nC!\n" + rippleRule, "the states of Ripple end at 2"},
		{"x = 1, y = 1, rule = ../Ripple\nA!\n", "no rule has this name"},
		{rippleRule, "it is a rule file"},
		{zipOf(t, "a.rle", "x = 1, y = 1\n?!"), "in/a.rle:2:1"},
		{zipOf(t, "make.lua", "-- bo$2bo$3o!"), "in/make.lua: not a Life pattern: it is a script"},
		{zipOf(t, "xl/workbook.xml", ""), "workbook"},
	})
}

func TestScriptsAreRefused(t *testing.T) {
	const scrap = "g.parse(\"bo$2bo$3o!\")\n"
	for name, text := range map[string]string{"a.lua": scrap, "A.PY": scrap, "one": "local g = golly()\n" + scrap, "two": "import golly as g\n" + scrap} {
		if _, err := seed.Read(strings.NewReader(text), seed.Options{Name: name}); !errors.Is(err, seed.ErrNotAPattern) || !strings.Contains(err.Error(), "script") {
			t.Errorf("%s gave the error %v", name, err)
		}
	}
}

func TestMarksAreKeptOnlyWhenAsked(t *testing.T) {
	for _, c := range []struct{ rule, override, plain, marked string }{
		{"LifeHistory", "", "B3/S23", "LifeHistory"},
		{"B36/S23Super", "", "B36/S23", "B36/S23Super"},
		{"LifeHistory", "B2/S34HSuper", "B2/S34H", "B2/S34HSuper"},
	} {
		text := "x = 5, y = 1, rule = " + c.rule + "\nABCDE!"
		s := mustRead(t, text, seed.Options{Rule: c.override})
		if got := draw(s.Pattern, s.Frame); got != "o.o.o" || s.Rule.String() != c.plain || len(s.Notes) != 1 || !strings.Contains(s.Notes[0], "--marks") {
			t.Errorf("%s is %s under %s, with the notes %q", c.rule, got, s.Rule, s.Notes)
		}
		s = mustRead(t, text, seed.Options{Rule: c.override, Rules: &sim.RuleOptions{Marks: true}})
		if got := draw(s.Pattern, s.Frame); got != "o2345" || s.Rule.String() != c.marked || len(s.Notes) > 0 {
			t.Errorf("with marks, %s is %s under %s, with the notes %q", c.rule, got, s.Rule, s.Notes)
		}
	}
}

func TestWallsActWithoutMarks(t *testing.T) {
	for _, c := range []struct{ rule, runs, want string }{
		{"LifeHistory", "2AF$2A!", "o.6/o.."},
		{"B/S01234VHistory", "A$.F!", "o./.6"},
		{"B/S012345678History", "A$.F!", "6"},
	} {
		s := mustRead(t, "x = 0, y = 0, rule = "+c.rule+"\n"+c.runs, seed.Options{})
		p := worldAfter(t, s.Setup, sim.Auto, 1).Setup().Pattern
		if got := draw(p, p.Bounds()); got != c.want || s.Rule.String() != c.rule || len(s.Notes) > 0 {
			t.Errorf("%s under %s became %s under %s, with the notes %q", c.runs, c.rule, got, s.Rule, s.Notes)
		}
	}
}

func TestMarksNeverChangeWhichCellsLive(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for rule, states := range map[string]int{"LifeHistory": 7, "LifeSuper": 26, "B13/S012VSuper": 26, "B2/S34HSuper:T24,24": 26} {
		text := soupRLE(rng, rule, 20, states)
		var live [2][]sim.Point
		for i, marks := range []bool{false, true} {
			s := mustRead(t, text, seed.Options{Rules: &sim.RuleOptions{Marks: marks}})
			for at, state := range worldAfter(t, s.Setup, sim.Auto, 4).Setup().Pattern.Cells() {
				if state%2 == 1 {
					live[i] = append(live[i], at)
				}
				if !marks && state != sim.Alive && state != 6 {
					t.Fatalf("%s keeps state %d without marks", rule, state)
				}
			}
		}
		if len(live[0]) == 0 || !slices.Equal(live[0], live[1]) {
			t.Errorf("%s has %d live cells without marks, and %d with", rule, len(live[0]), len(live[1]))
		}
	}
}

func FuzzZip(f *testing.F) {
	fuzzFormat(f, "", zipOf(f, "Ripple.rule", rippleRule, "a.rle", rippleRLE), rippleRLE+rippleRule)
}
