// Package player shows a seed in a terminal, under the keyboard's control, or
// prints it as plain frames. Every picture is painted by a clip.Viewer: a
// terminal is a small screen whose pixels are half a character, or a whole one.
package player

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// The defaults are those of a clip.
const (
	defaultFPS         = 15
	defaultGenerations = 500
)

// Options says how to play. A zero field was not given.
type Options struct {
	Timing  clip.Timing // only Generations, Step and FPS
	Picture clip.Viewport
	Palette string // what --palette calls Picture.Palette
	Glyphs  Glyphs
	Paused  bool
}

// NewOptions returns the options that a request gives.
func NewOptions(r request.Request) (Options, error) {
	o, err := r.Options(flags.Loaded{})
	window := clip.Viewport{Palette: o.Palette, Trail: o.Trail, Shades: o.Shades, View: o.View, Cell: o.Cell}
	return Options{Timing: o.Timing, Picture: window, Palette: r.Picture.Palette.String()}, err
}

func (o Options) step() int64 { return max(o.Timing.Step, 1) }

// lastGeneration returns the last generation to show, of a run from start that lasts n
// generations. With n 0, or until a cycle that is not yet known, there is no end.
func lastGeneration(start, n int64, c *sim.Cycle) int64 {
	switch {
	case n > 0:
		return min(start+n-1, sim.Reach)
	case n == 0 || c == nil:
		return sim.Reach
	case c.Kind == sim.Unknown || c.Kind == sim.Gun || c.Kind == sim.Puffer:
		return max(c.Searched, lastGeneration(start, defaultGenerations, c))
	}
	return min(max(c.Settles, start)+c.Period, sim.Reach)
}

// SoupBoard returns the board of a soup that fills standard output, or zero if
// that is not a terminal.
func (o Options) SoupBoard() flags.Size {
	columns, rows, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		return flags.Size{}
	}
	return o.soupBoard(image.Pt(cmp.Or(columns, 80), cmp.Or(rows, 24)))
}

func (o Options) soupBoard(terminal image.Point) flags.Size {
	pixels, cell := canvas{glyphs: o.Glyphs}.pixels(aboveStatus(terminal)), cmp.Or(o.Picture.Cell, 1)
	return flags.Size{X: int(cellsIn(pixels.X, cell)), Y: int(cellsIn(pixels.Y, cell))}
}

// Play takes over the terminal until the user quits, and then says how to render
// what they saw.
func Play(ctx context.Context, con *console.Console, seed Seed, o Options) error {
	profile := colorprofile.Detect(os.Stdout, os.Environ())
	if os.Getenv("NO_COLOR") != "" {
		profile = min(profile, colorprofile.ASCII) // Detect heeds only values such as 1 and true
	}
	m := newModel(ctx, seed, o, profile)
	// Signals come by way of ctx. Bubble Tea finds the keyboard itself when
	// standard input is not it.
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithColorProfile(profile)).Run()
	m.run.stop()
	if err = cmp.Or(m.err, err); err != nil {
		return errors.Join(err, m.album.report(con))
	}
	err = m.run.noteEdge(ctx, con, m.shown.generation)
	if len(m.album.takes) == 0 {
		m.take().suggest(con)
	}
	return errors.Join(err, m.album.report(con))
}

// safely turns a panic into an error, so that the terminal is given back in good
// order and nobody is shown a stack.
func safely(work func() error) (err error) {
	defer console.Catch(&err)
	return work()
}
