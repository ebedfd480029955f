package clip_test

import (
	"go/build"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestPackagesImportOnlyDownwards(t *testing.T) {
	const module = "github.com/lifegif/lifegif/"
	rows := [][]string{{"fit"}, {"plan"}, {"scene"}, {"paint"}, {"timeline", "replay", "camera", "music"}}
	row := func(name string) int {
		return slices.IndexFunc(rows, func(names []string) bool { return slices.Contains(names, name) })
	}
	folders, err := os.ReadDir("internal")
	must(t, err)
	for _, folder := range folders {
		name := folder.Name()
		if row(name) < 0 {
			t.Errorf("%s has no row", name)
		}
		p, err := build.ImportDir("internal/"+name, 0)
		must(t, err)
		for _, path := range p.Imports {
			other, sibling := strings.CutPrefix(path, module+"encode/clip/internal/")
			if sibling && row(other) <= row(name) || path == module+"encode" && name != "fit" {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}
