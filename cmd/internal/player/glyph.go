package player

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/kong"
	"github.com/charmbracelet/x/ansi"

	"github.com/lifegif/lifegif/cmd/internal/console"
)

// Glyph is one character as a reader sees it, which may be several runes and two
// columns wide. It is "" if not given.
type Glyph string

// Decode implements kong.MapperValue.
func (g *Glyph) Decode(ctx *kong.DecodeContext) (err error) {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("it needs a value: one character")
	}
	*g, err = parseGlyph(token.String())
	return err
}

func parseGlyph(text string) (Glyph, error) {
	first, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	if first != text || width == 0 || !utf8.ValidString(text) || console.Clean(text) != text {
		return "", fmt.Errorf("found %q, but it takes one printable character, such as O, '#' or ' '", text)
	}
	return Glyph(text), nil
}

// Glyphs are the characters for cells. The zero Glyphs asks for half blocks.
type Glyphs struct{ Alive, Dead Glyph }

// orClassic fills in the characters that were not given.
func (g Glyphs) orClassic() Glyphs { return Glyphs{cmp.Or(g.Alive, "O"), cmp.Or(g.Dead, " ")} }

// width returns the columns that a cell takes.
func (g Glyphs) width() int {
	return max(ansi.StringWidth(string(g.Alive)), ansi.StringWidth(string(g.Dead)), 1)
}

// of returns the character for a state, padded so that columns line up.
func (g Glyphs) of(state int) string {
	const digits = 36
	g = g.orClassic()
	text := "+"
	switch {
	case state == 0:
		text = string(g.Dead)
	case state == 1:
		text = string(g.Alive)
	case state < digits:
		text = strconv.FormatInt(int64(state), digits)
	}
	return text + strings.Repeat(" ", g.width()-ansi.StringWidth(text))
}
