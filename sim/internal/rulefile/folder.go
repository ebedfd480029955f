package rulefile

import (
	"cmp"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Folder is a place that may hold rule files.
type Folder struct {
	Name     string // for messages
	Files    fs.FS
	standard bool // Golly has its rules

	onDisk, installed bool
}

// Dirs returns folders on the disk, each once.
func Dirs(paths ...string) (folders []Folder) {
	for _, path := range paths {
		path = filepath.Clean(path)
		if !slices.ContainsFunc(folders, func(f Folder) bool { return f.Name == path }) {
			folders = append(folders, Folder{Name: path, Files: os.DirFS(path), onDisk: true})
		}
	}
	return folders
}

// archiveFolders returns the top of the archive, and its other folders that hold a rule.
func (lib Library) archiveFolders() (folders []Folder) {
	if lib.Archive == nil {
		return nil
	}
	top := cmp.Or(lib.ArchiveName, "the archive")
	folders, seen := []Folder{{Name: top, Files: lib.Archive}}, map[string]bool{".": true}
	// What cannot be listed holds no rule that could be read.
	_ = fs.WalkDir(lib.Archive, ".", func(name string, _ fs.DirEntry, _ error) error {
		if dir := path.Dir(name); slices.Contains(extensions, path.Ext(name)) && !seen[dir] {
			if files, err := fs.Sub(lib.Archive, dir); err == nil {
				folders, seen[dir] = append(folders, Folder{Name: top + "/" + dir, Files: files}), true
			}
		}
		return nil
	})
	return folders
}

//go:embed builtin
var builtInFiles embed.FS

var builtIn = func() Folder {
	files, _ := fs.Sub(builtInFiles, "builtin") // the name is a valid one
	return Folder{Name: "lifegif's own rules", Files: files, standard: true}
}()

// installed returns Golly's folders of rules: the user's, and then those that it came with.
var installed = sync.OnceValue(func() (folders []Folder) {
	var paths []string
	if home, err := os.UserHomeDir(); err == nil {
		paths = append(paths, filepath.Join(home, ".golly", "Rules"))
	}
	if config, err := os.UserConfigDir(); err == nil { // on macOS and Windows
		paths = append(paths, filepath.Join(config, "Golly", "Rules"))
	}
	users := len(paths)
	for _, name := range []string{"golly", "bgolly"} {
		if program, err := exec.LookPath(name); err == nil {
			paths = append(paths, filepath.Join(program, "..", "Rules"), filepath.Join(program, "..", "..", "share", "golly", "Rules"))
		}
	}
	applications, _ := filepath.Glob("/Applications/[Gg]olly*/Rules") // the pattern is a valid one
	paths = append(append(paths, applications...), "/usr/local/share/golly/Rules", "/usr/share/golly/Rules")
	for _, f := range Dirs(paths...) {
		if _, err := os.Stat(f.Name); err == nil {
			f.installed, f.standard = true, !slices.Contains(paths[:users], f.Name)
			folders = append(folders, f)
		}
	}
	return folders
})

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// read returns a file. The error wraps fs.ErrNotExist if there is no plain file of that name.
func (folder Folder) read(name string) (File, error) {
	path := filepath.Join(folder.Name, name)
	if info, err := fs.Stat(folder.Files, name); err != nil || !info.Mode().IsRegular() {
		return File{}, fs.ErrNotExist
	}
	f, err := folder.Files.Open(name)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxFileBytes+1))
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	if len(data) > maxFileBytes {
		return File{}, fmt.Errorf("%s: it holds more than %d MiB, the most that a rule file may", path, maxFileBytes>>20)
	}
	return File{Path: path, Text: lineEnds.Replace(string(data))}, nil
}
