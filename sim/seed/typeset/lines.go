package typeset

import (
	"image"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/go-text/typesetting/segmenter"
)

// MinSize is the smallest type, in pixels, that can still be read.
const MinSize = 7

// In ems. A line has Go Bold's height, and grows only where its ink needs more, as
// many fonts ask for room that only their rarest letters use.
const (
	ascent, descent = 0.945, 0.211
	clearance       = 0.04
	paddingX        = 0.45
	paddingY        = 0.15
)

// lineStarts lists where Unicode lets a line start, and then the end of the text.
func lineStarts(text []rune) (starts []int) {
	var breaks segmenter.Segmenter
	breaks.Init(text)
	for each := breaks.LineIterator(); each.Next(); {
		starts = append(starts, each.Line().Offset+len(each.Line().Text))
	}
	return starts
}

// Break puts line ends into a paragraph, where Unicode allows them, so that each line fits
// if it can. It is for words whose width is not a font's.
func Break(paragraph string, fits func(line string) bool) string {
	var lines []string
	text, from, to := []rune(paragraph), 0, 0
	upTo := func(end int) string { return strings.TrimSpace(string(text[from:end])) }
	for _, next := range lineStarts(text) {
		if upTo(to) != "" && !fits(upTo(next)) {
			lines, from = append(lines, upTo(to)), to
		}
		to = next
	}
	return strings.Join(append(lines, upTo(to)), "\n")
}

// Set gives the words a size, in pixels to the em, and keeps their lines.
func (t *Text) Set(size float64) Block { return set(t.paragraphs, size) }

// Fit sets the words within room, wrapping them and shrinking them as needed. What does
// not fit in the smallest type ends in an ellipsis.
func (t *Text) Fit(size float64, room image.Point) Block {
	const shrink = 0.9
	widthAt := func(size float64) float64 { return float64(room.X-2*padding(size).X) / size }
	// A little smaller on one line looks better than two lines. Much smaller does not.
	wantsOneLine := widest(t.paragraphs) <= widthAt(size*shrink*shrink)
	for ; size*shrink >= MinSize; size *= shrink {
		lines, brokeWord := t.wrap(widthAt(size))
		if brokeWord || wantsOneLine && len(lines) > len(t.paragraphs) {
			continue
		}
		lines = t.balanced(widthAt(size), len(lines))
		if len(lines) == 1 || height(lines, size) <= room.Y {
			return set(lines, size)
		}
	}
	lines, _ := t.wrap(widthAt(size))
	most := max(sort.Search(len(lines), func(n int) bool { return height(lines[:n+1], size) > room.Y }), 1)
	if most < len(lines) {
		ellipsis, _ := Shape("…", nil) // the built-in font has it
		last, dots := lines[most-1], ellipsis.paragraphs[0][0]
		for len(last) > 0 && last.width()+dots.advance > widthAt(size) {
			dots.level, last = last[len(last)-1].level, last[:len(last)-1]
		}
		lines = append(lines[:most-1], append(slices.Clip(last), dots))
	}
	return set(lines, size)
}

// balanced wraps to the least width that takes no more lines, so that the last is not one lonely word.
func (t *Text) balanced(width float64, most int) []line {
	const steps = 256
	least := sort.Search(steps, func(n int) bool {
		lines, brokeWord := t.wrap(width * float64(n) / steps)
		return len(lines) <= most && !brokeWord
	})
	lines, _ := t.wrap(width * float64(least) / steps)
	return lines
}

// wrap breaks the words into lines no wider than width, inside a word only if it must.
func (t *Text) wrap(width float64) (lines []line, brokeWord bool) {
	for _, p := range t.paragraphs {
		from, word, used := 0, 0, 0.0
		for i, c := range p {
			if c.starts {
				word = i
			}
			for i > from && !c.blank && used+c.advance > width {
				if word == from {
					word, brokeWord = i, true
				}
				lines = append(lines, p[from:word].trimmed())
				from, used = word, p[word:i].width()
			}
			used += c.advance
		}
		lines = append(lines, p[from:])
	}
	return lines, brokeWord
}

func (l line) trimmed() line {
	for len(l) > 0 && l[len(l)-1].blank {
		l = l[:len(l)-1]
	}
	return l
}

func (l line) width() (sum float64) {
	for _, c := range l {
		sum += c.advance
	}
	return sum
}

func widest(lines []line) (width float64) {
	for _, l := range lines {
		width = max(width, l.width())
	}
	return width
}

// reach returns the pixels that a line takes above and below its baseline.
func (l line) reach(size float64) (above, below int) {
	up, down := ascent, descent
	for _, c := range l {
		for _, g := range c.glyphs {
			up, down = max(up, clearance-g.Y-g.Box.Top), max(down, g.Y+g.Box.Bottom)
		}
	}
	return int(math.Round(up * size)), int(math.Ceil(down * size))
}

func height(lines []line, size float64) int {
	sum := 2 * padding(size).Y
	for _, l := range lines {
		above, below := l.reach(size)
		sum += above + below
	}
	return sum
}

func padding(size float64) image.Point { return image.Pt(int(size*paddingX), int(size*paddingY)) }

// leftToRight puts a line in the order of the eye, by rule L2 of Unicode's bidirectional
// algorithm. The library's own wrapper knows two levels, and so misplaces the words around
// a number in Hebrew within English.
func (l line) leftToRight() line {
	l = slices.Clone(l)
	if len(l) == 0 {
		return l
	}
	for level := slices.MaxFunc(l, func(a, b cluster) int { return int(a.level - b.level) }).level; level > 0; level-- {
		from := 0
		for i := range len(l) + 1 {
			if i == len(l) || l[i].level < level {
				slices.Reverse(l[from:i])
				from = i + 1
			}
		}
	}
	return l
}

func set(lines []line, size float64) Block {
	pad := padding(size)
	b := Block{Em: size, Padding: pad, Size: image.Pt(int(math.Ceil(widest(lines)*size))+2*pad.X, height(lines, size))}
	y := pad.Y
	for _, l := range lines {
		above, below := l.reach(size)
		x := math.Floor((float64(b.Size.X) - l.width()*size) / 2)
		var glyphs []Glyph
		for _, c := range l.leftToRight() {
			for _, g := range c.glyphs {
				glyphs = append(glyphs, g.Scaled(size, size).Moved(x, float64(y+above)))
			}
			x += c.advance * size
		}
		b.Lines, y = append(b.Lines, glyphs), y+above+below
	}
	return b
}
