package byteplane

import (
	"iter"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// images yields the rectangles of a board that are seen in r, which may reach past its
// edges. Each comes after the place in r where its top left cell is seen.
func images(b rule.Board, r cell.Rect) iter.Seq2[cell.Point, cell.Rect] {
	return func(yield func(cell.Point, cell.Rect) bool) {
		inside := b.Bounds()
		// show yields what r holds of a copy of part of the board, moved by dx and dy.
		show := func(part cell.Rect, dx, dy int64) bool {
			seen := r.Intersect(part.Moved(dx, dy))
			return seen.Empty() || yield(cell.Point{X: seen.X, Y: seen.Y}, seen.Moved(-dx, -dy))
		}
		switch {
		case b.Edges == rule.Infinite || b.Edges == rule.Walled || r.In(inside):
			show(inside, 0, 0)
		case b.Edges == rule.Wrapped && b.ShiftX == 0 && b.ShiftY == 0:
			for dy := range copies(r.Y, r.H, b.Height) {
				for dx := range copies(r.X, r.W, b.Width) {
					if !show(inside, dx, dy) {
						return
					}
				}
			}
		case show(inside, 0, 0):
			for at := range border(inside, r) {
				from := standsFor(at, b)
				if !show(cell.Rect{X: from.X, Y: from.Y, W: 1, H: 1}, at.X-from.X, at.Y-from.Y) {
					return
				}
			}
		}
	}
}

// copies yields the offset of each repeat of a side that an interval touches.
func copies(start, length, side int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if side == 0 {
			yield(0)
			return
		}
		for offset := start - wrap(start, side); offset < start+length; offset += side {
			if !yield(offset) {
				return
			}
		}
	}
}

// border yields the cells of r that are just outside a board.
func border(inside, r cell.Rect) iter.Seq[cell.Point] {
	return func(yield func(cell.Point) bool) {
		w, h := inside.W, inside.H
		for _, edge := range [...]cell.Rect{
			{X: -1, Y: -1, W: w + 2, H: 1}, {X: -1, Y: h, W: w + 2, H: 1}, {X: -1, W: 1, H: h}, {X: w, W: 1, H: h},
		} {
			edge = edge.Intersect(r)
			for i := range edge.W * edge.H {
				if !yield(cell.Point{X: edge.X + i%edge.W, Y: edge.Y + i/edge.W}) {
					return
				}
			}
		}
	}
}

// standsFor returns the cell of a finite board that is seen at a place just outside it.
func standsFor(at cell.Point, b rule.Board) cell.Point {
	x, y, w, h := at.X, at.Y, b.Width, b.Height
	pastX, pastY := x-min(max(x, 0), w-1), y-min(max(y, 0), h-1)
	twistX := b.Edges == rule.CrossSurface || b.Edges == rule.Klein && b.TwistX
	twistY := b.Edges == rule.CrossSurface || b.Edges == rule.Klein && !b.TwistX
	switch {
	case (b.Edges == rule.Sphere || b.Edges == rule.CrossSurface) && pastX != 0 && pastY != 0:
		x, y = x-pastX, y-pastY // a corner is its own neighbour
	case b.Edges == rule.Sphere:
		x, y = y-pastY, x-pastX
	case pastY != 0 && twistX:
		x = w - 1 - x - b.ShiftX
	case pastX != 0 && twistY:
		y = h - 1 - y - b.ShiftY
	case b.Edges == rule.Wrapped:
		x, y = x+pastY*b.ShiftX, y+pastX*b.ShiftY
	}
	return cell.Point{X: wrap(x, w), Y: wrap(y, h)}
}

func wrap(i, side int64) int64 { return (i%side + side) % side }
