package console

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"café × 3":         "café × 3",
		"\x1b[31m\a\r\n":   `\x1b[31m\a\r\n`,
		"\u009b\u202eflip": `\u009b\u202eflip`,
		"\x9b":             "\ufffd",
	} {
		if got := Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestErrorLines(t *testing.T) {
	one, two := errors.New("one"), errors.New("two")
	for want, err := range map[string]error{
		"lifegif: a\\nb said:\n  c\\x1b": errors.New("a\nb said:\n  c\x1b"),
		"lifegif: one\nlifegif: two":     errors.Join(one, two),
		"lifegif: one, as two":           fmt.Errorf("%w, as %w", one, two),
	} {
		if got := errorLines(err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCommandIsReadBackByAShell(t *testing.T) {
	words := []string{"plain.rle", "", "two words", "it's", "bo$2bo$3o!", "#000,#fff", "~", "*", "=a", "a\nb", `\`, "`x`"}
	line := Command(append([]string{"printf", `%s\0`}, words...)...)
	got, err := exec.CommandContext(t.Context(), testtool.Need(t, "sh"), "-c", line).Output()
	if want := strings.Join(words, "\x00") + "\x00"; err != nil || string(got) != want {
		t.Errorf("%s printed %q, %v", line, got, err)
	}
}

func TestNearest(t *testing.T) {
	names := []string{"ember", "mono", "gosper-gun", "HighLife"}
	for word, want := range map[string]string{"embr": "ember", "higlife": "HighLife", "gosper": "gosper-gun", "zebra": "", "x": ""} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
