// Package typeset sets words in any script, for seeds, captions and labels alike.
//
// [Shape] turns words into glyphs, at no particular size. [Text.Set] and [Text.Fit] give
// them a size and lines, and the [Block] that results can be drawn or read as outlines.
//
// Each letter comes from the first font that has it: the one asked for, the built-in one,
// then the system's. The system's are scanned only when a letter needs them.
package typeset

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// shapingSize is large enough that the shaper's rounding is lost in any picture.
const shapingSize = 2048

// Text is shaped words. It never changes, so goroutines may share it.
type Text struct {
	paragraphs []line
	builtIn    bool
}

// A cluster is the glyphs of a letter, a ligature or a syllable, from left to right.
// Its lengths are in ems.
type cluster struct {
	glyphs  []Glyph
	advance float64
	level   bidi.Level // odd in right-to-left writing
	blank   bool
	starts  bool // a line may start here
}

// A line is clusters in the order of reading.
type line []cluster

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

// Shape finds the glyphs of some words. A character that no font has is an error.
func Shape(words string, f *Font) (_ *Text, err error) {
	defer catchDamage(&err)
	if strings.ContainsRune(words, unicode.ReplacementChar) {
		return nil, errors.New("the words are not UTF-8, or hold U+FFFD in place of a letter that was lost")
	}
	engine.Lock()
	defer engine.Unlock()
	t := &Text{builtIn: true}
	words = norm.NFC.String(strings.TrimSpace(lineEnds.Replace(words)))
	for paragraph := range strings.SplitSeq(words, "\n") {
		runes := []rune(strings.TrimSpace(strings.Map(withoutControls, paragraph)))
		runs, err := splitRuns(runes, f, languageOf(words))
		if err != nil {
			return nil, err
		}
		t.builtIn = t.builtIn && !slices.ContainsFunc(runs, func(r run) bool { return r.Face != builtIn().face })
		t.paragraphs = append(t.paragraphs, shapeRuns(runes, runs))
	}
	return t, nil
}

func withoutControls(r rune) rune {
	switch {
	case !unicode.IsControl(r):
		return r
	case unicode.IsSpace(r):
		return ' '
	}
	return -1
}

// BuiltIn reports whether every letter is from the built-in font.
func (t *Text) BuiltIn() bool { return t.builtIn }

// languageOf tells apart the languages that draw the same Han characters differently.
func languageOf(words string) language.Language {
	has := func(scripts ...*unicode.RangeTable) bool {
		return strings.ContainsFunc(words, func(r rune) bool { return unicode.In(r, scripts...) })
	}
	switch {
	case has(unicode.Hiragana, unicode.Katakana):
		return "ja"
	case has(unicode.Hangul):
		return "ko"
	case has(unicode.Han):
		return "zh-cn"
	}
	return "en"
}

// A run is a stretch of one script, direction and face.
type run struct {
	shaping.Input
	level bidi.Level
}

// oneFace keeps the library from picking faces, which it does for each character alone.
type oneFace struct{ *font.Face }

func (f oneFace) ResolveFace(rune) *font.Face { return f.Face }

func splitRuns(text []rune, f *Font, lang language.Language) (runs []run, err error) {
	if len(text) == 0 {
		return nil, nil
	}
	whole := shaping.Input{Text: text, RunEnd: len(text), Size: fixed.I(shapingSize), Language: lang}
	scripts := new(shaping.Segmenter).Split(whole, oneFace{builtIn().face})
	levels, n := new(bidi.Paragraph).Segment(text, bidi.Neutral), 0
	var letters segmenter.Segmenter
	letters.Init(text)
	for each := letters.GraphemeIterator(); each.Next(); {
		letter := each.Grapheme()
		for scripts[0].RunEnd <= letter.Offset {
			scripts = scripts[1:]
		}
		for levels.Run(n).End <= letter.Offset {
			n++
		}
		r := run{scripts[0], levels.Run(n).Level}
		r.RunStart, r.RunEnd, r.Direction = letter.Offset, letter.Offset+len(letter.Text), di.DirectionLTR
		if r.level%2 == 1 {
			r.Direction = di.DirectionRTL
		}
		if r.Face, err = f.faceFor(letter.Text); err != nil {
			return nil, err
		}
		if last := len(runs) - 1; last >= 0 && runs[last].Face == r.Face && runs[last].Script == r.Script && runs[last].level == r.level {
			runs[last].RunEnd = r.RunEnd
		} else {
			runs = append(runs, r)
		}
	}
	return runs, nil
}

var shaper shaping.HarfbuzzShaper

func shapeRuns(text []rune, runs []run) (paragraph line) {
	starts := lineStarts(text)
	for _, r := range runs {
		first := len(paragraph)
		for glyphs := shaper.Shape(r.Input).Glyphs; len(glyphs) > 0; glyphs = glyphs[glyphs[0].GlyphsCount():] {
			at := glyphs[0].TextIndex()
			c := cluster{level: r.level, blank: unicode.IsSpace(text[at])}
			_, c.starts = slices.BinarySearch(starts, at)
			for _, g := range glyphs[:glyphs[0].GlyphsCount()] {
				c.glyphs = append(c.glyphs, newGlyph(r.Face, g).Moved(c.advance, 0))
				c.advance += ems(g.Advance)
			}
			paragraph = append(paragraph, c)
		}
		if r.level%2 == 1 {
			slices.Reverse(paragraph[first:])
		}
	}
	return paragraph
}

func ems(v fixed.Int26_6) float64 { return float64(v) / 64 / shapingSize }
