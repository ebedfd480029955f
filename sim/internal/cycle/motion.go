package cycle

import (
	"github.com/lifegif/lifegif/sim/internal/cell"
)

// motion is how far something moves in a period.
type motion struct{ period, dx, dy int64 }

func (m motion) moves() bool { return m.dx != 0 || m.dy != 0 }

// reach returns how many cells m moves in a period.
func (m motion) reach() int64 { return max(abs(m.dx), abs(m.dy)) }

// relativeTo returns m as seen by something that moves with n.
func (m motion) relativeTo(n motion) motion {
	return motion{m.period * n.period, m.dx*n.period - n.dx*m.period, m.dy*n.period - n.dy*m.period}
}

// near reports whether m's velocity differs from n's by at most half of n's.
func (m motion) near(n motion) bool { return 2*m.relativeTo(n).reach() <= n.reach()*m.period }

// rewind says which phase of a track, moved how far, it was some generations ago.
func (m motion) rewind(ago int64) (phase, dx, dy int64) {
	periods := (ago + m.period - 1) / m.period
	return periods*m.period - ago, -periods * m.dx, -periods * m.dy
}

// along picks x or y, whichever m moves further in.
func along(m motion, x, y int64) int64 {
	if abs(m.dx) >= abs(m.dy) {
		return x
	}
	return y
}

// leadingPart returns the part of r that is within depth of the side that m heads for.
func leadingPart(r cell.Rect, m motion, depth int64) cell.Rect {
	if abs(m.dx) >= abs(m.dy) {
		return r.Intersect(r.Moved(sign(m.dx)*max(r.W-depth, 0), 0))
	}
	return r.Intersect(r.Moved(0, sign(m.dy)*max(r.H-depth, 0)))
}

func abs(n int64) int64 { return max(n, -n) }

func sign(n int64) int64 { return min(max(n, -1), 1) }

func lcm(a, b int64) int64 {
	gcd := a
	for r := b; r != 0; {
		gcd, r = r, gcd%r
	}
	return a / gcd * b
}
