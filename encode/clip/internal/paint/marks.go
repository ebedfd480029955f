package paint

import (
	"slices"

	"github.com/lifegif/lifegif/sim"
)

// mark is what is remembered of a sample. Marks are numbered in runs: empty,
// unseen, each age, each frame of the trail, each dying state.
type mark = uint16

const (
	empty mark = iota
	// unseen has just come into view. If alive it counts as old, or still lifes
	// would flash as the camera reaches them.
	unseen
	newborn
)

// marks holds a mark and a shade for each sample in view.
type marks struct {
	// next is indexed by 2·mark, plus 1 if the sample is alive. It gives the next
	// mark in its low 16 bits, and that mark's shade above them.
	next  []uint32
	dying [256]uint32 // likewise, by state
	// Without ages, trails or dying states, a sample's shade is its state.
	stateless, twoStates bool

	at          sim.Window // where the marks are; it holds no cells
	list, spare []mark
	shades      []uint8
}

func newMarks(s Style, k *table) *marks {
	ages := s.ages()
	oldest, firstTrail := int(newborn)+ages-1, int(newborn)+ages
	firstDying := firstTrail + s.Trail
	entries := make([]uint32, firstDying+1)
	for age := range ages {
		// Rounding up keeps the first shade for newborns alone.
		span := max(ages-1, 1)
		entries[int(newborn)+age] = entry(int(newborn)+age, k.live.first+(age*(k.live.count-1)+span-1)/span)
	}
	for frame := range s.Trail {
		entries[firstTrail+frame] = entry(firstTrail+frame, k.trail.first+frame*k.trail.count/s.Trail)
	}

	m := &marks{next: make([]uint32, 2*len(entries)), twoStates: s.States == 2}
	m.stateless = m.twoStates && s.Warmup() == 0
	for was := range entries {
		dead, alive := int(empty), int(newborn)
		switch {
		case was == int(unseen):
			alive = oldest
		case was >= int(newborn) && was <= oldest:
			dead, alive = firstTrail, min(was+1, oldest)
		case was == firstDying:
			dead = firstTrail
		case was >= firstTrail:
			dead = was + 1
		}
		// entries[firstDying] is zero, so a trail that runs out ends as empty.
		m.next[2*was], m.next[2*was+1] = entries[dead], entries[alive]
	}
	for state := 2; state < s.States; state++ {
		m.dying[state] = entry(firstDying, k.dying.first+(state-2)*k.dying.count/(s.States-2))
	}
	return m
}

func entry(mark, shade int) uint32 { return uint32(shade<<16 | mark) }

func (m *marks) forget() { m.list = m.list[:0] }

// update ages every sample by one frame.
func (m *marks) update(w *sim.Window) {
	m.move(w)
	list, shades, next := m.list, m.shades[:len(m.list)], m.next
	switch {
	case w.Block > 1:
		for i, count := range w.Counts[:len(list)] {
			e := next[2*uint32(list[i])+min(count, 1)]
			list[i], shades[i] = mark(e), uint8(e>>16)
		}
	case m.stateless:
		for i, state := range w.States[:len(list)] {
			shades[i] = uint8(state)
		}
	case m.twoStates:
		for i, state := range w.States[:len(list)] {
			e := next[2*uint32(list[i])+uint32(state)]
			list[i], shades[i] = mark(e), uint8(e>>16)
		}
	default:
		for i, state := range w.States[:len(list)] {
			e := m.dying[state]
			if state <= sim.Alive {
				e = next[2*uint32(list[i])+uint32(state)]
			}
			list[i], shades[i] = mark(e), uint8(e>>16)
		}
	}
}

// move carries the marks over to where w is.
func (m *marks) move(w *sim.Window) {
	from, old := m.at, m.list
	if len(old) > 0 && from.X == w.X && from.Y == w.Y && from.Block == w.Block && from.Cols == w.Cols && from.Rows == w.Rows {
		return
	}
	n := w.Cols * w.Rows
	m.at = sim.Window{X: w.X, Y: w.Y, Cols: w.Cols, Rows: w.Rows, Block: w.Block}
	m.list, m.spare = slices.Grow(m.spare[:0], n)[:n], old
	m.shades = slices.Grow(m.shades[:0], n)[:n]
	if len(old) == 0 {
		clear(m.list)
		return
	}
	columns := make([][2]int, w.Cols)
	for x := range columns {
		columns[x] = sources(w.X-from.X, x, w.Block, from.Block, from.Cols)
	}
	for y := range w.Rows {
		row := m.list[y*w.Cols:][:w.Cols]
		oldY := sources(w.Y-from.Y, y, w.Block, from.Block, from.Rows)
		if oldY[0] < 0 {
			for x := range row {
				row[x] = unseen
			}
			continue
		}
		upper, lower := old[oldY[0]*from.Cols:], old[oldY[1]*from.Cols:]
		for x, oldX := range columns {
			switch {
			case oldX[0] < 0:
				row[x] = unseen
			case w.Block <= from.Block:
				row[x] = upper[oldX[0]]
			default:
				// Live marks come first, and subtracting 1 sends empty to the back.
				row[x] = 1 + min(upper[oldX[0]]-1, upper[oldX[1]]-1, lower[oldX[0]]-1, lower[oldX[1]]-1)
			}
		}
	}
}

// sources returns which of count old samples lie under new sample i: the one under
// its middle twice, or if it is larger one under each half. It is -1 if one is out of view.
func sources(shift int64, i int, block, oldBlock int64, count int) [2]int {
	middle, reach := shift+int64(i)*block+block/2, int64(0)
	if block > oldBlock {
		reach = oldBlock
	}
	if middle-reach < 0 || middle/oldBlock >= int64(count) {
		return [2]int{-1, -1}
	}
	return [2]int{int((middle - reach) / oldBlock), int(middle / oldBlock)}
}
