package seed

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed/internal/assemble"
)

// MaxDots is the most live cells that a target of Assemble may have.
const MaxDots = 5000

// maxTargetSide keeps every place in a plan within 32 bits.
const maxTargetSide = 100_000

// An Assembly is what a fleet of gliders builds.
type Assembly struct {
	Dots        int      // one block for each live cell of the target
	Pitch       int      // cells from one block to the next
	Generations int64    // when the last block stands
	Bounds      sim.Rect // of the blocks, whose top left is (0, 0)
}

// Assemble returns a fleet of gliders that, under B3/S23 on the plane, collide
// and leave one block for each live cell of target, and nothing else. It runs the
// fleet to make sure. Each pair of gliders has the colour of its dot, if any.
// The fleet's Artwork lies on the blocks. The target's rule and board play no part.
func Assemble(ctx context.Context, target Seed) (Seed, Assembly, error) {
	dots, err := dotsOf(target.Pattern)
	if err != nil {
		return Seed{}, Assembly{}, err
	}
	plan, err := assemble.Plan(ctx, dots)
	if err != nil {
		return Seed{}, Assembly{}, err
	}
	var gliders, blocks []sim.Point
	corner, colors := target.Pattern.Bounds(), map[sim.Point]color.RGBA{}
	for i, dot := range dots {
		for _, p := range plan.Cells[i] {
			if gliders = append(gliders, toPoint(p)); target.Colors != nil {
				colors[toPoint(p)] = target.Colors(sim.Point{X: corner.X + int64(dot.X), Y: corner.Y + int64(dot.Y)})
			}
		}
		for n := range 4 {
			blocks = append(blocks, toPoint(dot.Mul(assemble.Pitch).Add(image.Pt(n%2, n/2))))
		}
	}
	fleet, finished := Seed{Format: target.Format, Name: target.Name, Notes: target.Notes, Artwork: target.Artwork}, sim.NewPattern(blocks...)
	fleet.Pattern = sim.NewPattern(gliders...)
	if fleet.Frame = fleet.Pattern.Bounds(); target.Colors != nil {
		fleet.Colors = func(p sim.Point) color.RGBA { return colors[p] }
	}
	if target.Artwork == nil {
		fleet.Artwork = func() Artwork { return squares(target.Pattern) }
	}
	// The middle of each dot goes to the middle of its block.
	fleet.mapArtwork(assemble.Pitch, 1-assemble.Pitch*(float64(corner.X)+0.5), 1-assemble.Pitch*(float64(corner.Y)+0.5))
	a := Assembly{len(dots), assemble.Pitch, int64(plan.Generations), finished.Bounds()}
	fleet.comment(fmt.Sprintf("%d gliders that leave only blocks, one for each pair, at generation %d.", 2*a.Dots, a.Generations))
	return fleet, a, checkFleet(ctx, fleet.Setup, a.Generations, finished)
}

func toPoint(p image.Point) sim.Point { return sim.Point{X: int64(p.X), Y: int64(p.Y)} }

// dotsOf returns a pattern's cells, from its top left.
func dotsOf(p sim.Pattern) (dots []image.Point, err error) {
	box := p.Bounds()
	switch {
	case box.Empty():
		return nil, errors.New("the seed has no live cells, so there is nothing to assemble")
	case p.Population() > MaxDots:
		return nil, fmt.Errorf("the seed has %d live cells, but gliders can build at most %d dots; "+
			"use fewer words or a smaller pattern, or give a picture, which is scaled to --dots", p.Population(), MaxDots)
	case max(box.W, box.H) > maxTargetSide:
		return nil, fmt.Errorf("the seed spans %dx%d cells, but gliders can build at most %d dots a side", box.W, box.H, maxTargetSide)
	}
	for at := range p.Cells() {
		dots = append(dots, image.Pt(int(at.X-box.X), int(at.Y-box.Y)))
	}
	return dots, nil
}

func checkFleet(ctx context.Context, fleet sim.Setup, generations int64, want sim.Pattern) error {
	// Long convoys of gliders are where HashLife does best.
	w, err := sim.NewWorld(fleet, sim.Options{Engine: sim.HashLife})
	if err != nil {
		return err
	}
	if err := w.Step(ctx, generations); err != nil {
		return err
	}
	if !w.Setup().Pattern.Equal(want) {
		return errors.New("the gliders did not build the target, which is a fault in lifegif; please report it")
	}
	return nil
}
