// Package liquid melts neighbouring cells into glossy drops, with a soft stain for a trail.
//
// Each cell adds a hump to a field, and the liquid is wherever the sum is over a level.
// Between generations a newborn's hump rises as it slides out from its parents, and a
// dying cell's sinks as it slides towards those that are left.
package liquid

import (
	"image"
	"image/color"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/look/flat"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/palettes"
)

// Cells melt wholly from meltPx pixels up, and at flatPx or fewer they are flat.
const flatPx, meltPx = 3.0, 7.0

// Look is the liquid look.
type Look struct{}

// Wants implements look.Choice.
func (Look) Wants(cell float64) look.Wants {
	if cell > 0 && cell <= flatPx {
		return look.Wants{}
	}
	return look.Wants{Drawn: 42, FPS: 6, Smooth: true, Grid: palettes.NoGrid, MaxBytes: 10e6}
}

// Direct implements look.Choice.
func (l Look) Direct(s look.Style, r look.Run) (look.Look, look.Needs) {
	if !slices.ContainsFunc(r.Track.Keys, func(k camera.Key) bool { return k.Scale > flatPx }) {
		return flat.Look{}.Direct(s, r)
	}
	needs := look.Needs{TrueColor: true, Colors: color.Palette{s.Palette.Background}, Blends: raster.TableSize}
	if s.Shape == look.Round || s.Shape == look.Dot {
		needs.Notes = []string{"liquid has no --shape"}
	}
	return l, needs
}

// Cheaper implements look.Look. Fewer shades would save nothing, as they are blended.
func (Look) Cheaper(s look.Style) (mild, drastic []look.Saving) {
	s.Shades = 1
	return flat.Look{}.Cheaper(s)
}

// Project implements look.Look.
func (Look) Project(_ look.Style, f *look.Frame) camera.Projection { return f.PlaceCell }

// Painter implements look.Look.
func (Look) Painter(s look.Style) look.Painter {
	band := s.Band()
	return &painter{
		style: s, inks: look.NewInks(s), sprites: flat.NewSprites(s), backdrop: look.NewBackdrop(s, s.Trail > 0),
		dark: raster.Dark(s.Palette.Background), faded: s.Table().Faded.First, band: band, field: make([]point, band.Width*band.Bottom),
	}
}

type painter struct {
	style    look.Style
	inks     *look.Inks
	sprites  *flat.Sprites // for the glow, and for cells that are too small to melt
	backdrop *look.Backdrop
	band     *raster.Layer
	dark     bool
	faded    int // the shade of a cell that has just died

	px     float32 // a cell's width
	melt   float32 // from 0 where cells are flat to 1
	drops  []drop  // in order of rows, give or take
	stains []drop
	field  []point // of the band
}

func (p *painter) Paint(f *look.Frame) image.Image {
	p.px = float32(f.Px / float64(f.Block))
	p.melt = float32(timeline.InOut.Along(min(max(float64(p.px-flatPx)/(meltPx-flatPx), 0), 1)))
	p.drops, p.stains = p.drops[:0], p.stains[:0]
	if p.melt > 0 {
		p.gather(f)
	}
	if p.melt < 1 || p.style.Glow > 0 {
		p.sprites.Gather(f)
	}
	shine := func(g *raster.Glow) {
		if p.style.Glow > 0 {
			p.sprites.Shine(g)
		}
		p.stain(g.Stain)
	}
	return p.backdrop.Paint(f, p.band, shine, func() (left, right int) {
		left = p.band.Width
		if p.melt < 1 {
			left, right = p.sprites.Draw(p.band, f)
		}
		from, to := p.raise()
		left, right = min(left, from), max(right, to)
		p.light(left, right)
		return left, right
	})
}
