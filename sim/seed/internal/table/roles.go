package table

import (
	"slices"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// holdsCoordinates tells a list of cells from a grid: most rows are pairs, or all end in
// the state 1, and not every number is 0 or 1.
func holdsCoordinates(b *body) bool {
	if b.want != Any || b.header != nil || b.sep == drawn || b.width() < 2 {
		return b.want.isList() || b.want == Any && b.header != nil
	}
	numbers, pairs, lastIsOne, sample := 0, 0, true, head(b.rows)
	for _, row := range sample {
		fields := b.sep.first(row, headFields)
		fields = slices.DeleteFunc(fields[min(b.labels+1, len(fields)):], func(f string) bool { return f == "" })
		if slices.ContainsFunc(fields, hasKey) {
			return true
		}
		if len(fields) <= 2 {
			pairs++
		}
		lastIsOne = lastIsOne && (len(fields) < 3 || marks[markOf(fields[len(fields)-1])].alive)
		numbers += len(slices.DeleteFunc(fields, func(f string) bool { return !isCoordinate(f) }))
	}
	return 2*pairs > len(sample) && (b.width() <= 3 && numbers > 0 || numbers > len(sample)) || b.width() <= 3 && lastIsOne && numbers > 1
}

// columnRoles returns the role of each column of a list, and sets its form.
func columnRoles(b *body) (roles []role) {
	sample := head(b.rows)
	if b.Form = b.want; b.header != nil {
		return namedRoles(b, sample)
	}
	order := []role{down, across, state}
	if b.want != RowCol {
		b.Form, order = XY, []role{across, down, state}
	}
	if len(sample) > 0 && len(b.sep.first(sample[0], headFields)) < len(b.used) {
		order = order[:2] // only a list that starts with a state has them
	}
	for i, used := range b.used {
		switch {
		case i <= b.labels || !used:
			roles = append(roles, index)
		case len(order) == 0:
			return roles
		default:
			roles, order = append(roles, order[0]), order[1:]
		}
	}
	return roles
}

func namedRoles(b *body, sample []source.Span) (roles []role) {
	names := b.header
	// R and pandas print no name over the column of row numbers.
	if len(b.used) == len(names)+1 && !slices.ContainsFunc(sample, func(row source.Span) bool {
		n := len(b.sep.first(row, headFields))
		return n > 0 && n <= len(names)
	}) {
		names = append(header{""}, names...)
	}
	for _, name := range names {
		roles = append(roles, roleOf(name))
	}
	x, y := slices.Index(roles, across), slices.Index(roles, down)
	for i, name := range names {
		if roles[i] != other {
			continue
		}
		// A column of 0 and 1 may be a team or an age, unless every cell of a board is listed.
		seen, fills := survey(b, i, x, y)
		switch binary := seen == 1<<zero|1<<one && !slices.Contains(roles, state) && !slices.Contains(roles, death); {
		case binary && fills:
			roles[i] = state
			b.notef("read the column %s as the state, and left out the cells where it is 0", source.Quote(name))
		case binary:
			b.notef(`ignored the column %s; name it "alive" to leave out the cells where it is 0`, source.Quote(name))
		default:
			b.notef("ignored the column %s", source.Quote(name))
		}
	}
	switch {
	case b.want == Any && y < x:
		b.Form = RowCol
	case b.want == Any:
		b.Form = XY
	case (b.want == RowCol) != (y < x):
		roles[x], roles[y] = down, across
	}
	return roles
}

// survey returns the marks in a column, a bit for each, and whether there are as many rows as cells in
// the rectangle that the columns x and y span, and more than a block has.
func survey(b *body, column, x, y int) (seen uint64, fills bool) {
	var board cell.Rect
	for row := range b.rows {
		fields := b.sep.first(row, max(column, x, y)+1)
		if len(fields) > column {
			seen |= 1 << markOf(fields[column])
		}
		if len(fields) > max(x, y) {
			px, _ := integer(fields[x])
			py, _ := integer(fields[y])
			board = board.Union(cell.Rect{X: px, Y: py, W: 1, H: 1})
		}
	}
	return seen, min(board.W, board.H) > 1 && b.height > 4 && board.W*board.H == int64(b.height)
}
