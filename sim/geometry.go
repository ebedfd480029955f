package sim

import "github.com/lifegif/lifegif/sim/internal/cell"

// Reach is the furthest that a cell may lie from the origin.
const Reach = 1 << 60

// Point is the place of a cell. X runs right and Y down.
type Point struct{ X, Y int64 }

// Rect is a rectangle of W×H cells whose top left cell is (X, Y).
type Rect struct{ X, Y, W, H int64 }

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool { return cell.Rect(r).Empty() }

// Moved returns r moved by dx and dy.
func (r Rect) Moved(dx, dy int64) Rect { return Rect(cell.Rect(r).Moved(dx, dy)) }

// Grown returns r with n more cells on every side.
func (r Rect) Grown(n int64) Rect { return Rect(cell.Rect(r).Grown(n)) }

// Union returns the smallest rectangle that holds both r and s.
func (r Rect) Union(s Rect) Rect { return Rect(cell.Rect(r).Union(cell.Rect(s))) }

// Intersect returns the cells in both r and s, or the zero Rect if there are none.
func (r Rect) Intersect(s Rect) Rect { return Rect(cell.Rect(r).Intersect(cell.Rect(s))) }

// In reports whether every cell of r is in s.
func (r Rect) In(s Rect) bool { return cell.Rect(r).In(cell.Rect(s)) }
