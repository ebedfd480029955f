package player

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// A plain frame is a picture, and has a picture's limits.
const (
	maxPlainSide  = 16384
	maxPlainCells = 64_000_000
)

// Print writes frames as plain text, without waiting: the rows of each, then an empty line.
func Print(ctx context.Context, con *console.Console, w io.Writer, seed Seed, o Options) error {
	end, err := seed.plainEnd(ctx, o)
	if err != nil {
		return err
	}
	c := newCanvas(o.Glyphs.orClassic(), colorprofile.NoTTY, seed.Rule)
	picture := c.suit(clip.Viewport{Cell: cmp.Or(o.Picture.Cell, 1)})
	if picture.View, err = seed.plainView(ctx, o, end); err != nil {
		return err
	}
	columns, rows := float64(picture.View.W)*picture.Cell, float64(picture.View.H)*picture.Cell
	if max(columns, rows) > maxPlainSide || columns*rows > maxPlainCells {
		return fmt.Errorf("a frame of %.0fx%.0f characters is past the limit of %d a side and 64 million; "+
			"use a smaller --view, or --cell 1/8 for 8x8 cells a character", columns, rows, maxPlainSide)
	}
	viewer := clip.NewViewer(seed.Setup, seed.request.World.Options(0))
	viewer.Step = o.step()
	for generation := seed.start(); generation <= end; generation += o.step() {
		shot, err := viewer.Show(ctx, generation, picture)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, strings.Join(c.draw(shot.Image), "\n")+"\n\n"); err != nil {
			return err
		}
	}
	return seed.noteEdge(ctx, con, end)
}

// plainEnd returns the last generation to print.
func (s Seed) plainEnd(ctx context.Context, o Options) (int64, error) {
	n := cmp.Or(o.Timing.Generations, defaultGenerations)
	if n != clip.UntilSettled {
		return lastGeneration(s.start(), n, nil), nil
	}
	cycle, err := sim.FindCycle(ctx, s.Setup, sim.Search{Options: s.request.World.Options(0)})
	return lastGeneration(s.start(), n, &cycle), err
}

// plainView returns --view, the board, or where a clip's camera would rest.
func (s Seed) plainView(ctx context.Context, o Options, end int64) (sim.Rect, error) {
	switch {
	case !o.Picture.View.Empty():
		return o.Picture.View, nil
	case s.Board.Width > 0 && s.Board.Height > 0:
		return s.Board.Bounds(), nil
	}
	plan, err := clip.NewPlan(ctx, s.Setup, clip.Options{
		Timing:  clip.Timing{Start: s.start(), Generations: end - s.start() + 1, Step: o.step(), OnCycle: clip.Continue},
		Picture: clip.Picture{Camera: clip.Fixed},
		World:   s.request.World.Options(0),
	})
	if err != nil {
		return sim.Rect{}, err
	}
	return plan.View, nil
}
