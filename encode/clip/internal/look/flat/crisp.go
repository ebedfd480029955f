package flat

import (
	"encoding/binary"
	"image"

	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/palettes"
)

// crisp draws cells that are a whole number of pixels wide.
//
// Every cell of one shade looks the same, so each shade has a stamp. A row of
// pixels is one row of each cell's stamp, laid end to end, and is copied from the
// row above when the stamp repeats there. Square cells thus cost one or two
// stamped rows, however large they are.
type crisp struct {
	style  look.Style
	table  *table
	img    *image.Paletted
	px     int
	stamps []stampRow
	line   []uint8
}

func (c *crisp) Paint(f *look.Frame) image.Image {
	img, v := c.img, f.Cells
	if px := int(v.Px); px != c.px {
		c.px, c.stamps = px, newStamps(c.style, c.table, px)
		c.line = make([]uint8, img.Stride+2*px+8)
	}
	width, offX, offY := img.Stride, int(v.OffX), int(v.OffY)
	for y := range img.Rect.Dy() {
		row := img.Pix[y*width:][:width]
		cellY, stamp := (y+offY)/c.px, &c.stamps[(y+offY)%c.px]
		if stamp.repeats && y > 0 {
			copy(row, img.Pix[(y-1)*width:])
			continue
		}
		stamp.print(c.line, v.Shades[cellY*v.Cols:][:v.Cols], c.px)
		copy(row, c.line[offX:])
	}
	if c.style.Major > 0 {
		c.ruleMajorLines(img, v)
	}
	if c.style.Grid == palettes.Lines {
		c.clearAroundBoard(img, v)
	}
	return img
}

// print lays the stamp of each shade along line, which has 8 bytes to spare.
func (s *stampRow) print(line, shades []uint8, px int) {
	if px >= 4 {
		s.printEach(line, shades, px)
		return
	}
	for from := 0; from < len(shades); from += history.Stretch {
		if some := shades[from:min(from+history.Stretch, len(shades))]; history.Blank(some) {
			copy(line[from*px:], s.empty)
		} else {
			s.printEach(line[from*px:], some, px)
		}
	}
}

func (s *stampRow) printEach(line, shades []uint8, px int) {
	switch {
	case px == 4:
		words := s.words
		// Eight cells at a time need no bounds checks.
		for ; len(shades) >= 8; shades, line = shades[8:], line[32:] {
			from, to := (*[8]uint8)(shades), (*[32]uint8)(line)
			binary.LittleEndian.PutUint64(to[0:], words[from[0]]|words[from[1]]<<32)
			binary.LittleEndian.PutUint64(to[8:], words[from[2]]|words[from[3]]<<32)
			binary.LittleEndian.PutUint64(to[16:], words[from[4]]|words[from[5]]<<32)
			binary.LittleEndian.PutUint64(to[24:], words[from[6]]|words[from[7]]<<32)
		}
		fallthrough
	case px <= 8:
		for i, shade := range shades {
			binary.LittleEndian.PutUint64(line[i*px:], s.words[shade])
		}
	default:
		for i, shade := range shades {
			copy(line[i*px:], s.pixels[int(shade)*px:][:px])
		}
	}
}

// ruleMajorLines draws the heavier lines, behind the cells.
func (c *crisp) ruleMajorLines(img *image.Paletted, v history.Cells) {
	spacing := int(c.style.Major) * c.px
	first := func(cell int64, offset float64) int {
		return (int(-cell%c.style.Major)*c.px - int(offset) + 2*spacing) % spacing
	}
	rule := func(pixel *uint8) {
		if *pixel == 0 || *pixel == uint8(c.table.Line) {
			*pixel = uint8(c.table.Major)
		}
	}
	firstX, firstY := first(v.X, v.OffX), first(v.Y, v.OffY)
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:img.Stride]
		x, stride := firstX, spacing
		if y%spacing == firstY {
			x, stride = 0, 1
		}
		for ; x < len(row); x += stride {
			rule(&row[x])
		}
	}
}

// clearAroundBoard rubs out the lines beyond the board's edge.
func (c *crisp) clearAroundBoard(img *image.Paletted, v history.Cells) {
	b, ok := v.Board(c.style.Board)
	if !ok {
		clear(img.Pix)
		return
	}
	keep := image.Rect(int(b.X)*c.px, int(b.Y)*c.px, int(b.X+b.W)*c.px+1, int(b.Y+b.H)*c.px+1).
		Sub(image.Pt(int(v.OffX), int(v.OffY))).Intersect(img.Rect)
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:img.Stride]
		if y < keep.Min.Y || y >= keep.Max.Y {
			clear(row)
		} else {
			clear(row[:keep.Min.X])
			clear(row[keep.Max.X:])
		}
	}
}
