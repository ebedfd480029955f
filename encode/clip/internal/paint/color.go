package paint

import (
	"encoding/binary"
	"image"
	"sort"
)

const (
	// bandRows is how much of a picture is drawn at once: about what a processor's cache holds.
	bandRows = 32
	// movingSoftness hides how a thin gap falls now on one pixel and now on two.
	movingSoftness = 1.5
)

// ColorPainter paints the frames of one scene in true colour. All blending is in
// linear light. From the back, a picture is the background, the glow, the ruled
// lines, and the cells with their trails.
type ColorPainter struct {
	style   Style
	sprites *sprites
	lines   *lines
	glow    *glow // nil without one
	labels  *labels
	band    layer
	ground  light
	under   []light // one row of background and glow
	img     *image.NRGBA
}

// NewColorPainter returns a painter in a style.
func NewColorPainter(s Style) *ColorPainter {
	t, width := newTable(s), s.Size.X
	p := &ColorPainter{
		style: s, sprites: newSprites(s, t), lines: newLines(s, t), labels: newLabels(s),
		band:  layer{width: width, pixels: make([]light, width*bandRows), softness: 1},
		under: make([]light, width+2*glowScale), img: image.NewNRGBA(image.Rectangle{Max: s.Size}),
	}
	if s.Moves {
		p.band.softness = movingSoftness
	}
	if !s.Transparent {
		p.ground = opaque(s.Palette.Background)
	}
	for i := range p.under {
		p.under[i] = p.ground
	}
	if s.Glow > 0 {
		p.glow = newGlow(s.Size, s.Transparent)
	}
	return p
}

// Paint draws a frame. The picture is reused by the next call.
func (p *ColorPainter) Paint(f Frame) *image.NRGBA {
	list := p.sprites.gather(&f)
	if p.glow != nil {
		p.glow.shine(list, p.style.Glow, f.Px/float64(f.Block), p.ground)
	}
	p.lines.place(f.Cells, &p.band)
	for top := 0; top < p.style.Size.Y; top += bandRows {
		p.band.top, p.band.bottom = top, min(top+bandRows, p.style.Size.Y)
		p.drawSprites(list, f.Cells)
		for y := top; y < p.band.bottom; y++ {
			p.finishRow(y)
		}
	}
	p.labels.draw(colorCanvas{p.img}, f)
	return p.img
}

// drawSprites draws those that touch the band.
func (p *ColorPainter) drawSprites(list []sprite, c Cells) {
	cell, pair := p.style.outline(c.Px, c.Block), outline{hi: 2 * c.Px}
	// The list is in order of rows, give or take a sample of either size.
	slack := float32(2*c.Px + 2)
	top, bottom := float32(p.band.top)-slack, float32(p.band.bottom)+slack
	for i := sort.Search(len(list), func(i int) bool { return list[i].y >= top-slack }); i < len(list) && list[i].y < bottom; i++ {
		if s := &list[i]; s.side > float32(c.Px) {
			p.band.draw(s, pair, false)
		} else {
			p.band.draw(s, cell, c.Hex)
		}
	}
}

// finishRow lays a row of the band over what is behind it, and clears it.
func (p *ColorPainter) finishRow(y int) {
	row := p.band.line(y)
	var glow []light
	if p.glow != nil {
		p.glow.row(p.under, y, len(row))
		glow = p.under
	}
	p.lines.draw(row, glow, y)
	under, out, srgb := p.under[:len(row)], p.img.Pix[y*p.img.Stride:][:4*len(row)], toSRGB()
	if p.style.Transparent {
		straighten(out, row, under, Dark(p.style.Palette.Background))
	} else {
		for x, c := range under {
			if top := row[x]; top != 0 {
				c = top.over(c)
			}
			binary.LittleEndian.PutUint32(out[4*x:], uint32(srgb[uint16(c)])|uint32(srgb[uint16(c>>16)])<<8|uint32(srgb[uint16(c>>32)])<<16|0xff<<24)
		}
	}
	clear(row)
}

// straighten writes a row whose colours are not multiplied by their alpha, so that an
// edge keeps its cell's colour over any ground. Viewers blend in sRGB, so alpha is
// bent to look as it would in linear light over the palette's own kind of background.
func straighten(out []uint8, row, under []light, dark bool) {
	srgb := toSRGB()
	for x, top := range row {
		c, pixel := top.over(under[x]), (*[4]uint8)(out[4*x:])
		a := min(c.alpha(), one)
		if *pixel = [4]uint8{3: srgb[a]}; !dark {
			pixel[3] = 255 - srgb[one-a]
		}
		for i := 0; i < 3 && pixel[3] > 0; i++ {
			pixel[i] = srgb[min(uint32(uint16(c>>(16*i)))*one/a, one)]
		}
	}
}
