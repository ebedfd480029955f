package gallery

import (
	"cmp"
	"fmt"

	"github.com/lifegif/lifegif/cmd/internal/output"
)

func slug(stem string) string { return cmp.Or(output.Slug(stem), "pattern") }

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
