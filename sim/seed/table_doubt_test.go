package seed_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

func TestSmallTables(t *testing.T) {
	for _, c := range []struct {
		text         string
		from, format seed.Format
		want         string
	}{
		{"0,1\n1,1\n1,0\n", "", seed.Grid, ".o/oo/o."},
		{"0,1\n1,1\n1,0\n", seed.XY, seed.XY, ".o/oo"},
		{"x,y\n0,0\n1,0\n1,1\n", "", seed.XY, "oo/.o"},
		{"0,2\n0,3\n", seed.RowCol, seed.RowCol, "oo"},
		{"0,5\n1,6\n2,7\n", "", seed.XY, "o../.o./..o"},
		{",1,2\n,2,2\n", "", seed.XY, "oo"},
		{",0,1\n,1,1\n", "", seed.Grid, ".o/oo"},
		{",,\n# note\n,1,\n", "", seed.Grid, ".../.o."},
		{"-1 0 1\n2 1 1\n0 2 1\n3 0 1\n", "", seed.XY, "o...o/...o./.o..."},
		{",5,6\n8,1,0\n9,1,1\n10,0,1\n", "", seed.Grid, "o./oo/.o"},
		{"10 10\n11 10\n", "", seed.XY, "oo"},
		{"1,1,1", "", seed.Grid, "ooo"},
		{"1 1 1", "", seed.Grid, "ooo"},
		{"1\n1\n0\n", "", seed.Grid, "o/o/."},
		{"0,0\n0,0\n", "", seed.Grid, "../.."},
		{"[[1,1,1]]", "", seed.Grid, "ooo"},
		{"OO\nOO\n", "", seed.Cells, "oo/oo"},
		{"###\n#..\n.#.\n", "", seed.Cells, "ooo/o../.o."},
		{"###\n#\n #\n", "", seed.Grid, "ooo/o../.o."},
		{"#,#,#\n#,,\n,#,\n", "", seed.Grid, "ooo/o../.o."},
		{"# # #\n# . .\n. # .\n", "", seed.Grid, "ooo/o../.o."},
		{"#X#\n", seed.Cells, "", ""},
		{"10\n011\n111\n", "", seed.Grid, "o../.oo/ooo"},
		{"1\n0,1\n1,1,1\n", "", seed.Grid, "o../.o./ooo"},
		{"-,-,-\n-,X,-\n", "", seed.Grid, ".../.o."},
		{"X|X|X\n-|-|-\n-|X|-\n", "", seed.Grid, "ooo/.../.o."},
		{".O.\n..O\n", seed.Grid, seed.Grid, ".o./..o"},
		{"O O\n", seed.Cells, seed.Cells, "o.o"},
	} {
		s, err := read(c.text, seed.Options{Format: c.from})
		if got := draw(s.Pattern, s.Frame); (err != nil) != (c.want == "") || got != c.want || s.Format != c.format {
			t.Errorf("%q from %q: got %s as %s, %v; want %s as %s", c.text, c.from, got, s.Format, err, c.want, c.format)
		}
	}
}

func TestDoubtfulPairsAreNoted(t *testing.T) {
	for _, c := range []struct {
		text  string
		from  seed.Format
		cells int64
		note  string
	}{
		{"10,10\n" + pairs, seed.XY, 8, "if it gives the size"},
		{"10,10\n" + pairs, seed.RowCol, 8, "if it gives the size"},
		{"8\n10,10\n" + pairs, "", 8, "a count (line 1)"},
		{"5,9\n" + pairs, "", 8, "--from rowcol"},
		{"[(9,9), (1,2), (2,2), (3,2)]", "", 4, "--from rowcol"},
		{"5,6\n" + pairs, "", 8, "if it gives the size"},
		{"0,1\n" + pairs, "", 8, "pandas"},
		{"0,0\n0,1\n1,0\n1,1\n", "", 4, "--from xy"},
		{"0\n1\n1\n0\n", "", 2, "flattened"},
		{"x,y,alive\n1,2,0\n", "", 0, "none is alive"},
		{"0,1,1,0\n", "", 2, "flattened"},
	} {
		s := mustRead(t, c.text, seed.Options{Format: c.from})
		if s.Pattern.Population() != c.cells || !strings.Contains(strings.Join(s.Notes, "\n"), c.note) {
			t.Errorf("%q: got %d cells and the notes %q, want %d and %q", c.text, s.Pattern.Population(), s.Notes, c.cells, c.note)
		}
	}
}

func TestSizeOfZerosAndOnes(t *testing.T) {
	for _, c := range []struct {
		size string
		w, h int
	}{{"10", 10, 10}, {"100", 100, 100}, {"11\n11", 11, 11}, {"120", 120, 120}, {"10\n12", 12, 10}, {"3\n10", 3, 10}, {"101\n10", 101, 10}} {
		dead := strings.Repeat("0", c.w)
		s := mustRead(t, c.size+"\n"+strings.Repeat(dead+"\n", c.h-1)+"111"+dead[3:], seed.Options{})
		if s.Pattern.Population() != 3 || s.Frame != (sim.Rect{W: int64(c.w), H: int64(c.h)}) {
			t.Errorf("under %q: got %d cells in %v", c.size, s.Pattern.Population(), s.Frame)
		}
	}
}

func TestCoordinatesKeepTheirPlace(t *testing.T) {
	s := mustRead(t, "x,y\n-5,−7\n1000000000000000001,3\n", seed.Options{})
	if want := sim.NewPattern(sim.Point{X: -5, Y: -7}, sim.Point{X: 1e18 + 1, Y: 3}); !s.Pattern.Equal(want) {
		t.Errorf("cells span %v, want %v", s.Pattern.Bounds(), want.Bounds())
	}
}

func TestRuleBesideATable(t *testing.T) {
	for _, text := range []string{"!Rule: B36/S23\n" + dotted, "# rule = HighLife\n" + commas, "Rule,B36/S23\n" + commas,
		`{"rule": "B36/S23", "cells": [[5,1],[2,3]]}`, `{"cells": [[5,1],[2,3]], "rule": "B36/S23"}`} {
		if s := mustRead(t, text, seed.Options{}); s.Rule.String() != "B36/S23" {
			t.Errorf("%q has the rule %s", text, s.Rule)
		}
	}
}

func TestBadTables(t *testing.T) {
	checkErrors(t, [][2]string{
		{"0,0,0,0\n0,2,0,0\n", `in:2:3: found "2", but a cell is 0 or 1`},
		{"0,1,0\n0,7,1\n1,1,1\n", "in:2:3:"},
		{"0,0,q,0\n" + commas, "in:1:5:"},
		{"0,0,O,0,0,0\n" + commas, `in:1:5: found "O"`},
		{"l,0,0,0,0,0\n" + commas, `in:1:1: found "l"`},
		{"abc,0,0,0,0,0\n" + commas, "in:1:1:"},
		{"abc 0 0 0 0 0\n" + spaced, "in:1:1:"},
		{"0,0,0.5,0\n", "in:1:5:"},
		{"0,1,2,4,5,6\n" + commas, "in:1:5:"},
		{"9,9\n" + commas, "in:1:1:"},
		{commas + "0,oops\n", "in:6:3:"},
		{commas + "\nGeneration 1\n" + commas, "in:7:1:"},
		{commas + "0;0;1;0;0;0\n", "in:6:1:"},
		{"#DIV/0!,0,0,0,0,0\n" + commas, "in:1:1:"},
		{",,#DIV/0!,,,\n" + blanks, "in:1:3:"},
		{"..Q\n" + dotted, "in:1:3:"},
		{dotted + ". .O\n", "in:6:2:"},
		{"0010\n0020\n", "in:2:3:"},
		{"4,5,6,7,8,10\n", "in:1:1:"},
		{"x,y\ninf,2\n3,4\n", "in:2:1:"},
		{"inf,2\n3,4\n5,6\n", "in:1:1:"},
		{"x,y\n1,2\n3\n", "in:3:1:"},
		{"x,y\n1,2\n3,4,5\n6,7\n", "in:3:5:"},
		{"1,2\n3,4\n5,6,1\n", "in:3:5:"},
		{"2,3,1\n3,4\n5,6\n", "in:1:1:"},
		{"2,3,1\n3,4\n5,6,1\n", `in:2:1: found "3,4", with a number missing`},
		{"x,y,alive\n1,2,\n", "every state is blank"},
		{"x=1,y=2\nx=2,y=2\n3,4\n", "in:3:1:"},
		{"x,y\n1.5,2\n", "in:2:1:"},
		{"x;y\n999;2\n1.000;2\n", "thousands"},
		{"x,y\n9223372036854775807,0\n", "2^60"},
		{"x,y,state\n1,2,3\n", "state"},
		{"step,x,y\n0,1,2\n1,1,3\n", "second generation"},
		{"[0,1,0,0,0,1,1,1,1]", "flat list"},
		{"matrix(c(0,1,0,0,0,1,1,1,1), nrow = 3)", "flat list"},
		{"[[[0,1],[1,1]],[[1,1],[0,0]]]", "one list"},
		{"[[0 1 0]\n ...\n [1 1 0]]", `in:2:2: found "...", where printing`},
		{"   0  1  2  ...  8  9\n0  0  1  0  ...  1  1\n1  1  1  0  ...  0  0\n", "to_csv"},
		{"    0   1   2\n0   0   1   0\n.. ..  ..  ..\n98  1   1   1\n", `in:3:1: found "..", where printing`},
		{"  (0, 1)\t1\n  (1, 2)\t1\n  :\t:\n  (2, 2)\t1\n", `in:3:3: found ":", where printing`},
		{"(1, 0): 1\n(2, 1): 1\n(0, q): 1\n", "in:3:2:"},
		{"-1,0,1\n0,0,1\n1,0,1\n", "--from xy"},
		{"5,5,1,1\n6,5,1,1\n7,5,1,1\n", `in:1:1: found "5"`},
		{"A1,1\nB2,1\nC7,1\n", "a label and one value"},
		{`{"x":[1,2,0],"y":[0,1,2]}`, "x,y pairs, such as"},
		{"🟥🟩🟥\n🟥🟥🟩\n", "in:1:2:"},
		{"(array([0, 1, 1]), array([1, 0, 1]))", "in:1:"},
		{"2,2\nx,y\n" + pairs, "in:1:1:"},
		{"3\n" + pairs, "in:1:1:"},
		{"▓█▓\n▓▓█\n", "in:1:2:"},
		{"□░□\n□□░\n", "in:1:2:"},
		{"[[0,1,0],[0,0,1],[1,1", "cut short"},
		{`{"0":{"0":0,"1":1},"1":{"0":1,"1":1}}`, "in:1:"},
		{"!Rule: NoSuchRule\n.O\n", "NoSuchRule"},
	})
}

func TestNotAPattern(t *testing.T) {
	for _, text := range []string{
		"", " \n\n", "# only a comment\n", "Dear diary,\ntoday I found a glider.\n",
		"# Title\n\nSome words.\n\n---\n\nMore words, and 1 number.\n", "Title\n-----\n",
		"name,price\napple,3\npear,4\n", "file\tperiod\nglider.rle\t4\nblinker.rle\t2\n",
		`{"name": "lifegif", "version": "1.0.2"}`, "package main\n\nfunc main() {\n\tprintln(1)\n}\n",
		"x = 3\ny = 4\nprint(x + y)\n", "It costs $5!\n",
		"<!DOCTYPE html>\n<pre>x = 3, y = 1\n3o!</pre>", "\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x03", "PK\x03\x04",
	} {
		if s, err := read(text, seed.Options{}); !errors.Is(err, seed.ErrNotAPattern) {
			t.Errorf("%q: got %s %s, %v", text, s.Format, draw(s.Pattern, s.Frame), err)
		}
	}
}

func TestOnlyAPlainStateColumnFiltersRows(t *testing.T) {
	for cells, names := range map[int64][]string{
		2: {"alive", "is_alive", "cellState", "Value", "alive (0/1)", "initial_state"},
		3: {"live_neighbors", "on_edge", "value_added", "dead_neighbours", "time_alive", "nextState"},
	} {
		for _, name := range names {
			for _, text := range []string{"x,y,N\n0,0,1\n1,0,1\n9,9,0\n", `[{"x":0,"y":0,"N":1},{"x":1,"y":0,"N":1},{"x":9,"y":9,"N":0}]`} {
				text = swap(text, "N", name)
				if got := mustRead(t, text, seed.Options{}).Pattern.Population(); got != cells {
					t.Errorf("read %d cells, want %d, from %s", got, cells, text)
				}
			}
		}
	}
}

func TestADrawingWithNoMarginIsNoBoard(t *testing.T) {
	for text, board := range map[string]bool{
		"_XX\nXX_\n_X_\n":                         false,
		"0100000\n0001000\n1100111\n":             false,
		"-----\n--X\n-XXX-\n-----\n":              false,
		"\n  #\n    #\n ##  ###\n":                false,
		"0,1,1\n1,1,0\n0,1,0\n":                   true,
		"0,0,0\n1,1\n0,1,0\n":                     true,
		"____\n_XX_\nXX__\n_X__\n":                true,
		"#####\n##*##\n#***#\n#####\n":            true,
		strings.Repeat("10110111010110101\n", 17): true,
	} {
		if s := mustRead(t, text, seed.Options{}); s.Grid != board {
			t.Errorf("%q is a board: %v", text, s.Grid)
		}
	}
	if !mustRead(t, "_XX\nXX_\n_X_\n", seed.Options{Format: seed.Grid}).Grid {
		t.Error("a drawing that is named a grid is no board")
	}
}

func TestWindows1252GivesTheSameCells(t *testing.T) {
	for _, text := range []string{"renglón,columna\n0,1\n5,2\n", "Größe\n3,1\n5,2\n", "x,y,état\n0,0,1\n5,2,0\n7,7,1\n"} {
		saved, _ := charmap.Windows1252.NewEncoder().String(text)
		if !mustRead(t, saved, seed.Options{}).Pattern.Equal(mustRead(t, text, seed.Options{}).Pattern) {
			t.Errorf("%q has other cells", saved)
		}
	}
	checkErrors(t, [][2]string{
		{"\xb7\x95\xb7\n\x95\x95\xb7\n", "as UTF-8"},
		{wide(commas, true), "as UTF-8"},
		{"<?xml version='1.0'?>\n<cells/>", "it is XML"},
		{"<cells>\n<cell x='1' y='2'/>\n</cells>", "it is XML"},
	})
}
