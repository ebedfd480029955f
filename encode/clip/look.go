package clip

import (
	"errors"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/look/flat"
	"github.com/lifegif/lifegif/encode/clip/internal/look/liquid"
	"github.com/lifegif/lifegif/encode/clip/internal/look/stack"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// Look is a way to show cells: Flat, Stack or Liquid. The nil Look is Flat.
type Look interface {
	choice(keys []Key) (look.Choice, error)
}

// Flat shows cells from above, as squares or hexagons.
type Flat struct{}

func (Flat) choice(keys []Key) (look.Choice, error) { return flat.Look{}, noAngles(keys) }

// Liquid melts neighbouring cells into glossy drops.
type Liquid struct{}

//nolint:unparam // it takes an empty struct in an interface for nil
func (Liquid) choice(keys []Key) (look.Choice, error) { return liquid.Look{}, noAngles(keys) }

// Stack shows each drawn generation as a layer of cubes, the newest on top. Angles are in
// degrees, and a nil one is chosen to suit the run.
type Stack struct {
	Depth int      // layers, up to 500; 0 means enough to fill the picture
	Tilt  *float64 // the camera's height, from 0 to 90, which looks straight down
	Yaw   *float64 // its bearing; at 0, x runs to the right
	Orbit *float64 // how far the bearing turns over the clip; in a loop, whole turns or a sway
}

func (s Stack) choice(keys []Key) (look.Choice, error) {
	c := stack.Choice{Depth: s.Depth, Tilt: s.Tilt, Yaw: s.Yaw, Orbit: s.Orbit}
	for _, k := range keys {
		if k.Tilt != nil || k.Yaw != nil {
			c.Keys = append(c.Keys, stack.Key{At: k.At, Tilt: k.Tilt, Yaw: k.Yaw, Ease: timeline.Ease(k.Ease)})
		}
	}
	return c, c.Check()
}

func noAngles(keys []Key) error {
	if slices.ContainsFunc(keys, func(k Key) bool { return k.Tilt != nil || k.Yaw != nil }) {
		return errors.New(`a key's tilt and yaw are for a stack; add look = "stack"`)
	}
	return nil
}

// Angles returns the tilt and yaw with which the run starts, whether they were given or
// chosen. It reports false for a look that has none.
func (p *Plan) Angles() (tilt, yaw float64, ok bool) {
	turnable, ok := p.clip.First.Style.Look.(look.Turnable)
	if ok {
		tilt, yaw = turnable.Angles()
	}
	return tilt, yaw, ok
}
