package cli

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

type palettesCommand struct {
	Output flags.Path `short:"o" placeholder:"FILE" predictor:"file" help:"Write a PNG sheet of one soup in each palette."`
	Quiet  bool       `short:"q" help:"Say only errors."`
}

// Run lists the palettes, or writes their sheet.
func (c *palettesCommand) Run(ctx context.Context, con *console.Console) error {
	if c.Output == "" {
		return listPalettes()
	}
	path := string(c.Output)
	format, err := imaging.FormatFromExtension(cmp.Or(output.Extension(path), "png"))
	if err != nil || output.IsStdout(path) && output.Stdout().IsTerminal() {
		return flags.Usagef("the sheet is a picture, so -o takes a name such as palettes.png")
	}
	sheet, err := paletteSheet(ctx)
	if err != nil {
		return err
	}
	size, err := output.WriteFile(ctx, path, func(w io.Writer) error { return imaging.Encode(w, sheet, format) })
	if err == nil && path != "-" {
		con.Say(fmt.Sprintf("wrote %s: %d palettes, %s", path, len(palettes.Names()), clip.ByteSize(size)))
	}
	return err
}

func listPalettes() error {
	profile := colorprofile.Detect(os.Stdout, os.Environ())
	if os.Getenv("NO_COLOR") != "" {
		profile = colorprofile.NoTTY
	}
	var page strings.Builder
	for _, name := range palettes.Names() {
		p, _ := palettes.Named(name)
		fmt.Fprintf(&page, "%-10s ", name)
		if profile >= colorprofile.ANSI {
			page.WriteString(swatch(p) + " ")
		}
		page.WriteString(p.Description)
		if p.ColorBlindSafe {
			page.WriteString(" (colour-blind safe)")
		}
		page.WriteString("\n")
	}
	_, err := io.WriteString(&colorprofile.Writer{Forward: output.Stdout(), Profile: profile}, page.String())
	return err
}

// swatch shows a cell's whole life, from birth to the end of its trail.
func swatch(p palettes.Palette) string {
	var bar strings.Builder
	paint := func(c color.RGBA) { fmt.Fprintf(&bar, "\x1b[48;2;%d;%d;%dm ", c.R, c.G, c.B) }
	paint(p.Background)
	for i := range 6 {
		paint(palettes.Ramp(float64(i)/5, p.Alive...))
	}
	for i := range 6 {
		if p.TrailFrames == 0 {
			paint(p.Background)
		} else {
			paint(palettes.Ramp(float64(i)/5, append(slices.Clip(p.Trail), p.Background)...))
		}
	}
	return bar.String() + "\x1b[0m"
}

func paletteSheet(ctx context.Context) (image.Image, error) {
	const columns, gutter, generation = 5, 8, 60
	tile := image.Pt(256, 224)
	soup, err := seed.Soup{Number: 7, Density: 0.35, Width: 32, Height: 28}.Seed()
	if err != nil {
		return nil, err
	}
	names, pitch := palettes.Names(), tile.Add(image.Pt(gutter, gutter))
	rows := (len(names) + columns - 1) / columns
	sheet := imaging.New(columns*pitch.X+gutter, rows*pitch.Y+gutter, color.Gray{Y: 128})
	viewer := clip.NewViewer(soup.Setup, sim.Options{})
	for i, name := range names {
		p, _ := palettes.Named(name)
		shot, err := viewer.Show(ctx, generation, clip.Viewport{Palette: p, Size: tile, View: soup.Frame, Caption: name})
		if err != nil {
			return nil, err
		}
		at := image.Pt(gutter+i%columns*pitch.X, gutter+i/columns*pitch.Y)
		draw.Draw(sheet, shot.Image.Rect.Add(at), shot.Image, image.Point{}, draw.Src)
	}
	return sheet, nil
}
