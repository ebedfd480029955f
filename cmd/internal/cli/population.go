package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"io"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/plot"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/sim"
)

// The generations that --population covers.
const fewestCounted, mostCounted = 500, 10_000_000

func (c *infoCommand) checkPopulation() error {
	switch ext := output.Extension(string(c.Population)); {
	case c.Population == "":
	case ext != "csv" && ext != "png":
		return flags.Usagef("--population writes a .csv table or a .png plot, not %s", c.Population)
	case c.Generations > mostCounted:
		return flags.Usagef("--population covers at most %d generations; give a smaller -n, and for a later part --start", mostCounted)
	}
	return nil
}

// writePopulation runs on from a world, which is at --start.
func (c *infoCommand) writePopulation(ctx context.Context, con *console.Console, loaded flags.Loaded, w *sim.World, cycle sim.Cycle) error {
	path, first, count := string(c.Population), c.World.FirstGeneration(), int64(c.Generations)
	if count <= 0 {
		settled := cycle.Settles - first
		count = max(settled+settled/10, fewestCounted)
	}
	out, err := createOutput(ctx, request.Destination{Path: path}, loaded.Files)
	if err != nil {
		return err
	}
	defer out.Discard()
	each := func(record func(generation, population int64)) error {
		defer con.Done()
		for i := range count {
			if err := cmp.Or(ctx.Err(), w.Step(ctx, min(i, 1))); err != nil {
				return err
			}
			record(first+i, w.Population()-w.Walls())
			con.Progress("counting", i, count)
		}
		return nil
	}
	err = out.Fill(func(to io.Writer) error {
		if output.Extension(path) == "png" {
			p := plot.New("Population of "+cmp.Or(loaded.Name, loaded.Stem), first, count)
			if err := each(p.Add); err != nil {
				return err
			}
			return png.Encode(to, p.Draw())
		}
		table := bufio.NewWriter(to) // it keeps an error for Flush
		fmt.Fprintln(table, "generation,population")
		return cmp.Or(each(func(generation, population int64) { fmt.Fprintf(table, "%d,%d\n", generation, population) }), table.Flush())
	})
	if err != nil {
		return err
	}
	if _, err = out.Commit(); err == nil && !c.Messages.JSON {
		con.Say(fmt.Sprintf("wrote %s: generations %d to %d", path, first, first+count-1))
	}
	return err
}
