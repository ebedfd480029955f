package cli

import (
	"context"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/report"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
)

type renderCommand struct {
	Flags    request.Flags  `embed:""`
	Messages flags.Messages `embed:"" group:"Output"`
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
	r := request.Typed(parsed)
	if err := r.Check(ctx); err != nil {
		return err
	}
	job, err := r.Prepare(ctx)
	if err != nil {
		return err
	}
	con.Note(job.Notes...)
	job.To.Path = outputPath(job.To, job.Seed)
	out, err := openSink(ctx, job.To, job.Seed)
	if err != nil {
		return err
	}
	defer out.discard()

	job.Options.Progress = func(p clip.Progress) { con.Progress(string(p.Stage), p.Done, p.Total) }
	plan, edge, err := job.Plan(ctx)
	if err != nil {
		return err
	}
	con.Note(edge...)
	size, err := out.write(ctx, con, plan)
	if err != nil {
		return err
	}
	con.Note(plan.Notes...)
	con.Note(job.Breaches(plan, size)...)
	return c.report(con, job.Seed, plan, job.To.Path, size)
}

func (c *renderCommand) report(con *console.Console, loaded flags.Loaded, p *clip.Plan, path string, size int64) error {
	if !c.Messages.JSON {
		con.Say(report.Summary(path, p, size))
		return nil
	}
	var w io.Writer = output.Stdout()
	if output.IsStdout(path) {
		w = os.Stderr
	}
	con.Done()
	return report.Write(w, report.Render{
		Output: path, Frames: p.Frames, Duration: p.Duration.Seconds(), Width: p.Size.X, Height: p.Size.Y, Bytes: size,
		Cell: p.Cell, View: [4]int64{p.View.X, p.View.Y, p.View.W, p.View.H},
		Start: p.Start, Generations: p.Generations, Step: p.Step, FPS: p.FPS,
		Palette: c.Flags.Picture.Palette.String(), Shades: p.Shades, Trail: p.Trail, Seamless: p.Seamless,
		Assembly: report.NewAssembly(loaded.Assembly), World: report.NewWorld(loaded.Setup, loaded.Soup, p.Cycle, con.Notes()),
	})
}
