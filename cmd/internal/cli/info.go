package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/report"
	"github.com/lifegif/lifegif/sim"
)

type infoCommand struct {
	Source      flags.Source      `embed:"" group:"Seed"`
	World       flags.World       `embed:"" group:"World"`
	Generations flags.Generations `short:"n" group:"Time" placeholder:"N" help:"How far to look for a cycle, and how many generations --population covers. Default: 20000, or fewer for a huge pattern; for --population, until the seed has settled, and 500 at least."`
	Population  flags.Path        `group:"Output" placeholder:"FILE" predictor:"file" help:"Write the population of each generation, as a .csv table or a .png plot."`
	Workers     flags.Workers     `embed:"" group:"Output"`
	Messages    flags.Messages    `embed:"" group:"Output"`
}

func (*infoCommand) examples() []example {
	return []example{
		{"lifegif info acorn", "its size, rule and fate"},
		{"lifegif info gosper-gun --start 1e9 --json", "its population far ahead"},
		{"lifegif info acorn --population acorn.png", "a plot of its population"},
	}
}

// Run describes generation --start, and the seed's fate.
func (c *infoCommand) Run(ctx context.Context, con *console.Console) error {
	if err := c.checkPopulation(); err != nil {
		return err
	}
	loaded, err := c.Source.Load(ctx, c.World, flags.Size{})
	if err != nil {
		return err
	}
	con.Note(loaded.Notes...)
	search := sim.Search{Options: c.World.Options(c.Workers.Count())}
	if c.Generations > 0 {
		search.Generations, search.Work = int64(c.Generations), sim.Reach
	}
	cycle, err := sim.FindCycle(ctx, loaded.Setup, search)
	if err != nil {
		return err
	}
	edge, err := c.World.EdgeNotes(ctx, loaded.Seed, max(cycle.Searched, c.World.FirstGeneration()))
	if err != nil {
		return err
	}
	con.Note(edge...)
	now, err := advance(ctx, con, loaded.Setup, c.World.FirstGeneration(), search.Options)
	if err != nil {
		return err
	}

	info := report.Info{
		Format: loaded.Format, Width: now.Bounds().W, Height: now.Bounds().H, Population: now.Population() - now.Walls(),
		Assembly: report.NewAssembly(loaded.Assembly), World: report.NewWorld(loaded.Setup, loaded.Soup, cycle, con.Notes()),
	}
	if loaded.Name != "" {
		info.Name = &loaded.Name
	}
	if c.Population != "" {
		if err := c.writePopulation(ctx, con, loaded, now, cycle); err != nil {
			return err
		}
	}
	if c.Messages.JSON {
		return report.Write(output.Stdout(), info)
	}
	_, err = io.WriteString(output.Stdout(), c.describe(loaded, info, cycle))
	return err
}

// advance returns the world of a seed at a generation.
func advance(ctx context.Context, con *console.Console, s sim.Setup, generation int64, o sim.Options) (*sim.World, error) {
	defer con.Done()
	o.Progress = func(reached int64) { con.Progress("simulating", reached, generation) }
	w, err := sim.NewWorld(s, o)
	if err != nil {
		return nil, err
	}
	return w, w.Step(ctx, generation)
}

func (c *infoCommand) describe(loaded flags.Loaded, info report.Info, cycle sim.Cycle) string {
	var page strings.Builder
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&page, "%-11s %s\n", label, console.Clean(value))
		}
	}
	line("name", cmp.Or(loaded.Name, loaded.Stem))
	line("author", loaded.Author)
	if len(loaded.Comments) > 0 {
		line("about", loaded.Comments[0])
	}
	line("format", string(info.Format))
	line("rule", info.Rule)
	line("edges", info.Edges)
	if info.Board != nil {
		line("board", fmt.Sprintf("%dx%d", info.Board[0], info.Board[1]))
	}
	if start := c.World.FirstGeneration(); start > 0 {
		line("generation", fmt.Sprint(start))
	}
	line("size", fmt.Sprintf("%dx%d", info.Width, info.Height))
	line("population", fmt.Sprint(info.Population))
	if a := info.Assembly; a != nil {
		line("assembly", fmt.Sprintf("%s, %d cells apart, in %d generations", console.Count(a.Dots, "dot"), a.Pitch, a.Generations))
	}
	line("fate", report.Describe(cycle))
	return page.String()
}
