package rulefile

import (
	"fmt"
	"image/color"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

const (
	head      = "@RULE R\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
	treeHead  = "@RULE R\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"
	treeNodes = "1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
)

func folderOf(name string, files ...string) Folder {
	m := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		m[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return Folder{Name: name, Files: m}
}

func load(text string) (rule.Rule, error) {
	r, _, err := Library{Folders: []Folder{folderOf(".", "R.rule", text)}}.Parse("R")
	return r, err
}

// withStates returns a table that does nothing, and can be told by its number of states.
func withStates(n int) string {
	return fmt.Sprintf("n_states:%d\nneighborhood:Moore\nsymmetries:none\n", n)
}

var manyVariables = "@RULE R\n@TABLE\n" + withStates(100) + "var a={0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31}\n" +
	"var b={a}\nvar c={a}\nvar d={a}\nvar e={a}\n"

var faults = map[string]string{
	"@RULE R\n@TABLE\n":                                "R.rule:3: found the end of the table",
	"@RULE R\n@TABLE\nn_states:257\n":                  `R.rule:3: found "257", but n_states is 2 to 256`,
	"@RULE R\r\n@TABLE\r\nneighborhood:Margolus\r\n":   `R.rule:3: found "Margolus", but the neighborhood is one of Moore, hexagonal`,
	"@RULE R\n@TABLE\nsymmetries:none\n":               "R.rule:3: found the symmetries, but the neighborhood comes before",
	"@RULE R\n@TABLE\ncolour:red\n":                    `R.rule:3: found "colour"`,
	"@RULE R\n@TABLE\n0,0,0,0,0,0\n":                   `R.rule:3: found "0,0,0,0,0,0", but n_states`,
	strings.Replace(head, "rotate4", "rotate8", 1):     `R.rule:5: found "rotate8", but the symmetries of vonNeumann are none,`,
	head + "var a\n":                                   "R.rule:6: found \"var a\", but a variable is like",
	head + "\n# note\nvar a={0,3}\n":                   `R.rule:8: found "3", which is neither a state from 0 to 2`,
	head + "0,1,0,0,1\n":                               "R.rule:6: found \"0,1,0,0,1\", but a transition in this neighborhood has 6",
	head + "0,x,0,0,0,1\n":                             `R.rule:6: found "x"`,
	head + "010009\n":                                  `R.rule:6: found "9"`,
	head + "var a={1,2}\n0,1,0,0,0,a\n":                `R.rule:7: found the output "a"`,
	head + "010001\nsymmetries:none\n":                 "R.rule:7: found more symmetries",
	head + "000001\n":                                  "R.rule:2: it turns empty space to state 1",
	manyVariables + "a,b,c,d,e,a,b,c,d,e\n":            "R.rule:11: with its symmetries and bound variables, the table has more than 1000000",
	"@RULE R\n@TREE\nnum_neighbors=6\n":                `R.rule:3: found "num_neighbors=6"`,
	"@RULE R\n@TREE\n1 0 1\n":                          `R.rule:3: found "1 0 1", but num_states`,
	treeHead + "1 0 2\n":                               `R.rule:6: found "2", but the states are 0 to 1`,
	treeHead + "1 0 1\n2 0 1\n":                        `R.rule:7: found "1", but a node of depth 2 leads to earlier`,
	treeHead + "1 0 1\n3 0 0\n":                        `R.rule:7: found "0", but a node of depth 3`,
	treeHead + "1 0\n":                                 `R.rule:6: found "1 0", but a node is`,
	treeHead + "1 0 1\n":                               "R.rule:6: found 1 nodes, but num_nodes is 5",
	treeHead + "1 0 1\n2 0 0\n3 1 1\n4 2 2\n4 2 2\n":   "R.rule:10: found a last node of depth 4",
	"@RULE R\nOnly words.\n@COLORS\n1 255 255 255\n\n": `rule "R": no rule has this name; looked for R.rule in .,`,
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range faults {
		if _, err := load(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.300q gave the error %v, want %q", text, err, want)
		}
	}
}

func TestSearchOrder(t *testing.T) {
	file := func(name string, states int) string { return "@RULE " + name + "\n@TABLE\n" + withStates(states) }
	lib := Library{
		Inline:  File{Path: "p.rle", Text: file("A", 11) + file("B", 12)},
		Archive: folderOf("", "B.rule", file("B", 20), "deep/er/C.rule", file("C", 21)).Files,
		Folders: []Folder{
			folderOf("first", "C.rule", file("C", 30), "D.table", withStates(31), "Seeds.rule", file("Seeds", 32), "Life.rule", file("Life", 33),
				"B3S23.rule", file("B3S23", 34), "2-state.rule", file("2-state", 35), "sub/E.rule", file("E", 36)),
			folderOf("second", "D.rule", file("D", 40), "WireWorld.rule", file("WireWorld", 41), "F.tree", treeHead[len("@RULE R\n@TREE\n"):]+treeNodes),
		},
	}
	for name, want := range map[string]int{
		"A": 11, "B:T9": 2, "C:T9": 21, "D": 31, "d": 31, "F": 2, "WireWorld": 41, "Seeds": 32, "2-state": 35,
		"Life": 2, "B3S23": 2, "HighLife": 2, "Langtons-Ant": 10, "langton's ant": 10,
		"sub/E": 0, "../first/D": 0, `sub\E`: 0, "E": 0,
	} {
		if r, _, err := lib.Parse(name); (err != nil) != (want == 0) || err == nil && r.States() != want {
			t.Errorf("%s has %d states, error %v; want %d", name, r.States(), err, want)
		}
	}
	_, _, err := lib.Parse("WireWord")
	if want := `p\.rle, the archive, the archive/deep/er, first, second, .*lifegif's own rules; did you mean "WireWorld"`; !regexp.MustCompile(want).MatchString(err.Error()) {
		t.Errorf("got the error %v", err)
	}
}

func TestEqualFilesGiveEqualRules(t *testing.T) {
	a, _ := load(head + "010001\n")
	b, _ := load("\uFEFF" + strings.ReplaceAll(head+"010001\n@ICONS\n", "\n", "\r\n"))
	c, _ := load(head + "010002\n")
	asUTF16, _ := encodings.UTF16(encodings.LittleEndian, encodings.UseBOM).NewEncoder().String(head + "010001\n")
	for _, text := range []string{asUTF16, head + "010001 # caf\xe9\n"} {
		if r, err := load(text); err != nil || r.String() != "R" || r.States() != a.States() {
			t.Errorf("%q is %v, error %v", text, r, err)
		}
	}
	if a != b || a == c || a.String() != "R" {
		t.Errorf("%v == %v is %v, and %v == %v is %v", a, b, a == b, a, c, a == c)
	}
}

func TestBadColorsAreErrors(t *testing.T) {
	for _, line := range []string{"2 red", "1 300 0 0", "1 255 0", "1 -1 0 0", "1,255,0,0", "0 0 0  0 0 256"} {
		lib := Library{Folders: []Folder{folderOf("mine", "A.rule", "@RULE A\n@COLORS\n"+line+"\n@TABLE\n"+withStates(3))}}
		if _, _, err := lib.Parse("A"); err == nil || !strings.Contains(err.Error(), "A.rule:3: found") {
			t.Errorf("%q gave the error %v", line, err)
		}
	}
}

func TestColors(t *testing.T) {
	lib := Library{Folders: []Folder{
		folderOf("mine", "A.rule", "@RULE A\n@COLORS\n0 1 2 3\n"),
		folderOf("theirs", "A.rule", "@RULE A\n@TABLE\n"+withStates(3)+"@COLORS\n0 9 9 9\n",
			"G-1.table", withStates(4), "G-shared.rule", "@COLORS\n0 0 200  100 0 0 blue to red\n3 007 080 09 last\n9 1 1 1\nsome words\n",
			"Two.table", withStates(2), "Many.table", withStates(30)),
	}}
	colors := func(name string) []color.RGBA { r, _, _ := lib.Parse(name); return r.Colors() }
	if got := colors("A")[0]; got != (color.RGBA{1, 2, 3, 255}) {
		t.Errorf("an earlier file's colours gave way to %v", got)
	}
	if got := colors("G-1")[1:]; !slices.Equal(got, []color.RGBA{{0, 0, 200, 255}, {50, 0, 100, 255}, {7, 80, 9, 255}}) {
		t.Errorf("the shared gradient is %v", got)
	}
	distinct := map[color.RGBA]bool{}
	for _, c := range colors("Many") {
		distinct[c] = true
	}
	if colors("Two") != nil || len(distinct) != 30 {
		t.Errorf("with none named, two states have %v, and thirty have %d colours", colors("Two"), len(distinct))
	}
}

func TestBuiltInRulesAgreeWithGollys(t *testing.T) {
	if len(installed()) == 0 {
		t.Skip("Golly is not installed")
	}
	for name, inputs := range map[string][]int{"WireWorld": treeInputs[8], "Langtons-Ant": treeInputs[4]} {
		ours, _, errOurs := Library{Folders: []Folder{builtIn}}.find(name)
		theirs, found, errTheirs := Library{Folders: installed()}.find(name)
		if errOurs != nil || errTheirs != nil || !found {
			t.Fatal(name, errOurs, errTheirs)
		}
		for i, done := 0, false; !done; i++ {
			var s rule.Square
			rest := i
			for _, place := range inputs {
				s[place], rest = cell.State(rest%ours.States()), rest/ours.States()
			}
			if got, want := ours.Transition().Next(&s), theirs.Transition().Next(&s); got != want {
				t.Fatalf("%s takes %v to %d, but Golly's to %d", name, s, got, want)
			}
			done = rest > 0
		}
	}
}

// fuzzFile checks that an error is safe to print, and that a rule keeps to its states
// and reads back from the text that is saved with patterns.
func fuzzFile(f *testing.F, samples ...string) {
	for text := range faults {
		samples = append(samples, text)
	}
	for _, text := range samples {
		f.Add(text, []byte{1, 0, 2, 1})
	}
	f.Fuzz(func(t *testing.T, text string, cells []byte) {
		r, err := load(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("unsafe error: %q", err)
			}
			return
		}
		var s rule.Square
		for i := range min(len(s), len(cells)) {
			s[i] = cell.State(int(cells[i]) % r.States())
		}
		if r.States() > 2 && int(r.Transition().Next(&s)) >= r.States() {
			t.Fatalf("%v goes past the last state", s)
		}
		saved, _ := r.FromFile()
		if again, err := load(saved); err != nil || again != r {
			t.Fatalf("does not read back, with the error %v:\n%s", err, saved)
		}
	})
}

func FuzzTable(f *testing.F) {
	wireworld, _ := builtIn.read("WireWorld.rule")
	fuzzFile(f, head+"var a={1,2}\na,0,a,0,0,a\n010001\n@COLORS\n1 2 3 4\n", wireworld.Text)
}

func FuzzTree(f *testing.F) { fuzzFile(f, treeHead+treeNodes) }
