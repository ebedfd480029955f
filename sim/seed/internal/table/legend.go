package table

import (
	"cmp"
	"slices"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// A tally is how often a mark occurs, and where it first does.
type tally struct {
	mark  mark
	count int
	first source.Span
}

// A legend says what a grid's marks mean.
type legend struct {
	alive [len(marks)]bool
	dead  mark // missing if the grid leaves its dead cells blank
}

// tallyMarks returns the marks that the grid uses, the commonest first.
func tallyMarks(b *body) ([]tally, error) {
	var all [len(marks)]tally
	for row := range b.rows {
		if b.sep == drawn {
			row = row.Trim()
		}
		for column, field := range b.sep.fields(row) {
			m := b.sep.markOf(field.Text)
			if column <= b.labels {
				continue
			} else if m == notAMark {
				return nil, b.Errorf(field.At, "found %s, but a cell is %s", source.Quote(field.Text), usualMarks(b, field.Text, all[:]))
			}
			if all[m].count++; all[m].count == 1 {
				all[m].mark, all[m].first = m, field
			}
		}
	}
	tallies := slices.DeleteFunc(all[:], func(t tally) bool { return t.count == 0 || t.mark == missing })
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Compare(b.count, a.count) })
	return tallies, nil
}

// usualMarks says what could stand in place of a field that is no mark.
func usualMarks(b *body, field string, seen []tally) string {
	switch {
	case b.sep == drawn && seen[zero].count == 0 && seen[one].count == 0:
		return `"." or "O"`
	case b.sep == drawn || !isCoordinate(field) || b.want != Any:
		return "0 or 1"
	case b.width() <= 3:
		return "0 or 1 (for coordinates, use --from xy or --from rowcol)"
	case seen[zero].count+seen[one].count < b.width():
		return "0 or 1 (coordinates go one x,y to a line)"
	}
	return "0 or 1"
}

// legendOf allows one mark for dead and one for alive: a third is more likely a slip
// than a synonym. A few marks can mean either, by the company that they keep.
func legendOf(b *body, tallies []tally) (legend, error) {
	key := legend{dead: missing}
	has := func(m mark) bool { return slices.ContainsFunc(tallies, func(t tally) bool { return t.mark == m }) }
	if has(ring) && has(star) && (has(dot) || b.isCellsFile) { // plaintext takes both
		key.alive[star] = true
		tallies = slices.DeleteFunc(tallies, func(t tally) bool { return t.mark == star })
	}
	if dead, alive, ok := opposed(tallies); ok {
		key.dead, key.alive[alive.mark] = dead.mark, true
		b.notef("read %q as dead and %q as alive; write 0 and 1 to be sure", dead.first.Text, alive.first.Text)
		return key, nil
	}
	var kept [2]*tally // for dead, and for alive
	for i, t := range tallies {
		role, word := &kept[0], "dead"
		if key.alive[t.mark] = marks[t.mark].alive; key.alive[t.mark] {
			role, word = &kept[1], "live"
		} else {
			key.dead = t.mark
		}
		if *role != nil {
			// Blame the mark that does not belong with the other role's.
			odd, usual := t, **role
			if t.mark == one && has(zero) {
				odd, usual = usual, odd
			}
			return key, b.Errorf(odd.first.At, "found %s, but this grid writes a %s cell as %s",
				source.Quote(odd.first.Text), word, source.Quote(usual.first.Text))
		}
		*role = &tallies[i]
	}
	return key, nil
}

// opposed tells apart a grid's only two marks, when they usually mean the same.
func opposed(tallies []tally) (dead, alive tally, ok bool) {
	if len(tallies) != 2 || marks[tallies[0].mark].alive != marks[tallies[1].mark].alive {
		return dead, alive, false
	}
	common, rare := tallies[0], tallies[1]
	switch {
	case !marks[common.mark].alive:
		return common, rare, rare.mark.turns() && rare.count < common.count
	case common.mark.turns(), common.mark == hash && rare.mark == star:
		return common, rare, true
	}
	return rare, common, rare.mark.turns()
}
