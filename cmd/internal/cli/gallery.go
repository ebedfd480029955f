package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/gallery"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode"
)

type galleryCommand struct {
	Path []string `arg:"" optional:"" sep:"none" help:"Pattern files, folders of them, zip archives or built-in names. With none, every built-in pattern." predictor:"file"`

	World   flags.World   `embed:"" group:"World"`
	Time    flags.Time    `embed:"" group:"Time"`
	Picture flags.Picture `embed:"" group:"Picture"`

	Output   flags.Path     `short:"o" group:"Output" placeholder:"DIR" predictor:"file" help:"The folder to make, or to bring up to date."`
	Title    string         `group:"Output" placeholder:"TEXT" default:"Life patterns" help:"The page's heading."`
	Format   encode.Format  `group:"Output" placeholder:"F" enum:"gif,apng,webp" default:"gif" help:"The format of the animations."`
	MaxSize  flags.Bytes    `group:"Output" placeholder:"S" default:"1MB" help:"A budget for each animation. Unless told otherwise, a card is also 320x320, and one loop or the whole story in at most 240 frames."`
	FFmpeg   string         `name:"ffmpeg" group:"Output" placeholder:"PATH" predictor:"file" help:"The ffmpeg that makes WebP. Default: the one on PATH."`
	Workers  flags.Workers  `embed:"" group:"Output"`
	Messages flags.Messages `embed:"" group:"Output"`
}

func (*galleryCommand) examples() []example {
	return []example{
		{"lifegif gallery -o site/", "the built-in patterns"},
		{"lifegif gallery patterns/ -o site/", "a folder and all below it"},
		{"lifegif gallery all.zip --palette wiki -o site/", "an archive, in another look"},
	}
}

// Run builds the gallery and reports. It fails at the end if any seed did.
func (c *galleryCommand) Run(ctx context.Context, con *console.Console, parsed *kong.Context) error {
	if c.Output == "" || c.Output == "-" {
		return flags.Usagef("a gallery needs a folder to go in, such as -o site/")
	}
	r := request.Typed(parsed).Only("World", "Time", "Picture").With("format", string(c.Format)).With("ffmpeg", c.FFmpeg)
	if err := cmp.Or(r.World.Check(), r.Check(ctx)); err != nil {
		return err
	}
	done, err := gallery.Build(ctx, con, gallery.Options{
		Paths: c.Path, Folder: string(c.Output), Title: c.Title, Request: r, MaxBytes: int64(c.MaxSize),
		Version: version(), Jobs: c.Workers.Count(),
	})
	if err != nil {
		return err
	}

	if c.Messages.JSON {
		err = json.NewEncoder(output.Stdout()).Encode(done)
	} else {
		con.Say(done.String())
	}
	if done.Failed > 0 {
		return fmt.Errorf("%s failed; the gallery has the rest", console.Count(done.Failed, "seed"))
	}
	return err
}
