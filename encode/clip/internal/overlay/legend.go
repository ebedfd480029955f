package overlay

import (
	"image"
	"image/color"
	"strconv"
	"strings"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// Legend is words that stand beside the cells, on the bare background.
type Legend struct {
	sign *sign
	At   image.Point
}

// Size returns the room that a legend takes.
func (l Legend) Size() image.Point { return l.sign.size }

// ink is the colour of words on the background, and faintInk that of those that matter less.
func (s Style) ink() color.RGBA {
	if raster.Dark(s.Palette.Background) {
		return captionColors.Letters
	}
	return captionColors.Ground
}

func (s Style) faintInk() color.RGBA { return raster.Mix(s.Palette.Background, s.ink(), 0.62) }

// Legend sets some words, within a width.
func (s Style) Legend(words string, size float64, width int) Legend {
	b := shaped(words, s.Font).Fit(size, image.Pt(width, int(size*4)))
	return Legend{sign: &sign{shapes: letters(b, s.ink()), picture: b.Emoji(), size: b.Size}}
}

// RuleLegend states a lesson's rule beside its marks: in a row if the width allows, or else in a column.
func (s Style) RuleLegend(l *Lesson, size float64, width int) Legend {
	words, icon := l.words(), int(size*1.4)
	var blocks [len(words)]typeset.Block
	var widest, across int
	for f, line := range words {
		blocks[f] = shaped(line, nil).Set(size)
		if fate(f) != staysDead {
			widest, across = max(widest, icon+blocks[f].Size.X), across+2*icon+blocks[f].Size.X
		}
	}
	heading, across := blocks[staysDead], across-icon
	// A little smaller in a row leaves more room for the cells.
	if (max(widest, heading.Size.X) > width || across > width-icon && across < width*6/5) && size > typeset.MinSize {
		return s.RuleLegend(l, size*0.95, width)
	}
	shapes := []svg.Shape{{X: float64((width - heading.Size.X) / 2), Y: float64(icon / 2), Group: letters(heading, s.faintInk())}}
	at := image.Pt((width-widest)/2, icon/2)
	if across <= width {
		at.X = (width - across) / 2
	}
	for f := born; f <= dies; f++ {
		if f == born || across > width {
			at.Y += icon * 9 / 8
		}
		mark := s.mark(f, float64(icon))
		mark.X, mark.Y = float64(at.X+icon/2), float64(at.Y+blocks[f].Size.Y/2)
		shapes = append(shapes, mark, svg.Shape{X: float64(at.X + icon), Y: float64(at.Y), Group: letters(blocks[f], s.ink())})
		if across <= width {
			at.X += 2*icon + blocks[f].Size.X
		}
	}
	return Legend{sign: &sign{shapes: shapes, size: image.Pt(width, at.Y+icon*13/8)}}
}

// words returns a line for each fate. That of a cell which stays dead says what its number is.
func (l *Lesson) words() [dies + 1]string {
	words := [...]string{staysDead: "Each number counts a cell’s live neighbours", born: "No cell is born", survives: "No cell survives", dies: "Every live cell dies"}
	if len(l.Neighbours) == 4 {
		words[staysDead] += ", corners left out"
	}
	if len(l.Born) > 0 {
		words[born] = "An empty cell with " + either(l.Born) + " is born"
	}
	if len(l.Survives) > 0 {
		words[survives], words[dies] = "A live cell with "+either(l.Survives)+" survives", "Any other live cell dies"
	}
	if len(l.Survives) > len(l.Neighbours) {
		words[survives], words[dies] = "Every live cell survives", "No cell dies"
	} else if l.Decays {
		words[dies] += ", and fades until it is empty"
	}
	return words
}

// either writes some counts as "2, 3 or 4".
func either(counts []int) string {
	var list []string
	for _, n := range counts {
		list = append(list, strconv.Itoa(n))
	}
	last := len(list) - 1
	return strings.TrimPrefix(strings.Join(list[:last], ", ")+" or "+list[last], " or ")
}

// letters returns the outlines of a block, but for its emoji.
func letters(b typeset.Block, ink color.RGBA) (shapes []svg.Shape) {
	for _, line := range b.Lines {
		for _, g := range line {
			if !g.Colored() {
				s := glyph(g.Moved(-g.X, -g.Y), ink) // so that a letter is the same path wherever it stands
				s.X, s.Y = g.X, g.Y
				shapes = append(shapes, s)
			}
		}
	}
	return shapes
}

func glyph(g typeset.Glyph, ink color.RGBA) svg.Shape {
	s := svg.Shape{Color: color.NRGBA(ink)}
	for _, l := range g.Layers {
		g.Trace(l, &s.Path)
	}
	return s
}
