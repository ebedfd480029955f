package output

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// newFolders are folders that were made for an output, innermost first.
type newFolders []string

// makeFolder makes a folder and those above it, and returns the ones that were missing.
func makeFolder(path string) (made newFolders, err error) {
	for folder := filepath.Clean(path); missing(folder); folder = filepath.Dir(folder) {
		made = append(made, folder)
	}
	if err = os.MkdirAll(filepath.Clean(path), 0o777); err != nil {
		made.removeEmpty()
	}
	return made, err
}

func missing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist) && filepath.Dir(path) != path
}

func (made newFolders) removeEmpty() {
	for _, folder := range made {
		_ = os.Remove(folder) // it stays if it holds anything
	}
}

// CreateWithFolder is Create for a file whose folder may have to be made. A new
// folder goes again if the file is discarded.
func CreateWithFolder(ctx context.Context, path string) (*File, error) {
	made, err := makeFolder(filepath.Dir(path))
	if err != nil {
		return nil, explain(path, err)
	}
	f, err := Create(ctx, path)
	if err != nil {
		made.removeEmpty()
		return nil, err
	}
	f.made = made
	return f, nil
}

// IsFolder reports whether path is a folder, or is written as one.
func IsFolder(path string) bool {
	if path == "" || path == "-" {
		return false
	}
	info, err := os.Stat(path)
	return os.IsPathSeparator(path[len(path)-1]) || err == nil && info.IsDir()
}
