package seed_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/seed"
)

// around lists what programs put above and below their tables.
var around = []struct{ above, below, note string }{
	{"B\n", "", `"B"`},
	{"X\n\n", "", `"X"`},
	{"Seed 12\n=======\n", "", `"Seed 12"`},
	{"Zeilen: 5\nSpalten: 6\nPause: 0.05 s\n\nPuffer:\n", "", "and 3 more"},
	{"40\n", "", "a count"},
	{"100\n", "", "a count"},
	{"6 5\n", "", "the size"},
	{"6 x 5\n", "", "the size"},
	{"40\n6 5\n", "", "the size"},
	{"6 5\n7\n", "", "the size"},
	{"6 5 7\n", "", "the size"},
	{"Glider\n6\n5\n39\n7\n", "", "and 3 more"},
	{"*** Glider ***\n", "", "Glider"},
	{"N=6\n", "", `"N=6"`},
	{"5 rows, 6 columns\n", "", "5 rows"},
	{"6 5\nGlider\n", "", "the size"},
	{"", "-1\n", `"-1"`},
	{"", "end\n", `"end"`},
	{"", "step 12\nprint\nquit\n", "and 2 more"},
	{"", "\nGenerations: 50\n", `"Generations: 50"`},
}

func TestWhatStandsAroundATable(t *testing.T) {
	for format, tables := range map[seed.Format][]string{
		seed.Grid: {
			commas, blanks, spaced, spell("0", "1", "", "", "\n"), spell(" ", "1", "", "", "\n"), spell(" ", "#", "", "", "\n"),
			spell("-", "+", "", "", "\n"), spell("-", "+", " ", "", "\n"), spell(`"0"`, `"1"`, ";", "", "\n"),
		},
		seed.Cells: {dotted, spell(".", "+", "", "", "\n")},
		seed.XY:    {"x,y\n" + pairs, pairs, swap(pairs, ",", " ")},
	} {
		for _, table := range tables {
			for _, a := range around {
				checkForms(t, format, []form{{a.above + table + a.below, a.above + table + a.below, a.note}})
			}
		}
	}
}

func TestShortLinesAroundFullRows(t *testing.T) {
	digits := spell("0", "1", "", "", "\n")
	checkForms(t, seed.Grid, []form{
		{"a count of one", "1\n" + commas, "a count"},
		{"a count below", digits + "100\n", `"100"`},
		{"dashes", "------\n" + digits + "------\n", "and 1 more"},
		{"short commands", digits + "n 10\ngo\n", "and 1 more"},
		{"strings from a program", spell("0", "1", "", "'", "',\n"), ""},
		{"a last size", digits + "0 0\n", `"0 0"`},
		{"a title that is a mark", "X\n" + spell(".", "X", " ", "", "\n"), `"X"`},
		{"a size and a density", "6 5 0.25\n" + spaced, "the size"},
		{"sizes over spaced marks", "50\n6 5\n" + spell(" ", "*", " ", "", "\n"), "two characters"},
	})
}

func TestPairsAsProgramsWriteThem(t *testing.T) {
	each := func(before, between, after string) string {
		return before + swap(strings.TrimSpace(pairs), ",", between, "\n", after+"\n"+before) + after + "\n"
	}
	checkForms(t, seed.XY, []form{
		{"in a line", swap(pairs, "\n", " "), "--from rowcol"},
		{"between semicolons", "Glider\n" + swap(pairs, "\n", ";"), "--from rowcol"},
		{"closed by semicolons", each("", ",", ";"), "--from rowcol"},
		{"in angles", each("<", ",", ">"), "--from rowcol"},
		{"in brackets, under a size", "6 5\n7\n" + each("[", ", ", "],"), "the size"},
		{"after a letter", each("a ", " ", "") + "q\n", "first column"},
		{"after a word", each("add ", " ", ""), "first column"},
		{"before a mark", each("", " ", " *"), "--from rowcol"},
	})
	if s := mustRead(t, "add 1 2\nadd 2 2\nadd 3 2\n", seed.Options{}); draw(s.Pattern, s.Frame) != "ooo" {
		t.Errorf("got %s of a blinker", draw(s.Pattern, s.Frame))
	}
	if s, err := read(each("add ", " ", "")+"del 2 0\n", seed.Options{}); err == nil {
		t.Errorf("a command that erases was read as a cell: %s", draw(s.Pattern, s.Frame))
	}
}

func TestSizeAboveTuples(t *testing.T) {
	checkForms(t, seed.XY, []form{{"tuples", "6 5\n7\n(" + strings.TrimSuffix(swap(pairs, "\n", ")\n("), "("), "the size"}})
}

func TestRareMarks(t *testing.T) {
	checkForms(t, seed.Grid, []form{
		{"signs", spell("-", "+", "", "", "\n"), ""},
		{"signs and commas", spell("-", "+", ",", "", "\n"), ""},
		{"signs and bars", spell("-", "+", "|", "", "\n"), ""},
		{"plus is dead", spell("+", "#", "", "", "\n"), `"+" as dead`},
		{"plus is dead beside O", spell("+", "O", "", "", "\n"), `"+" as dead`},
		{"ampersands", spell("&", "*", "", "", "\n"), `"&" as dead`},
		{"tildes", spell("~", "@", "", "", "\n"), ""},
		{"ones among spaces", spell(" ", "1", "", "", "\n"), ""},
		{"bars and blanks", spell("", "1", "|", "", "\n"), ""},
	})
	for text, want := range map[string]string{"+-+\n+++\n": "o.o/ooo", "++\n++\n": "oo/oo", "+---+\n-+++-\n": "o...o/.ooo.", "11 1\n1  1\n 11\n": "oo.o/o..o/.oo.",
		"---\nXXX\n---\n": ".../ooo/...", " |*| | \n | |*| \n |*|*|*\n": ".o../..o./.ooo"} {
		if s := mustRead(t, text, seed.Options{}); draw(s.Pattern, s.Frame) != want {
			t.Errorf("%q: got %s, want %s", text, draw(s.Pattern, s.Frame), want)
		}
	}
}

func TestHeadersInOtherLanguages(t *testing.T) {
	for _, names := range []string{"fila,columna", "Zeile,Spalte", "ligne,colonne", "Riga,Colonna", "linha,coluna", "строка,столбец", "行,列", "rowidx,colidx"} {
		checkForms(t, seed.RowCol, []form{{names, names + "\n" + turned, ""}})
	}
}

func TestJSONInAnyLayout(t *testing.T) {
	type object = map[string]any
	var rows [][]int
	var drawn []string
	var points, objects, named, nested, positions []any
	var boards [2][5][]any // rows of objects, with their places and without
	states := object{}
	for y, row := range strings.Split(sample, "/") {
		rows, drawn = append(rows, make([]int, len(row))), append(drawn, row)
		for x, c := range row {
			if c == 'o' {
				rows[y][x], states[string(rune('0'+x))+","+string(rune('0'+y))] = 1, true
				points, objects = append(points, []int{x, y}), append(objects, object{"x": x, "y": y, "colour": []int{1, 2, 3}})
				positions = append(positions, object{"id": len(positions), "position": []int{x, y}})
				nested = append(nested, object{"at": object{"x": x, "y": y}})
			}
			boards[0][y] = append(boards[0][y], object{"row": y, "col": x, "alive": c == 'o'})
			boards[1][y] = append(boards[1][y], object{"alive": c == 'o'})
			named = append(named, object{"xpos": x, "ypos": y, "isAlive": c == 'o', "note": "a, [b]"})
		}
	}
	for _, cells := range []any{rows, drawn, strings.Join(drawn, "\n"), strings.Join(drawn, " "), points, objects, named, nested, states,
		positions, boards[0], boards[1], swap(sample, "/", " ", ".", "0", "o", "1")} {
		for _, document := range []any{
			object{"cells": cells},
			object{"a": object{"b": cells}, "size": []int{6, 5}, "tags": []string{"ship", "box"}, "view": object{"centre": object{"x": 1, "y": 2}}},
			object{"colors": []string{"#000", "#fff"}, "birth": []int{3}, "data": cells},
			object{"bounds": [][]int{{0, 0}, {5, 4}}, "liveCells": cells, "text": "Two lines\nof words"},
		} {
			for _, indent := range []string{"", "  ", "\t"} {
				text, _ := json.MarshalIndent(document, "", indent)
				for _, text := range []string{string(text), "const seed = " + string(text) + ";\n", swap(string(text), `"`, "'", "true", "True")} {
					if s := mustRead(t, text, seed.Options{}); draw(s.Pattern, s.Frame) != sample {
						t.Errorf("got %s from %s", draw(s.Pattern, s.Frame), text)
					}
				}
			}
		}
	}
}

func TestJSONPositionsAreNeverAGrid(t *testing.T) {
	s := mustRead(t, `[{"pos": [0,0]}, {"pos": [1,0]}, {"pos": [0,1]}]`, seed.Options{})
	if got := draw(s.Pattern, s.Frame); got != "oo/o." || s.Grid {
		t.Errorf("got %s", got)
	}
}

func TestRuleAbovePairs(t *testing.T) {
	for _, line := range []string{"#R 23/36", "#r B36/S23", "Glider\n#N 1234\n#R b36s23", "#R HighLife", "B36/S23", "rule B36/S23", "# rules 23/36"} {
		if s := mustRead(t, line+"\n"+pairs, seed.Options{}); s.Rule.String() != "B36/S23" || draw(s.Pattern, s.Frame) != sample {
			t.Errorf("under %q: got %s, and %s", line, s.Rule, draw(s.Pattern, s.Frame))
		}
	}
	for _, line := range []string{"#R -1 -1", "#R pentomino", "!R 23/36", "12/24"} {
		if s, _ := read(line+"\n"+pairs, seed.Options{}); s.Rule.String() != "B3/S23" {
			t.Errorf("%q was taken for the rule %s", line, s.Rule)
		}
	}
}

func TestFromOverridesEveryGuess(t *testing.T) {
	for _, c := range []struct {
		text string
		from seed.Format
		want string // the cells, or the start of the error
	}{
		{"0,1,2\n0,1,0\n0,0,1\n", seed.Grid, `in:1:5: found "2"`},
		{"0,1,0\n1,0,1\n2,1,1\n", seed.Grid, `in:3:1: found "2"`},
		{",0,1\n0,1,0\n1,0,1\n2,1,1\n", seed.Grid, "o./.o/oo"},
		{"100\n00000\n01110\n", seed.Grid, "o..../...../.ooo."},
		{"0,1,1\n1,1,1\n2,1,1\n", seed.XY, "ooo"},
		{"1,1\n2,1\n3,1\n-1,-1\n", seed.XY, "o..../...../..ooo"},
		{"1,1\n2,1\n3,1\n-1,-1\n", "", "ooo"},
		{"x,y\n0,0\n1,0\n", seed.RowCol, "o/o"},
	} {
		s, err := read(c.text, seed.Options{Format: c.from})
		if got := draw(s.Pattern, s.Frame); err == nil && got != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q from %q: got %s, %v; want %s", c.text, c.from, got, err, c.want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	checkErrors(t, [][2]string{
		{"1,2\n3\n4,5\n", `in:2:1: found "3", with a number missing`},
		{"1,2\n3,\n4,5\n", `in:2:1: found "3,", with a number missing`},
		{"1,2\n,3\n4,5\n6\n", `in:2:1: found ",3", with a number missing`},
		{"x,y\n1\n0\n", `in:2:1: found "1", with a number missing`},
		{"x,y\n1,0\n2\n", `in:3:1: found "2", with a number missing`},
		{"1,2\n3,4,5,6\n7,8\n9,3\n", "in:2:5: found \"5\", but each line gives one cell"},
		{"x=1,y=2\nx=2,y=2,x=3,y=2\n", "each line gives one cell"},
		{"3,1,4,2,2,3,3,3,4,3\n", "one x,y to a line"},
		{"  0\n0 0\n 00\n", "in:"},
		{",0,\n,,0\n0,0,0\n", "both mean dead"},
		{`{"a": [[0,1],[1,1]], "b": [[1,1],[1,0]]}`, "a second table"},
		{`{"ends": [[0,1],[1,1]], "data": [0,1,0,0,0,1,1,1,1]}`, "a flat list"},
		{`[{"left": 1, "top": 2}]`, "neither rows"},
		{"==#==\n===#=\n=###=\n", "in:1:1:"},
		{":#:\n::#\n###:\n", "in:"},
		{"#,,\n,,#\n###,\n", "in:"},
		{commas + "0,0,17\n", "in:6:5:"},
		{commas + "1O0,0,0,0,0\n", "in:6:1:"},
	})
}

func TestAGridHasALongestSide(t *testing.T) {
	naive.Slow(t)
	const side = 1 << 20
	checkErrors(t, [][2]string{
		{strings.Repeat("x", side+1), "more than 1048576 columns"},
		{strings.Repeat(",", side), "more than 1048576 columns"},
		{strings.Repeat("0\n", side+1), "more than 1048576 rows"},
	})
	if s := mustRead(t, "!Name: Tall\n.O"+strings.Repeat("\n", 3*side)+"O\n", seed.Options{}); s.Frame.H != 3*side+1 {
		t.Errorf("plaintext has no such limit, but got the frame %v", s.Frame)
	}
}
