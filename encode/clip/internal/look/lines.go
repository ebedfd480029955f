package look

import (
	"github.com/lifegif/lifegif/encode/clip/internal/history"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/palettes"
)

// lines rules the ground of a true-colour picture. Each is drawn behind the cells.
type lines struct {
	style         Style
	minor, major  raster.Light
	shine         uint32         // the share of a glow that a line adds, for each step of its alpha
	columns, rows []raster.Light // what the lines add to each
	ruled         []int          // the columns that have one
	left, right   int            // the columns and rows that the board's lines span
	top, bottom   int
	honeycomb     *honeycomb // takes the place of all those under hexagons
}

func newLines(s Style) *lines {
	t := s.Table()
	l := &lines{style: s, columns: make([]raster.Light, s.Size.X), rows: make([]raster.Light, s.Size.Y)}
	if s.Grid == palettes.Lines {
		l.minor = raster.Sheer(t.Color(t.Line), s.Palette.Background)
	}
	if s.Major > 0 {
		l.major = raster.Sheer(t.Color(t.Major), s.Palette.Background)
	}
	return l
}

// place works out where the lines of a frame fall, with the edges of a layer.
func (l *lines) place(c history.Cells, edges *raster.Layer) {
	l.top, l.bottom, l.ruled, l.honeycomb = 0, 0, l.ruled[:0], nil
	board, ok := c.Board(l.style.Board)
	if !ok || c.Block > 1 || l.minor|l.major == 0 {
		return
	}
	minor, lo, hi := l.minor, float32(0), float32(1)
	if l.style.Glow > 0 && !l.style.Transparent && raster.Dark(l.style.Palette.Background) {
		// The glow shows them, so away from it they can be faint, and fainter as they crowd.
		const brightest, spaces = 0.7, 20
		minor = minor.Times(raster.Weight(float32(brightest * min(c.Px*spaces/float64(min(len(l.columns), len(l.rows))), 1))))
		l.shine = raster.One / max(minor.Alpha(), 1)
	}
	if !l.style.Crisp { // they fade in with the gap that they run through
		minor = minor.Times(raster.Weight(float32(min(max((c.Px-4)/3, 0), 1))))
		hi = float32(max(1, c.Px/32)) / 2
		lo = -hi
	}
	if c.Hex {
		l.honeycomb = &honeycomb{c.View, board, l.style.Major, minor, l.major.Times(raster.One / 5), float64(hi - lo), float64(edges.Softness)}
		return
	}
	rule := func(pixels []raster.Light, origin, first, cells int64, offset float64) (from, to int) {
		clear(pixels)
		from = len(pixels)
		for i := first; i <= first+cells; i++ {
			at, line := float32(float64(i)*c.Px-offset), minor
			if l.style.Major > 0 && (origin+i)%l.style.Major == 0 {
				line = l.major
			}
			start, end := edges.Reach(at+lo, at+hi, 0, len(pixels))
			for p := start; p < end; p++ {
				pixels[p] += line.Times(edges.Cover(p, at+lo, at+hi))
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
func (l *lines) across(y int) (line raster.Light, ruled bool) {
	if y < l.top || y >= l.bottom {
		return 0, false
	}
	return l.rows[y], true
}

// at returns the line at a pixel of a row that lines reach.
func (l *lines) at(x int, across raster.Light) raster.Light {
	if x < l.left || x >= l.right {
		return 0
	}
	return max(across, l.columns[x]) // alpha is the high channel
}

// over lays a line on the ground, whose glow it catches.
func (l *lines) over(line, under raster.Light) raster.Light {
	return line + under.Times(raster.One-min(line.Alpha(), raster.One)+min(line.Alpha()*l.shine, raster.One))
}
