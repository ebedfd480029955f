package clip_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestPackagesImportOnlyDownwards(t *testing.T) {
	const module = "github.com/lifegif/lifegif/"
	rows := [][]string{{"fit"}, {"plan"}, {"scene"}, {"look/stack", "look/liquid"}, {"look/flat"}, {"look", "overlay"}, {"history", "raster"}, {"timeline", "replay", "camera", "music"}}
	row := func(name string) int {
		return slices.IndexFunc(rows, func(names []string) bool { return slices.Contains(names, name) })
	}
	files, err := fs.Glob(os.DirFS("internal"), "*/*.go")
	must(t, err)
	looks, err := fs.Glob(os.DirFS("internal"), "look/*/*.go")
	must(t, err)
	names := map[string]bool{}
	for _, file := range append(files, looks...) {
		names[path.Dir(file)] = true
	}
	for name := range names {
		if row(name) < 0 {
			t.Errorf("%s has no row", name)
		}
		p, err := build.ImportDir("internal/"+name, 0)
		must(t, err)
		for _, imported := range p.Imports {
			other, sibling := strings.CutPrefix(imported, module+"encode/clip/internal/")
			if sibling && row(other) <= row(name) || imported == module+"encode" && name != "fit" {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}
