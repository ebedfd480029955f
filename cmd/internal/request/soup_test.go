package request

import (
	"image"
	"math"
	"testing"

	"github.com/lifegif/lifegif/sim"
)

func TestASitesSoupIsTheSameAtAnySize(t *testing.T) {
	for site, sizes := range map[string][]string{"bluesky": {"360x360", "500x500", "2160x2160"}, "reels": {"270x480", "36x64"}, "x": {"640x360"}} {
		r := New().With("seed", "7").With("symmetry", "D8").With("for", site).With("format", "y4m")
		whole := prepared(t, r)
		for _, size := range sizes {
			j := prepared(t, r.With("size", size))
			p, _, err := j.Plan(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			board, cell := j.Seed.Board, p.Cell
			filled := image.Pt(int(math.Round(cell*float64(board.Width))), int(math.Round(cell*float64(board.Height))))
			if board != whole.Seed.Board || !j.Seed.Pattern.Equal(whole.Seed.Pattern) || filled != j.Options.Size {
				t.Errorf("%s at %s: a board of %v fills %v; at full size it is %v", site, size, board, filled, whole.Seed.Board)
			}
		}
	}
}

func TestASoupWhoseNumberIsLeftOpenLasts(t *testing.T) {
	r := New().With("symmetry", "D8").With("for", "bluesky")
	for _, soup := range []Request{r, r, r, r.With("seed", r.SoupNumber())} {
		j := prepared(t, soup)
		c, err := sim.FindCycle(t.Context(), j.Seed.Setup, sim.Search{Generations: 255})
		if err != nil || c.Kind != sim.Unknown {
			t.Errorf("soup %d settles within the clip: %+v, %v", j.Seed.Soup.Number, c, err)
		}
	}
}

func TestWordsNameTheirFile(t *testing.T) {
	for text, want := range map[string]string{"Hello": "hello", `It's\nJo/../Ann!`: "its-jo-ann", "Привет": "привет", "?!": "life", "NUL": "nul_"} {
		if got := prepared(t, New().With("text", text)).Seed.Stem; got != want {
			t.Errorf("%q names a file %q, want %q", text, got, want)
		}
	}
}
