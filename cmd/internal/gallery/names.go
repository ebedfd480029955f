package gallery

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxSlugRunes keeps a name within any file system's 255 bytes.
const maxSlugRunes = 56

var (
	notInSlug = regexp.MustCompile(`[^\pL\pM\pN_.]+`)
	// Windows keeps these names for devices, whatever follows a dot.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com\pN|lpt\pN)(\.|$)`)
)

// slug turns a stem into a name that is safe on every file system. Slugs that
// differ do so by more than case or Unicode form, and none holds "--".
func slug(stem string) string {
	name := []rune(notInSlug.ReplaceAllString(norm.NFC.String(cases.Fold().String(stem)), "-"))
	short := strings.Trim(string(name[:min(len(name), maxSlugRunes)]), "-.")
	return cmp.Or(deviceName.ReplaceAllString(short, "${1}_$2"), "pattern")
}

// numbered returns the n-th name, counting from 1, for things that would all be called name.
func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprintf("%s--%d", name, n)
}

// name gives each seed an id that no other has, and that no file of the user's is in the way of.
func (r *run) name(seeds []*entry) {
	used := map[string]int{}
	for _, e := range seeds {
		for name := slug(e.stem()); e.err == nil && e.id == ""; {
			used[name]++
			if id := numbered(name, used[name]); r.mayWrite(r.animationFile(id), posterFile(id), cellsFile(id)) {
				e.id = id
			}
		}
	}
}

// mayWrite reports whether all the files are ours or absent, and says so if not.
func (r *run) mayWrite(files ...string) bool {
	for _, file := range files {
		if r.folder.foreign(file) {
			r.con.Note(r.folder.path(file) + " is not as lifegif wrote it, so it is left alone and the gallery uses another name")
			return false
		}
	}
	return true
}

func (r *run) animationFile(id string) string {
	return "cards/" + id + "." + string(*r.Request.Format)
}
func posterFile(id string) string { return "posters/" + id + ".png" }
func cellsFile(id string) string  { return "cells/" + id + ".js" }
func sheetFile(id string) string  { return "sheets/" + id + ".png" }
