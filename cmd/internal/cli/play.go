package cli

import (
	"context"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/player"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

type playCommand struct {
	Source flags.Source `embed:"" group:"Seed"`
	World  flags.World  `embed:"" group:"World"`

	Generations flags.Generations `short:"n" group:"Time" placeholder:"N" help:"How many generations to cover, or all to run until the seed settles. Default: until you quit; 500 into a pipe or file."`
	Step        flags.Positive    `group:"Time" placeholder:"K" help:"Draw every K-th generation. Default: 1."`
	FPS         flags.Amount      `name:"fps" group:"Time" placeholder:"F" help:"Frames drawn a second. Default: 15."`
	Paused      bool              `group:"Time" help:"Start paused; the right arrow steps forward and the left back."`

	Colors flags.Colors `embed:"" group:"Picture"`
	View   flags.View   `group:"Picture" placeholder:"X,Y,W,H" help:"The window to start with, in cells. Default: the board, or the pattern."`
	Cell   flags.Amount `group:"Picture" placeholder:"PX" help:"Pixels a cell, where a pixel is a half block or a character; below 1, as in 1/8, cells share one. Default: what fits."`
	Alive  player.Glyph `group:"Picture" placeholder:"CHAR" help:"Draw a live cell as this character, not as a half block. Default: O."`
	Dead   player.Glyph `group:"Picture" placeholder:"CHAR" help:"Draw a dead cell as this character. Default: a space."`

	Quiet bool `short:"q" group:"Output" help:"Say only errors."`
}

func (*playCommand) examples() []example {
	return []example{
		{"lifegif play", "a soup; ? lists the keys"},
		{"lifegif play gosper-gun", "s saves the view as a GIF"},
		{"lifegif play seed.csv --paused", "step with the arrow keys"},
		{"lifegif play --board 79x20 --alive O --fps 1", "the classic look"},
		{"lifegif play glider -n 4 > frames.txt", "frames as plain text"},
	}
}

// Run loads the seed, and plays it on a terminal or prints it anywhere else.
func (c *playCommand) Run(ctx context.Context, con *console.Console, parsed *kong.Context) error {
	r := request.Typed(parsed)
	o, err := player.NewOptions(r)
	if err != nil {
		return err
	}
	o.Glyphs, o.Paused = player.Glyphs{Alive: c.Alive, Dead: c.Dead}, c.Paused
	seed, err := player.Load(ctx, r, o.SoupBoard())
	if err != nil {
		return err
	}
	con.Note(seed.Notes...)
	if out := output.Stdout(); !out.IsTerminal() {
		return player.Print(ctx, con, out, seed, o)
	}
	return player.Play(ctx, con, seed, o)
}
