package gallery

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/examples"
)

var (
	// A file with one of these extensions claims to be a pattern, so it is an error if it is none.
	patternExtensions = strings.Fields(".rle .cells .lif .life .l .mc .mcl")
	// These hold patterns often, but other things too.
	tableExtensions = strings.Fields(".csv .tsv .txt")
	// A scan does not even open these.
	otherExtensions = strings.Fields(`.png .apng .gif .jpg .jpeg .bmp .tif .tiff .webp .svg .ico .mp4 .webm .mov .pdf
		.html .htm .css .js .md .py .lua .pl .go .sh .exe .rule .table .tree .colors .icons .zip .tar .tgz .7z .xz`)
)

// source is a file that may hold a seed.
type source struct {
	path    string // on disk, or the name of a built-in
	member  string // its name in the archive at path, if it is in one
	archive fs.FS  // that archive
	builtIn bool
	named   bool // by the user, and not found by a scan
	size    int64
	open    func() (io.ReadCloser, error)
}

func (s source) String() string {
	if s.member != "" {
		return filepath.ToSlash(s.path) + "/" + s.member
	}
	return filepath.ToSlash(s.path)
}

// split returns the file's own name without its extension, and the extension in lower case.
func (s source) split() (stem, extension string) {
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(s.String(), `\`, "/")), ".gz")
	extension = path.Ext(name)
	return strings.TrimSuffix(name, extension), strings.ToLower(extension)
}

func (s source) stem() string {
	stem, _ := s.split()
	return stem
}

func (s source) hasExtension(list []string) bool {
	_, extension := s.split()
	return slices.Contains(list, extension)
}

// unreadable is a source that fails in its turn, while the rest go on.
func unreadable(path, member string, err error) source {
	return source{path: path, member: member, named: true, open: func() (io.ReadCloser, error) { return nil, err }}
}

// findings is what a scan found, in an order that repeats.
type findings struct {
	sources  []source
	skipped  int
	archives []io.Closer
	seen     map[string]bool
}

func (f *findings) close() {
	for _, archive := range f.archives {
		_ = archive.Close() // it was only read
	}
}

// scan lists the sources under paths, but for those in the output folder. A path
// that is missing is an error, or a slip of the finger would remove its cards.
func scan(ctx context.Context, paths []string, out string) (*findings, error) {
	f := &findings{seen: map[string]bool{}}
	if len(paths) == 0 {
		for _, name := range flags.PatternNames() {
			f.addBuiltIn(name)
		}
	}
	for _, given := range paths {
		info, err := os.Stat(given)
		switch {
		case errors.Is(err, fs.ErrNotExist) && slices.Contains(flags.PatternNames(), strings.ToLower(given)):
			f.addBuiltIn(strings.ToLower(given))
		case errors.Is(err, fs.ErrNotExist):
			return f, flags.NoSeedError{Name: given}
		case err != nil:
			return f, err
		case info.IsDir():
			f.addFolder(ctx, given, out)
		case !info.Mode().IsRegular():
			return f, flags.Usagef("%s is a pipe or a device, but a gallery reads each seed twice; save it to a file", given)
		default:
			f.addFile(filepath.Clean(given), info, true)
		}
	}
	return f, ctx.Err()
}

func (f *findings) add(s source) {
	switch {
	case f.seen[s.String()]:
	case !s.named && s.hasExtension(otherExtensions):
		f.skipped++
	default:
		f.seen[s.String()] = true
		f.sources = append(f.sources, s)
	}
}

func (f *findings) addBuiltIn(name string) {
	f.add(source{path: name, builtIn: true, named: true,
		open: func() (io.ReadCloser, error) { return examples.Patterns.Open(name + ".rle") }})
}

func (f *findings) addFile(path string, info fs.FileInfo, named bool) {
	if strings.EqualFold(filepath.Ext(path), ".zip") {
		f.addArchive(path)
		return
	}
	f.add(source{path: path, named: named, size: info.Size(), open: func() (io.ReadCloser, error) { return os.Open(path) }})
}

// addFolder follows links to files, but not to folders, which may lead in a circle.
func (f *findings) addFolder(ctx context.Context, dir, out string) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		f.add(unreadable(dir, "", err))
	}
	isOut := output.Same(dir, out)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case ctx.Err() != nil:
			return
		case isOut && (name == manifestFile || slices.Contains(subfolders, name)), hidden(name), entry.IsDir() && output.Same(path, out):
			f.skipped++
		case entry.IsDir():
			f.addFolder(ctx, path, out)
		default:
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				f.addFile(path, info, false)
			} else {
				f.skipped++
			}
		}
	}
}

// hidden knows dot files, and the folder of them that macOS adds to an archive.
func hidden(name string) bool {
	return name == "__MACOSX" || strings.HasPrefix(name, ".") && name != "." && name != ".."
}
