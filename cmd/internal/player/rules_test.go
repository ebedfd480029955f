package player

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/sim"
)

// asked returns a paused model of a seed, with the options that a request gives.
func asked(t *testing.T, r request.Request, profile colorprofile.Profile) *model {
	t.Helper()
	seed, err := Load(t.Context(), r, flags.Size{})
	if err != nil {
		t.Fatal(err)
	}
	o, err := NewOptions(r)
	if err != nil {
		t.Fatal(err)
	}
	o.Paused = true
	m := newModel(t.Context(), seed, o, profile)
	deliver(m, tea.WindowSizeMsg{Width: 80, Height: 24})
	return m
}

func TestARulesOwnColoursAreOneOfThePalettes(t *testing.T) {
	const wire = "112;70;34"
	m := asked(t, request.New().With(request.Pattern, "wireworld"), colorprofile.TrueColor)
	for _, c := range []struct {
		key rune
		own bool
	}{{'r', true}, {'p', false}, {'P', true}} {
		deliver(m, key(c.key))
		if shown, saved := strings.Contains(m.text, wire), !m.take().request.Has("palette"); shown != c.own || saved != c.own {
			t.Errorf("after %c, the rule's colours are shown: %v, and saved: %v", c.key, shown, saved)
		}
	}
}

func TestWithoutColourEachStateHasACharacter(t *testing.T) {
	m := asked(t, request.New().With(request.Pattern, "x=5,y=1,rule=WireWorld\nCBA2C!"), colorprofile.ASCII)
	if !strings.Contains(m.text, " 32O33 ") {
		t.Errorf("the screen is\n%s", m.text)
	}
	for state, want := range map[int]string{0: ". ", 1: "生", 9: "9 ", 10: "a ", 35: "z ", 36: "+ "} {
		if got := (Glyphs{"生", "."}).of(state); got != want {
			t.Errorf("state %d is %q, want %q", state, got, want)
		}
	}
}

// The six neighbours of a cell are a lopsided shape among squares.
func TestHexagonalNeighboursStandEvenlyRoundTheirCell(t *testing.T) {
	for _, y := range []string{"0", "1", "-7"} {
		m := asked(t, request.New().With(request.Pattern, "#CXRLE Pos=3,"+y+"\nx=3,y=3,rule=B/S0123456H\n2o$obo$b2o!"), colorprofile.ASCII)
		var rows []string
		for _, row := range m.shown.rows {
			if row = strings.TrimRight(ansi.Strip(row), " "); row != "" {
				rows = append(rows, row)
			}
		}
		if len(rows) != 3 {
			t.Fatalf("at y=%s the picture is %q", y, rows)
		}
		margin := strings.Repeat(" ", strings.Index(rows[1], "█"))
		if want := []string{margin + " ████", margin + "██  ██", margin + " ████"}; !slices.Equal(rows, want) {
			t.Errorf("at y=%s the picture is %q, want %q", y, rows, want)
		}
	}
}

func TestASlantedBoardIsWholeOnScreen(t *testing.T) {
	const s = slant(true)
	for _, board := range []sim.Rect{{W: 9, H: 6}, {X: -4, Y: -3, W: 5, H: 7}, {Y: 1, W: 1, H: 2}} {
		box := s.onScreen(board)
		behind := s.behind(box)
		img := image.NewPaletted(image.Rect(0, 0, int(2*behind.W), int(2*behind.H)), color.Palette{black, white})
		for i := range img.Pix {
			if cell := (sim.Rect{X: behind.X + int64(i%img.Stride/2), Y: behind.Y + int64(i/img.Stride/2), W: 1, H: 1}); cell.In(board) {
				img.Pix[i] = 1
			}
		}
		lit := int64(strings.Count(string(s.apply(img, box, 2).Pix), "\x01"))
		if lit != 4*board.W*board.H || s.within(box) != board {
			t.Errorf("%v has %d pixels on screen, and comes back as %v", board, lit, s.within(box))
		}
	}
}
