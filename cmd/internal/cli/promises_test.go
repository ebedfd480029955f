package cli

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/palettes"
)

// TestPromisesAreKept compares all that users may rely on, a line for each thing,
// with testdata/promises.txt. A release may add lines, but never lose one.
func TestPromisesAreKept(t *testing.T) {
	module := loadModule(t)
	now := slices.Concat(
		commandLinePromises(newParser().Model),
		prefixed("name of a palette: ", palettes.Names()),
		prefixed("name of a pattern: ", flags.PatternNames()),
		prefixed("name of a preset: ", preset.Names()),
		jsonPromises("json render ", module.lookUp(t, "cmd/internal/report", "Render")),
		jsonPromises("json info ", module.lookUp(t, "cmd/internal/report", "Info")),
		jsonPromises("json gallery ", module.lookUp(t, "cmd/internal/gallery", "Summary")),
		jsonPromises("json manifest ", module.lookUp(t, "cmd/internal/gallery", "manifest")),
	)
	slices.Sort(now)
	now = slices.Compact(now)
	was := strings.Split(strings.TrimSpace(stored(t, "testdata/promises.txt", strings.Join(now, "\n")+"\n")), "\n")
	for _, line := range was {
		if !slices.Contains(now, line) {
			t.Errorf("removed or changed, which breaks those who use it: %s", line)
		}
	}
	for _, line := range now {
		if !slices.Contains(was, line) {
			t.Errorf("new; to keep it for good, run %s: %s", updateCommand, line)
		}
	}
}

func prefixed(prefix string, names []string) (lines []string) {
	for _, name := range names {
		lines = append(lines, prefix+name)
	}
	return lines
}

func commandLinePromises(app *kong.Application) []string {
	lines := flagPromises("cli", app.Flags)
	for _, command := range app.Children {
		lines = append(lines, "cli "+strings.TrimSuffix(strings.TrimPrefix(usage(command), "lifegif "), " [flags]"))
		lines = append(lines, flagPromises("cli "+command.Name, command.Flags)...)
	}
	return lines
}

func flagPromises(command string, list []*kong.Flag) (lines []string) {
	for _, f := range list {
		line := command + " --" + f.Name
		if f.Short != 0 {
			lines = append(lines, fmt.Sprintf("%s is -%c", line, f.Short))
		}
		if f.Default != "" {
			lines = append(lines, line+" defaults to "+f.Default)
		}
		if f.Enum != "" {
			lines = append(lines, prefixed(line+"=", f.EnumSlice())...)
		}
		if !f.IsBool() {
			line += " VALUE"
		}
		lines = append(lines, line)
	}
	return lines
}

// jsonPromises lists the path and the kind of each value that a type is written as.
func jsonPromises(path string, t types.Type) (lines []string) {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return jsonPromises(path, t.Elem())
	case *types.Array:
		return jsonPromises(fmt.Sprintf("%s[%d]", path, t.Len()), t.Elem())
	case *types.Slice:
		return jsonPromises(path+"[]", t.Elem())
	case *types.Map:
		return jsonPromises(path+".*", t.Elem())
	case *types.Struct:
		for i := range t.NumFields() {
			key, _, _ := strings.Cut(reflect.StructTag(t.Tag(i)).Get("json"), ",")
			if field := t.Field(i); key == "" && field.Embedded() {
				lines = append(lines, jsonPromises(path, field.Type())...)
			} else if key != "-" && field.Exported() {
				lines = append(lines, jsonPromises(path+"."+key, field.Type())...)
			}
		}
		return lines
	case *types.Basic:
		if t.Info()&types.IsNumeric != 0 {
			return []string{path + " number"}
		}
	}
	return []string{fmt.Sprint(path, " ", t.Underlying())}
}
