package cli

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/film"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode"
)

type filmCommand struct {
	File     string        `arg:"" predictor:"file" help:"A film, in TOML. Flags win over its top level, and so does a SEED."`
	Flags    request.Flags `embed:""`
	Allow    []string      `group:"Seed" placeholder:"DIR" predictor:"dir" sep:"none" help:"Let the film read files in this folder too. Give it again for more. Default: only the film's own folder."`
	Delivery delivery      `embed:"" group:"Output"`
}

func (*filmCommand) examples() []example {
	return []example{
		{"lifegif film glider.toml -o glider.mp4", "the whole film"},
		{"lifegif film glider.toml --at 4.5s", "one frame, as glider.png"},
		{"lifegif film glider.toml --for reels", "the same film for a phone"},
	}
}

// Run reads and checks the whole film, plans it, writes it and reports.
func (c *filmCommand) Run(ctx context.Context, con *console.Console, parsed *kong.Context) error {
	f, err := film.Open(c.File)
	if err != nil {
		return err
	}
	job, err := f.Prepare(ctx, request.Typed(parsed), c.Delivery.At != nil, c.Allow...)
	if err != nil {
		return err
	}
	if c.Delivery.At == nil {
		if err := encode.Check(ctx, job.Options.Output); err != nil {
			return err
		}
	}
	return c.Delivery.deliver(ctx, con, order{
		typed: request.Typed(parsed), whole: job.Job, scenes: job.Firsts, plan: job.Plan,
		stem: strings.TrimSuffix(filepath.Base(c.File), filepath.Ext(c.File)), inputs: job.Inputs,
	})
}
