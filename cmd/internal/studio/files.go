package studio

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/request"
)

const (
	maxFileBytes  = 64 << 20
	maxTotalBytes = 1 << 30
)

var (
	errFileTooLarge = errors.New("the studio takes files of up to 64 MiB; name a larger one on the command line")
	errFull         = errors.New("the studio holds 1 GiB of files, which is its limit; start it again to clear them")
)

// files are those that the user has handed over, and the only ones that a request
// may name. The page and the command know an upload by its name alone.
type files struct {
	folder string
	named  map[string]bool // the paths on the command line

	mu    sync.Mutex
	sizes map[string]int64 // of the uploads, by name
}

// adopt hands over the files of a command line. What comes through a pipe becomes
// an upload, since it will be read many times; the request returned names that.
func (f *files) adopt(r request.Request) (request.Request, error) {
	for _, s := range r.Given() {
		if flag, _ := request.Named(s.Name); flag.Path == "" {
			continue
		}
		for _, path := range s.Values {
			if info, err := os.Stat(path); path != "-" && (err != nil || info.Mode()&os.ModeNamedPipe == 0) {
				f.named[path] = true
				continue
			}
			name := s.Name + ".txt"
			if err := f.addPipe(name, path); err != nil {
				return r, err
			}
			r = r.With(s.Name, name)
		}
	}
	return r, nil
}

func (f *files) addPipe(name, path string) error {
	if path == "-" {
		return f.add(name, os.Stdin)
	}
	pipe, err := os.Open(path)
	if err != nil {
		return err
	}
	defer pipe.Close()
	return f.add(name, pipe)
}

func (f *files) add(name string, content io.Reader) error {
	if !filepath.IsLocal(name) || filepath.Base(name) != name || name != console.Clean(name) {
		return fmt.Errorf("%q cannot be a file's name here; rename it", name)
	}
	// A preview may be reading an older file of this name.
	temp, err := os.CreateTemp(f.folder, ".upload-")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	size, err := io.Copy(temp, io.LimitReader(content, maxFileBytes+1))
	if err := errors.Join(err, temp.Close()); err != nil {
		return err
	}
	if size > maxFileBytes {
		return errFileTooLarge
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	total := size - f.sizes[name]
	for _, n := range f.sizes {
		total += n
	}
	if total > maxTotalBytes {
		return errFull
	}
	if err = os.Rename(temp.Name(), filepath.Join(f.folder, name)); err == nil {
		f.sizes[name] = size
	}
	return err
}

func (f *files) uploaded(name string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, ok := f.sizes[name]
	return ok
}

// locate returns r with the real paths of its uploads, or an error if it names any other file.
func (f *files) locate(r request.Request) (request.Request, error) {
	for _, s := range r.Given() {
		flag, _ := request.Named(s.Name)
		if flag.Path == "" || s.Name == "ffmpeg" {
			continue
		}
		paths := slices.Clone(s.Values)
		for i, name := range paths {
			switch {
			case f.uploaded(name):
				paths[i] = filepath.Join(f.folder, name)
			case !f.named[name] && (name == "-" || flag.NamesFile(name, "")):
				return r, fmt.Errorf("the studio reads only the files that you hand it, and %q is not one; drop it on the page", name)
			}
		}
		r = r.With(s.Name, paths...)
	}
	return r, nil
}

// needed lists the uploads that a request names.
func (f *files) needed(r request.Request) (names []string) {
	for _, s := range r.Given() {
		if flag, _ := request.Named(s.Name); flag.Path != "" && f.uploaded(s.Values[0]) {
			names = append(names, s.Values[0])
		}
	}
	return names
}

// hideFolder makes a message speak of uploads by their names.
func (f *files) hideFolder(message string) string {
	return strings.ReplaceAll(message, f.folder+string(filepath.Separator), "")
}

func (f *files) upload(w http.ResponseWriter, r *http.Request) {
	if err := f.add(r.PathValue("name"), r.Body); err != nil {
		http.Error(w, f.hideFolder(err.Error()), http.StatusBadRequest)
	}
}

func (f *files) download(w http.ResponseWriter, r *http.Request) {
	if name := r.PathValue("name"); f.uploaded(name) {
		attach(w, r, filepath.Join(f.folder, name))
	} else {
		http.NotFound(w, r)
	}
}

// attach sends a file to be saved, and never to be shown as a page.
func attach(w http.ResponseWriter, r *http.Request, path string) {
	file, err := os.Open(path)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filepath.Base(path)}))
	w.Header().Set("Cache-Control", "no-store")
	http.ServeContent(w, r, "", time.Time{}, file)
}
