package overlay

import (
	"image"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// minTextSize is the smallest type, in pixels, that can still be read.
const minTextSize = 7

// firstIdeographic is where the scripts of China, Japan and Korea begin.
const firstIdeographic = 0x2e80

var captionFont, counterFont = lazyFont(gobold.TTF), lazyFont(gomono.TTF)

func lazyFont(ttf []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font {
		f, err := opentype.Parse(ttf)
		if err != nil {
			panic(err) // the fonts are compiled in
		}
		return f
	})
}

// orUsual returns f, or for nil the usual font.
func orUsual(f *opentype.Font) *opentype.Font {
	if f == nil {
		return captionFont()
	}
	return f
}

// Drawable returns text without the characters that a font lacks, and those characters.
func Drawable(text string, f *opentype.Font) (kept, lacking string) {
	var missing []rune
	kept = strings.Map(func(r rune) rune {
		switch glyph, err := orUsual(f).GlyphIndex(nil, r); {
		case r == '\n':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		case glyph == 0 || err != nil:
			if !slices.Contains(missing, r) {
				missing = append(missing, r)
			}
			return -1
		}
		return r
	}, norm.NFC.String(text))
	return strings.TrimSpace(kept), string(missing)
}

// typeface is a font at one size.
type typeface struct {
	font.Face
	size float64
}

func newTypeface(f *opentype.Font, size float64) *typeface {
	face, _ := opentype.NewFace(f, &opentype.FaceOptions{Size: size, DPI: 72}) // it has no failing path
	return &typeface{face, size}
}

func (t *typeface) padding() image.Point { return image.Pt(int(t.size*0.45), int(t.size*0.15)) }
func (t *typeface) lineHeight() int      { return t.Metrics().Height.Ceil() }

func (t *typeface) plateWidth(line string) int {
	return font.MeasureString(t, line).Ceil() + 2*t.padding().X
}

func (t *typeface) widest(text string) (width int) {
	for line := range strings.SplitSeq(text, "\n") {
		width = max(width, t.plateWidth(line))
	}
	return width
}

// set draws centred lines, with padding around them.
func (t *typeface) set(lines []string) *image.Alpha {
	width, pad := t.widest(strings.Join(lines, "\n")), t.padding()
	mask := image.NewAlpha(image.Rect(0, 0, width, len(lines)*t.lineHeight()+2*pad.Y))
	pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: t}
	for i, line := range lines {
		pen.Dot = fixed.P(pad.X+(width-t.plateWidth(line))/2, pad.Y+i*t.lineHeight()+t.Metrics().Ascent.Round())
		pen.DrawString(line)
	}
	return mask
}

// fitText sets text within room, wrapping it and shrinking it as needed. What
// does not fit in the smallest type ends in an ellipsis.
func fitText(f *opentype.Font, text string, size float64, room image.Point) *image.Alpha {
	for tries := 0; ; tries, size = tries+1, size*0.9 {
		t := newTypeface(f, size)
		smallest := size*0.9 < minTextSize
		lines, brokeWord := t.wrap(text, room.X)
		most := max((room.Y-2*t.padding().Y)/t.lineHeight(), 1)
		// A little smaller on one line looks better than two lines. Much smaller does not.
		wantsOneLine := tries < 2 && len(lines) > 1+strings.Count(text, "\n") && float64(t.widest(text))*math.Pow(0.9, float64(2-tries)) <= float64(room.X)
		if smallest && len(lines) > most {
			last := []rune(lines[most-1])
			lines = append(lines[:most-1], string(last[:max(len(last)-2, 0)])+"…")
		}
		if smallest {
			return t.set(lines)
		}
		if len(lines) <= most && !brokeWord && !wantsOneLine {
			return t.set(t.balanced(text, room.X, len(lines)))
		}
	}
}

// balanced wraps text to the least width that takes no more lines, so that the last is not one lonely word.
func (t *typeface) balanced(text string, width, most int) []string {
	lines, _ := t.wrap(text, sort.Search(width, func(w int) bool {
		lines, brokeWord := t.wrap(text, w)
		return len(lines) <= most && !brokeWord
	}))
	return lines
}

// wrap breaks text into lines no wider than width, at spaces if it can.
func (t *typeface) wrap(text string, width int) (lines []string, brokeWord bool) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for _, r := range paragraph {
			if line != "" && r != ' ' && t.plateWidth(line+string(r)) > width {
				if space := strings.LastIndexByte(line, ' '); space > 0 {
					lines, line = append(lines, line[:space]), line[space+1:]
				} else { // Chinese and Japanese have no spaces, and may break anywhere
					lines, line, brokeWord = append(lines, line), "", brokeWord || r < firstIdeographic
				}
			}
			line += string(r)
		}
		lines = append(lines, line)
	}
	return lines, brokeWord
}
