package lzw

// While the table grows, a string that ends early teaches it nothing, so
// the next must reach this many pixels further to make up for it.
const worthwhile = 4

// learn codes from a cursor on, until the table is full or the batch ends.
func (e *Encoder) learn(from cursor) cursor {
	t, runs, codes := &e.table, e.runs, e.codes
	at := from
	code, end, key := t.longest(runs, at)
	for t.next < maxCodes && at.pixel < e.pixels {
		nextCode, nextEnd, nextKey := t.longest(runs, end)
		// The one place to try is the start of a run that the string splits.
		if split := runStart(runs, end.run); at.pixel < split && split < end.pixel {
			cut := cursor{split, end.run}
			if cutCode, cutEnd, cutKey := t.longest(runs, cut); cutEnd.pixel >= nextEnd.pixel+worthwhile {
				codes = append(codes, uint16(key%maxCodes))
				t.next++ // the decoder adds a string that it already has
				at, code, end, key = cut, cutCode, cutEnd, cutKey
				continue
			}
		}
		codes = append(codes, uint16(code))
		if end.pixel == e.pixels {
			t.next++ // the decoder adds a string whose last pixel we have yet to see
		} else if t.add(key); nextKey == key {
			nextCode, nextEnd, nextKey = t.longest(runs, end) // it can use the new string
		}
		at, code, end, key = end, nextCode, nextEnd, nextKey
	}
	e.codes = codes
	e.learning.add(len(codes), from, at)
	return at
}
