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
	style        Style
	sprites      *sprites
	lines        *lines
	glow         *glow // nil without one
	labels       *labels
	band         layer
	ground       light
	under, ruled groundRow // of one row, and of a line along it
	columns      []uint32  // the pixel of each ruled column
	scratch      []uint8   // one row of pixels
	img          *image.NRGBA
}

// NewColorPainter returns a painter in a style.
func NewColorPainter(s Style) *ColorPainter {
	t, width := newTable(s), s.Size.X
	p := &ColorPainter{
		style: s, sprites: newSprites(s, t), lines: newLines(s, t), labels: newLabels(s),
		band:    layer{width: width, pixels: make([]light, width*bandRows), softness: 1},
		scratch: make([]uint8, 4*width), img: image.NewNRGBA(image.Rectangle{Max: s.Size}),
	}
	if s.Moves && !s.Crisp {
		p.band.softness = movingSoftness
	}
	if !s.Transparent {
		p.ground = opaque(s.Palette.Background)
	}
	p.under, p.ruled = newGroundRow(width, p.ground), newGroundRow(width, 0)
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
		left, right := p.drawSprites(list, f.Cells)
		for y := top; y < p.band.bottom; y++ {
			p.finishRow(y, left, right)
		}
	}
	p.labels.draw(colorCanvas{p.img}, f)
	return p.img
}

// drawSprites draws those that touch the band, and returns the columns that they span.
func (p *ColorPainter) drawSprites(list []sprite, c Cells) (left, right int) {
	cell, pair := p.style.outline(c.Px, c.Block), outline{hi: 2 * c.Px}
	// The list is in order of rows, give or take a sample of either size.
	slack := float32(2*c.Px + 2)
	top, bottom := float32(p.band.top)-slack, float32(p.band.bottom)+slack
	left = p.band.width
	for i := sort.Search(len(list), func(i int) bool { return list[i].y >= top-slack }); i < len(list) && list[i].y < bottom; i++ {
		s := &list[i]
		if left, right = min(left, int(s.x)), max(right, int(s.x+s.side)); s.side > float32(c.Px) {
			p.band.draw(s, pair, false)
		} else {
			p.band.draw(s, cell, c.Hex)
		}
	}
	const softEdge = 3
	return max(left-softEdge, 0), min(right+softEdge, p.band.width)
}

// finishRow lays a row of the band over what is behind it, and clears it. Its
// sprites lie between two columns.
func (p *ColorPainter) finishRow(y, left, right int) {
	row, out, srgb := p.band.line(y), p.img.Pix[y*p.img.Stride:][:p.img.Stride], toSRGB()
	if p.glow != nil {
		p.glow.row(p.under, y)
	}
	if p.lines.honeycomb != nil {
		p.lines.honeycomb.draw(row, y)
		left, right = 0, len(row)
	}
	across, ruled := p.lines.across(y)
	lightAt := func(x int) light {
		if row[x].alpha() == one {
			return row[x]
		}
		behind := p.under.at(x)
		if line := p.lines.at(x, across); ruled && line != 0 {
			behind = p.lines.over(line, behind)
		}
		if row[x] == 0 {
			return behind
		}
		return row[x].over(behind)
	}
	if p.style.Transparent {
		dark := Dark(p.style.Palette.Background)
		for x := range row {
			*(*[4]uint8)(out[4*x:]) = lightAt(x).straight(srgb, dark)
		}
		clear(row)
		return
	}
	p.fillGround(out, across)
	if ruled {
		p.ruleColumns(out, y, across)
	}
	for x := left; x < right; x++ {
		if row[x] != 0 {
			binary.LittleEndian.PutUint32(out[4*x:], lightAt(x).pixel(srgb))
			row[x] = 0
		}
	}
}

// fillGround writes a row's ground, with the line that runs along it.
func (p *ColorPainter) fillGround(out []uint8, across light) {
	left, right := 4*p.lines.left, 4*p.lines.right
	if across == 0 || right-left < len(out) {
		p.under.fill(out)
	}
	if across != 0 {
		for i, c := range p.under {
			p.ruled[i] = p.lines.over(across, c)
		}
		p.ruled.fill(p.scratch)
		copy(out[left:right], p.scratch[left:])
	}
}

// ruleColumns draws the lines that cross a row. They are too thin to show that their
// colours are worked out no more often than the glow's own.
func (p *ColorPainter) ruleColumns(out []uint8, y int, across light) {
	l, srgb := p.lines, toSRGB()
	if y == l.top || y%glowScale == 0 {
		p.columns = p.columns[:0]
		for _, x := range l.ruled {
			p.columns = append(p.columns, l.over(l.columns[x], p.under.at(x)).pixel(srgb))
		}
	}
	for i, x := range l.ruled {
		if l.columns[x] > across {
			binary.LittleEndian.PutUint32(out[4*x:], p.columns[i])
		}
	}
}
