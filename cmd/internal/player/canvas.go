package player

import (
	"image"
	"image/color"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// canvas turns pictures into rows of text.
type canvas struct {
	glyphs  Glyphs
	profile colorprofile.Profile
	// named is how many states have a character each, for want of colour; 0 for none.
	named int
	slant slant
}

// newCanvas returns a canvas that can show a rule.
func newCanvas(g Glyphs, profile colorprofile.Profile, rule sim.Rule) canvas {
	c := canvas{glyphs: g, profile: profile}
	if !c.colored() && rule.States() > 2 && !rule.Decays() {
		c.glyphs, c.named = g.orClassic(), rule.States()
	}
	c.slant = slant(c.halfBlocks() && rule.Hexagonal())
	return c
}

func (c canvas) halfBlocks() bool { return c.glyphs == Glyphs{} }

func (c canvas) colored() bool { return c.halfBlocks() && c.profile >= colorprofile.ANSI }

// pixels returns the size of the picture that fills some columns and rows.
func (c canvas) pixels(room image.Point) image.Point {
	if c.halfBlocks() {
		return image.Pt(room.X, 2*room.Y)
	}
	return image.Pt(max(room.X/c.glyphs.width(), 1), room.Y)
}

var black, white = color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}

// stencil is black wherever no cell is alive.
var stencil = palettes.Palette{Background: black, Alive: []color.RGBA{white}, Dying: []color.RGBA{black}, Grid: palettes.NoGrid}

// suit returns p without what the canvas cannot show.
func (c canvas) suit(p clip.Viewport) clip.Viewport {
	switch {
	case !c.colored():
		p.Palette, p.Trail, p.Shades = stencil, clip.NoTrail, 1
	case c.profile == colorprofile.ANSI && p.Trail == 0:
		p.Trail = clip.NoTrail // none of 16 colours is dim enough to pass for one
	}
	return p
}

// draw returns the rows of a picture that was painted to suit the canvas.
func (c canvas) draw(img *image.Paletted) []string {
	if c.colored() {
		return drawColors(img, c.inks(img.Palette))
	}
	var lit [256]int
	for i, shade := range img.Palette[:min(len(img.Palette), len(lit))] {
		if shade != img.Palette[0] {
			lit[i] = 1
		}
	}
	if c.halfBlocks() {
		blocks := [4]string{" ", "▀", "▄", "█"}
		return drawPairs(img, func(row *strings.Builder, top, bottom uint8) {
			row.WriteString(blocks[lit[top]+2*lit[bottom]])
		}, func(*strings.Builder) {})
	}
	var glyphs [256]string
	for shade := range glyphs {
		state := lit[shade]
		if shade < c.named { // such a rule's shades are its states
			state = shade
		}
		glyphs[shade] = c.glyphs.of(state)
	}
	rows := make([]string, img.Rect.Dy())
	for y := range rows {
		var row strings.Builder
		row.Grow(img.Rect.Dx())
		for _, shade := range img.Pix[y*img.Stride:][:img.Rect.Dx()] {
			row.WriteString(glyphs[shade])
		}
		rows[y] = row.String()
	}
	return rows
}

// drawPairs makes a row of text from each two rows of pixels.
func drawPairs(img *image.Paletted, pair func(row *strings.Builder, top, bottom uint8), end func(*strings.Builder)) []string {
	rows := make([]string, (img.Rect.Dy()+1)/2)
	for y := range rows {
		var row strings.Builder
		for x := range img.Rect.Dx() {
			// Below the picture, ColorIndexAt gives the background.
			pair(&row, img.ColorIndexAt(x, 2*y), img.ColorIndexAt(x, 2*y+1))
		}
		end(&row)
		rows[y] = row.String()
	}
	return rows
}

// ink is the escape sequences that select a colour.
type ink struct{ fore, back string }

func (c canvas) inks(palette color.Palette) []ink {
	inks := make([]ink, len(palette))
	for i, shade := range palette {
		switch {
		case c.profile != colorprofile.ANSI:
			shade = c.profile.Convert(shade)
		case i == 0:
			shade = nearestBasic(shade, nil)
		default:
			shade = nearestBasic(shade, nearestBasic(palette[0], nil))
		}
		inks[i] = ink{ansi.Style{}.ForegroundColor(shade).String(), ansi.Style{}.BackgroundColor(shade).String()}
	}
	return inks
}

// nearestBasic returns the nearest of the 16 colours, other than one that is taken.
// Profile.Convert would turn cream paper yellow, and may hide a cell in the background.
func nearestBasic(to, taken color.Color) color.Color {
	var free color.Palette
	for basic := range ansi.BasicColor(16) {
		if basic != taken {
			free = append(free, basic)
		}
	}
	return free.Convert(to)
}

// drawColors draws the livelier pixel of a pair as the block and the other behind
// it, so the pattern survives in text that is copied without its colours.
func drawColors(img *image.Paletted, inks []ink) []string {
	var pen ink
	return drawPairs(img, func(row *strings.Builder, top, bottom uint8) {
		// Shades run from newborn to faint, after the background at 0.
		block, front, behind := "▀", top, bottom
		switch {
		case top == 0 && bottom == 0:
			block = " "
		case top == bottom:
			block = "█"
		case top == 0 || bottom != 0 && bottom < top:
			block, front, behind = "▄", bottom, top
		}
		if block != " " && pen.fore != inks[front].fore {
			pen.fore = inks[front].fore
			row.WriteString(pen.fore)
		}
		if pen.back != inks[behind].back {
			pen.back = inks[behind].back
			row.WriteString(pen.back)
		}
		row.WriteString(block)
	}, func(row *strings.Builder) {
		pen = ink{}
		row.WriteString(ansi.ResetStyle)
	})
}
