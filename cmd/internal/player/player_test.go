package player

import (
	"flag"
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestAGlyphIsOnePrintableCharacter(t *testing.T) {
	for _, text := range []string{"O", " ", "-", "█", "生", "🟩", "e\u0301", "👩‍🔬", "🇳🇿"} {
		if g, err := parseGlyph(text); err != nil || string(g) != text {
			t.Errorf("%q: got %q, %v", text, g, err)
		}
	}
	for _, text := range []string{"", "OO", "\t", "\n", "\x1b", "\x1b[31m", "\x9b", "\u009b", "\u202e", "\u200b", "\u0301", "\xff"} {
		if _, err := parseGlyph(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

// loaded returns a paused model of a seed, with its first picture on screen.
func loaded(t *testing.T, name string) *model {
	t.Helper()
	seed, err := Load(t.Context(), request.New().With(request.Pattern, name), flags.Size{})
	if err != nil {
		t.Fatal(err)
	}
	o := Options{Paused: true, Palette: "ember", Picture: clip.Viewport{Palette: palettes.Default()}}
	m := newModel(t.Context(), seed, o, colorprofile.TrueColor)
	deliver(m, tea.WindowSizeMsg{Width: 80, Height: 24})
	return m
}

// deliver gives the model a message, and all that come of it.
func deliver(m *model, msg tea.Msg) {
	cmds, isBatch := msg.(tea.BatchMsg)
	if _, quits := msg.(tea.QuitMsg); !isBatch && !quits {
		_, cmd := m.Update(msg)
		cmds = tea.BatchMsg{cmd}
	}
	for _, cmd := range cmds {
		if cmd != nil {
			deliver(m, cmd())
		}
	}
}

func key(r rune) tea.KeyPressMsg { return tea.KeyPressMsg{Code: r} }

func TestAnyKeysAtAnySizeLeaveAScreenThatFits(t *testing.T) {
	keys := []rune{'h', 'j', 'k', 'l', 'i', 'o', 'o', 'f', 'p', 'r', 'n', '+', '-', '?', tea.KeyLeft, tea.KeyRight}
	rapid.Check(t, func(r *rapid.T) {
		m := loaded(t, rapid.SampledFrom([]string{"glider", "brians-brain", "wireworld", "hex-glider", "x=3,y=1,rule=B2/S34H:T0,9\n3o!", "x=3,y=1,rule=B3/S23:T9,0\n3o!", ""}).Draw(r, "seed"))
		size := tea.WindowSizeMsg{Width: rapid.IntRange(1, 100).Draw(r, "width"), Height: rapid.IntRange(2, 30).Draw(r, "height")}
		deliver(m, size)
		for range 6 {
			pressed := rapid.SampledFrom(keys).Draw(r, "key")
			for range rapid.SampledFrom([]int{1, 1, 1, 2, 3, 8}).Draw(r, "times") {
				deliver(m, key(pressed))
			}
			rows := strings.Split(m.View().Content, "\n")
			tooWide := slices.ContainsFunc(rows, func(row string) bool { return ansi.StringWidth(row) > max(size.Width, 16) })
			if m.err != nil || len(rows) != size.Height || tooWide && !m.helping {
				r.Fatalf("error %v, and a screen of %d rows:\n%s", m.err, len(rows), ansi.Strip(m.View().Content))
			}
		}
	})
}

func TestZoomAndPanStopAtTheirLimits(t *testing.T) {
	m := loaded(t, "glider")
	for _, pressed := range "ohki" {
		for range 200 {
			deliver(m, key(pressed))
		}
	}
	if deliver(m, key('f')); m.err != nil || !m.shown.cells.In(m.shown.view) {
		t.Errorf("error %v, and a view of %v", m.err, m.shown.view)
	}
}

func TestAShipStaysInViewUntilTheLensIsMoved(t *testing.T) {
	m := loaded(t, "glider")
	fly := func() bool {
		for range 200 {
			deliver(m, key(tea.KeyRight))
		}
		return m.shown.cells.In(m.shown.view)
	}
	if !fly() {
		t.Error("the glider flew off the screen")
	}
	if deliver(m, key('h')); fly() {
		t.Error("the lens took over from the user")
	}
}

func TestAPausedPlayerHasNothingToDo(t *testing.T) {
	m := loaded(t, "glider")
	m.Update(key(tea.KeySpace))
	stale := m.clock.latest
	m.Update(key(tea.KeySpace))
	if _, cmd := m.Update(stale); cmd != nil || m.generation != 0 {
		t.Errorf("a tick from before the pause led to generation %d, or to more work", m.generation)
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	m := loaded(t, "glider")
	m.palettes = nil
	_, cmd := m.Update(key('p'))
	if m.err == nil || cmd == nil || cmd() != tea.Quit() {
		t.Errorf("got error %v, and did not quit", m.err)
	}
}

func TestANameStaysText(t *testing.T) {
	m := loaded(t, "blinker")
	m.run.Name, m.run.Stem = "", "a\x1b[2Jb"
	if status := m.status(); !strings.Contains(status, `a\x1b[2Jb`) {
		t.Errorf("the status line is %q", status)
	}
}

func TestHalfBlocksCarryBothPixels(t *testing.T) {
	img := &image.Paletted{
		Pix: []uint8{0, 1, 0, 1, 2, 0, 0, 1, 1, 1, 2, 0, 0, 0, 0}, Stride: 5, Rect: image.Rect(0, 0, 5, 3),
		Palette: color.Palette{black, white, color.RGBA{R: 9, A: 255}},
	}
	inks := []ink{{"<f0>", "<b0>"}, {"<f1>", "<b1>"}, {"<f2>", "<b2>"}}
	want := []string{"<b0> <f1>▀▄<b1>█<b2>▄" + ansi.ResetStyle, "<f2><b0>▀    " + ansi.ResetStyle}
	if got := drawColors(img, inks); !slices.Equal(got, want) {
		t.Errorf("in colour: got %q, want %q", got, want)
	}
	if got, want := (canvas{}).draw(img), []string{" ▀▄██", "▀    "}; !slices.Equal(got, want) {
		t.Errorf("without colour: got %q, want %q", got, want)
	}
}

func TestNoPaletteLosesItsCellsOnAPoorTerminal(t *testing.T) {
	for _, name := range palettes.Names() {
		p, _ := palettes.Named(name)
		shades := color.Palette{p.Background}
		for i := range 16 {
			shades = append(shades, palettes.Ramp(float64(i)/15, p.Alive...))
		}
		for _, profile := range []colorprofile.Profile{colorprofile.ANSI, colorprofile.ANSI256} {
			if inks := (canvas{profile: profile}).inks(shades); slices.Contains(inks[1:], inks[0]) {
				t.Errorf("%s in %v has live cells in the background's colour", name, profile)
			}
		}
	}
}

func TestAFittedLensShowsItsWholeSubject(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.Int64Range(1, 1<<16)
		l := lens{
			pixels: image.Pt(rapid.IntRange(1, 300).Draw(t, "x"), rapid.IntRange(1, 200).Draw(t, "y")),
			board:  sim.Rect{W: side.Draw(t, "w"), H: side.Draw(t, "h")},
		}
		if l.fit(l.whole(sim.Rect{}), maxFitScale); l.view() != l.board {
			t.Fatalf("at %v the view is %v", l, l.view())
		}
	})
}
