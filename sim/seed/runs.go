package seed

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// statesPerPrefix is the number of letters, A to X. A prefix adds a multiple of it.
const statesPerPrefix = 24

// A runReader reads the runs of RLE and of MCell, which differ only in their prefixes.
type runReader struct {
	*draft
	firstPrefix, lastPrefix byte
	shouted                 bool  // "B" and "O" stand for "b" and "o"
	x, y, count             int64 // a count may be parted from its letter by a line end
	counted                 bool
}

// readRuns reads an RLE's body. It returns the offset at which that ends, and whether
// it does so with "!".
func (d *draft) readRuns(body source.Span) (end int, closed bool, err error) {
	r := runReader{draft: d, firstPrefix: 'p', lastPrefix: 'y'}
	if runs, _, _ := strings.Cut(body.Text, "!"); d.Rule.States() == 2 && d.markStates == 0 {
		r.shouted = strings.Contains(runs, "O") && !strings.Contains(runs, "A")
	}
	if len(body.Text) > tallyFrom {
		if at, over := r.tally(body.Text); over {
			return 0, false, d.file.Errorf(body.At+at, "found more than %d live cells, but %w", maxLiveCells, errTooManyCells)
		}
	}
	// A soup takes about 45 bytes for each strip of 64 cells.
	d.cells.Grow(min(len(body.Text), 64<<20) / 36)
	if end, closed, err = r.read(body); err == nil && !closed && r.counted {
		err = d.file.Errorf(body.Trim().End()-1, "found a count at the end of the file, but no letter after it; the file may be cut short")
	}
	return end, closed, err
}

// tallyFrom is the size past which a body's cells are counted before they are kept.
// Rows of one cell take 16 times their text to keep.
const tallyFrom = 8 << 20

// tally finds the run, if any, at which the plainly live cells pass the limit.
func (r *runReader) tally(text string) (at int, over bool) {
	var live, count int64
	for i := 0; i < len(text) && text[i] != '!'; i++ {
		switch c := text[i]; {
		case c >= '0' && c <= '9':
			count = min(count*10+int64(c-'0'), maxLiveCells+1)
		case c == '#':
			comment, _, _ := strings.Cut(text[i:], "\n")
			i += len(comment)
		case c == 'o' || c == 'A':
			if live, count = live+max(count, 1), 0; live > maxLiveCells {
				return i, true
			}
		case c > ' ':
			count = 0
		}
	}
	return 0, false
}

func (r *runReader) read(body source.Span) (end int, closed bool, err error) {
	text := body.Text
	for i := 0; i < len(text); i++ {
		if !r.counted {
			if i += r.readShortRuns(text[i:]); i == len(text) {
				break
			}
		}
		switch c := text[i]; {
		case c >= '0' && c <= '9':
			if r.count > sim.Reach/10 {
				start := len(strings.TrimRight(text[:i], "0123456789"))
				return 0, false, r.file.Errorf(body.At+start, "found a count past 2^60, but a run is never that long")
			}
			r.count, r.counted = r.count*10+int64(c-'0'), true
		case c <= ' ' || c == '"':
		case c == '!':
			return body.At + i + 1, true, nil
		case c == '#' && (i == 0 || text[i-1] <= ' '):
			comment, _, _ := strings.Cut(text[i:], "\n")
			i += len(comment)
		default:
			size, err := r.readRun(body.From(i))
			if err != nil {
				return 0, false, err
			}
			i += size - 1
		}
	}
	return body.End(), false, nil
}

// readShortRuns is the fast path, for runs of up to nine "b" or "o". It returns how
// many bytes it read.
//
// In a soup, whether a run has a count cannot be predicted, and a branch on it costs
// more than the rest of the work. So the count, the advance and the cells are all
// computed without one, and the cells are gathered in a word before the builder sees them.
func (r *runReader) readShortRuns(text string) int {
	const longest = 9
	i := 0
	for r.x < sim.Reach-64 && r.live < maxLiveCells-64 {
		var word uint64
		var width uint
		for ; width <= 64-longest && i+1 < len(text); i++ {
			n := uint(shortCounts[text[i]])
			hasCount := (n + 15) >> 4
			letter := text[i+int(hasCount)]
			if !plainLetters[letter] {
				break
			}
			n += 1 - hasCount
			alive := -uint64(letter & 1) // "o" is odd, and "b" even
			word |= (1<<(n&63) - 1) & alive << (width & 63)
			width += n
			i += int(hasCount)
		}
		r.cells.Add(cell.Strip{X: r.x, Y: r.y, Bits: word, State: sim.Alive})
		r.x, r.live = r.x+int64(width), r.live+int64(bits.OnesCount64(word))
		if width <= 64-longest {
			break
		}
	}
	return i
}

var (
	shortCounts  = [256]uint8{'1': 1, '2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9}
	plainLetters = [256]bool{'b': true, 'o': true}
)

// readRun applies the count to the letter that starts text, and returns the letter's size.
func (r *runReader) readRun(text source.Span) (size int, err error) {
	n := int64(1)
	if r.counted {
		n, r.count, r.counted = r.count, 0, false
	}
	state, size := r.letter(text.Text)
	switch {
	case text.Text[0] != '$' && size == 0:
		_, size = utf8.DecodeRuneInString(text.Text)
		return 0, r.file.Errorf(text.At, `found %q, but a run is a count and then b (dead), o (alive) or $ (next row), and "!" ends them`, text.Text[:size])
	case n == 0:
		return 0, r.file.Errorf(text.At, "found a count of 0, which some programs read as 1 and some as none; mend or remove it")
	case text.Text[0] == '$':
		r.x, r.y, size = 0, r.y+n, 1
	default:
		err = r.addRun(r.x, r.y, n, state)
		r.x += n
	}
	if err == nil && max(r.x, r.y) > sim.Reach {
		err = sim.ErrTooFar
	}
	if err != nil {
		return 0, r.file.Errorf(text.At, "%w", err)
	}
	return size, nil
}

// letter returns the state that starts text and its size, which is 0 if there is none.
func (r *runReader) letter(text string) (state, size int) {
	isCapital := func(c byte) bool { return c >= 'A' && c <= 'X' }
	switch c := text[0]; {
	case c >= r.firstPrefix && c <= r.lastPrefix && len(text) > 1 && isCapital(text[1]):
		return statesPerPrefix*int(c-r.firstPrefix+1) + int(text[1]-'A'+1), 2
	case c == 'b', c == '.', c == 'B' && r.shouted:
		return 0, 1
	case c == 'o', c == '*', c == 'O' && r.shouted:
		return 1, 1
	case c >= 'x' && c <= 'z' && r.Rule.States() == 2: // some collections mark cells with these
		return 1, 1
	case isCapital(c):
		return int(c - 'A' + 1), 1
	}
	return 0, 0
}
