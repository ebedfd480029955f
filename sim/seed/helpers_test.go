package seed_test

import (
	"strings"
	"testing"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// sample has no symmetry, an empty row and an empty column, so most misreads change it.
const sample = "..o.../...o../.ooo../....../o....o"

// draw shows the cells in an area, with "/" between rows, and a digit for a dying state.
func draw(p sim.Pattern, area sim.Rect) string {
	if area.W > 1000 || area.H > 1000 || !p.Bounds().In(area) {
		return "cells outside the area, or an area too large to draw"
	}
	rows := make([]string, area.H)
	for y := range rows {
		rows[y] = strings.Repeat(".", int(area.W))
	}
	for at, state := range p.Cells() {
		x, y := at.X-area.X, at.Y-area.Y
		rows[y] = rows[y][:x] + string(".o23456789"[min(state, 9)]) + rows[y][x+1:]
	}
	return strings.Join(rows, "/")
}

// spell writes the sample with the given marks and separators.
func spell(dead, alive, separator, before, after string) string {
	var text strings.Builder
	for row := range strings.SplitSeq(sample, "/") {
		var fields []string
		for _, c := range row {
			fields = append(fields, map[rune]string{'.': dead, 'o': alive}[c])
		}
		text.WriteString(before + strings.Join(fields, separator) + after)
	}
	return text.String()
}

// labelled puts a label before each line.
func labelled(text string, labels ...string) string {
	var out strings.Builder
	for i, line := range strings.SplitAfter(strings.TrimSuffix(text, "\n"), "\n") {
		out.WriteString(labels[i] + line)
	}
	return out.String() + "\n"
}

func read(text string, o seed.Options) (seed.Seed, error) {
	o.Name = "in"
	return seed.Read(strings.NewReader(text), o)
}

func mustRead(t testing.TB, text string, o seed.Options) seed.Seed {
	t.Helper()
	s, err := read(text, o)
	if err != nil {
		t.Fatalf("%v, reading:\n%.400s", err, text)
	}
	return s
}

// A form is one way to save the sample, and a word that its notes must hold; with no
// word, there must be no note.
type form struct{ name, text, note string }

func checkForms(t *testing.T, format seed.Format, forms []form) {
	t.Helper()
	for _, f := range forms {
		t.Run(f.name, func(t *testing.T) {
			s := mustRead(t, f.text, seed.Options{})
			if got := draw(s.Pattern, s.Frame); got != sample || s.Format != format || s.Grid && format != seed.Grid {
				t.Errorf("read %s as %s, want %s as %s", got, s.Format, sample, format)
			}
			if notes := strings.Join(s.Notes, "\n"); !strings.Contains(notes, f.note) || f.note == "" && notes != "" {
				t.Errorf("notes are %q, want %q", notes, f.note)
			}
		})
	}
}

// checkErrors reads each text, and wants an error that holds the words beside it.
func checkErrors(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if s, err := read(c[0], seed.Options{}); err == nil {
			t.Errorf("read %.80q as %s %s with notes %q, want an error with %q", c[0], s.Format, draw(s.Pattern, s.Frame), s.Notes, c[1])
		} else if !strings.Contains(err.Error(), c[1]) {
			t.Errorf("reading %.80q: %v; want %q", c[0], err, c[1])
		}
	}
}

func sameShape(p, q sim.Pattern) bool {
	return p.Equal(q.Moved(p.Bounds().X-q.Bounds().X, p.Bounds().Y-q.Bounds().Y))
}
