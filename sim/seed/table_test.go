package seed_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/lifegif/lifegif/sim/seed"
)

var (
	commas = spell("0", "1", ",", "", "\n")
	blanks = spell("", "1", ",", "", "\n")
	spaced = spell("0", "1", " ", "", "\n")
	dotted = spell(".", "O", "", "", "\n")
	pairs  = "2,0\n3,1\n1,2\n2,2\n3,2\n0,4\n5,4\n"
	turned = "0,2\n1,3\n2,1\n2,2\n2,3\n4,0\n4,5\n"
)

func wide(text string, bigEndian bool) string {
	var out []byte
	for _, u := range utf16.Encode([]rune(text)) {
		if bigEndian {
			u = u>>8 | u<<8
		}
		out = append(out, byte(u), byte(u>>8))
	}
	return string(out)
}

func swap(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func list(open, rows, end string) string { return open + strings.TrimRight(rows, ",; \n") + end }

// everyCell formats the x, y and state of each of the sample's cells, dead ones too.
func everyCell(format string) string {
	var text strings.Builder
	for y, row := range strings.Split(sample, "/") {
		for x, c := range row {
			fmt.Fprintf(&text, format, x, y, strings.IndexRune(".o", c))
		}
	}
	return text.String()
}

var gridForms = []form{
	{"commas", commas, ""},
	{"no last line end", strings.TrimSpace(commas), ""},
	{"BOM and CR LF", "\ufeff" + spell("0", "1", ",", "", "\r\n"), ""},
	{"CR", spell("0", "1", ",", "", "\r"), ""},
	{"CR CR LF", spell("0", "1", ",", "", "\r\r\n"), ""},
	{"double spaced", spell("0", "1", ",", "", "\n\n"), ""},
	{"Ctrl-Z", commas + "\x1a", ""},
	{"UTF-16", wide("\ufeff"+spell("0", "1", "\t", "", "\r\n"), false), ""},
	{"UTF-16 big-endian", wide("\ufeff"+commas, true), ""},
	{"semicolons", spell("0", "1", ";", "", "\n"), ""},
	{"Excel's hint", "sep=;\n" + spell("0", "1", ";", "", "\n"), ""},
	{"decimal commas", spell("0,00", "1,00", ";", "", "\n"), ""},
	{"decimal commas and spaces", spell("0,0", "1,0", " ", "", "\n"), ""},
	{"decimal commas and tabs", spell("0,0", "1,0", "\t", "", "\n"), ""},
	{"quoted decimal commas", spell(`"0,0"`, `"1,0"`, ",", "", "\n"), ""},
	{"quoted", spell(`"0"`, `"1"`, ",", "", "\n"), ""},
	{"quoted rows", spell("0", "1", ",", `"`, "\"\n"), ""},
	{"formulas", spell(`="0"`, `="1"`, ",", "", "\n"), ""},
	{"comma and space", spell("0", "1", ", ", "  ", " \n"), ""},
	{"no-break spaces", spell("0", "1", "\u00a0", "", "\n"), ""},
	{"full width", spell("０", "１", "，", "", "\n"), ""},
	{"trailing commas", spell("0", "1", ",", "", ",,\n"), ""},
	{"trailing semicolon", spell("0", "1", ",", "", ";\n"), ""},
	{"from cell B1", spell("0", "1", ",", ",", "\n"), ""},
	{"tab-indented spaces", spell("0", "1", " ", "\t", "\n"), ""},
	{"bars", spell("0", "1", "|", "", "\n"), ""},
	{"blank is dead", blanks, ""},
	{"blank is dead, tabs", spell("", "x", "\t", "", "\n"), ""},
	{"blank is dead, spaces in fields", spell(" ", "X", ",", "", "\n"), ""},
	{"NaN is dead", spell("NaN", "1.0", ",", "", "\n"), ""},
	{"booleans", spell("False", "True", ",", "", "\n"), ""},
	{"German booleans", spell("FALSCH", "WAHR", ";", "", "\n"), ""},
	{"initials", spell("F", "T", " ", "", "\n"), ""},
	{"yes and no", spell("no", "yes", ",", "", "\n"), ""},
	{"Y and N", spell("N", "Y", ",", "", "\n"), ""},
	{"words", spell("dead", "alive", ",", "", "\n"), ""},
	{"bytes", spell("0", "255", ",", "", "\n"), ""},
	{"hashes", spell(".", "#", ",", "", "\n"), ""},
	{"spaced hashes", spell("-", "#", " ", "", "\n"), ""},
	{"noughts and crosses", spell("O", "X", " ", "", "\n"), `"O" as dead`},
	{"savetxt", "# my seed\n" + spell("0.000000000000000000e+00", "1.000000000000000000e+00", " ", "", "\n"), ""},
	{"MATLAB save", spell("0.0000000e+00", "1.0000000e+00", "   ", "   ", "\n"), ""},
	{"MATLAB display", "A =\n\n" + spell("0", "1", "     ", "     ", "\n"), "line 1"},
	{"MATLAB writetable", "Var1,Var2,Var3,Var4,Var5,Var6\n" + commas, "line 1"},
	{"MATLAB literal", list("A = [", spell("0", "1", " ", "", "; "), "];"), ""},
	{"MATLAB literal on lines", list("A = [\n", spell("0", "1", ", ", "  ", ";\n"), "\n];\n"), ""},
	{"Octave", "# Created by Octave 8.2.0\n# name: A\n# type: matrix\n# rows: 5\n# columns: 6\n" + spell("0", "1", " ", " ", "\n"), ""},
	{"Julia", "5×6 Matrix{Int64}:\n" + spell("0", "1", "  ", " ", "\n"), "line 1"},
	{"a title like a PBM's", "P30 gun\n6 5\n" + spaced, "size"},
	{"title", "Generation 0\n" + commas, "line 1"},
	{"title in a sheet", "My seed,,,,,\n,,,,,\n" + commas, "line 1"},
	{"title over blanks", "My seed,,,,,\n" + blanks, "line 1"},
	{"title with a comma", "Life, a sample (v2)\n" + commas, "line 1"},
	{"title over spaces", "Generation 0\n" + spaced, "line 1"},
	{"title with marks", "This is a 6 x 5 grid\n" + spaced, "line 1"},
	{"dated title", "Exported 2024-01-05 10:00\n\n" + commas, "line 1"},
	{"footer", commas + "\nMade by hand\n", "line 7"},
	{"comments", "// top\n" + swap(commas, "0,1,1,1,0,0", "0,1,1,1,0,0 # the base\n# more"), ""},
	{"size by name", "rows=5,cols=6\n" + commas, "line 1"},
	{"size under names", "rows,cols\n5,6\n" + commas, "size"},
	{"YAML", "grid:\n" + spell("0", "1", ", ", "  - [", "]\n"), ""},
	{"b and o", spell("b", "o", "", "", "\n"), ""},
	{"an empty column", swap(spell("0", "1", ",", "^", "\n"), "^0,", "0,,", "^1,", "1,,"), "column of empty"},
	{"size", "6,5\n" + commas, "size"},
	{"size in a sheet", "5,6,,,,\n" + commas, "size"},
	{"size with x", "6x5\n" + commas, "size"},
	{"size on two lines", "5\n6\n" + spaced, "size"},
	{"size over digits", "5 6\n" + spell("0", "1", "", "", "\n"), "size"},
	{"pandas header", "0,1,2,3,4,5\n" + commas, "counts the columns"},
	{"pandas index", labelled(commas, "0,", "1,", "2,", "3,", "4,"), "first column"},
	{"pandas", ",0,1,2,3,4,5\n" + labelled(commas, "0,", "1,", "2,", "3,", "4,"), "first column"},
	{"pandas with blanks", ",0,1,2,3,4,5\n" + labelled(blanks, "0,", "1,", "2,", "3,", "4,"), "first column"},
	{"pandas twice", "Unnamed: 0,0,1,2,3,4,5\n" + labelled(commas, "0,", "1,", "2,", "3,", "4,"), "first column"},
	{"pandas print", "   0  1  2  3  4  5\n" + labelled(spaced, "0  ", "1  ", "2  ", "3  ", "4  ") + "\n[5 rows x 6 columns]\n", "first column"},
	{"pandas, two indexes", ",Unnamed: 0,0,1,2,3,4,5\n" + labelled(commas, "0,0,", "1,1,", "2,2,", "3,3,", "4,4,"), "first 2 columns"},
	{"numpy items", list("[", spell("np.uint8(0)", "np.uint8(1)", ", ", "[", "], "), "]"), ""},
	{"numpy boolean items", list("[", spell("np.False_", "np.True_", ", ", "[", "], "), "]"), ""},
	{"numpy rows", list("[", spell("0", "1", ", ", "array([", "], dtype=int8), "), "]"), ""},
	{"emoji on black", spell("⬛", "🟩", "", "", "\n"), `"⬛" as dead`},
	{"rings among dots", spell("·", "○", "", "", "\n"), `"○" as alive`},
	{"discs among rings", spell("○", "●", "", "", "\n"), ""},
	{"axes in the corner", "y\\x,0,1,2,3,4,5\n" + labelled(commas, "0,", "1,", "2,", "3,", "4,"), "first column"},
	{"one axis in the corner", "y,0,1,2,3,4,5\n" + labelled(commas, "0,", "1,", "2,", "3,", "4,"), "first column"},
	{"named columns", "row,col0,col1,col2,col3,col4,col5\n" + labelled(commas, "r0,", "r1,", "r2,", "r3,", "r4,"), "first column"},
	{"sheet letters", ",A,B,C,D,E,F\n" + labelled(commas, "1,", "2,", "3,", "4,", "5,"), "first column"},
	{"write.csv", `"","V1","V2","V3","V4","V5","V6"` + "\n" + labelled(commas, `"1",`, `"2",`, `"3",`, `"4",`, `"5",`), "first column"},
	{"write.table", `"X1" "X2" "X3" "X4" "X5" "X6"` + "\n" + labelled(spaced, `"1" `, `"2" `, `"3" `, `"4" `, `"5" `), "first column"},
	{"R print", "     [,1] [,2] [,3] [,4] [,5] [,6]\n" + labelled(spaced, "[1,] ", "[2,] ", "[3,] ", "[4,] ", "[5,] "), "first column"},
	{"R rbind", list("m <- rbind(", spell("0", "1", ",", "c(", "),\n"), ")"), ""},
	{"JSON", list("[", spell("0", "1", ",", "[", "],"), "]"), ""},
	{"indented JSON", list("[\n", spell("false", "true", ",\n    ", "  [\n    ", "\n  ],\n"), "\n]"), ""},
	{"JSON object", list(`{"size": [6, 5], "grid": [`, spell("0", "1", ", ", "[", "], "), "]}"), "around"},
	{"JSON strings", list("[", spell("0", "1", "", `"`, `", `), "]"), ""},
	{"JSON lines", spell("0", "1", ", ", "[", "]\n"), ""},
	{"Python", "import numpy as np\n# the seed (5 rows)\nseed = np.array([\n" + spell("0", "1", ", ", "    [", "],  # row (one)\n") + "], dtype=np.uint8)\n", ""},
	{"numpy print", list("[", spell("0.", "1.", " ", " [", "]\n"), "]"), ""},
	{"numpy booleans", list("array([", spell("False", " True", ", ", "[", "],\n       "), "])"), ""},
	{"C", list("int grid[5][6] = {", spell("0", "1", ",", "{", "},\n"), "};"), ""},
	{"Markdown", "| a | b | c | d | e | f |\n|:-:|:-:|:-:|:-:|:-:|:-:|\n" + spell("0", "1", " | ", "| ", " |\n"), "line 1"},
	{"Markdown with no header", "| | | | | | |\n|---|---|---|---|---|---|\n" + spell(" ", "X", "|", "|", "|\n"), ""},
	{"Markdown with short rules", "|A|B|C|D|E|F|\n|-|-|-|-|-|-|\n" + spell(" ", "X", "|", "|", "|\n"), "line 1"},
	{"pandas Markdown", "|    | 0 | 1 | 2 | 3 | 4 | 5 |\n|---:|--:|--:|--:|--:|--:|--:|\n" +
		labelled(spell("0", "1", " | ", " ", " |\n"), "| 0 |", "| 1 |", "| 2 |", "| 3 |", "| 4 |"), "first column"},
	{"fenced", "Here:\n```csv\n" + commas + "```\nThanks", "code block"},
	{"digits", spell("0", "1", "", "", "\n"), ""},
	{"dashes", spell("-", "X", "", "", "\n"), ""},
	{"dashes and hashes", spell("-", "#", "", "", "\n"), ""},
	{"emoji", spell("⬜", "⬛\ufe0f", "", "", "\n"), ""},
	{"terminal", spell(" ", "#", "", "", "\n"), ""},
	{"terminal with a frame", "+------+\n" + spell(" ", "*", "", "|", "|\n") + "+------+\n", ""},
	{"terminal, spaced", spell(" ", "O", " ", "", "\n"), "two characters"},
	{"terminal, doubled", spell("  ", "██", "", "", "\n"), "two characters"},
	{"initials, drawn", spell("F", "T", "", "", "\n"), ""},
	{"boxes", spell("[ ]", "[X]", "", "", "\n"), ""},
	{"pandas slice", ",5,6,7,8,9,10\n" + labelled(commas, "8,", "9,", "10,", "11,", "12,"), "first column"},
	{"short rows", "0,0,1\n0,0,0,1\n0,1,1,1\n0\n1,0,0,0,0,1\n", "padded"},
	{"a hole", swap(commas, "0,1,1,1,0,0", "0,1,1,1,,0"), "empty field"},
	{"an empty sheet row", swap(commas, "0,1,1,1", ",,,,,\n0,1,1,1"), "row of empty fields"},
	{"a blank line", swap(commas, "0,1,1,1", "\n0,1,1,1"), "blank line"},
}

func TestGrids(t *testing.T) { checkForms(t, seed.Grid, gridForms) }

var plaintextForms = []form{
	{"bare", dotted, ""},
	{"comments", "!Name: Sample\n!\n..O\n...O\n.OOO\n\nO....O", ""},
	{"CR", "!\r..*\r...*\r.***\r\r*....*\r", ""},
	{"both marks", "..*\n...O\n.*OO\n.\n*....O", ""},
	{"small letters", spell(".", "o", "", "", "\n"), ""},
	{"hashes", spell(".", "#", "", "", "\n"), ""},
	{"hash comments", "#C a sample\n# by me\n" + spell(".", "#", "", "", "\n"), ""},
	{"zeros for O", spell(".", "0", "", "", "\n"), `"0" as alive`},
	{"indented", spell(".", "O", "", "\t", "  \n"), ""},
	{"first indent lost", strings.TrimSpace(spell(".", "O", "", "    ", "\n")), "indentation"},
	{"title", "Small pattern\n" + dotted, "line 1"},
	{"forum", "[code]" + dotted + "[/code]", ""},
}

func TestPlaintext(t *testing.T) { checkForms(t, seed.Cells, plaintextForms) }

var xyForms = []form{
	{"header", "x,y\n" + pairs, ""},
	{"no header", pairs, "--from rowcol"},
	{"repeats", "x,y\n" + pairs + pairs, ""},
	{"spaces", swap("X Y\n"+pairs, ",", " "), ""},
	{"tabs, no header", swap(pairs, ",", "\t"), "--from rowcol"},
	{"long names", "Cell X,Cell Y\n" + pairs, ""},
	{"camel case", `"posX","posY"` + "\n" + pairs, ""},
	{"column first", "col,row\n" + pairs, ""},
	{"savetxt", "# x y\n" + swap(pairs, ",", ".000e+00 ", "\n", ".000e+00\n"), ""},
	{"decimal commas", "x;y\n" + swap(pairs, ",", ",0;", "\n", ",0\n"), ""},
	{"trailing commas", swap("x,y\n"+pairs, "\n", ",\n"), ""},
	{"title", "Live cells\n\nx,y\n" + pairs, "line 1"},
	{"unknown names", "first,second\n" + pairs, "--from rowcol"},
	{"letters", "A,B\n" + pairs, "--from rowcol"},
	{"quoted tuples", `"(` + swap(strings.TrimSpace(pairs), "\n", ")\"\n\"(") + `)"`, "--from rowcol"},
	{"size", "10,10\n" + pairs, "--from xy"},
	{"size above the header", "width,height\n6,5\nx,y\n" + pairs, "gives the size"},
	{"size on two lines", "10\n10\n" + pairs, "gives the size"},
	{"tight size", swap("6,5\n"+pairs, ",", " "), "--from xy"},
	{"numpy tuples", "[(np.int64(" + swap(strings.TrimSpace(pairs), ",", "), np.int64(", "\n", ")), (np.int64(") + "))]", "--from rowcol"},
	{"count", "7\n" + pairs, "size"},
	{"pandas", ",x,y\n" + labelled(pairs, "0,", "1,", "2,", "3,", "4,", "5,", "6,"), ""},
	{"pandas, no names", ",0,1\n" + labelled(pairs, "0,", "1,", "2,", "3,", "4,", "5,", "6,"), "--from rowcol"},
	{"pandas print", "   x  y\n" + labelled(swap(pairs, ",", "  "), "0 ", "1 ", "2 ", "3 ", "4 ", "5 ", "6 "), ""},
	{"states", "x,y,alive\n" + swap(pairs, "\n", ",TRUE\n") + "0,0,FALSE\n", ""},
	{"states by another name", "x,y,filled\n" + swap(pairs, "\n", ",1\n") + "0,0,0\n", ""},
	{"deaths", "x,y,dead\n" + swap(pairs, "\n", ",False\n") + "9,9,True\n", ""},
	{"deaths, or blank", "x,y,is_dead\n" + swap(pairs, "\n", ",\n") + "9,9,1\n8,8,dead\n", ""},
	{"teams", "x,y,team\n" + swap(pairs, "2\n", "2,0\n", "\n", ",1\n"), `ignored the column "team"`},
	{"every cell", "x,y,v\n" + everyCell("%[1]d,%[2]d,%[3]d\n"), `"v" as the state`},
	{"a map", everyCell("(%d, %d): %d\n"), "--from rowcol"},
	{"a dict", list("{", swap(everyCell("(%d, %d): %d, "), ": 0", ": False", ": 1", ": True"), "}"), "--from rowcol"},
	{"a JSON map", list("{", everyCell(`"%d,%d": %d, `), "}"), "--from rowcol"},
	{"ones", swap(pairs, "\n", ",1\n"), "--from rowcol"},
	{"another column", "x,y,colour\n" + swap(pairs, "\n", ",red\n"), "colour"},
	{"one generation", "gen,x,y\n" + labelled(pairs, "9,", "9,", "9,", "9,", "9,", "9,", "9,"), ""},
	{"tuples", "(" + strings.TrimSuffix(swap(pairs, "\n", ")\n("), "("), "--from rowcol"},
	{"tuples under a header", "x,y\n(" + strings.TrimSuffix(swap(pairs, "\n", ")\n("), "("), ""},
	{"Python set", "cells = {(" + swap(strings.TrimSpace(pairs), "\n", "), (") + ")}", "--from rowcol"},
	{"JSON objects", `[{"x": ` + swap(strings.TrimSpace(pairs), ",", `, "y": `, "\n", `}, {"x": `) + "}]", ""},
	{"keys", "x=" + swap(strings.TrimSpace(pairs), ",", ", y=", "\n", "\nx="), ""},
	{"Markdown", "| x | y |\n|---|---|\n|" + swap(strings.TrimSpace(pairs), ",", "|", "\n", "|\n|") + "|", ""},
}

func TestCoordinates(t *testing.T) {
	checkForms(t, seed.XY, xyForms)
	checkForms(t, seed.RowCol, []form{
		{"row, col", "Row,Column\n" + turned, ""},
		{"y, x", "y;x\n" + swap(turned, ",", ";"), ""},
		{"pandas stack", "level_0,level_1,0\n" + everyCell("%[2]d,%[1]d,%[3]d\n"), ""},
		{"pandas stack, no names", ",,0\n" + everyCell("%[2]d,%[1]d,%[3]d\n"), ""},
		{"scipy", "<COOrdinate sparse matrix of dtype 'float64'\n\twith 7 stored elements and shape (5, 6)>\n  Coords\tValues\n  (" +
			swap(strings.TrimSpace(turned), ",", ", ", "\n", ")\t1.0\n  (") + ")\t1.0\n", ""},
		{"i, j", "i,j\n" + turned, ""},
		{"R which", `"row" "col"` + "\n" + labelled(swap(turned, ",", " "), `"1" `, `"2" `, `"3" `, `"4" `, `"5" `, `"6" `, `"7" `), ""},
	})
}
