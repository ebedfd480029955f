package seed_test

import (
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/seed"
)

func write(t testing.TB, s seed.Seed, f seed.Format) (text, warnings string) {
	t.Helper()
	var out strings.Builder
	said, err := seed.Write(&out, s, f)
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), strings.Join(said, "\n")
}

func sameSetup(a, b sim.Setup) bool {
	return a.Pattern.Equal(b.Pattern) && a.Rule == b.Rule && a.Board == b.Board && a.OddStart == b.OddStart
}

func TestWrittenText(t *testing.T) {
	s := mustRead(t, "#N Sample\n#O Me\n#C Note\nx = 6, y = 5\n"+runs, seed.Options{})
	for f, want := range map[seed.Format]string{
		seed.RLE:   "#N Sample\n#O Me\n#C Note\n" + header + runs + "\n",
		seed.Cells: "!Name: Sample\n!Author: Me\n!Note\n" + dotted,
		seed.CSV:   commas,
	} {
		if got, _ := write(t, s, f); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", f, got, want)
		}
	}
}

func TestWrittenSeedsReadBack(t *testing.T) {
	rules := []string{"B3/S23", "B36/S23:T150,9", "B2/S:K151*,9", "B3/S23:P0,9", "345/2/4", "/2/256:P150,10", "B03/S23"}
	rapid.Check(t, func(r *rapid.T) {
		var s seed.Seed
		s.Rule, s.Board, _ = sim.ParseRule(rapid.SampledFrom(rules).Draw(r, "rule"))
		s.OddStart = s.Rule.String() == "B03/S23" && rapid.Bool().Draw(r, "odd")
		var cells cell.Builder
		for y := range int64(9) {
			for x := rapid.Int64Range(0, 150).Draw(r, "start"); x < 150; {
				n := min(rapid.Int64Range(1, 80).Draw(r, "length"), 150-x)
				cells.Run(x, y, n, sim.State(rapid.IntRange(0, s.Rule.States()-1).Draw(r, "state")))
				x += n
			}
		}
		if s.Pattern = sim.Pattern(cells.Pattern()); s.Board == (sim.Board{}) {
			s.Pattern = s.Pattern.Moved(rapid.Int64Range(-500, 500).Draw(r, "x"), rapid.Int64Range(-9, 9).Draw(r, "y"))
		}
		formats := []seed.Format{seed.RLE}
		if s.Rule.States() == 2 {
			formats = append(formats, seed.Macrocell, seed.Cells, seed.CSV)
		}
		for _, f := range formats {
			text, _ := write(t, s, f)
			back, err := read(text, seed.Options{})
			whole := f == seed.RLE || f == seed.Macrocell || f == seed.Cells && s.Board.Width > 0
			if f == seed.Cells && (back.Rule != s.Rule || back.Board != s.Board) {
				r.Fatalf("plaintext reads back under %s:%s\n%s", back.Rule, back.Board, text)
			}
			if err != nil || len(back.Notes) > 0 || !sameShape(back.Pattern, s.Pattern) || whole && !sameSetup(back.Setup, s.Setup) {
				r.Fatalf("%s does not read back: %v %q\n%s", f, err, back.Notes, text)
			}
			for line := range strings.Lines(text) {
				if f == seed.RLE && len(line) > 71 {
					r.Fatalf("a line of %d bytes: %s", len(line), line)
				}
			}
		}
	})
}

// Spaces keep the reader off its fast path, so the two paths can be compared.
func TestShortRunsMatchThePlainReader(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		tokens := rapid.SliceOfN(rapid.StringMatching(`([1-9]|[1-9]|[1-7][0-9])?[bobobobo$]`), 1, 200).Draw(r, "runs")
		fast := mustRead(t, header+strings.Join(tokens, "")+"!", seed.Options{})
		plain := mustRead(t, header+swap(strings.Join(tokens, ""), "b", " . ", "o", " A ")+"!", seed.Options{})
		if !fast.Pattern.Equal(plain.Pattern) {
			r.Fatalf("the paths differ on %s", strings.Join(tokens, ""))
		}
	})
}

func TestWriteWarnsOfWhatIsLost(t *testing.T) {
	for _, c := range []struct {
		rule, runs string
		format     seed.Format
		want       string
	}{
		{"B3/S23", "o!", seed.Cells, ""},
		{"B3/S23:P4,4", "o!", seed.CSV, ""},
		{"345/2/4:K4*,4", "AB!", seed.RLE, ""},
		{"B3/S23", "o!", seed.CSV, "--edges infinite"},
		{"B36/S23", "o!", seed.CSV, "B36/S23"},
		{"B3/S23:T4,4", "o!", seed.CSV, "T4,4"},
		{"B3/S23:P4,4", "o!", seed.Cells, ""},
		{"B3/S23", "o2000000000bo!", seed.RLE, "too far"},
	} {
		s := mustRead(t, "x = 0, y = 0, rule = "+c.rule+"\n"+c.runs, seed.Options{})
		if _, got := write(t, s, c.format); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s as %s warns %q, want %q", c.rule, c.format, got, c.want)
		}
	}
}

func TestWriteRefusesToDropStates(t *testing.T) {
	for rule, want := range map[string]string{"/2/3": "use rle or mc", "WireWorld": "WireWorld", "HighLifeHistory": "--rule B36/S23"} {
		s := mustRead(t, "x = 2, y = 1, rule = "+rule+"\nAB!", seed.Options{Rules: &sim.RuleOptions{Marks: true}})
		for _, f := range []seed.Format{seed.Cells, seed.CSV} {
			var out strings.Builder
			if _, err := seed.Write(&out, s, f); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
				t.Errorf("%s as %s wrote %q, with the error %v", rule, f, &out, err)
			}
		}
	}
}

func TestWriteRefusesAHugeGrid(t *testing.T) {
	for _, text := range []string{"o20000$20000bo!", "o999999999999999999bo!", "o999999999999999999$o!"} {
		for _, f := range []seed.Format{seed.Cells, seed.CSV} {
			if _, err := seed.Write(io.Discard, mustRead(t, text, seed.Options{}), f); err == nil || !strings.Contains(err.Error(), "256 MiB") {
				t.Errorf("%s as %s: %v", text, f, err)
			}
		}
	}
}

func TestWrittenCommentsStayComments(t *testing.T) {
	s := seed.Seed{Name: "a\nx = 1, y = 1\n9o!", Comments: []string{"b\r\nOOO", "Rule: B2/S"}}
	s.Pattern = sim.NewPattern(sim.Point{})
	for _, f := range []seed.Format{seed.RLE, seed.Cells, seed.Macrocell} {
		text, _ := write(t, s, f)
		if back := mustRead(t, text, seed.Options{}); !sameSetup(back.Setup, s.Setup) {
			t.Errorf("%s reads back as another seed:\n%s", f, text)
		}
	}
}
