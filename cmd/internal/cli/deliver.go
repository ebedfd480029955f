package cli

import (
	"context"
	"io"
	"os"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/report"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
)

// delivery is the flags of render and film that are about one run, and so no part of a request.
type delivery struct {
	At       *flags.Duration `placeholder:"T" help:"Write only the frame at this time, as a PNG or an SVG. --format or --for says what the whole would be."`
	Messages flags.Messages  `embed:""`
}

// order is a clip or a film that is ready to be planned.
type order struct {
	typed  request.Request // the command line
	whole  *request.Job
	scenes []*request.Job // of each scene's first panel
	plan   func(ctx context.Context, at *time.Duration) (*clip.Plan, []string, error)
	stem   string        // what to name the output after
	inputs output.Inputs // which the output must not replace
}

// deliver opens the output, plans the clip, writes it and reports.
func (d delivery) deliver(ctx context.Context, con *console.Console, o order) (err error) {
	to := o.whole.To
	if d.At != nil {
		if to, err = o.typed.StillDestination(); err != nil {
			return err
		}
		o.whole.DrawnAs(to.Format)
	}
	con.Note(o.whole.Notes...)
	to.Path = outputPath(to, o.stem, o.inputs)
	out, err := openSink(ctx, to, o.inputs)
	if err != nil {
		return err
	}
	defer out.discard()

	o.whole.Options.Progress = func(p clip.Progress) { con.Progress(string(p.Stage), p.Done, p.Total) }
	plan, edge, err := o.plan(ctx, (*time.Duration)(d.At))
	if err != nil {
		return err
	}
	con.Note(edge...)
	size, err := out.write(ctx, con, plan)
	if err != nil {
		return err
	}
	if con.Note(plan.Notes...); d.At == nil {
		con.Note(o.whole.Breaches(plan, size)...)
	}
	return d.report(con, o.scenes[plan.Scene(0)], plan, to.Path, size)
}

func (d delivery) report(con *console.Console, first *request.Job, p *clip.Plan, path string, size int64) error {
	if !d.Messages.JSON {
		con.Say(report.Summary(path, p, size))
		return nil
	}
	var w io.Writer = output.Stdout()
	if output.IsStdout(path) {
		w = os.Stderr
	}
	con.Done()
	loaded := first.Seed
	return report.Write(w, report.Render{
		Output: path, Frames: p.Frames, Duration: p.Duration.Seconds(), Width: p.Size.X, Height: p.Size.Y, Bytes: size,
		Cell: p.Cell, View: [4]int64{p.View.X, p.View.Y, p.View.W, p.View.H},
		Start: p.Start, Generations: p.Generations, Step: p.Step, FPS: p.FPS,
		Palette: first.Palette(), Shades: p.Shades, Trail: p.Trail, Seamless: p.Seamless,
		Assembly: report.NewAssembly(loaded.Assembly), World: report.NewWorld(loaded.Setup, loaded.Soup, p.Cycle, con.Notes()),
	})
}
