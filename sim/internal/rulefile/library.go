package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/lifegif/lifegif/sim/internal/rule"
)

const maxFileBytes = 64 << 20

// Library is the user's places for rule files. An installed Golly and the built-in
// rules come after them.
type Library struct {
	Inline      File  // "@RULE" sections from the pattern's own file
	Archive     fs.FS // searched at any depth
	ArchiveName string
	Folders     []Folder
	Admit       func(path string, installed bool) error // see sim.RuleOptions
}

// read is Folder.read, if Admit agrees.
func (lib Library) read(folder Folder, name string) (File, error) {
	if _, err := fs.Stat(folder.Files, name); err == nil && folder.onDisk && lib.Admit != nil {
		if err := lib.Admit(filepath.Join(folder.Name, name), folder.installed); err != nil {
			return File{}, err
		}
	}
	return folder.read(name)
}

// isFileName reports whether a name can be a file's, and is no path on any system.
func isFileName(name string) bool {
	return name != "" && len(name) <= 200 && name[0] != '.' && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" _-+.,'’()", r)
	})
}

// Parse is rule.Parse, but also finds the rules that files define. A user's file wins
// over a common name, since Golly knows no such names.
func (lib Library) Parse(text string) (rule.Rule, rule.Board, error) {
	name, suffix, _ := strings.Cut(text, ":")
	name = strings.TrimSpace(name)
	_, _, unknown := rule.Parse(name)
	if !isFileName(name) || unknown == nil && !rule.IsCommonName(name) {
		return rule.Parse(text)
	}
	lib.Folders = slices.Concat(lib.archiveFolders(), lib.Folders)
	if unknown != nil {
		lib.Folders = slices.Concat(lib.Folders, installed(), []Folder{builtIn})
	}
	r, found, err := lib.find(name)
	if !found && err == nil && unknown != nil {
		r, found, err = lib.find(lib.respell(name))
	}
	switch {
	case err != nil:
		return rule.Rule{}, rule.Board{}, err
	case !found && unknown != nil:
		return rule.Rule{}, rule.Board{}, lib.notFound(name, unknown)
	case !found:
		return rule.Parse(text)
	}
	b, err := rule.ParseBoard(suffix, r)
	if err != nil {
		return rule.Rule{}, rule.Board{}, fmt.Errorf("rule %.100q: %w", text, err)
	}
	return r, b, nil
}

// find compiles the first definition of a name. As in Golly, an earlier file that has
// only colours lends them, and "Foo-1" with none takes those of "Foo-shared".
func (lib Library) find(name string) (r rule.Rule, found bool, err error) {
	c, portable, err := lib.gather(name)
	if err != nil || c.kind == "" {
		return r, false, err
	}
	if hyphen := strings.LastIndex(name, "-"); hyphen > 0 && c.colors.Text == "" {
		shared, _, err := lib.gather(name[:hyphen] + "-shared")
		if err != nil {
			return r, false, err
		}
		c.colors = shared.colors
	}
	r, err = source{c, name, portable}.rule()
	return r, true, err
}

// gather returns the first definition of a name, with the first colours up to there.
func (lib Library) gather(name string) (c contents, portable bool, err error) {
	add := func(more contents) { c = contents{more.kind, more.body, cmp.Or(c.colors, more.colors)} }
	for f := range lib.Inline.split("@RULE") {
		if words, _ := f.cutHeading(); len(words) > 1 && words[1] == name {
			if add(f.contents()); c.kind != "" {
				return c, true, nil
			}
		}
	}
	for _, folder := range lib.Folders {
		for _, extension := range extensions {
			f, err := lib.read(folder, name+extension)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return c, false, err
			}
			if extension == ".rule" {
				add(f.contents())
			} else {
				add(contents{kind: "@" + strings.ToUpper(extension[1:]), body: f})
			}
			if c.kind != "" {
				return c, !folder.standard, nil
			}
		}
	}
	return c, false, nil
}

var extensions = []string{".rule", ".table", ".tree"}

// names returns the rules that the folders seem to hold.
func (lib Library) names() (names []string) {
	for _, folder := range lib.Folders {
		entries, _ := fs.ReadDir(folder.Files, ".") // one that cannot be listed has no names to offer
		for _, e := range entries {
			extension := path.Ext(e.Name())
			if name := strings.TrimSuffix(e.Name(), extension); slices.Contains(extensions, extension) && isFileName(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// respell returns the name of a file that differs from name only in case and in what parts its words.
func (lib Library) respell(name string) string {
	for _, other := range lib.names() {
		if rule.Fold(other) == rule.Fold(name) {
			return other
		}
	}
	return name
}

func (lib Library) notFound(name string, unknown error) error {
	var places []string
	if lib.Inline.Path != "" {
		places = append(places, lib.Inline.Path)
	}
	for _, folder := range lib.Folders {
		places = append(places, folder.Name)
	}
	hint := "; --rule-dir names another folder"
	if near := rule.Nearest(name, append(rule.Names(), lib.names()...)); near != "" {
		hint = fmt.Sprintf("; did you mean %q?", near)
	} else if len(installed()) == 0 {
		hint = " (Golly is not installed)" + hint
	}
	if errors.Is(unknown, rule.ErrUnknownName) {
		unknown = fmt.Errorf("rule %q: %w", name, rule.ErrUnknownName)
	}
	return fmt.Errorf("%w; looked for %s.rule in %s%s", unknown, name, strings.Join(places, ", "), hint)
}

// Names returns the names of the built-in rules.
func Names() []string { return Library{Folders: []Folder{builtIn}}.names() }
