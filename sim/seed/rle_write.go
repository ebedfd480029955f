package seed

import (
	"bufio"
	"fmt"
	"io"
	"math/bits"
	"strconv"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

const rleLineLength = 70

func writeRLE(w io.Writer, s Seed) error {
	out := bufio.NewWriterSize(w, 1<<16)
	p := s.inGolly()
	box := p.Bounds()
	// Golly heeds this line only at the very top.
	if box.X != 0 || box.Y != 0 || s.Board != (sim.Board{}) || s.OddStart {
		fmt.Fprintf(out, "#CXRLE Pos=%d,%d", box.X, box.Y)
		if s.OddStart {
			fmt.Fprint(out, " Gen=1")
		}
		fmt.Fprintln(out)
	}
	writeCredits(out, s, "#N ", "#O ", "#C ")
	fmt.Fprintf(out, "x = %d, y = %d, rule = %s\n", box.W, box.H, s.ruleText())

	runs := runWriter{out: out, letters: []string{"b", "o"}}
	p = p.Moved(-box.X, -box.Y)
	if s.Rule.States() > 2 || cell.MaxState(p) > sim.Alive {
		runs.letters = stateLetters()
		for at, state := range p.Cells() {
			runs.add(at.X, at.Y, 1, state)
		}
	} else {
		for strip := range cell.Strips(p) {
			runs.addStrip(strip)
		}
	}
	runs.settle()
	runs.put(1, "!")
	runs.endLine()
	if file, _ := rule.Rule(s.Rule).FromFile(); file != "" {
		fmt.Fprint(out, "\n", file)
	}
	return out.Flush()
}

// stateLetters returns ".", "A" to "X", "pA" to "pX", and so on, by state.
func stateLetters() []string {
	letters := []string{"."}
	for i := range 255 {
		letter := string(rune('A' + i%statesPerPrefix))
		if i >= statesPerPrefix {
			letter = string(rune('p'+i/statesPerPrefix-1)) + letter
		}
		letters = append(letters, letter)
	}
	return letters
}

// A runWriter takes cells in reading order. It holds back the last run, which the next
// cells may lengthen.
type runWriter struct {
	out     *bufio.Writer // keeps the first error for Flush
	letters []string
	x, y    int64 // just past the held run
	held    int64
	state   sim.State
	line    [rleLineLength + 32]byte
	length  int
}

func (w *runWriter) addStrip(s cell.Strip) {
	for x, word := s.X, s.Bits; word != 0; {
		gap := bits.TrailingZeros64(word)
		n := bits.TrailingZeros64(^(word >> gap))
		w.add(x+int64(gap), s.Y, int64(n), s.State)
		x, word = x+int64(gap+n), word>>(gap+n)
	}
}

func (w *runWriter) add(x, y, n int64, state sim.State) {
	if x != w.x || y != w.y || state != w.state {
		w.settle()
		if y > w.y {
			w.put(y-w.y, "$")
			w.x = 0
		}
		if x > w.x {
			w.put(x-w.x, w.letters[sim.Dead])
		}
	}
	w.x, w.y, w.held, w.state = x+n, y, w.held+n, state
}

func (w *runWriter) settle() {
	if w.held > 0 {
		w.put(w.held, w.letters[w.state])
		w.held = 0
	}
}

// A count is the digits that stand before a run's letter. A run of 1 has none.
type count struct {
	digits [3]byte
	length uint8
}

var writtenCounts = func() (counts [256]count) {
	for n := 2; n < len(counts); n++ {
		counts[n].length = uint8(copy(counts[n].digits[:], strconv.Itoa(n)))
	}
	return counts
}()

// put writes one run. A short one takes no branch on how many digits it has, which in
// a soup could not be predicted: three are written, and the spare ones written over.
func (w *runWriter) put(n int64, letter string) {
	if n < int64(len(writtenCounts)) && len(letter) == 1 {
		c := &writtenCounts[n]
		if w.length+int(c.length) >= rleLineLength {
			w.endLine()
		}
		*(*[3]byte)(w.line[w.length:]) = c.digits
		w.line[w.length+int(c.length)] = letter[0]
		w.length += int(c.length) + 1
		return
	}
	var buffer [32]byte
	run := buffer[:0]
	if n > 1 {
		run = strconv.AppendInt(run, n, 10)
	}
	if run = append(run, letter...); w.length+len(run) > rleLineLength {
		w.endLine()
	}
	w.length += copy(w.line[w.length:], run)
}

func (w *runWriter) endLine() {
	w.line[w.length] = '\n'
	_, _ = w.out.Write(w.line[:w.length+1])
	w.length = 0
}
