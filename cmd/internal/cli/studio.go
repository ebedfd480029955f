package cli

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"
	"github.com/cli/browser"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/cmd/internal/studio"
)

type studioCommand struct {
	Flags  request.Flags `embed:""`
	Port   flags.Port    `group:"Studio" placeholder:"N" help:"The port to listen on, at 127.0.0.1. Default: any that is free."`
	NoOpen bool          `group:"Studio" help:"Only print the address, and open no browser."`
	Quiet  bool          `short:"q" group:"Studio" help:"Say only errors."`
}

func (*studioCommand) examples() []example {
	return []example{
		{"lifegif studio", "pick or draw a seed, and export a clip"},
		{"lifegif studio acorn --for reels", "start from a command"},
	}
}

// Run serves the studio until Ctrl-C.
func (c *studioCommand) Run(ctx context.Context, con *console.Console, parsed *kong.Context) error {
	r, err := openingRequest(con, request.Typed(parsed))
	if err != nil {
		return err
	}
	s, err := studio.Listen(ctx, r, int(c.Port))
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(output.Stdout(), s.Address()) // without it, the browser still opens
	con.Say("the studio is open at that address; Ctrl-C stops it")
	if !c.NoOpen {
		browser.Stdout, browser.Stderr = nil, nil
		go func() { // some openers wait for the browser to close
			if err := browser.OpenURL(s.Address()); err != nil && ctx.Err() == nil {
				con.Note("no browser could be started; open the address yourself")
			}
		}()
	}
	return s.Serve(ctx)
}

// openingRequest gives the page a seed to start from, and takes away -o.
func openingRequest(con *console.Console, r request.Request) (request.Request, error) {
	switch {
	case !r.Source.Given():
		r = r.With(request.Pattern, "gosper-gun")
	case r.Source.IsSoup() && !r.Has("seed"):
		r = r.With("seed", r.SoupNumber())
	}
	if !r.Has("output") {
		return r, nil
	}
	to, err := r.Destination()
	if err != nil {
		return r, err
	}
	con.Note(fmt.Sprintf("the studio's exports are downloads, so -o only picks their format, %s", to.Format))
	return r.Without("output").With("format", string(to.Format)), nil
}
