package cli

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

type convertCommand struct {
	Source  flags.Source  `embed:"" group:"Seed"`
	World   flags.World   `embed:"" group:"World"`
	Output  flags.Path    `short:"o" group:"Output" placeholder:"FILE" predictor:"file" help:"Where to write; the extension picks the format, and .gz after it compresses. Default: standard output."`
	Format  *seed.Format  `group:"Output" placeholder:"F" enum:"rle,cells,csv,mc" help:"The format, whatever the extension. Default: rle."`
	Workers flags.Workers `embed:"" group:"Output"`
	Quiet   bool          `short:"q" group:"Output" help:"Say only errors."`
}

func (*convertCommand) examples() []example {
	return []example{
		{"lifegif convert seed.csv -o seed.rle", "a grid, for Golly"},
		{"lifegif convert acorn --start 5206 -o ash.rle", "a later generation"},
	}
}

// Run writes generation --start.
func (c *convertCommand) Run(ctx context.Context, con *console.Console) error {
	path := cmp.Or(string(c.Output), "-")
	inner, zipped := strings.CutSuffix(path, ".gz")
	format := flags.Or(c.Format, request.PatternFormats[cmp.Or(output.Extension(inner), "rle")])
	if format == "" {
		return flags.Usagef("%s: convert does not write .%s; use .rle, .cells, .csv or .mc, or give --format (for a picture, drop the word convert)",
			path, output.Extension(inner))
	}
	c.World.EveryState = !c.Source.Assemble // which builds the live cells alone
	loaded, err := c.Source.Load(ctx, c.World, flags.Size{})
	if err != nil {
		return err
	}
	con.Note(loaded.Notes...)
	out, err := createOutput(ctx, request.Destination{Path: path}, loaded.Files)
	if err != nil {
		return err
	}
	defer out.Discard()
	s, err := c.generation(ctx, con, loaded.Seed)
	if err != nil {
		return err
	}

	var warnings []string
	err = out.Fill(func(w io.Writer) (err error) {
		if !zipped {
			warnings, err = seed.Write(w, s, format)
			return err
		}
		z := gzip.NewWriter(w)
		warnings, err = seed.Write(z, s, format)
		return cmp.Or(err, z.Close())
	})
	if err != nil {
		return err
	}
	size, err := out.Commit()
	con.Note(warnings...)
	if err == nil && path != "-" {
		con.Say(fmt.Sprintf("wrote %s: generation %d, %s, %s",
			path, c.World.FirstGeneration(), console.Count(s.Pattern.Population(), "cell"), clip.ByteSize(size)))
	}
	return err
}

// generation returns the seed as it is at --start.
func (c *convertCommand) generation(ctx context.Context, con *console.Console, s seed.Seed) (seed.Seed, error) {
	start := c.World.FirstGeneration()
	if start == 0 {
		return s, nil
	}
	edge, err := c.World.EdgeNotes(ctx, s, start)
	if err != nil {
		return s, err
	}
	con.Note(edge...)
	w, err := advance(ctx, con, s.Setup, start, c.World.Options(c.Workers.Count()))
	if err != nil {
		return s, err
	}
	s.Setup = w.Setup()
	if s.Board == (sim.Board{}) {
		s.Frame = s.Pattern.Bounds()
	}
	return s, nil
}
