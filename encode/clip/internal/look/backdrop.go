package look

import (
	"encoding/binary"
	"image"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
)

// Backdrop finishes the true-colour pictures of any look. From the back, a picture is
// the background, the glow, the ruled lines, and the look's own light.
type Backdrop struct {
	img          *image.NRGBA
	style        Style
	lines        *lines
	glow         *raster.Glow // nil without one
	ground       raster.Light
	under, ruled raster.GroundRow // of one row, and of a line along it
	columns      []uint32         // the pixel of each ruled column
	scratch      []uint8          // one row of pixels
}

// NewBackdrop returns the backdrop of a style, with a glow to hold a stain if it needs one.
func NewBackdrop(s Style, stained bool) *Backdrop {
	b := &Backdrop{img: image.NewNRGBA(image.Rectangle{Max: s.Size}), style: s, lines: newLines(s), scratch: make([]uint8, 4*s.Size.X)}
	if !s.Transparent {
		b.ground = raster.Opaque(s.Palette.Background)
	}
	b.under, b.ruled = raster.NewGroundRow(s.Size.X, b.ground), raster.NewGroundRow(s.Size.X, 0)
	if s.Glow > 0 || stained {
		b.glow = raster.NewGlow(s.Size, s.Transparent)
	}
	return b
}

// Band returns a layer of as many rows as a processor's cache holds.
func (s Style) Band() *raster.Layer {
	const rows = 32
	band := raster.NewLayer(s.Size.X, rows)
	if s.Moves && !s.Crisp {
		band.Softness = 1.5 // hides how a thin gap falls now on one pixel and now on two
	}
	return band
}

// Paint makes a picture, moving a band down it. If there is a glow, shine adds what gives
// it off. Then draw fills the band at each place, and says between which columns.
func (b *Backdrop) Paint(f *Frame, band *raster.Layer, shine func(*raster.Glow), draw func() (left, right int)) *image.NRGBA {
	if b.glow != nil {
		b.glow.Clear()
		shine(b.glow)
		b.glow.Spread(min(b.style.Glow*(1+f.Swell), 1), f.Px/float64(f.Block), b.ground)
	}
	b.lines.place(f.Cells, band)
	for top := 0; top < b.style.Size.Y; top = band.Bottom {
		band.MoveTo(top, b.style.Size.Y)
		left, right := draw()
		for y := top; y < band.Bottom; y++ {
			b.finish(band.Line(y), y, left, right)
		}
	}
	return b.img
}

// finish lays a row of light over what is behind it, and clears the row.
func (b *Backdrop) finish(row []raster.Light, y, left, right int) {
	out, srgb := b.img.Pix[y*b.img.Stride:][:b.img.Stride], raster.SRGB()
	if b.glow != nil {
		b.glow.Row(b.under, y)
	}
	if b.lines.honeycomb != nil {
		b.lines.honeycomb.draw(row, y)
		left, right = 0, len(row)
	}
	across, ruled := b.lines.across(y)
	lightAt := func(x int) raster.Light {
		if row[x].Alpha() == raster.One {
			return row[x]
		}
		behind := b.under.At(x)
		if line := b.lines.at(x, across); ruled && line != 0 {
			behind = b.lines.over(line, behind)
		}
		if row[x] == 0 {
			return behind
		}
		return row[x].Over(behind)
	}
	if b.style.Transparent {
		dark := raster.Dark(b.style.Palette.Background)
		for x := range row {
			*(*[4]uint8)(out[4*x:]) = lightAt(x).Straight(srgb, dark)
		}
		clear(row)
		return
	}
	b.fillGround(out, across)
	if ruled {
		b.ruleColumns(out, y, across)
	}
	for x := left; x < right; x++ {
		if row[x] != 0 {
			binary.LittleEndian.PutUint32(out[4*x:], lightAt(x).Pixel(srgb))
			row[x] = 0
		}
	}
}

// fillGround writes a row's ground, with the line that runs along it.
func (b *Backdrop) fillGround(out []uint8, across raster.Light) {
	left, right := 4*b.lines.left, 4*b.lines.right
	if across == 0 || right-left < len(out) {
		b.under.Fill(out)
	}
	if across != 0 {
		for i, c := range b.under {
			b.ruled[i] = b.lines.over(across, c)
		}
		b.ruled.Fill(b.scratch)
		copy(out[left:right], b.scratch[left:])
	}
}

// ruleColumns draws the lines that cross a row. They are too thin to show that their
// colours are worked out no more often than the glow's own.
func (b *Backdrop) ruleColumns(out []uint8, y int, across raster.Light) {
	l, srgb := b.lines, raster.SRGB()
	if y == l.top || y%raster.GlowScale == 0 {
		b.columns = b.columns[:0]
		for _, x := range l.ruled {
			b.columns = append(b.columns, l.over(l.columns[x], b.under.At(x)).Pixel(srgb))
		}
	}
	for i, x := range l.ruled {
		if l.columns[x] > across {
			binary.LittleEndian.PutUint32(out[4*x:], b.columns[i])
		}
	}
}
