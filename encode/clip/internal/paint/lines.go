package paint

import (
	"image/color"

	"github.com/lifegif/lifegif/palettes"
)

// lines rules the ground of a true-colour picture. Each is drawn behind the cells.
type lines struct {
	style         Style
	minor, major  light
	shine         uint32  // the share of a glow that a line adds, for each step of its alpha
	columns, rows []light // what the lines add to each
	ruled         []int   // the columns that have one
	left, right   int     // the columns and rows that the board's lines span
	top, bottom   int
	honeycomb     *honeycomb // takes the place of all those under hexagons
}

func newLines(s Style, t *table) *lines {
	l := &lines{style: s, columns: make([]light, s.Size.X), rows: make([]light, s.Size.Y)}
	if s.Grid == palettes.Lines {
		l.minor = sheer(t.palette[t.line].(color.RGBA), s.Palette.Background)
	}
	if s.Major > 0 {
		l.major = sheer(t.palette[t.major].(color.RGBA), s.Palette.Background)
	}
	return l
}

// place works out where the lines of a frame fall, with the edges of a layer.
func (l *lines) place(c Cells, edges *layer) {
	l.top, l.bottom, l.ruled, l.honeycomb = 0, 0, l.ruled[:0], nil
	board, ok := c.board(l.style.Board)
	if !ok || c.Block > 1 || l.minor|l.major == 0 {
		return
	}
	minor, lo, hi := l.minor, float32(0), float32(1)
	if l.style.Glow > 0 && !l.style.Transparent && Dark(l.style.Palette.Background) {
		// The glow shows them, so away from it they can be faint, and fainter as they crowd.
		const brightest, spaces = 0.7, 20
		minor = minor.times(weight(float32(brightest * min(c.Px*spaces/float64(min(len(l.columns), len(l.rows))), 1))))
		l.shine = one / max(minor.alpha(), 1)
	}
	if !l.style.Crisp { // they fade in with the gap that they run through
		minor = minor.times(weight(float32(min(max((c.Px-4)/3, 0), 1))))
		hi = float32(max(1, c.Px/32)) / 2
		lo = -hi
	}
	if c.Hex {
		l.honeycomb = &honeycomb{c.View, board, l.style.Major, minor, l.major.times(one / 5), float64(hi - lo), float64(edges.softness)}
		return
	}
	rule := func(pixels []light, origin, first, cells int64, offset float64) (from, to int) {
		clear(pixels)
		from = len(pixels)
		for i := first; i <= first+cells; i++ {
			at, line := float32(float64(i)*c.Px-offset), minor
			if l.style.Major > 0 && (origin+i)%l.style.Major == 0 {
				line = l.major
			}
			start, end := edges.reach(at+lo, at+hi, 0, len(pixels))
			for p := start; p < end; p++ {
				pixels[p] += line.times(edges.cover(p, at+lo, at+hi))
			}
			from, to = min(from, start), max(to, end)
		}
		return from, max(to, from)
	}
	l.left, l.right = rule(l.columns, c.X, board.X, board.W, c.OffX)
	l.top, l.bottom = rule(l.rows, c.Y, board.Y, board.H, c.OffY)
	for x, line := range l.columns {
		if line != 0 {
			l.ruled = append(l.ruled, x)
		}
	}
}

// across returns the line that runs along row y, and whether any lines reach that row.
func (l *lines) across(y int) (line light, ruled bool) {
	if y < l.top || y >= l.bottom {
		return 0, false
	}
	return l.rows[y], true
}

// at returns the line at a pixel of a row that lines reach.
func (l *lines) at(x int, across light) light {
	if x < l.left || x >= l.right {
		return 0
	}
	return max(across, l.columns[x]) // alpha is the high channel
}

// over lays a line on the ground, whose glow it catches.
func (l *lines) over(line, under light) light {
	return line + under.times(one-min(line.alpha(), one)+min(line.alpha()*l.shine, one))
}
