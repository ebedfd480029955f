package output

import (
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Numbering names the files of a sequence.
type Numbering struct {
	Folder         string
	prefix, suffix string
	digits         int
	widens         bool // a longer sequence has more digits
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
	return Numbering{filepath.Dir(path), name[:m[0]], name[m[1]:], digits, false}, true
}

const leastDigits = 4

// InFolder numbers a count of PNG frames so that they sort in order.
func InFolder(folder string, count int) Numbering {
	return Numbering{folder, "frame-", ".png", max(leastDigits, len(strconv.Itoa(count-1))), true}
}

func (n Numbering) name(i int) string {
	return fmt.Sprintf("%s%0*d%s", n.prefix, n.digits, i, n.suffix)
}

// Path returns where file i goes.
func (n Numbering) Path(i int) string { return filepath.Join(n.Folder, n.name(i)) }

// Present yields each file there now that a sequence of this name could have, with its number.
func (n Numbering) Present() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		entries, _ := os.ReadDir(n.Folder) // if it cannot be read, writing reports why
		for _, entry := range entries {
			digits, hasPrefix := strings.CutPrefix(entry.Name(), n.prefix)
			digits, hasSuffix := strings.CutSuffix(digits, n.suffix)
			i, err := strconv.ParseUint(digits, 10, 31)
			fits := n.name(int(i)) == entry.Name() || n.widens && len(digits) >= leastDigits
			if hasPrefix && hasSuffix && err == nil && fits && !yield(filepath.Join(n.Folder, entry.Name()), int(i)) {
				return
			}
		}
	}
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

// Commit takes the files of an earlier sequence away, puts the new ones in place, and
// returns their size. If it fails, it puts the earlier ones back.
func (s *Sequence) Commit(earlier []string) (size int64, err error) {
	// An interrupt must not leave half of each series.
	unsettled.RLock()
	defer unsettled.RUnlock()
	if !s.stop() {
		return 0, context.Canceled
	}
	var moves []move
	for i, path := range earlier {
		moves = append(moves, move{path, filepath.Join(s.temp, fmt.Sprint(i, ".earlier"))})
	}
	for i := range s.count {
		temp := filepath.Join(s.temp, s.name(i))
		info, err := os.Stat(temp)
		if err != nil {
			return 0, s.Explain(err)
		}
		size += info.Size()
		moves = append(moves, move{temp, s.Path(i)})
	}
	return size, s.Explain(moveAll(moves))
}

type move struct{ from, to string }

// moveAll makes every move, or none.
func moveAll(moves []move) error {
	for i, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			for _, made := range slices.Backward(moves[:i]) {
				_ = os.Rename(made.to, made.from) // the first error is the one to report
			}
			return err
		}
	}
	return nil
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
