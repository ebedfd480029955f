// Package lzw is GIF's LZW compression, tuned for pictures made of long runs
// and repeated rows.
//
// It takes runs rather than pixels, and works in two phases. While the table
// has room it learns, as any LZW does. Once the table is full it does not clear
// it at once, which GIF allows; and since the table no longer changes, the codes
// of one row are also the codes of a row that repeats it.
// In both phases, a string may end early to let the next reach further.
package lzw

import (
	"slices"

	"github.com/lifegif/lifegif/encode/internal/raster"
)

// The input is compressed in batches of at most about this many runs, which
// bounds memory. A string ends with its batch.
const batchRuns = 1 << 17

// Options describe one picture.
type Options struct {
	LitWidth int  // bits in a pixel, from 2 to 8
	Width    int  // pixels in a row, at most 65,535
	Thorough bool // try more places to end each string
}

// An Encoder compresses one picture after another, reusing its memory.
type Encoder struct {
	opts  Options
	table table
	out   packer

	// The batch.
	runs    []raster.Run
	pixels  int
	repeats []span // where each pixel equals the one a row above
	codes   []uint16
	starts  []int32 // the first pixel of each code that the full table gave

	learning, recent cost // of filling the table, and of using it since the last check
	reused           int  // codes that the full table has given
}

type span struct{ from, to int }

// Start begins a picture, whose compressed form will be appended to dst.
func (e *Encoder) Start(dst []byte, o Options) {
	e.opts = o
	e.out = packer{bytes: dst, litWidth: o.LitWidth}
	e.out.restart()
	e.clear()
}

// WriteRows adds count equal rows, given as the runs of one.
func (e *Encoder) WriteRows(row []raster.Run, count int) {
	width := e.opts.Width
	for count > 0 {
		n := min(count, (raster.MaxRunEnd-1-e.pixels)/width, (batchRuns-len(e.runs))/len(row))
		if n == 0 {
			e.compress()
			continue
		}
		if n > 1 {
			e.repeats = append(e.repeats, span{e.pixels + width, e.pixels + n*width})
		}
		runs := slices.Grow(e.runs, n*len(row)+1)
		for range n {
			at := len(runs)
			if at > 0 && runs[at-1].Colour() == row[0].Colour() {
				at-- // the run goes on from the row above
			}
			runs = runs[:at+len(row)]
			shift, added := raster.NewRun(e.pixels, 0), runs[at:][:len(row)]
			for i, r := range row {
				added[i] = r + shift
			}
			e.pixels += width
		}
		e.runs, count = runs, count-n
	}
}

// Finish ends the picture, and returns dst with its codes appended.
func (e *Encoder) Finish() []byte {
	e.compress()
	e.out.write([]uint16{uint16(e.table.root + 1)})
	return e.out.finish()
}

// compress codes the batch, and empties it.
func (e *Encoder) compress() {
	e.runs = append(e.runs, raster.NewRun(e.pixels+1, e.table.root))
	for at := (cursor{}); at.pixel < e.pixels; {
		e.checkTable()
		if e.table.next < maxCodes {
			at = e.learn(at)
		} else {
			at = e.reuse(at)
		}
		e.out.write(e.codes)
		e.codes = e.codes[:0]
	}
	e.runs, e.repeats, e.pixels = e.runs[:0], e.repeats[:0], 0
}

// checkTable clears a full table that is worn out or no longer serves.
func (e *Encoder) checkTable() {
	due := e.recent.codes >= checkEvery
	if e.reused == maxReused || due && e.recent.clearlyWorse(e.learning) {
		e.clear()
	} else if due {
		e.recent = cost{}
	}
}

func (e *Encoder) clear() {
	e.table.reset(e.opts.LitWidth)
	e.out.write([]uint16{uint16(e.table.root)})
	e.out.restart()
	e.learning, e.recent, e.reused = cost{}, cost{}, 0
}

// How many codes a full table gives between checks on its worth: as a rule, and
// at most.
const checkEvery, latestCheck = 1024, 2048

// stb_image, which many games and viewers use, goes on adding a string for each code
// after the table is full, and refuses the file when it has more than 8,192.
const maxReused = 8192 - maxCodes

// A cost is how many codes some input took.
type cost struct{ codes, runs, pixels int }

func (c *cost) add(codes int, from, to cursor) {
	c.codes += codes
	c.runs += to.run - from.run
	c.pixels += to.pixel - from.pixel
}

// clearlyWorse reports whether a new table would likely do better than the one
// that cost learning to fill. Codes for each run tell most, since a busier part
// of the picture costs more with any table. Codes for each pixel catch a table
// that was filled on a nearly empty part.
func (c cost) clearlyWorse(learning cost) bool {
	codes := float64(c.codes) / float64(learning.codes)
	return codes*float64(learning.runs+1) > 1.25*float64(c.runs+1) ||
		codes*float64(learning.pixels) > 3*float64(c.pixels)
}
