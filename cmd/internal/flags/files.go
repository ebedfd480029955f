package flags

import (
	"context"
	"slices"
)

// Load reads or makes the seed, and places it. soupBoard is a soup's size when
// --board is not given; zero means the usual one. Words take its shape.
func (s Source) Load(ctx context.Context, w World, soupBoard Size) (Loaded, error) {
	var files []string
	admit := w.AdmitRule
	w.AdmitRule = func(path string, installed bool) error {
		files = append(files, path)
		if admit == nil {
			return nil
		}
		return admit(path, installed)
	}
	l, err := s.load(ctx, w, soupBoard)
	if l.Path != "" {
		files = append(files, l.Path)
	}
	if w.Font != "" {
		files = append(files, string(w.Font))
	}
	l.Files = slices.Compact(files)
	return l, err
}
