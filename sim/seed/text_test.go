package seed_test

import (
	"hash/crc32"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

func drawText(t *testing.T, words string) (string, sim.Rect) {
	t.Helper()
	s, err := seed.Text(words, nil)
	if err != nil {
		t.Fatal(err)
	}
	return draw(s.Pattern, s.Frame), s.Frame
}

func TestTextHasEvenStems(t *testing.T) {
	cells, frame := drawText(t, "Hil")
	row := strings.Split(cells, "/")[frame.H*2/3]
	if stems := strings.Join(strings.Fields(swap(row, ".", " ")), " "); stems != "ooo ooo ooo ooo" || frame.X != 0 || frame.Y != 0 {
		t.Errorf("the stems are %q, in %v", stems, frame)
	}
}

func TestTextSpellings(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"é", "e\u0301", true}, {"é", "e", false}, {"Ж", "Ω", false},
		{"a\nb", `a\nb`, true}, {"a\nb", "a\r\nb\n", true}, {"a\nb", "a b", false}, {"a b", "a\u00a0b", true},
	} {
		a, _ := drawText(t, c.a)
		if b, _ := drawText(t, c.b); (a == b) != c.same {
			t.Errorf("%q and %q: the same is %v", c.a, c.b, !c.same)
		}
	}
}

func TestTextSaysWhatItCannotDraw(t *testing.T) {
	for words, want := range map[string]string{
		"a\U0010fffd": "U+10FFFD", "\xff": "U+FFFD",
		"": "nothing to draw", strings.Repeat("a", 10_001): "10000",
	} {
		if _, err := seed.Text(words, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v; want %q", words, err, want)
		}
	}
}

// The digest is of the cells that the first release drew. A command with a fixed view counts on them.
func TestTextKeepsItsCells(t *testing.T) {
	cells, _ := drawText(t, "Happy birthday,\nЖизнь 2027!")
	if got := crc32.ChecksumIEEE([]byte(cells)); got != 0x280acfd7 {
		t.Errorf("the digest is %#x", got)
	}
}

func TestAnEmojiIsItsShape(t *testing.T) {
	if _, err := typeset.Installed("Noto Color Emoji"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	// Each string is a row of the shape, with its runs of cells cut to one.
	runs := regexp.MustCompile(`(o)o*|(\.)\.*`)
	for emoji, want := range map[string]map[int64]string{"❤️": {0: ".o.o.", 3: "o", 8: ".o."}, "😀": {0: ".o.", 4: "o.o.o"}} {
		cells, frame := drawText(t, emoji)
		for tenths, row := range want {
			if got := runs.ReplaceAllString(strings.Split(cells, "/")[frame.H*tenths/10], "$1$2"); got != row {
				t.Errorf("%s, at %d tenths: got %s, want %s", emoji, tenths, got, row)
			}
		}
	}
}
