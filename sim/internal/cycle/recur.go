package cycle

import (
	"iter"

	"github.com/lifegif/lifegif/sim/internal/cell"
)

type site struct {
	cell.Point
	state cell.State
}

const tipDepth = 8

// recurrences runs on from now, and yields each motion after which the cells in front
// are there again, moved by about as much as drift predicts.
//
// The drift is only good to within a slack. So in each generation a few cells of
// the front's tip are looked for all over the slack, and where they are found the
// hashes of the tip and of the front are compared. The tip tends to come back long
// before the front does, and that gives the exact velocity.
func (s *search) recurrences(now cell.Pattern, front cell.Rect, drift motion) iter.Seq[motion] {
	return func(yield func(motion) bool) {
		const slack, readCost = 24, 16
		const reach = slack + tipDepth
		tip := leadingPart(front, drift, 2*tipDepth)
		marks := landmarks(cell.Crop(now, leadingPart(tip, drift, tipDepth)))
		tipHash, frontHash := cell.HashOf(cell.Crop(now, tip)), cell.HashOf(cell.Crop(now, front))

		run := s.start(now, s.odd(s.now()))
		w := cell.Window{Cols: 2*reach + 1, Rows: 2*reach + 1}
		for n := int64(1); n <= s.now()/2 && run.step(1) && s.spend(readCost); n++ {
			w.X, w.Y = marks[0].X+drift.dx*n/drift.period-reach, marks[0].Y+drift.dy*n/drift.period-reach
			if run.Hash(cell.Covered(&w)) == 0 {
				return // the drift has run on into the void
			}
			cell.Blank(&w)
			run.Read(&w)
			for shift := range matches(&w, marks, tipDepth) {
				m, factor := motion{n, shift.X, shift.Y}, cell.Factor(shift.X, shift.Y)
				if !s.inStep(n) || !m.near(drift) || !s.spend(4) || run.Hash(tip.Moved(m.dx, m.dy)) != tipHash.Times(factor) {
					continue
				}
				drift = m
				if run.Hash(front.Moved(m.dx, m.dy)) == frontHash.Times(factor) && !yield(m) {
					return
				}
			}
		}
	}
}

// landmarks returns the first cell of p, and a few others within tipDepth of it.
func landmarks(p cell.Pattern) (marks []site) {
	const enough = 12
	for at, state := range p.Cells() {
		if len(marks) == 0 || max(abs(at.X-marks[0].X), at.Y-marks[0].Y) <= tipDepth {
			marks = append(marks, site{at, state})
		}
	}
	return marks[:min(len(marks), enough)]
}

// matches yields each shift that lays the sites on like cells of w. None of them
// is further than margin from the first.
func matches(w *cell.Window, sites []site, margin int) iter.Seq[cell.Point] {
	return func(yield func(cell.Point) bool) {
		first := sites[0]
		for y := margin; y < w.Rows-margin; y++ {
		places:
			for x := margin; x < w.Cols-margin; x++ {
				if rest := w.States[y*w.Cols+x:]; len(rest) >= 8 && [8]cell.State(rest) == ([8]cell.State{}) {
					x += 7
					continue
				} else if rest[0] != first.state {
					continue
				}
				for _, s := range sites[1:] {
					if w.States[(y+int(s.Y-first.Y))*w.Cols+x+int(s.X-first.X)] != s.state {
						continue places
					}
				}
				if !yield(cell.Point{X: w.X + int64(x) - first.X, Y: w.Y + int64(y) - first.Y}) {
					return
				}
			}
		}
	}
}
