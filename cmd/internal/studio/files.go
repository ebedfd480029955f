package studio

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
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
// may name. An upload never changes: its address is a digest of its content, and then its name.
type files struct {
	folder string
	named  map[string]bool   // the paths on the command line
	piped  map[string]upload // what came through its pipes, by name

	mu    sync.Mutex
	sizes map[string]int64 // of the uploads, by address
}

// upload is a file that the studio keeps.
type upload struct {
	Name    string `json:"name"` // as a flag gives it
	Address string `json:"address"`
	Drawn   bool   `json:"drawn"`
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
			file, err := f.addPipe(s.Name+".txt", path)
			if err != nil {
				return r, err
			}
			f.piped[file.Name] = file
			r = r.With(s.Name, file.Name)
		}
	}
	return r, nil
}

func (f *files) addPipe(name, path string) (upload, error) {
	if path == "-" {
		return f.add(name, os.Stdin)
	}
	pipe, err := os.Open(path)
	if err != nil {
		return upload{}, err
	}
	defer pipe.Close()
	return f.add(name, pipe)
}

func (f *files) add(name string, content io.Reader) (upload, error) {
	if !filepath.IsLocal(name) || filepath.Base(name) != name || name != console.Clean(name) {
		return upload{}, fmt.Errorf("%q cannot be a file's name here; rename it", name)
	}
	temp, err := os.CreateTemp(f.folder, ".upload-")
	if err != nil {
		return upload{}, err
	}
	defer os.Remove(temp.Name())
	digest := sha256.New()
	size, err := io.Copy(io.MultiWriter(temp, digest), io.LimitReader(content, maxFileBytes+1))
	if err := errors.Join(err, temp.Close()); err != nil {
		return upload{}, err
	}
	if size > maxFileBytes {
		return upload{}, errFileTooLarge
	}
	file := upload{Name: name, Address: fmt.Sprintf("%.8x/%s", digest.Sum(nil), name)}
	if strings.HasPrefix(name, "-") || !strings.Contains(name, ".") {
		file.Name = "./" + name // or it might be taken for a flag, standard input or something built in
	}
	return file, f.keep(file, temp.Name(), size)
}

// keep moves a temporary file to its address.
func (f *files) keep(file upload, temp string, size int64) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, ok := f.sizes[file.Address]; ok {
		return nil
	}
	total := size
	for _, n := range f.sizes {
		total += n
	}
	if total > maxTotalBytes {
		return errFull
	}
	path := f.path(file)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.Rename(temp, path)); err != nil {
		return err
	}
	f.sizes[file.Address] = size
	return nil
}

func (f *files) path(file upload) string { return filepath.Join(f.folder, file.Address) }

func (f *files) holds(address string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, ok := f.sizes[address]
	return ok
}

// uploads returns those that a call may name, given the address that it has for each name.
func (f *files) uploads(addresses map[string]string) map[string]upload {
	found := maps.Clone(f.piped)
	for name, address := range addresses {
		if f.holds(address) {
			found[name] = upload{Name: name, Address: address}
		}
	}
	return found
}

// locate returns r with the real paths of its uploads, or an error if it names any other file.
func (f *files) locate(r request.Request, uploads map[string]upload) (request.Request, error) {
	for _, s := range r.Given() {
		flag, _ := request.Named(s.Name)
		if flag.Path == "" || s.Name == "ffmpeg" {
			continue
		}
		paths := slices.Clone(s.Values)
		for i, name := range paths {
			file, uploaded := uploads[name]
			switch {
			case uploaded:
				paths[i] = f.path(file)
			case !f.named[name] && (name == "-" || flag.NamesFile(name, "")):
				return r, fmt.Errorf("the studio reads only the files that you hand it, and %q is not one; drop it on the page", name)
			}
		}
		r = r.With(s.Name, paths...)
	}
	return r, nil
}

// hideFolder makes a message speak of uploads by their names.
func (f *files) hideFolder(message string) string {
	if !strings.Contains(message, f.folder) {
		return message
	}
	return regexp.MustCompile(regexp.QuoteMeta(f.folder)+`[/\\]([0-9a-f]{16}[/\\])?`).ReplaceAllString(message, "")
}

func (f *files) upload(w http.ResponseWriter, r *http.Request) {
	file, err := f.add(r.PathValue("name"), r.Body)
	if err != nil {
		http.Error(w, f.hideFolder(err.Error()), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(file) // the page may have gone
}

func (f *files) download(w http.ResponseWriter, r *http.Request) {
	if address := r.PathValue("address"); f.holds(address) {
		attach(w, r, f.path(upload{Address: address}))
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
