package assemble

import (
	"image"
	"slices"
)

// Time in this file runs backwards, from 0 when the picture is finished.

// A glider flies away from its collision for ever.
type glider struct {
	phases  *[period]*shape
	heading image.Point // its move in each period
	start   int
	place   image.Point // at start
}

func (g *glider) at(time int) sprite {
	age := uint(time - g.start)
	return sprite{g.phases[age%period], g.place.Add(g.heading.Mul(int(age / period)))}
}

// hits reports whether g disturbs some still cells within so many generations.
func (g *glider) hits(still cells, generations int) bool {
	near := sprite{shape: newShape(still)}
	for time := g.start; time < g.start+generations; time++ {
		if s := g.at(time); s.touches(near) && s.cells().disturbs(still) {
			return true
		}
	}
	return false
}

// meets reports whether two gliders ever touch.
func (g *glider) meets(other *glider) bool {
	// Gliders whose places are further apart than this, on either axis, do not touch.
	const apart = 6
	now := max(g.start, other.start)
	gap, drift := other.at(now).at.Sub(g.at(now).at), other.heading.Sub(g.heading)
	// The periods, from now, in which they are close on both axes.
	first, last, drifts := 0, 0, false
	for _, axis := range [2][2]int{{gap.X, drift.X}, {gap.Y, drift.Y}} {
		gap, drift := axis[0], axis[1]
		if drift == 0 {
			if max(gap, -gap) > apart {
				return false
			}
			continue
		}
		closest := -gap / drift
		if first = max(first, closest-apart/2); !drifts || closest+apart/2 < last {
			last, drifts = closest+apart/2, true
		}
	}
	for time := now + first*period; time < now+(last+1)*period; time++ {
		if g.at(time).touches(other.at(time)) {
			return true
		}
	}
	return false
}

// A burst is a block that turns into two gliders. It last stands at time.
type burst struct {
	dot    int
	place  image.Point // in cells
	recipe *recipe
	time   int
}

func (b *burst) gliders() [2]glider {
	gliders := b.recipe.gliders
	for i := range gliders {
		g := &gliders[i]
		g.start, g.place = g.start+b.time, g.place.Add(b.place)
	}
	return gliders
}

// sprites appends what there is of b at a time after it has burst.
func (b *burst) sprites(list []sprite, time int) []sprite {
	if age := time - b.time; age <= len(b.recipe.reaction) {
		return append(list, sprite{b.recipe.reaction[age-1], b.place})
	}
	gliders := b.gliders()
	return append(list, gliders[0].at(time), gliders[1].at(time))
}

// meets reports whether anything of b ever touches anything of a burst that is no later.
func (b *burst) meets(earlier *burst) bool {
	ours, theirs := b.gliders(), earlier.gliders()
	if ours[0].meets(&theirs[1]) || ours[1].meets(&theirs[0]) || ours[0].meets(&theirs[0]) || ours[1].meets(&theirs[1]) {
		return true
	}
	// That leaves the time until both reactions are over, in which nothing gets far.
	const far = 24
	nearby := image.Rectangle{b.place, b.place}.Inset(-far)
	var room [2][2]sprite
	if !slices.ContainsFunc(earlier.sprites(room[0][:0], b.time+1), func(s sprite) bool { return s.at.In(nearby) }) {
		return false
	}
	for time := b.time + 1; time < max(ours[0].start, theirs[0].start); time++ {
		for _, s := range b.sprites(room[0][:0], time) {
			if slices.ContainsFunc(earlier.sprites(room[1][:0], time), s.touches) {
				return true
			}
		}
	}
	return false
}
