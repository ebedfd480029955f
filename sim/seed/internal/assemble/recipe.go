package assemble

import (
	"image"
	"slices"
	"sync"
)

// A recipe is a collision that leaves the block at (0, 0), told backwards.
type recipe struct {
	reaction []*shape  // from one generation before the block
	gliders  [2]glider // from the generation before those

	// A standing block is in the way if it is at one of near, counted in dots,
	// or anywhere along one of lanes.
	near  []image.Point
	lanes []ray
}

// A ray is the dots from one onwards, along a diagonal.
type ray struct{ from, heading image.Point }

const (
	period = 4 // generations in which a glider moves one cell

	// Slower collisions than this spread too far to fit between blocks.
	longestReaction = 12
)

// recipes holds each quick collision, in all its turns and mirror images.
var recipes = sync.OnceValue(func() (all []*recipe) {
	for _, film := range findCollisions() {
		for symmetry := range 8 {
			all = append(all, newRecipe(film, func(p image.Point) image.Point {
				if symmetry&1 != 0 {
					p.X = 1 - p.X
				}
				if symmetry&2 != 0 {
					p.Y = 1 - p.Y
				}
				if symmetry&4 != 0 {
					p.X, p.Y = p.Y, p.X
				}
				return p
			}))
		}
	}
	return all
})

// A collision is the generations of two gliders, until they are a block at (0, 0).
type collision struct {
	gliders  [2][]cells // while they are apart
	together []cells
}

// findCollisions sends a glider to the south-east and its mirror image to the
// south-west, from every distance and with every delay at which they meet.
func findCollisions() (found []collision) {
	southEast := cells{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}
	for _, distance := range []int{16, 17} {
		late := southEast.mapped(func(p image.Point) image.Point { return image.Pt(distance-p.X, p.Y) })
		early := southEast
		for range 6 * period {
			if c, ok := collide(early, late); ok {
				found = append(found, c)
			}
			early = early.next()
		}
	}
	return found
}

func collide(a, b cells) (c collision, ok bool) {
	for ; !(sprite{shape: newShape(a)}).touches(sprite{shape: newShape(b)}); a, b = a.next(), b.next() {
		if c.gliders[0], c.gliders[1] = append(c.gliders[0], a), append(c.gliders[1], b); a[0].X > b[0].X+2*reach {
			return c, false
		}
	}
	for both := a.with(b); len(both) > 0 && len(c.together) <= longestReaction; both = both.next() {
		if back := both[0].Mul(-1); slices.Equal(both.moved(back), block) {
			for _, film := range [][]cells{c.gliders[0], c.gliders[1], c.together} {
				for i := range film {
					film[i] = film[i].moved(back)
				}
			}
			return c, true
		}
		c.together = append(c.together, both)
	}
	return c, false
}

func newRecipe(c collision, turn func(image.Point) image.Point) *recipe {
	r := new(recipe)
	for _, both := range slices.Backward(c.together) {
		r.reaction = append(r.reaction, newShape(both.mapped(turn)))
	}
	for i, film := range c.gliders {
		back := func(n int) cells { return film[len(film)-1-n].mapped(turn) }
		g := glider{phases: new([period]*shape), heading: back(period)[0].Sub(back(0)[0]), start: len(r.reaction) + 1}
		g.place = back(0).bounds().Min
		for n := range period {
			g.phases[n] = newShape(back(n).moved(g.place.Mul(-1)))
		}
		r.gliders[i] = g
	}
	r.findObstacles()
	return r
}

// findObstacles tries a block at each dot around the collision. One that a
// glider hits far out stands for the rest of its diagonal.
func (r *recipe) findObstacles() {
	const far = 4 // dots
	for y := -far; y <= far; y++ {
		for x := -far; x <= far; x++ {
			dot := image.Pt(x, y)
			standing := block.moved(dot.Mul(Pitch))
			hit := slices.ContainsFunc(r.reaction, func(s *shape) bool { return s.live.disturbs(standing) })
			for _, g := range r.gliders {
				if !g.hits(standing, (far+2)*Pitch*period) {
					continue
				}
				if hit = true; max(x, -x, y, -y) == far {
					r.lanes = append(r.lanes, ray{dot, g.heading})
				}
			}
			if hit && dot != (image.Point{}) {
				r.near = append(r.near, dot)
			}
		}
	}
}
