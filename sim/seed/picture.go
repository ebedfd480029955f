package seed

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed/internal/picture"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
	"github.com/lifegif/lifegif/sim/seed/internal/svg"
)

// ReadImage reads any picture that Read does, within the same limits, and leaves it a picture.
// The name is for errors.
func ReadImage(r io.Reader, name string) (img image.Image, err error) {
	data, err := load(r)
	if err == nil {
		img, err = picture.Decode(data)
	}
	if err != nil {
		return nil, pictureError(name, err)
	}
	return img, nil
}

func pictureError(name string, err error) error {
	if _, placed := errors.AsType[svg.Error](err); placed {
		return fmt.Errorf("%s:%w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (d *draft) readPicture(data string) error {
	o := d.options
	cells, err := picture.Read(data, picture.Options{
		Width: o.Width, Height: o.Height, Threshold: o.Threshold, Dither: o.Dither, Invert: o.Invert,
		Target: o.Target, Dots: o.Dots, MaxDots: MaxDots,
	})
	if errors.Is(err, picture.ErrNotAPicture) {
		err = fmt.Errorf("%w: %w", ErrNotAPattern, err)
	}
	if err != nil {
		return pictureError(o.Name, err)
	}
	d.Format, d.Grid, d.Pattern, d.Frame = Picture, true, sim.Pattern(cells.Pattern), sim.Rect(cells.Frame)
	d.Notes = cells.Notes
	if cells.Colors != nil {
		d.Colors = func(p sim.Point) color.RGBA { return cells.Colors.RGBAAt(int(p.X), int(p.Y)) }
	}
	d.Artwork = func() Artwork {
		a := cells.Artwork()
		return Artwork{Picture: a.Picture, Left: a.Left, Top: a.Top, Right: a.Right, Bottom: a.Bottom, Logo: a.Logo, Ground: a.Ground}
	}
	return d.setRule(source.Span{})
}
