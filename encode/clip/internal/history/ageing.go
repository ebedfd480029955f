package history

// mark is what is remembered of a sample. Marks are numbered in runs: empty,
// unseen, each age, each frame of the trail, and any state from 2 up.
type mark = uint16

const (
	empty mark = iota
	// unseen has just come into view. If alive it counts as old, or still lifes
	// would flash as the camera reaches them.
	unseen
	newborn
)

// entry is a mark in its low 16 bits, and that mark's shade above them.
type entry = uint32

// ageing says what becomes of each mark.
type ageing struct {
	// next and same are indexed by 2·mark, plus 1 if the sample is alive. The one is
	// for the next drawn generation, and the other for another look at the same.
	next, same []entry
	byState    [256]entry
	// Without ages, trails or further states, a sample's shade is its state.
	stateless, twoStates bool
}

func newAgeing(o Options) *ageing {
	ages := o.Ages
	oldest, firstTrail := int(newborn)+ages-1, int(newborn)+ages
	dying := firstTrail + o.Trail
	newEntry := func(mark, shade int) entry { return entry(shade<<16 | mark) }
	entries := make([]entry, dying+1)
	for age := range ages {
		// Rounding up keeps the first shade for newborns alone.
		span := max(ages-1, 1)
		entries[int(newborn)+age] = newEntry(int(newborn)+age, o.Live.First+(age*(o.Live.Count-1)+span-1)/span)
	}
	for frame := range o.Trail {
		entries[firstTrail+frame] = newEntry(firstTrail+frame, o.Faded.First+frame*o.Faded.Count/o.Trail)
	}

	a := &ageing{twoStates: o.States == 2, stateless: o.States == 2 && ages == 1 && o.Trail == 0}
	for was := range entries {
		dead, alive, stillDead, stillAlive := int(empty), int(newborn), int(empty), oldest
		switch {
		case was == int(unseen):
			alive = oldest
		case was >= int(newborn) && was <= oldest:
			dead, alive, stillAlive = firstTrail, min(was+1, oldest), was
		case was == dying:
			dead = firstTrail
		case was >= firstTrail:
			dead, stillDead = was+1, was
		}
		// entries[dying] is zero, so a trail that runs out ends as empty.
		a.next = append(a.next, entries[dead], entries[alive])
		a.same = append(a.same, entries[stillDead], entries[stillAlive])
	}
	for state := 2; state < o.States; state++ {
		a.byState[state] = newEntry(dying, o.Dying.First+(state-2)*o.Dying.Count/(o.States-2))
	}
	return a
}
