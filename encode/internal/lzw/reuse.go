package lzw

import (
	"sort"

	"github.com/lifegif/lifegif/encode/internal/raster"
)

// reuse codes from a cursor on with the full table, until the next check is due or the
// batch ends.
func (e *Encoder) reuse(from cursor) cursor {
	t, runs := &e.table, e.runs
	repeats := e.repeats[sort.Search(len(e.repeats), func(i int) bool { return e.repeats[i].to > from.pixel }):]
	e.starts = e.starts[:0]
	above := 0 // the first code that starts no more than a row back
	most := min(latestCheck, maxReused-e.reused)
	at := from
	code, end, _ := t.longest(runs, at)
	for at.pixel < e.pixels {
		for len(repeats) > 0 && repeats[0].to <= at.pixel {
			repeats = repeats[1:]
		}
		repeating := len(repeats) > 0 && repeats[0].from <= at.pixel
		// Stopping among repeated rows would lose the codes to copy, so a
		// check may wait a while for a new row.
		if due := checkEvery - e.recent.codes; len(e.codes) >= max(due, 1) && !repeating || len(e.codes) >= most {
			break
		}
		e.starts = append(e.starts, int32(at.pixel))
		if repeating {
			back := int32(at.pixel - e.opts.Width)
			for e.starts[above] < back {
				above++
			}
			if e.starts[above] == back {
				above, at = e.copyAbove(above, at, repeats[0].to, most-1)
				repeats = repeats[1:]
				if at.pixel == e.pixels {
					break
				}
				code, end, _ = t.longest(runs, at)
			}
		}
		cut, nextCode, nextEnd := e.bestCut(at, end)
		if cut != end {
			code = t.code(runs, at, cut.pixel)
		}
		e.codes = append(e.codes, uint16(code))
		at, code, end = cut, nextCode, nextEnd
	}
	e.reused += len(e.codes)
	e.recent.add(len(e.codes), from, at)
	return at
}

// copyAbove repeats the codes from index above on, the first of which starts
// exactly a row before at, for as long as they end by limit and there are
// fewer than most. It returns the index of the first that it did not copy, and where the copies end.
func (e *Encoder) copyAbove(above int, at cursor, limit, most int) (int, cursor) {
	codes, starts, width := e.codes, e.starts, int32(e.opts.Width)
	for ; int(starts[above+1]+width) <= limit && len(codes) < most; above++ {
		codes, starts = append(codes, codes[above]), append(starts, starts[above+1]+width)
	}
	e.codes, e.starts = codes, starts
	at.pixel = int(starts[len(starts)-1])
	for e.runs[at.run].End() <= at.pixel {
		at.run++
	}
	return above, at
}

// bestCut picks where to end the string that starts at from and could reach to
// end: at the place from which the next string reaches furthest. It also
// returns that next string's code and end. Most of the gain comes from one
// place, the start of the string's last run.
func (e *Encoder) bestCut(from, end cursor) (cut cursor, nextCode int, nextEnd cursor) {
	t, runs := &e.table, e.runs
	cut = end
	nextCode, nextEnd, _ = t.longest(runs, end)
	pixelSteps := 0 // back a pixel at a time, before one step to the start of a run
	if e.opts.Thorough {
		pixelSteps = 4
	}
	try := end
	for step := range pixelSteps + 1 {
		if try.pixel--; try.pixel < runStart(runs, try.run) {
			try.run--
		}
		if step >= pixelSteps {
			try.pixel = runStart(runs, try.run)
		}
		if try.pixel <= from.pixel {
			break
		}
		if code, reach, _ := t.longest(runs, try); reach.pixel > nextEnd.pixel {
			cut, nextCode, nextEnd = try, code, reach
		}
	}
	return cut, nextCode, nextEnd
}

func runStart(runs []raster.Run, i int) int {
	if i == 0 {
		return 0
	}
	return runs[i-1].End()
}
