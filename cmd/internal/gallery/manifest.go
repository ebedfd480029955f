package gallery

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/lifegif/lifegif/cmd/internal/report"
)

const (
	manifestFormat = "lifegif gallery"
	// manifestVersion goes up when an older lifegif would misread a manifest. A new key alone does not raise it.
	manifestVersion = 1
)

var errNotAManifest = errors.New("it is not a manifest that lifegif wrote, so it is left alone; move it away, or choose another folder with -o")

// manifest is manifest.json. Its keys are a promise, which docs/gallery.md spells out.
type manifest struct {
	Format   string  `json:"format"`
	Version  int     `json:"version"`
	Lifegif  string  `json:"lifegif"`
	Title    string  `json:"title"`
	Patterns []card  `json:"patterns"`
	Sheets   []sheet `json:"sheets"`
	Files    files   `json:"files"` // the page
}

// files holds the digests of files that lifegif wrote, by their paths in the folder.
type files map[string]digest

// card is all that is known of one seed. It has either a rendering or an error.
type card struct {
	Source     string        `json:"source"`
	Duplicates []string      `json:"duplicates,omitempty"`
	Name       string        `json:"name"`
	Cycle      *report.Cycle `json:"cycle"`
	Seamless   bool          `json:"seamless"`
	Error      string        `json:"error,omitempty"`
	*Rendering
	Notes []string `json:"notes,omitempty"`
	// Inputs is the digest of all that the card was made from. It is empty after a failure that may not recur.
	Inputs digest `json:"inputs,omitempty"`
	Files  files  `json:"files,omitempty"`
}

// Rendering is the part of a card that a failure lacks. It is exported only so that JSON can fill it in.
type Rendering struct {
	Output     string    `json:"output"`
	Poster     string    `json:"poster"`
	Cells      string    `json:"cells"`
	Command    string    `json:"command"`
	Author     string    `json:"author"`
	Comments   []string  `json:"comments"`
	Rule       string    `json:"rule"`
	Edges      string    `json:"edges"`
	Board      *[2]int64 `json:"board"`
	Bounds     [2]int64  `json:"bounds"`
	Population int64     `json:"population"`
	AsGiven    bool      `json:"as_given"`
	Width      int       `json:"width"`
	Height     int       `json:"height"`
	Frames     int       `json:"frames"`
	Duration   float64   `json:"duration"`
	Bytes      int64     `json:"bytes"`
	Start      int64     `json:"start"`
	Step       int64     `json:"step"`
	PosterAt   int64     `json:"poster_generation"`
}

// sheet is one page of the contact sheet.
type sheet struct {
	Output string `json:"output"`
	Inputs digest `json:"inputs"`
	Files  files  `json:"files"`
}

// shown returns the cards that did not fail.
func (m manifest) shown() []card {
	return slices.DeleteFunc(slices.Clone(m.Patterns), func(c card) bool { return c.Error != "" })
}

// allFiles gathers every file that the manifest vouches for.
func (m manifest) allFiles() files {
	all := files{}
	maps.Copy(all, m.Files)
	for _, c := range m.Patterns {
		maps.Copy(all, c.Files)
	}
	for _, s := range m.Sheets {
		maps.Copy(all, s.Files)
	}
	return all
}

func (m manifest) encode() ([]byte, error) {
	var text bytes.Buffer
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	err := enc.Encode(m)
	return text.Bytes(), err
}

func decodeManifest(data []byte) (m manifest, err error) {
	// The head is read first, since a later version may have changed all the rest.
	var head struct {
		Format  string
		Version int
	}
	if json.Unmarshal(data, &head) != nil || head.Format != manifestFormat || head.Version < 1 {
		return m, errNotAManifest
	}
	if head.Version > manifestVersion {
		return m, fmt.Errorf("it is of version %d, from a later lifegif, and this one reads up to version %d; "+
			"upgrade lifegif, or choose another folder with -o", head.Version, manifestVersion)
	}
	if err = json.Unmarshal(data, &m); err == nil {
		err = m.check()
	}
	if err != nil {
		return m, fmt.Errorf("it is damaged (%w); restore it, or choose another folder with -o", err)
	}
	return m, nil
}

var galleryPath = sync.OnceValue(func() *regexp.Regexp { // too slow to compile at every start
	return regexp.MustCompile(`^(index\.html|(cards|posters|cells|sheets)/[\pL\pM\pN_][\pL\pM\pN_.-]*)$`)
})

// check refuses a path that no gallery would have, and a card that is not whole.
func (m manifest) check() error {
	for _, file := range slices.Sorted(maps.Keys(m.allFiles())) {
		if !galleryPath().MatchString(file) || !filepath.IsLocal(file) {
			return fmt.Errorf("%q is no path in a gallery", file)
		}
	}
	for _, c := range m.Patterns {
		if c.Error == "" && (c.Rendering == nil || c.Cycle == nil || !c.Files.hold(c.Output, c.Poster, c.Cells)) {
			return fmt.Errorf("the entry for %q names files that it does not list", c.Source)
		}
	}
	for _, s := range m.Sheets {
		if !s.Files.hold(s.Output) {
			return fmt.Errorf("the sheet %q is not listed in its files", s.Output)
		}
	}
	return nil
}

func (f files) hold(paths ...string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool { return f[path] == "" })
}
