package request

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/lifegif/lifegif/cmd/internal/flags"
)

// WithTOML is With for a value that was decoded from a TOML file in folder, to
// which its paths are relative. An array holds the values of a flag that repeats,
// or the numbers of a view or a size.
func (r Request) WithTOML(name string, value any, folder string) Request {
	f, ok := Named(name)
	if !ok {
		return r.With(name)
	}
	values, err := TOMLText(value)
	if err != nil {
		return r.failed(fmt.Errorf("--%s: %w", name, err))
	}
	for i := range values {
		values[i] = f.locate(values[i], folder)
	}
	if separator, ok := separators[f.value.Target.Type()]; ok {
		values = []string{strings.Join(values, separator)}
	}
	return r.With(name, values...)
}

// TOMLText spells a decoded value, or each one in an array, as a flag would have it.
func TOMLText(value any) (values []string, err error) {
	items, isArray := value.([]any)
	if !isArray {
		items = []any{value}
	}
	for _, item := range items {
		switch item := item.(type) {
		case float64:
			values = append(values, strconv.FormatFloat(item, 'g', -1, 64))
		case string, int64, bool:
			values = append(values, fmt.Sprint(item))
		default:
			return nil, errors.New("it takes text, a number, true or false, not a table or a date")
		}
	}
	return values, nil
}

var separators = map[reflect.Type]string{reflect.TypeFor[flags.Size](): "x", reflect.TypeFor[flags.View](): ","}

// locate makes a value start from folder, if it is a relative path.
func (f Flag) locate(text, folder string) string {
	if folder == "" || text == "" || text == "-" || !f.NamesFile(text, folder) {
		return text
	}
	return InFolder(folder, text)
}

// InFolder returns the file that a TOML file in folder means by a path.
func InFolder(folder, text string) string {
	if filepath.IsAbs(text) {
		return filepath.Clean(text)
	}
	return filepath.Join(folder, text)
}

// NamesFile reports whether a value would be taken for a path, when read in folder.
func (f Flag) NamesFile(text, folder string) bool {
	if f.Path != MaybePath {
		return f.Path == AlwaysPath
	}
	// RLE and colours have marks that few files' names do.
	if strings.ContainsAny(text, `./\`) && !strings.ContainsAny(text, "#=$!,\n") && !apgcodeWithRule.MatchString(text) {
		return true
	}
	if folder != "" {
		text = InFolder(folder, text)
	}
	info, err := os.Stat(text)
	return err == nil && !info.IsDir()
}

var apgcodeWithRule = regexp.MustCompile(`^x[spq]\d+_[0-9a-z]+/[\w-]+$`)

// TOML returns a line for each flag that was given, which WithTOML reads back.
func (r Request) TOML() string {
	var text strings.Builder
	for _, s := range r.sorted().given {
		var value any = s.Values[0]
		if f, _ := Named(s.Name); f.Repeats {
			value = s.Values
		} else if f.Kind == Switch {
			value = r.isOn(f)
		}
		_ = toml.NewEncoder(&text).Encode(map[string]any{s.Name: value}) // text and truth values cannot fail
	}
	return text.String()
}
