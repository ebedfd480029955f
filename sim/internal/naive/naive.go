// Package naive runs rules one cell at a time, for tests to hold the engines to,
// and makes the patterns and rules that they try.
package naive

import (
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Cells holds every cell that is not dead.
type Cells map[cell.Point]cell.State

// Pattern returns c as a pattern.
func (c Cells) Pattern() cell.Pattern {
	var b cell.Builder
	for at, state := range c {
		b.Set(at.X, at.Y, state)
	}
	return b.Pattern()
}

// Step returns the generation after c.
func (c Cells) Step(r rule.Rule, b rule.Board, odd bool) Cells {
	if !r.IsTable() {
		return c.stepStates(r, b, odd)
	}
	table, oddTable := rule.Tables(r)
	if odd {
		table = oddTable
	}
	inside := b.Bounds()
	neighbourhoods := make(map[cell.Point]int, 4*len(c))
	for at, state := range c {
		neighbourhoods[at] |= 0
		if state == cell.Alive {
			show(neighbourhoods, at)
		}
	}
	for _, at := range c.border(b) {
		if c[standsFor(at, b)] == cell.Alive {
			show(neighbourhoods, at)
		}
	}
	next := make(Cells, len(c))
	for at, n := range neighbourhoods {
		state := int(c[at])
		switch {
		case !(cell.Rect{X: at.X, Y: at.Y, W: 1, H: 1}).In(inside):
		case state <= 1 && table.Next(n):
			next[at] = cell.Alive
		case state > 0 && state+1 < r.States():
			next[at] = cell.State(state + 1)
		}
	}
	return next
}

// stepStates is Step for a rule.Transition or a rule.Sum.
func (c Cells) stepStates(r rule.Rule, b rule.Board, odd bool) Cells {
	reach, next, done := r.Range(), Cells{}, map[cell.Point]bool{}
	seen := func(x, y int64) cell.Point {
		if b.Edges == rule.Walled || past(x, b.Width) == 0 && past(y, b.Height) == 0 {
			return cell.Point{X: x, Y: y}
		}
		return standsFor(cell.Point{X: x, Y: y}, b)
	}
	var places []cell.Point
	for i := range b.Width * b.Height {
		places = append(places, cell.Point{X: i % b.Width, Y: i / b.Width})
	}
	for at := range c {
		for i := int64(0); i < (2*reach+1)*(2*reach+1) && b.Width*b.Height == 0; i++ {
			places = append(places, seen(at.X+i%(2*reach+1)-reach, at.Y+i/(2*reach+1)-reach))
		}
	}
	for _, at := range places {
		if done[at] || !(cell.Rect{X: at.X, Y: at.Y, W: 1, H: 1}).In(b.Bounds()) {
			continue
		}
		done[at] = true
		if state := nextState(r, odd, func(dx, dy int) cell.State { return c[seen(at.X+int64(dx), at.Y+int64(dy))] }); state != cell.Dead {
			next[at] = state
		}
	}
	return next
}

func nextState(r rule.Rule, odd bool, get func(dx, dy int) cell.State) cell.State {
	s, state := r.Sum(), get(0, 0)
	if s == nil {
		var square rule.Square
		for i := range square {
			square[i] = get(i%3-1, i/3-1)
		}
		return r.Transition().Next(&square)
	}
	if state > cell.Alive {
		return cell.State((int(state) + 1) % r.States())
	}
	sum, fates := 0, s.Fates[0]
	for dy := -s.Range; dy <= s.Range; dy++ {
		for dx := -s.Range; dx <= s.Range; dx++ {
			sum += s.Weight(dx, dy) * int(s.Value[get(dx, dy)])
		}
	}
	if odd {
		fates = s.Fates[1]
	}
	return fates[2*(sum-s.Least)+int(state)]
}

// show adds a live cell to the nine neighbourhoods that it is in.
func show(neighbourhoods map[cell.Point]int, at cell.Point) {
	for i := range int64(9) {
		neighbourhoods[cell.Point{X: at.X + 1 - i%3, Y: at.Y + 1 - i/3}] |= 1 << i
	}
}

// border returns the cells just outside a board that could stand for live ones.
func (c Cells) border(b rule.Board) (border []cell.Point) {
	switch {
	case b.Edges == rule.Infinite || b.Edges == rule.Walled:
	case b.Width == 0:
		for at := range c {
			border = append(border, cell.Point{X: at.X, Y: -1}, cell.Point{X: at.X, Y: b.Height})
		}
	case b.Height == 0:
		for at := range c {
			border = append(border, cell.Point{X: -1, Y: at.Y}, cell.Point{X: b.Width, Y: at.Y})
		}
	default:
		for x := int64(-1); x <= b.Width; x++ {
			border = append(border, cell.Point{X: x, Y: -1}, cell.Point{X: x, Y: b.Height})
		}
		for y := range b.Height {
			border = append(border, cell.Point{X: -1, Y: y}, cell.Point{X: b.Width, Y: y})
		}
	}
	return border
}

// standsFor returns the cell of a board that is seen at a place just outside it.
func standsFor(at cell.Point, b rule.Board) cell.Point {
	x, y, w, h := at.X, at.Y, b.Width, b.Height
	pastX, pastY := past(x, w), past(y, h)
	switch {
	case (b.Edges == rule.Sphere || b.Edges == rule.CrossSurface) && pastX != 0 && pastY != 0:
		x, y = x-pastX, y-pastY
	case b.Edges == rule.Sphere:
		x, y = y-pastY, x-pastX
	case pastY != 0 && (b.Edges == rule.CrossSurface || b.Edges == rule.Klein && b.TwistX):
		x = w - 1 - x - b.ShiftX
	case pastX != 0 && (b.Edges == rule.CrossSurface || b.Edges == rule.Klein && !b.TwistX):
		y = h - 1 - y - b.ShiftY
	case b.Edges == rule.Wrapped:
		x, y = x+pastY*b.ShiftX, y+pastX*b.ShiftY
	}
	return cell.Point{X: wrap(x, w), Y: wrap(y, h)}
}

// past returns -1 before a side, 1 after it, and otherwise 0.
func past(i, length int64) int64 {
	switch {
	case length > 0 && i < 0:
		return -1
	case length > 0 && i >= length:
		return 1
	}
	return 0
}

func wrap(i, length int64) int64 {
	if length == 0 {
		return i
	}
	return (i%length + length) % length
}
