package film

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/memory"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
)

// bounds are what the command line grants a film, which may be a stranger's.
type bounds struct {
	folders     folders
	ruleFolders folders // those, and the ones where the user's own flags have rules sought
	memory      int64
}

func newBounds(path string, typed request.Request, allow []string) (bounds, error) {
	for _, folder := range allow {
		info, err := os.Stat(folder)
		if err != nil || !info.IsDir() {
			return bounds{}, flags.Usagef("--allow: there is no folder %s", folder)
		}
	}
	open := append(folders{filepath.Dir(path)}, allow...)
	rules := slices.Concat(open, typed.World.RuleDir)
	for _, seed := range typed.Reads(request.Pattern) {
		rules = append(rules, filepath.Dir(seed))
	}
	return bounds{open, rules, memory.Cap(int64(typed.World.MaxMemory))}, nil
}

// confine holds a layer to the bounds, before anything that it names is opened.
func (j *Job) confine(l layer) (layer, error) {
	for _, s := range l.Given() {
		at := l.places[s.Name]
		for _, path := range l.Reads(s.Name) {
			if at.path == "" {
				break // it is the user's own
			}
			if err := j.bounds.folders.admit(path); err != nil {
				return l, at.blame(err)
			}
		}
	}
	l.World.AdmitRule = func(path string, installed bool) error {
		if installed {
			return nil
		}
		return j.bounds.ruleFolders.admit(path)
	}
	if int64(l.World.MaxMemory) > j.bounds.memory {
		j.note("a film's max-memory can only lower the cap, which stays at %s; --max-memory raises it", clip.ByteSize(j.bounds.memory))
		l.World.MaxMemory = flags.Bytes(j.bounds.memory)
	}
	return l, nil
}

// folders are where files may be read, at any depth.
type folders []string

// admit fails unless path leads into one of the folders. It answers alike whether
// or not a file outside them exists.
func (list folders) admit(path string) error {
	if path == "-" {
		return errors.New("a film cannot read standard input of its own accord; give - after the film's name")
	}
	if _, err := os.Lstat(path); err != nil && strings.ContainsAny(path, "\b\t\n\f\r\x1b") {
		return fmt.Errorf("%q: no such file; %s", path, backslashAdvice)
	}
	target := resolve(path)
	if slices.ContainsFunc(list, func(folder string) bool { return holds(resolve(folder), target) }) {
		return nil
	}
	if info, err := os.Stat(target); err != nil || !info.IsDir() {
		target = filepath.Dir(target)
	}
	return fmt.Errorf("%s is outside the film's folder; if you trust the film with it, add %s", path, console.Command("--allow", target))
}

// holds leaves the last word to os.Root, which also knows dangling links and Windows' junctions.
func holds(folder, path string) bool {
	name, err := filepath.Rel(folder, path)
	if err != nil {
		return false
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return false
	}
	defer root.Close()
	_, err = root.Stat(name)
	return err == nil || errors.Is(err, fs.ErrNotExist)
}

// resolve makes a path absolute, and follows its links as far as it exists. os.Root would
// refuse an absolute link, and one from the film's folder into an allowed one.
func resolve(path string) string {
	if !filepath.IsAbs(path) {
		here, err := os.Getwd()
		if err != nil {
			return path
		}
		path = here + string(filepath.Separator) + path // Join would cancel a link against a ".."
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}
