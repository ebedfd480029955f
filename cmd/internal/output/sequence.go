package output

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Numbering names the files of a sequence.
type Numbering struct {
	Folder         string
	prefix, suffix string
	digits         int
}

var numberMark = regexp.MustCompile(`%(0\d{1,2})?d`)

// ParseNumbering reads a path whose last part has %d or %04d in it.
func ParseNumbering(path string) (Numbering, bool) {
	name := filepath.Base(path)
	m := numberMark.FindStringSubmatchIndex(name)
	if m == nil {
		return Numbering{}, false
	}
	digits, _ := strconv.Atoi(strings.Trim(name[m[0]:m[1]], "%d")) // none for a bare %d
	return Numbering{filepath.Dir(path), name[:m[0]], name[m[1]:], digits}, true
}

// InFolder numbers a count of PNG frames so that they sort in order.
func InFolder(folder string, count int) Numbering {
	return Numbering{folder, "frame-", ".png", max(4, len(strconv.Itoa(count-1)))}
}

func (n Numbering) name(i int) string {
	return fmt.Sprintf("%s%0*d%s", n.prefix, n.digits, i, n.suffix)
}

// Path returns where file i goes.
func (n Numbering) Path(i int) string { return filepath.Join(n.Folder, n.name(i)) }

// Index returns the number of the file of that name, if the name has the sequence's form.
func (n Numbering) Index(name string) (int, bool) {
	digits, hasPrefix := strings.CutPrefix(name, n.prefix)
	digits, hasSuffix := strings.CutSuffix(digits, n.suffix)
	i, err := strconv.ParseUint(digits, 10, 31)
	return int(i), hasPrefix && hasSuffix && err == nil
}

// Replaced returns the files there now that a sequence of count files would replace.
func (n Numbering) Replaced(count int) (paths []string) {
	entries, _ := os.ReadDir(n.Folder) // if it cannot be read, writing reports why
	for _, entry := range entries {
		if i, ok := n.Index(entry.Name()); ok && i < count && n.name(i) == entry.Name() {
			paths = append(paths, n.Path(i))
		}
	}
	return paths
}

// unsettled is held, shared, while the many files of a sequence are moved or removed.
var unsettled sync.RWMutex

// Settle waits until no sequence is half in place or half removed, and lets none
// start. It is the last call of a program that exits with work still running.
func Settle() { unsettled.Lock() }

// Sequence is a series of numbered files in the making. They gather in a
// temporary folder, so an older series stays whole until the new one is.
type Sequence struct {
	Numbering
	temp  string
	made  newFolders
	count int
	stop  func() bool
}

// CreateSequence prepares to write numbered files, making their folder if need be.
func CreateSequence(ctx context.Context, n Numbering) (*Sequence, error) {
	s := &Sequence{Numbering: n, temp: tempName(n.Folder)}
	var err error
	if s.made, err = makeFolder(s.temp); err != nil {
		return nil, s.Explain(err)
	}
	s.stop = context.AfterFunc(ctx, s.remove)
	return s, nil
}

// Create opens file i. It suits encode.NewSequence.
func (s *Sequence) Create(i int) (io.WriteCloser, error) {
	s.count = i + 1
	return os.Create(filepath.Join(s.temp, s.name(i)))
}

// Commit puts the files in place. It returns their size, and how many files of
// an earlier sequence are left beside them.
func (s *Sequence) Commit() (size int64, stale int, err error) {
	// An interrupt must not leave half of each series.
	unsettled.RLock()
	defer unsettled.RUnlock()
	if !s.stop() {
		return 0, 0, context.Canceled
	}
	for i := range s.count {
		temp := filepath.Join(s.temp, s.name(i))
		info, err := os.Stat(temp)
		if err == nil {
			err = os.Rename(temp, s.Path(i))
		}
		if err != nil {
			return 0, 0, explain(s.Path(i), err)
		}
		size += info.Size()
	}
	entries, err := os.ReadDir(s.Folder)
	for _, entry := range entries {
		if i, ok := s.Index(entry.Name()); ok && (i >= s.count || s.name(i) != entry.Name()) {
			stale++
		}
	}
	return size, stale, s.Explain(err)
}

// Discard removes whatever was not committed. It is meant to be deferred.
func (s *Sequence) Discard() {
	s.stop()
	s.remove()
}

func (s *Sequence) remove() {
	unsettled.RLock()
	defer unsettled.RUnlock()
	_ = os.RemoveAll(s.temp)
	s.made.removeEmpty()
}

// Explain words a failure to write in terms of the folder.
func (s *Sequence) Explain(err error) error { return explain("in "+s.Folder, err) }
