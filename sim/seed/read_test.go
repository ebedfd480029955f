package seed_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

const (
	header = "x = 6, y = 5, rule = B3/S23\n"
	runs   = "2bo$3bo$b3o2$o4bo!"
)

func packed(text string) string {
	var out bytes.Buffer
	z := gzip.NewWriter(&out)
	fmt.Fprint(z, text)
	z.Close()
	return out.String()
}

var rleForms = []form{
	{"plain", "#N Sample\n" + header + runs, ""},
	{"no header", runs, ""},
	{"no header or end", strings.TrimSuffix(runs, "!"), ""},
	{"no header, on lines", "#C hello\n2b\no$3bo$\nb3o2$o4bo!", ""},
	{"no end", header + strings.TrimSuffix(runs, "!"), "cut short"},
	{"no rule", "x=6,y=5\r\n" + runs, ""},
	{"capitals", strings.ToUpper(header + runs), ""},
	{"y first", "y = 5, x = 6\n" + runs, ""},
	{"more keys", "x = 6, y = 5, h = 0, v = 0, rule = B3/S23, gen = 4,\n" + runs, ""},
	{"named rule", "x = 6, y = 5, rule = Conway's Life\n" + runs, ""},
	{"size 0", "x = 0, y = 0\n" + runs, ""},
	{"size too small", "x = 2, y = 2\n" + runs, "past the header"},
	{"one line", "x = 6, y = 5, rule = B3/S23 " + runs, ""},
	{"one line, no rule", "x = 6, y = 5 " + runs, ""},
	{"one line with comments", "#N Sample #C more x = 6, y = 5, rule = B3/S23 " + runs, ""},
	{"header in a comment", "#C like x = 1, y = 1, rule = B2/S\n" + header + runs, ""},
	{"spaces", "  " + header + " 2b o $ 3\n b o$b3 o2\n$o4bo2!", ""},
	{"comment among runs", header + "2bo$3bo$\n#C Oh wow!\nb3o2$o4bo!", ""},
	{"marked cells", header + "2bx$3bz$b3o2$\ny4bo!", ""},
	{"dots", header + "2.A$3.A$.3A2$A4.A!", ""},
	{"history", "x = 6, y = 5, rule = LifeHistory\n2BA$3DC$.3E$6B$A4.A!", "--marks"},
	{"XLife offset", "#P -3 -2\n#R -3 -2\n" + header + runs, ""},
	{"Latin-1", "#O Zo\xeb\n" + header + runs, "save the file as UTF-8 (line 1)"},
	{"UTF-16", wide("\ufeff"+header+runs, true), ""},
	{"quoted by a sheet", `"x = 6, y = 5, rule = B3/S23"` + "\n" + runs, ""},
	{"words after", header + runs + " Nice, isn't it?\n#C [[ THEME 6 ]]\n", ""},
	{"words before", "Look what I found!\n\n" + header + runs, "before the RLE"},
	{"words around bare runs", "try this: " + runs + " cool, no?", "before the RLE"},
	{"forum", "[code]" + header + runs + "[/code]", ""},
	{"forum post", "Hi [b]all[/b]:\n[CODE]\n" + header + runs + "\n[/CODE]\nBye", "code block"},
	{"forum page", "Code: Select allx = 6, y = 5, rule = B3/S23\n" + runs, "before the RLE"},
	{"fence", "```rle\n" + header + runs + "\n```", ""},
	{"backticks", "`" + runs + "`", "before the RLE"},
	{"tag in a comment", "#C paste it in [code] tags\n" + header + runs, ""},
	{"mail reply", "> > " + header + "> > " + runs, ""},
	{"two patterns", header + runs + "\n\n" + header + "3o!", "another"},
	{"gzip", packed(header + runs), ""},
	{"gzip twice", packed(packed(header + runs)), ""},
}

var (
	life105 = "#Life 1.05\n#D A sample\n#N\n#P -1 -2\n.*\n..*\n***\n#P -2 2\n*....*\n"
	life106 = "#Life 1.06\n" + swap(pairs, ",", " ")
	mcell   = "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D A sample\n#L ..A$3.A$.3\n#L A$$A4.A\n"
)

func TestRLE(t *testing.T) { checkForms(t, seed.RLE, rleForms) }

func TestOtherFormats(t *testing.T) {
	checkForms(t, seed.Life105, []form{
		{"blocks", life105, ""},
		{"bare #P", "#Life 1.05\r\n#P\r\n" + dotted, ""},
		{"no first line", strings.TrimPrefix(life105, "#Life 1.05\n"), ""},
	})
	checkForms(t, seed.Life106, []form{{"1.06", life106, ""}, {"gzip", packed(life106), ""}})
	checkForms(t, seed.MCell, []form{{"MCell", mcell, ""}})
	checkForms(t, seed.Apgcode, []form{{"apgcode", "xp2_g4560g\n", ""}})
}

func TestCredits(t *testing.T) {
	for _, text := range []string{
		"#N Zoë\x1b[2J\n#O Me\n#C One\n#c Two\n" + header + runs,
		"!Name: Zoë\u202e\x1b[2J\n!Author: Me\n!One\n!\n! Two\n" + dotted,
	} {
		s := mustRead(t, text, seed.Options{})
		if s.Name != "Zoë[2J" || s.Author != "Me" || !slices.Equal(s.Comments, []string{"One", "Two"}) {
			t.Errorf("%q gives %q by %q, with %q", text, s.Name, s.Author, s.Comments)
		}
	}
}

func TestRulesAndPlaces(t *testing.T) {
	for _, c := range []struct {
		text, override, rule, board string
		x, y                        int64 // of the cells' top left
		cells, note                 string
	}{
		{"x = 9, y = 9\n$2bo!", "", "B3/S23", "", 2, 1, "o", ""},
		{"#CXRLE Pos=-7,40\nx = 1, y = 1\no!", "", "B3/S23", "", -7, 40, "o", ""},
		{"x: 1, y: 1, rule: B36/S23\no$o!", "", "B36/S23", "", 0, 0, "o/o", "skipped"},
		{"x: 1, y: 2\no$o!", "", "B3/S23", "", 0, 0, "o/o", "skipped"},
		{"#C Rule: B36/S23\nx = 1, y = 1\no!", "", "B3/S23", "", 0, 0, "o", "ignored the rule"},
		{`{"rule":"B36/S23","rle":"o$o!"}`, "", "B36/S23", "", 0, 0, "o/o", "skipped"},
		{`{"rle":"o$o!","size":{"w":1},"rule":"B36/S23"}`, "", "B36/S23", "", 0, 0, "o/o", "skipped"},
		{`{"rle":"#N A\nx = 1, y = 2, rule = B36\/S23\no$\no!"}`, "", "B36/S23", "", 0, 0, "o/o", "skipped"},
		{`{"rle":"x = 1, y = 2\r\no$o!\r\n","rule":"B36/S23"}`, "", "B36/S23", "", 0, 0, "o/o", "skipped"},
		{`{rle: 'o$o!', n: 2, rule: 'Day & Night'}`, "", "B3678/S34678", "", 0, 0, "o/o", "skipped"},
		{`[{"rule":null,"rle":"o$o!"},{"rule":"B2/S","rle":"2o$o!"}]`, "", "B3/S23", "", 0, 0, "o/o", "more runs"},
		{"rle: o$o!\nrule: B36/S23\n", "", "B36/S23", "", 0, 0, "o/o", "skipped"},
		{"B36/S23\no$o!", "", "B3/S23", "", 0, 0, "o/o", `ignored "B36/S23"`},
		{"x = 1, y = 1\no!\nRule: be nice", "", "B3/S23", "", 0, 0, "o", ""},
		{"x = 1, y = 1, rule =\nB36/S23\no!", "", "B36/S23", "", 0, 0, "o", ""},
		{"x = 1, y = 1, rule\n= HighLife\no!", "", "B36/S23", "", 0, 0, "o", ""},
		{"x = 2, y = 2, rule =\n2o\n$o!", "", "B3/S23", "", 0, 0, "oo/o.", ""},
		{"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 9\n#L .A$..B$3C\n", "", "B3/S23", "", 0, 0, ".o./..o/ooo", ""},
		{"#r 23/36\nx = 1, y = 1\no!", "", "B36/S23", "", 0, 0, "o", ""},
		{"x = 1, y = 1, rule = Day & Night\no!", "", "B3678/S34678", "", 0, 0, "o", ""},
		{"x = 3, y = 1, rule = 345/2/4\nABC!", "", "345/2/4", "", 0, 0, "o23", ""},
		{"x = 2, y = 1, rule = /2/200\nApB!", "", "/2/200", "", 0, 0, "o9", ""},
		{"x = 3, y = 1, rule = B3/S23:T8,5\n3o!", "", "B3/S23", "T8,5", 3, 2, "ooo", ""},
		{"x = 0, y = 0, rule = B3/S23:P8,5\n3o!", "", "B3/S23", "P8,5", 0, 0, "ooo", ""},
		{"x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "", "B3/S23", "T4,4", 0, 0, "oooo", "dropped 5 cells"},
		{"x = 3, y = 1, rule = B3/S23:T0,5\n3o!", "", "B3/S23", "T0,5", -1, 2, "ooo", ""},
		{"#CXRLE Pos=-4,-2\nx = 1, y = 1, rule = LifeHistory:K8*,5\nC!", "", "B3/S23", "K8*,5", 0, 0, "o", ""},
		{"x = 1, y = 1, rule = Wireworld:T8,5\nAB!", "HighLife", "B36/S23", "T8,5", 4, 2, "o", "dropped 1 cell"},
		{"x = 1, y = 1, rule = B3/S23:T8,5\no!", "B2/S:P3,3", "B2/S", "P3,3", 1, 1, "o", ""},
		{"x = 5, y = 1, rule = LifeSuper\nABMNpA!", "Life", "B3/S23", "", 0, 0, "o.o.o", ""},
		{"BAC!", "LifeHistory", "B3/S23", "", 1, 0, "oo", "--marks"},
		{"1,1\n", "B2/S:T6,6", "B2/S", "T6,6", 2, 3, "oo", ""},
		{"#Life 1.05\n#R 23/36\n#P -3 4\n.*\n", "", "B36/S23", "", -2, 4, "o", ""},
		{"#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#BOARD 9x6\n#WRAP 1\n#L AB\n", "", "/2/3", "T9,6", 4, 3, "o2", ""},
		{"[M2]\n#R B36/S23:T40,40\n**$\n4 0 0 0 1\n", "", "B36/S23", "T40,40", 20, 21, "oo", ""},
		{"xq4_153/b36s23", "", "B36/S23", "", 0, 0, "ooo/..o/.o.", ""},
		{"xp2_1w1x1y01z1", "", "B3/S23", "", 0, 0, "o..o...o....o/" + strings.Repeat("............./", 4) + "o............", ""},
	} {
		s := mustRead(t, c.text, seed.Options{Rule: c.override})
		box := s.Pattern.Bounds()
		if got := draw(s.Pattern, box); s.Rule.String() != c.rule || s.Board.String() != c.board || box.X != c.x || box.Y != c.y || got != c.cells {
			t.Errorf("%q: got %s at %d,%d under %s on %q", c.text, got, box.X, box.Y, s.Rule, s.Board)
		}
		if !strings.Contains(strings.Join(s.Notes, "\n"), c.note) {
			t.Errorf("%q: notes are %q, want %q", c.text, s.Notes, c.note)
		}
	}
}

func TestBadPatterns(t *testing.T) {
	checkErrors(t, [][2]string{
		{header + "2bo$3k!", `in:2:6: found "k"`},
		{header + "2bo$3po!", `in:2:6: found "p"`},
		{header + "2bo$12", "cut short"},
		{header, "end of the file"},
		{header + "0bo!", "count of 0"},
		{header + "AB!", "in:2:2: found a cell in state 2"},
		{header + "3o\nThanks for reading", "in:3:1:"},
		{"x = 1, y = 1, rule = B2/S34L\no!", "in:1:22:"},
		{"x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NL\no!", "triangular"},
		{"x = 1, y = 1, rule = LifeHistory\nG!", "state 7"},
		{"#CXRLE Pos=1152921504606846976,0\n" + header + "2o!", "2^60"},
		{header + strings.Repeat("999999999999999999b", 10) + "o!", "2^60"},
		{"#Life 1.06\n1 2\n3 x\n", "in:3:1:"},
		{"#Life 1.05\n#P 0 0\n.*x\n", "in:3:3:"},
		{"#MCell 4.20\n#GAME Vote for Life\n#RULE 56789\n#L A\n", "Vote for Life"},
		{"#MCell 4.20\n#BOARD wide\n#L A\n", "in:2:8:"},
		{"xs5_33", "mistyped"},
		{"xp2_3y", "cut short"},
		{"xq4_33_11", "two-state"},
		{"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds cells"},
		{packed(header + runs)[:30], "gzip"},
	})
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		runs: sample, "3o": "ooo", "o$o": "o/o", "xs4_33": "oo/oo", `x = 2, y = 1\n2o!`: "oo",
		"glidr": "", "bob": "", "seed.csv": "", "2024": "", "xs4_33.rle": "", "$HOME/a.rle": "", "": "",
	} {
		s, err := seed.Parse(text, seed.Options{})
		if got := draw(s.Pattern, s.Frame); got != want || errors.Is(err, seed.ErrNotAPattern) != (want == "") {
			t.Errorf("Parse(%q) = %s, %v; want %q", text, got, err, want)
		}
	}
}

// allocated returns the bytes that f takes from the heap.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestLimitsComeBeforeMemory(t *testing.T) {
	for _, c := range [][2]string{
		{header + "4000000000o!", "100 million"},
		{header + "99999999o$99999999o!", "100 million"},
		{header + "99999999999999999999o!", "2^60"},
		{"#MCell 4.20\n#L 4000000000A\n", "100 million"},
		{strings.Repeat(packed(strings.Repeat("0", 1<<20)), 257), "256 MiB"},
		{"GIF89a\xff\xff\xff\xff\x00\x00\x00", "65535x65535"},
		{"GIF89a\x00\x30\x00\x30\x00\x00\x00", "64 megapixels"},
	} {
		if n := allocated(func() { checkErrors(t, [][2]string{c}) }); n > 4<<20 {
			t.Errorf("refusing %.40q took %d bytes", c[0], n)
		}
	}
}

func TestExtentCostsNothing(t *testing.T) {
	var s seed.Seed
	var out strings.Builder
	n := allocated(func() {
		s = mustRead(t, "x = 1, y = 1\no999999999999$999999999999bo!", seed.Options{})
		if _, err := seed.Write(&out, s, seed.RLE); err != nil {
			t.Error(err)
		}
	})
	if n > 1<<20 || s.Frame != (sim.Rect{W: 1e12, H: 1e12}) || !strings.HasSuffix(out.String(), "o999999999999$999999999999bo!\n") {
		t.Errorf("took %d bytes for %v, and wrote %s", n, s.Frame, &out)
	}
}
