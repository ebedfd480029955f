package request

import (
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/palettes"
)

// Reads returns those of a flag's values that name a file or a folder to read. "-" is standard input.
func (r Request) Reads(name string) (paths []string) {
	f, _ := Named(name)
	for _, text := range r.Values(name) {
		if name != "output" && text != "" && !isBuiltIn(name, text) && (name == Pattern && text == "-" || f.NamesFile(text, "")) {
			paths = append(paths, text)
		}
	}
	return paths
}

// isBuiltIn reports whether a value wins over any file of that name.
func isBuiltIn(name, text string) bool {
	if name == "palette" {
		_, ok := palettes.Named(strings.ToLower(text))
		return ok
	}
	return name == "sound" && text == musicName
}

// Inputs returns every file that the job reads: those that its flags name, and its rule's.
func (j *Job) Inputs() (files output.Inputs) {
	for _, s := range j.request.given {
		files = append(files, j.request.Reads(s.Name)...)
	}
	return append(files, j.Seed.Files...)
}
