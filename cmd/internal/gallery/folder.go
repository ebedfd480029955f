package gallery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifegif/lifegif/cmd/internal/output"
)

const (
	pageFile     = "index.html"
	manifestFile = "manifest.json"
	journalFile  = ".lifegif-journal"
	// buildFile names the build that made all the manifest's cards. It is kept
	// apart, so that the manifest is the same on every machine.
	buildFile = ".lifegif-build"
)

var subfolders = []string{"cards", "posters", "cells", "sheets"}

// folder is the output folder. A file in it is ours only if its content is what
// the manifest or the journal says that we wrote there, and no other file is ever
// replaced or removed. The journal hears of a file before it is put in place, so
// this holds wherever a run is killed.
type folder struct {
	dir, build string
	journal    journal

	// What earlier runs left. None of it changes once the folder is open.
	written map[string][]digest // all that each file has been
	ours    files               // those that are still one of these
	cards   map[digest]card     // by their inputs, if this build made them
	sheets  map[digest]sheet
}

func openFolder(ctx context.Context, dir, build string, jobs int) (*folder, error) {
	f := &folder{dir: dir, build: build, written: map[string][]digest{}, ours: files{}, cards: map[digest]card{}, sheets: map[digest]sheet{}}
	f.journal = journal{path: f.path(journalFile), build: build}
	if err := f.checkKinds(); err != nil {
		return nil, err
	}
	last, _ := os.ReadFile(f.path(buildFile)) // without it, every card is made again
	sameBuild := string(last) == build+"\n"
	if err := cmp.Or(f.recall(sameBuild), f.verify(ctx, jobs)); err != nil {
		return nil, err
	}
	if f.foreign(pageFile) {
		return nil, f.errForeign(pageFile)
	}
	for _, name := range append([]string{"."}, subfolders...) {
		if err := os.MkdirAll(f.path(name), 0o777); err != nil {
			return nil, err
		}
		output.Sweep(f.path(name), 0)
	}
	if sameBuild {
		return f, nil
	}
	return f, removeIfThere(f.path(buildFile))
}

func (f *folder) path(file string) string { return filepath.Join(f.dir, filepath.FromSlash(file)) }

func (f *folder) errForeign(file string) error {
	return fmt.Errorf("%s is not as lifegif wrote it, so it is left alone; move it away, or choose another folder with -o", f.path(file))
}

// spare fails if a seed is one of our own files, which the run may replace or remove.
// Those are pictures, so they are seeds only when they are named.
func (f *folder) spare(named []string) error {
	for _, path := range named {
		target, _ := filepath.EvalSymlinks(path) // a built-in has none
		for _, subfolder := range subfolders {
			file := subfolder + "/" + filepath.Base(target)
			if _, ours := f.ours[file]; ours && output.Same(path, f.path(file)) {
				return fmt.Errorf("%s is a file of this gallery, and as a seed it is not overwritten; copy it elsewhere, or choose another folder with -o", path)
			}
		}
	}
	return nil
}

// checkKinds refuses links above all, which would lead our writing elsewhere.
func (f *folder) checkKinds() error {
	for _, name := range append([]string{manifestFile, journalFile, buildFile}, subfolders...) {
		var kind fs.FileMode
		if slices.Contains(subfolders, name) {
			kind = fs.ModeDir
		}
		if info, err := os.Lstat(f.path(name)); err == nil && info.Mode().Type() != kind {
			return f.errForeign(name)
		}
	}
	return nil
}

// recall reads the manifest of the last whole run, and the journal of those since.
func (f *folder) recall(sameBuild bool) error {
	if data, err := os.ReadFile(f.path(manifestFile)); err == nil {
		m, err := decodeManifest(data)
		if err != nil {
			return fmt.Errorf("%s: %w", f.path(manifestFile), err)
		}
		f.remember(m, sameBuild)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parts, err := f.journal.read()
	for _, part := range parts {
		f.remember(part, part.Lifegif == f.build)
	}
	return err
}

func (f *folder) remember(m manifest, reusable bool) {
	for file, content := range m.allFiles() {
		f.written[file] = append(f.written[file], content)
	}
	if !reusable {
		return
	}
	for _, c := range m.Patterns {
		f.cards[c.Inputs] = c
	}
	for _, s := range m.Sheets {
		f.sheets[s.Inputs] = s
	}
}

// verify finds which files are still as we wrote them.
func (f *folder) verify(ctx context.Context, jobs int) error {
	paths := slices.Collect(maps.Keys(f.written))
	contents := make([]digest, len(paths))
	err := parallel(ctx, jobs, len(paths), func(_ context.Context, i int) error {
		contents[i] = f.content(paths[i])
		return nil
	})
	for i, file := range paths {
		if contents[i] != "" && slices.Contains(f.written[file], contents[i]) {
			f.ours[file] = contents[i]
		}
	}
	return err
}

// content returns the digest of a plain file that can be read, or else "".
func (f *folder) content(file string) digest {
	if info, err := os.Lstat(f.path(file)); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	content, err := digestOfFile(f.path(file))
	if err != nil {
		return ""
	}
	return content
}

func (f *folder) exists(file string) bool {
	_, err := os.Lstat(f.path(file))
	return err == nil
}

// foreign reports whether something that we did not write has that name.
func (f *folder) foreign(file string) bool { return f.ours[file] == "" && f.exists(file) }

// stillOurs looks at a file again, since a run takes long enough for its owner to change it.
func (f *folder) stillOurs(file string) bool {
	return f.ours[file] != "" && f.content(file) == f.ours[file]
}

func (f *folder) intact(list files) bool {
	for file, content := range list {
		if f.ours[file] != content {
			return false
		}
	}
	return true
}

// card returns the card made from those inputs, if its files are all there.
func (f *folder) card(inputs digest) (card, bool) {
	c, ok := f.cards[inputs]
	return c, ok && f.intact(c.Files)
}

func (f *folder) sheet(inputs digest) (sheet, bool) {
	s, ok := f.sheets[inputs]
	return s, ok && f.intact(s.Files)
}

// finish removes our files that m does not list, and lets m take the journal's place.
func (f *folder) finish(ctx context.Context, m manifest) (removed int, err error) {
	kept := m.allFiles()
	for file := range f.ours {
		if kept[file] == "" && f.stillOurs(file) {
			if err := os.Remove(f.path(file)); err != nil {
				return removed, err
			}
			removed++
		}
	}
	data, err := m.encode()
	if err != nil {
		return removed, err
	}
	if err := f.update(ctx, manifestFile, data); err != nil {
		return removed, err
	}
	if err := f.update(ctx, buildFile, []byte(f.build+"\n")); err != nil {
		return removed, err
	}
	f.close()
	return removed, removeIfThere(f.journal.path)
}

// update writes one of the folder's own records, unless it is up to date.
func (f *folder) update(ctx context.Context, file string, data []byte) error {
	if f.content(file) == digestOfBytes(data) {
		return nil
	}
	_, err := output.WriteFile(ctx, f.path(file), writeAll(data))
	return err
}

func (f *folder) close() { f.journal.close() }

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
