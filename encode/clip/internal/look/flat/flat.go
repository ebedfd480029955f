// Package flat is the usual look: cells seen from above, which change colour as they
// age and leave trails.
//
// It has three painters. In true colour any frame is sprites. A paletted frame is
// stamped if its cells are whole pixels, which is some ten times as quick
// (BenchmarkPainters). Any other is smoothed in a few colours, which halves the GIF
// of a zoom, and takes a third of the time or less (BenchmarkZoomAsGIF).
package flat

import (
	"image"
	"image/color"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/palettes"
)

// Look is the flat look.
type Look struct{}

// Wants implements look.Choice.
func (Look) Wants(float64) look.Wants { return look.Wants{} }

// Direct implements look.Choice.
func (l Look) Direct(s look.Style, _ look.Run) (look.Look, look.Needs) {
	const mostStates = 128 // that leave room in a table for trails, lines and labels
	const forEdges = 24
	lit := s.Between || s.Glow > 0 || s.Tinted
	s.TrueColor = lit || s.Transparent || s.Hex || len(s.StateColors) > mostStates
	needs := look.Needs{TrueColor: s.TrueColor, Colors: newTable(s).Colors, Blends: raster.TableSize}
	if s.Hex && !lit && s.StateColors == nil { // only their edges are blends, and their GIF is then a third smaller
		needs.Blends = max(forEdges, 8*s.Shades)
	}
	return l, needs
}

// Table returns the colours of a style, were it paletted whatever it needs.
func Table(s look.Style) color.Palette {
	s.TrueColor = false
	return newTable(s).Colors
}

// Cheaper implements look.Look.
func (Look) Cheaper(s look.Style) (mild, drastic []look.Saving) {
	if s.Glow > 0 { // it changes every pixel in every frame
		mild = append(mild, func(f *look.Form) { f.Glow = 0 })
	}
	for _, shades := range []int{8, 4, 3, 2, 1} {
		if shades < s.Shades && s.Warmup() > 0 {
			mild = append(mild, func(f *look.Form) { f.Shades = shades })
		}
	}
	if s.Moves && (s.Grid == palettes.Lines || s.Major > 0) { // moving lines cost more than all the cells
		mild = append(mild, func(f *look.Form) { f.Grid = palettes.NoGrid })
	}
	if s.Trail > 0 {
		drastic = append(drastic, func(f *look.Form) { f.Trail = look.NoTrail })
	}
	return mild, drastic
}

// Project implements look.Look.
func (Look) Project(_ look.Style, f *look.Frame) camera.Projection { return f.PlaceCell }

// Painter implements look.Look.
func (Look) Painter(s look.Style) look.Painter {
	if s.TrueColor {
		return &colorPainter{NewSprites(s), look.NewBackdrop(s, false), s.Band()}
	}
	img := image.NewPaletted(image.Rectangle{Max: s.Size}, s.Colors)
	if s.Crisp {
		return &crisp{style: s, table: newTable(s), img: img}
	}
	return &smooth{style: s, table: newTable(s), img: img}
}

// colorPainter blends in linear light.
type colorPainter struct {
	sprites  *Sprites
	backdrop *look.Backdrop
	band     *raster.Layer
}

func (p *colorPainter) Paint(f *look.Frame) image.Image {
	p.sprites.Gather(f)
	return p.backdrop.Paint(f, p.band, p.sprites.Shine, func() (left, right int) { return p.sprites.Draw(p.band, f) })
}
