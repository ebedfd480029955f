package gallery

import (
	"os"
	"strings"
	"testing"

	"github.com/lifegif/lifegif/cmd/internal/request"
)

var threeSeeds = tree{"in/glider.rle": glider, "in/blinker.rle": blinker, "in/block.rle": block}

func TestASecondRunRedoesOnlyWhatChanged(t *testing.T) {
	workIn(t, threeSeeds)
	o := options("in")
	for _, step := range []struct {
		name              string
		change            func()
		rendered, removed int
	}{
		{"the first run", func() {}, 3, 0},
		{"nothing", func() { o.Jobs = 5 }, 0, 0},
		{"the title", func() { o.Title = "Other" }, 0, 0},
		{"a seed", func() { tree{"in/block.rle": "#N Block\n" + block}.write(t) }, 1, 0},
		{"a lost poster", func() { must(t, os.Remove("site/posters/glider.png")) }, 1, 0},
		{"a flag", func() { o.Request = o.Request.With("counter", "true") }, 3, 0},
		{"a palette", func() { o.Request = withPaletteFile(t, o.Request, "#000000") }, 3, 0},
		{"a palette's file", func() { o.Request = withPaletteFile(t, o.Request, "#010000") }, 3, 0},
		{"the version", func() { o.Version = "v1.0.1" }, 3, 0},
		{"a seed removed", func() { must(t, os.Remove("in/blinker.rle")) }, 0, 3},
		{"the format", func() { o.Request = o.Request.With("format", "apng") }, 2, 2},
	} {
		step.change()
		if s, _ := build(t, o); s.Rendered != step.rendered || s.Removed != step.removed {
			t.Errorf("after %s: %#v", step.name, s)
		}
		fresh := o
		fresh.Folder, fresh.Jobs = t.TempDir(), 1
		build(t, fresh)
		sameTrees(t, readTree(t, "site"), readTree(t, fresh.Folder))
	}
}

func TestBuildsWithoutAVersionAreToldApart(t *testing.T) {
	for version, hashed := range map[string]bool{"devel": true, "v0.0.0-20260101000000-0123456789ab+dirty": true, "v1.2.0": false} {
		if id := buildID(version); hashed != (len(id) == len(version)+1+64) {
			t.Errorf("buildID(%q) = %q", version, id)
		}
	}
}

func TestOthersFilesAreLeftAlone(t *testing.T) {
	workIn(t, threeSeeds)
	theirs := tree{"site/cards/block.gif": "mine", "site/sheets/sheet-01.png": "mine", "site/notes.txt": "mine"}
	theirs.write(t)
	build(t, options("in"))
	replaced := tree{"site/cards/glider.gif": "retouched", "site/posters/blinker.png": "retouched"}
	replaced.write(t)
	must(t, os.Remove("in/blinker.rle"))
	build(t, options("in"))

	s, m := build(t, options("in"))
	sameTrees(t, outcomes(m), tree{"in/block.rle": "cards/block--2.gif", "in/glider.rle": "cards/glider--2.gif"})
	if len(s.Notes) != 3 || s.Unchanged != 2 {
		t.Errorf("summary: %#v", s)
	}
	now := readTree(t, ".")
	for _, files := range []tree{theirs, replaced} {
		for path, content := range files {
			if now[path] != content {
				t.Errorf("%s was changed", path)
			}
		}
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		path  string
		want  string
	}{
		"their page":       {tree{"site/index.html": "mine"}, "in", "index.html is not as lifegif wrote it"},
		"their manifest":   {tree{"site/manifest.json": `{"version": 1}`}, "in", "not a manifest that lifegif wrote"},
		"their cards":      {tree{"site/cards": "mine"}, "in", "cards is not as lifegif wrote it"},
		"a file as folder": {tree{"site": "mine"}, "in", "site is a file"},
		"a later version":  {tree{"site/manifest.json": `{"format": "lifegif gallery", "version": 2, "patterns": 7}`}, "in", "upgrade lifegif"},
		"a missing path":   {nil, "./inn", "no such file"},
		"no patterns":      {tree{"other/a.png": ""}, "other", "found no patterns"},
	} {
		t.Run(name, func(t *testing.T) {
			workIn(t, threeSeeds)
			c.files.write(t)
			before := readTree(t, ".")
			if _, err := tryBuild(t, options(c.path)); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
			sameTrees(t, readTree(t, "."), before)
		})
	}
}

func TestLinksAreNotWrittenThrough(t *testing.T) {
	workIn(t, tree{"in/block.rle": block, "elsewhere/precious": "mine", "site/cards/other": ""})
	if err := os.Symlink("../../elsewhere/precious", "site/cards/block.gif"); err != nil {
		t.Skip("no links here:", err)
	}
	build(t, options("in"))
	must(t, os.RemoveAll("site/posters"))
	must(t, os.Symlink("../elsewhere", "site/posters"))
	if _, err := tryBuild(t, options("in")); err == nil {
		t.Error("a link was taken for a folder")
	}
	sameTrees(t, readTree(t, "elsewhere"), tree{"precious": "mine"})
}

// A run may be killed in the middle of a journal's line, or between the line and its files.
func TestResumingFromAnyPointOfTheJournal(t *testing.T) {
	workIn(t, threeSeeds)
	_, m := build(t, options("in"))
	whole := readTree(t, "site")
	for lines := range len(m.Patterns) + 1 {
		must(t, os.RemoveAll("site"))
		tree{"site/" + journalFile: ""}.write(t)
		j := journal{path: "site/" + journalFile, build: "v1.0.0"}
		for i, c := range m.Patterns[:lines] {
			must(t, j.add(manifest{Patterns: []card{c}}))
			for file := range c.Files {
				if i < lines-1 || file == c.Output {
					tree{"site/" + file: whole[file]}.write(t)
				}
			}
		}
		j.close()
		tree{j.path: readTree(t, "site")[journalFile] + "\n{\"format\":\"life"}.write(t)
		if s, _ := build(t, options("in")); s.Unchanged != max(lines-1, 0) {
			t.Errorf("after %d lines: %#v", lines, s)
		}
		sameTrees(t, readTree(t, "site"), whole)
	}
}

func withPaletteFile(t *testing.T, r request.Request, background string) request.Request {
	tree{"p.toml": "background = '" + background + "'\nalive = ['#ffffff']\n"}.write(t)
	return r.Without("palette").With("palette", "p.toml")
}
