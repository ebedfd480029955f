// Package assemble plans a fleet of gliders that collide and leave a picture
// made of blocks.
//
// # The method
//
// Two gliders that meet at a right angle can leave a block and nothing else.
// Turned and mirrored, such a collision can be fed from above, below, left or
// right. Each dot of the picture gets one pair of gliders, so a plan only has
// to say from which side each pair comes, and when.
//
// That is easier to see with the film run backwards. It starts with the finished
// picture, and one by one the blocks burst into two gliders, which fly away. A
// block may burst if its gliders have a clear way out: they must miss the blocks
// that still stand, and never meet the gliders already in flight. The outermost
// block of the top row always has a way past the others, and a glider in flight
// can always be waited for. So any picture can be taken apart, and no choice
// ever has to be undone.
//
// The planner is greedy. At each moment it bursts every block that can go,
// from the outside in. Run forwards, the picture grows from its middle, with
// pairs under way from all four sides at once.
//
// # Why the plan is exact
//
// A cell's fate depends on its neighbourhood alone. Things that move are kept so
// far apart that no neighbourhood holds cells of two of them, and blocks at this
// pitch are that far apart too. So a neighbourhood holds at most one moving thing
// and one block. Those two may come closer, but only in ways that have been
// stepped and seen to change neither.
//
// # What limits the pace
//
// All gliders from above sink at the same speed, so those at one height stay
// level, and sooner or later two that fly towards each other meet. Each pair
// therefore needs a band of heights nearly to itself, and a side can deliver
// only one pair in so many generations. Using all four sides divides that by four.
package assemble

import (
	"context"
	"image"
)

// Pitch is the distance from one block to the next, in cells.
const Pitch = 5

// leadIn is how long the first gliders fly before they meet.
const leadIn = 48

// A Fleet is a plan. The block of dot (x, y) has its top left cell at Pitch·(x, y).
type Fleet struct {
	// Cells holds the ten live cells of each dot's two gliders, in the order of the dots.
	Cells [][]image.Point
	// Generations is when the last block stands.
	Generations int
}

// Plan returns the fleet that builds a block for each of the dots, which are distinct.
func Plan(ctx context.Context, dots []image.Point) (Fleet, error) {
	bursts, err := takeApart(ctx, dots)
	if err != nil {
		return Fleet{}, err
	}
	f := Fleet{Cells: make([][]image.Point, len(dots))}
	for _, b := range bursts {
		f.Generations = max(f.Generations, b.time+len(b.recipe.reaction)+leadIn)
	}
	for _, b := range bursts {
		for _, g := range b.gliders() {
			f.Cells[b.dot] = append(f.Cells[b.dot], g.at(f.Generations).cells()...)
		}
	}
	return f, nil
}
