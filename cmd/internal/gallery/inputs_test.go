package gallery

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestScanSortsPatternsFromTheRest(t *testing.T) {
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))))
	workIn(t, tree{
		"in/glider.cells": gliderCells, "in/glider.rle": glider, "in/deep/GLIDER.rle": blinker,
		"in/glider--2.rle": block, "in/bare": blinker,
		"in/broken.rle": "x = 3, y = 3\nb?o!", "in/empty.rle": "x = 0, y = 0\n!", "in/nothing.rle": "",
		"in/photo.png": picture.String(), "in/photo": picture.String(), "in/.git/a.rle": block,
		"in/readme.txt": "These are some patterns that I like.\nPlease enjoy them as I did.\n",
		"in/more.zip":   tree{"a/block.rle": block, "__MACOSX/a/._block.rle": "junk", "a/glider.cells": gliderCells}.zipped(t),
		"in/torn.zip":   "PK",
	})
	o := options("in", "in/glider.rle", "toad")
	o.Folder = "in/site"
	build(t, o)
	s, m := build(t, o) // now the scan meets its own output
	want := tree{
		"in/deep/GLIDER.rle": "cards/glider.gif", "in/glider.rle": "cards/glider--2.gif", "in/glider--2.rle": "cards/glider-2.gif",
		"in/bare": "cards/bare.gif", "in/more.zip/a/block.rle": "cards/block.gif", "toad": "cards/toad.gif",
		"in/broken.rle": "error", "in/empty.rle": "error", "in/nothing.rle": "error", "in/torn.zip": "error",
	}
	if got := outcomes(m); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if s.Unchanged != 6 || s.Failed != 4 || s.Duplicates != 2 || s.Skipped != 6 {
		t.Errorf("summary: %#v", s)
	}
	for _, c := range m.Patterns {
		if c.Source == "in/glider.rle" && !slices.Equal(c.Duplicates, []string{"in/glider.cells", "in/more.zip/a/glider.cells"}) {
			t.Errorf("duplicates: %q", c.Duplicates)
		}
		if c.Source == "in/broken.rle" && !strings.HasPrefix(c.Error, "in/broken.rle:2:2: ") {
			t.Errorf("the error lacks its place: %s", c.Error)
		}
	}
}

func TestTheSameCellsUnderAnotherRuleAreAnotherSeed(t *testing.T) {
	workIn(t, tree{"a/x.rle": blinker, "b/x.rle": "x = 3, y = 1, rule = B36/S23\n3o!"})
	if s, _ := build(t, options("a", "b")); s.Rendered != 2 {
		t.Errorf("summary: %#v", s)
	}
}

func TestAGalleryMayShareItsSeedsFolder(t *testing.T) {
	workIn(t, tree{"site/glider.rle": glider})
	build(t, options("site"))
	if s, m := build(t, options("site")); s.Unchanged != 1 || len(m.Patterns) != 1 {
		t.Errorf("summary: %#v", s)
	}
}

func TestNamesNeverLeadOutside(t *testing.T) {
	workIn(t, tree{"in/a.zip": tree{
		"../../up.rle": glider, "/root.rle": block, `..\..\back.rle`: block, "../-.rle": block, "nul.rle": block,
		"named.rle": "#N ../../x\n" + block, "\x1b[2J\xff.rle": block,
	}.zipped(t)})
	o := options("in/a.zip")
	o.Folder = "a/b/site"
	s, m := build(t, o)
	if s.Failed > 0 || s.Rendered != 7 {
		t.Errorf("summary: %#v", s)
	}
	for path := range readTree(t, ".") {
		if path != "in/a.zip" && !strings.HasPrefix(path, "a/b/site/") {
			t.Errorf("wrote %s", path)
		}
	}
	for _, c := range m.Patterns {
		if strings.Contains(c.Source+c.Name+c.Command, "\x1b") {
			t.Errorf("an escape is left in %q", c.Source)
		}
	}
}

// claiming returns an archive with a glider, and members that claim to unpack to those sizes.
func claiming(t *testing.T, sizes ...uint64) string {
	var archive bytes.Buffer
	z := zip.NewWriter(&archive)
	for i, size := range sizes {
		w, err := z.CreateRaw(&zip.FileHeader{Name: fmt.Sprintf("big%d.rle", i), UncompressedSize64: size, CompressedSize64: uint64(len(block))})
		must(t, err)
		_, err = w.Write([]byte(block))
		must(t, err)
	}
	w, err := z.Create("glider.rle")
	must(t, err)
	_, err = w.Write([]byte(glider))
	must(t, err)
	must(t, z.Close())
	return archive.String()
}

func TestArchivesPastALimitAreRefusedUnread(t *testing.T) {
	workIn(t, tree{"one.zip": claiming(t, 1<<40, 3), "many.zip": claiming(t, slices.Repeat([]uint64{200 << 20}, 11)...)})
	_, m := build(t, options("one.zip", "many.zip"))
	want := []string{"one.zip/big0.rle: it holds more than 256 MiB", "one.zip/big1.rle: zip: not a valid", "", "many.zip: it unpacks to more than 2 GiB"}
	if !slices.EqualFunc(m.Patterns, want, func(c card, start string) bool {
		return strings.HasPrefix(c.Error, start) && (start == "") == (c.Error == "")
	}) {
		t.Errorf("got %+v", m.Patterns)
	}
}

func TestSlugsAreSafeFileNames(t *testing.T) {
	device := regexp.MustCompile(`^(con|nul|com1)(\.|$)`)
	rapid.Check(t, func(t *rapid.T) {
		stem := rapid.OneOf(rapid.String(), rapid.StringMatching(`[-./\\ aA]{0,8}(CON|nul|com1)?[.x ]{0,3}`)).Draw(t, "stem")
		name := slug(stem)
		file := posterFile(numbered(name, 2))
		if !galleryPath().MatchString(file) || len(filepath.Base(file)) > 255 || strings.Contains(name, "--") || device.MatchString(name) {
			t.Fatalf("slug(%q) = %q", stem, name)
		}
	})
	for _, pair := range [][2]string{{"Glider", "gLIDER"}, {"caf\u00e9", "cafe\u0301"}, {"ΣΑΣ", "σας"}} {
		if slug(pair[0]) != slug(pair[1]) {
			t.Errorf("%q are one name to some file systems, but have two slugs", pair)
		}
	}
}
