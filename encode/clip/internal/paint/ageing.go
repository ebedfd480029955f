package paint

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

func newAgeing(s Style, k *table) *ageing {
	ages := s.ages()
	oldest, firstTrail := int(newborn)+ages-1, int(newborn)+ages
	dying := firstTrail + s.Trail
	newEntry := func(mark, shade int) entry { return entry(shade<<16 | mark) }
	entries := make([]entry, dying+1)
	for age := range ages {
		// Rounding up keeps the first shade for newborns alone.
		span := max(ages-1, 1)
		entries[int(newborn)+age] = newEntry(int(newborn)+age, k.live.first+(age*(k.live.count-1)+span-1)/span)
	}
	for frame := range s.Trail {
		entries[firstTrail+frame] = newEntry(firstTrail+frame, k.trail.first+frame*k.trail.count/s.Trail)
	}

	a := &ageing{twoStates: s.States == 2, stateless: s.States == 2 && s.Warmup() == 0}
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
	for state := 2; state < s.States; state++ {
		a.byState[state] = newEntry(dying, k.dying.first+(state-2)*k.dying.count/(s.States-2))
	}
	return a
}
