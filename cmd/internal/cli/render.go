package cli

import (
	"context"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

type renderCommand struct {
	Flags    request.Flags `embed:""`
	Delivery delivery      `embed:"" group:"Output"`
}

func (*renderCommand) examples() []example {
	return []example{
		{"lifegif seed.csv -n 500 -o out.gif", "a grid, for 500 generations"},
		{"lifegif gosper-gun", "a built-in pattern, looped"},
		{"lifegif --random --palette ocean", "a random soup"},
		{"lifegif acorn --for reels --duration 15s", "a clip for a phone"},
		{"lifegif acorn -o - | ffmpeg -i - out.mp4", "frames for ffmpeg"},
		{"lifegif gallery patterns/ -o site/", "a web site of many patterns"},
		{"lifegif play", "a soup in the terminal"},
	}
}

// Run loads the seed, plans the clip, writes it and reports.
func (c *renderCommand) Run(ctx context.Context, con *console.Console, parsed *kong.Context) error {
	typed := request.Typed(parsed)
	r := typed
	if c.Delivery.At != nil {
		r = r.ForStill()
	} else if err := r.Check(ctx); err != nil {
		return err
	}
	job, err := r.Prepare(ctx)
	if path := r.Source.Seed; err != nil && output.Extension(path) == "toml" && exists(path) {
		return flags.Usagef("%s is no seed; if it is a film, use: %s", path, console.Command("lifegif", "film", path))
	} else if err != nil {
		return err
	}
	return c.Delivery.deliver(ctx, con, order{
		typed: typed, whole: job, scenes: []*request.Job{job}, plan: job.PlanAt, stem: job.Seed.Stem, inputs: job.Inputs(),
	})
}
