package request

import (
	"cmp"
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
		w, err := sim.NewWorld(j.Seed.Setup, sim.Options{})
		var cells [2]sim.Window
		for i, step := range []int64{210, 30} { // to the end of the clip
			if err = cmp.Or(err, w.Step(t.Context(), step)); err != nil {
				t.Fatal(err)
			}
			board := j.Seed.Board.Bounds()
			cells[i] = sim.Window{X: board.X, Y: board.Y, Cols: int(board.W), Rows: int(board.H)}
			w.Read(&cells[i])
		}
		var changed int64
		for i, state := range cells[0].States {
			changed += int64(state ^ cells[1].States[i])
		}
		if changed < w.Population()/2 {
			t.Errorf("soup %d ends as ash: %d changes among %d cells", j.Seed.Soup.Number, changed, w.Population())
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
