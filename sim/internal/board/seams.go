package board

import (
	"iter"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/plane"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// seams says which cell of a board each cell just outside it stands for, as
// Golly's help on bounded grids draws them.
func seams(b rule.Board) []plane.Seam {
	w, h := b.Width, b.Height
	switch {
	case b.Edges == rule.Walled || w == 0 && h == 0:
		return nil
	case b.Edges == rule.Sphere:
		return append(ownCorners(w, h),
			plane.Seam{From: column(0, 0, h), To: row(0, -1, w)},
			plane.Seam{From: row(0, 0, w), To: column(-1, 0, h)},
			plane.Seam{From: row(0, h-1, w), To: column(w, 0, h)},
			plane.Seam{From: column(w-1, 0, h), To: row(0, h, w)})
	case b.Edges == rule.CrossSurface:
		return append(ownCorners(w, h),
			plane.Seam{From: row(0, h-1, w), To: row(0, -1, w), Reversed: true},
			plane.Seam{From: row(0, 0, w), To: row(0, h, w), Reversed: true},
			plane.Seam{From: column(w-1, 0, h), To: column(-1, 0, h), Reversed: true},
			plane.Seam{From: column(0, 0, h), To: column(w, 0, h), Reversed: true})
	case w == 0 || b.ShiftY != 0 || b.Edges == rule.Klein && !b.TwistX:
		return transposed(seams(rule.Board{Edges: b.Edges, Width: h, Height: w, ShiftX: b.ShiftY, TwistX: b.Edges == rule.Klein}))
	}

	// What is left has plain sides, and any shift or twist at the top and bottom.
	inside := b.Bounds()
	all := []plane.Seam{
		{From: column(w-1, inside.Y, inside.H), To: column(-1, inside.Y, inside.H)},
		{From: column(0, inside.Y, inside.H), To: column(w, inside.Y, inside.H)},
	}
	shift := b.ShiftX % w
	switch {
	case h == 0:
		return all
	case b.TwistX:
		return append(append(all, around(w, h-1, -1, -shift, true)...), around(w, 0, h, -shift, true)...)
	default:
		return append(append(all, around(w, h-1, -1, -1-shift, false)...), around(w, 0, h, -1+shift, false)...)
	}
}

// around fills row to, corners and all, from row from. It starts at column x and
// goes round the board, forward or in reverse.
func around(width, from, to, x int64, reversed bool) (seams []plane.Seam) {
	for filled := int64(-1); filled <= width; {
		x = (x%width + width) % width
		left, n := x, min(width-x, width+1-filled)
		next := x + n
		if reversed {
			n = min(x+1, width+1-filled)
			left, next = x+1-n, x-n
		}
		seams = append(seams, plane.Seam{From: row(left, from, n), To: row(filled, to, n), Reversed: reversed})
		filled, x = filled+n, next
	}
	return seams
}

// ownCorners makes each corner cell its own diagonal neighbour.
func ownCorners(w, h int64) []plane.Seam {
	return []plane.Seam{
		{From: row(0, 0, 1), To: row(-1, -1, 1)},
		{From: row(w-1, 0, 1), To: row(w, -1, 1)},
		{From: row(0, h-1, 1), To: row(-1, h, 1)},
		{From: row(w-1, h-1, 1), To: row(w, h, 1)},
	}
}

func transposed(seams []plane.Seam) []plane.Seam {
	flip := func(r cell.Rect) cell.Rect { return cell.Rect{X: r.Y, Y: r.X, W: r.H, H: r.W} }
	for i, s := range seams {
		seams[i].From, seams[i].To = flip(s.From), flip(s.To)
	}
	return seams
}

func row(x, y, length int64) cell.Rect    { return cell.Rect{X: x, Y: y, W: length, H: 1} }
func column(x, y, length int64) cell.Rect { return cell.Rect{X: x, Y: y, W: 1, H: length} }

// Joined yields the places within some bounds that lie just outside a board, each with the cell that it stands for.
func Joined(b rule.Board, within cell.Rect) iter.Seq2[cell.Point, cell.Point] {
	return func(yield func(outside, inside cell.Point) bool) {
		for _, s := range seams(b) {
			part := s.To.Intersect(within)
			for i := range part.W * part.H {
				to := cell.Point{X: part.X + i%part.W, Y: part.Y + i/part.W}
				along := to.X - s.To.X + to.Y - s.To.Y
				if s.Reversed {
					along = s.To.W*s.To.H - 1 - along
				}
				if !yield(to, cell.Point{X: s.From.X + along%s.From.W, Y: s.From.Y + along/s.From.W}) {
					return
				}
			}
		}
	}
}
