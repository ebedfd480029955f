package request

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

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
	items, isArray := value.([]any)
	if !isArray {
		items = []any{value}
	}
	var values []string
	for _, item := range items {
		switch item := item.(type) {
		case string:
			values = append(values, f.locate(item, folder))
		case float64:
			values = append(values, strconv.FormatFloat(item, 'g', -1, 64))
		case int64, bool:
			values = append(values, fmt.Sprint(item))
		default:
			return r.failed(fmt.Errorf("--%s takes text, a number, true or false, not a table or a date", name))
		}
	}
	if separator, ok := separators[f.value.Target.Type()]; ok {
		values = []string{strings.Join(values, separator)}
	}
	return r.With(name, values...)
}

var separators = map[reflect.Type]string{reflect.TypeFor[flags.Size](): "x", reflect.TypeFor[flags.View](): ","}

// locate makes a value start from folder, if it is a relative path.
func (f Flag) locate(text, folder string) string {
	if f.Path == "" || text == "" || text == "-" || filepath.IsAbs(text) {
		return text
	}
	path := filepath.Join(folder, text)
	info, err := os.Stat(path)
	// RLE and colours have marks that few files' names do.
	looksLikePath := strings.ContainsAny(text, `./\`) && !strings.ContainsAny(text, "#=$!,\n")
	if f.Path == AlwaysPath || looksLikePath || err == nil && info.Mode().IsRegular() {
		return path
	}
	return text
}
