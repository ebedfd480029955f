package palettes

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/image/colornames"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFrames is the most that AgeFrames or TrailFrames may be.
const MaxFrames = 10000

const (
	defaultAgeFrames   = 8
	defaultTrailFrames = 9
	maxFileSize        = 1 << 20
)

// file is a palette as TOML spells it.
type file struct {
	Name           string `toml:"name"`
	Description    string `toml:"description"`
	Background     hex    `toml:"background"`
	Alive          stops  `toml:"alive"`
	Trail          stops  `toml:"trail"`
	Dying          stops  `toml:"dying"`
	Lines          hex    `toml:"lines"`
	AgeFrames      int    `toml:"age-frames"`
	TrailFrames    int    `toml:"trail-frames"`
	Grid           Grid   `toml:"grid"`
	ColorBlindSafe bool   `toml:"color-blind-safe"`
}

// Read reads a palette from TOML. name is used in errors, and names the palette
// unless the file does.
func Read(r io.Reader, name string) (Palette, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxFileSize+1))
	if err != nil {
		return Palette{}, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > maxFileSize {
		return Palette{}, fmt.Errorf("%s: over 1 MiB, which is too large for a palette", name)
	}
	f := file{Name: name, AgeFrames: defaultAgeFrames, TrailFrames: defaultTrailFrames, Grid: Gap}
	err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().EnableUnmarshalerInterface().Decode(&f)
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := at.Position()
		why := cause(err, at)
		if bytes.ContainsAny(data, "\uFFFD\x00") {
			why += "; some letters cannot be read, so save the file as UTF-8"
		}
		return Palette{}, fmt.Errorf("%s:%d:%d: %s", name, line, column, why)
	}
	if err == nil {
		err = f.check()
	}
	if err != nil {
		return Palette{}, fmt.Errorf("%s: %w", name, err)
	}
	return Palette{
		Name: f.Name, Description: f.Description,
		Background: color.RGBA(f.Background), Alive: f.Alive, Trail: f.Trail, Dying: f.Dying, Lines: color.RGBA(f.Lines),
		AgeFrames: f.AgeFrames, TrailFrames: f.TrailFrames, Grid: f.Grid, ColorBlindSafe: f.ColorBlindSafe,
	}.Complete(), nil
}

func cause(err error, at *toml.DecodeError) string {
	if errors.As(err, new(*toml.StrictMissingError)) {
		return fmt.Sprintf("found the key %q, but a palette has name, description, background, alive, trail, "+
			"dying, lines, age-frames, trail-frames, grid and color-blind-safe", strings.Join(at.Key(), "."))
	}
	text := strings.TrimPrefix(at.Error(), "toml: ")
	if found, _, mismatch := strings.Cut(text, " into struct field"); mismatch { // the rest names Go's types
		return fmt.Sprintf("%s takes no %s", strings.Join(at.Key(), "."), strings.TrimPrefix(found, "cannot decode TOML "))
	}
	return text
}

func (f file) check() error {
	switch {
	case f.Background == hex{} || len(f.Alive) == 0:
		return errors.New(`a palette needs background and alive, such as background = "#000000" and alive = ["#ffffff"]`)
	case f.AgeFrames < 1 || f.AgeFrames > MaxFrames:
		return fmt.Errorf("age-frames is %d, but must be from 1 to %d", f.AgeFrames, MaxFrames)
	case f.TrailFrames < 0 || f.TrailFrames > MaxFrames:
		return fmt.Errorf("trail-frames is %d, but must be from 0 to %d", f.TrailFrames, MaxFrames)
	case f.Grid != NoGrid && f.Grid != Gap && f.Grid != Lines:
		return fmt.Errorf("grid is %q, but must be none, gap or lines", f.Grid)
	}
	return nil
}

// FromColors makes a palette from "#background,#alive" or "#background,#alive,#trail".
// A colour may also be one of SVG 1.1's names, such as navy.
func FromColors(text string) (Palette, error) {
	parts := strings.Split(text, ",")
	if len(parts) < 2 || len(parts) > 3 {
		return Palette{}, fmt.Errorf("found %q, but colours are given as '#background,#alive' or '#background,#alive,#trail'", text)
	}
	colors := make([]color.RGBA, len(parts))
	for i, part := range parts {
		var err error
		if colors[i], err = ParseColor(part); err != nil {
			return Palette{}, err
		}
	}
	return Palette{
		Name: text, Background: colors[0], Alive: colors[1:2:2], Trail: colors[2:], TrailFrames: defaultTrailFrames,
	}.Complete(), nil
}

// ParseColor reads a colour written as #rrggbb, #rgb or its name in CSS.
func ParseColor(text string) (color.RGBA, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	if c, ok := colornames.Map[word]; ok {
		return c, nil
	}
	digits := strings.TrimPrefix(word, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	n, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return color.RGBA{}, fmt.Errorf("found %q, but a colour is written as #rrggbb, #rgb or a name such as navy", text)
	}
	return color.RGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 255}, nil
}

type hex color.RGBA

func (h *hex) UnmarshalText(text []byte) error {
	c, err := ParseColor(string(text))
	*h = hex(c)
	return err
}

// stops is a list of colours, or one colour alone.
type stops []color.RGBA

func (s *stops) UnmarshalTOML(text []byte) error {
	var line struct{ Value any }
	if toml.Unmarshal(append([]byte("value = "), text...), &line) != nil {
		return errors.New(`found a table, but colours are a list, such as ["#ffffff", "#ff8800"]`)
	}
	if err := s.add(line.Value); err != nil {
		return unstable.NewParserError(text, "%v", err) // which gives it a line and a column
	}
	return nil
}

func (s *stops) add(value any) error {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	for _, item := range list {
		text, ok := item.(string)
		if !ok {
			return fmt.Errorf(`found %v, but a colour is written in quotes, as "#rrggbb"`, item)
		}
		c, err := ParseColor(text)
		if err != nil {
			return err
		}
		*s = append(*s, c)
	}
	return nil
}
