package flags

import (
	"cmp"
	"context"
	"fmt"
	"image/color"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// checkAssembly reports the flags that cannot go with --assemble, or without it.
func (s Source) checkAssembly(w World) error {
	rule, board, err := w.rules().Parse(cmp.Or(w.Rule, "Life"))
	switch {
	case !s.Assemble && s.Dots > 0:
		return Usagef("--dots is the size of a picture that gliders build; add --assemble, or use --board")
	case !s.Assemble:
	case s.Dots > seed.MaxDots:
		return Usagef("--dots is %d, but gliders can build at most %d", s.Dots, seed.MaxDots)
	case err != nil || rule != (sim.Rule{}):
		return Usagef("--assemble works only under Life, B3/S23; drop --rule")
	case board != (sim.Board{}) || w.Board != (Size{}) || Or(w.Edges, "infinite") != "infinite":
		return Usagef("--assemble needs the whole plane for its gliders, so it takes no board or edges; --dots sets the size of a picture")
	}
	return nil
}

// assemble replaces a seed with the gliders that build it.
func (s Source) assemble(ctx context.Context, w World, l Loaded) (_ Loaded, err error) {
	if s.Dots > 0 && l.Format != seed.Picture {
		l.Notes = append(l.Notes, "--dots does nothing here, as the seed is not a picture; each live cell is a dot")
	}
	if l.Rule != (sim.Rule{}) {
		l.Notes = append(l.Notes, fmt.Sprintf("the seed's rule, %s, plays no part: its cells are built as blocks, under Life", l.Rule))
	}
	if l.Colors == nil {
		l.Colors = rainbow(l.Pattern.Bounds())
	}
	l.Rule, l.Board = sim.Rule{}, sim.Board{}
	l.Seed, err = w.turn(l.Seed)
	if err != nil {
		return l, err
	}
	l.Assembly = new(seed.Assembly)
	l.Seed, *l.Assembly, err = seed.Assemble(ctx, l.Seed)
	return l, err
}

// rainbow colours a target from left to right. Left to their own places, the
// gliders would end as blocks of mixed colours.
func rainbow(r sim.Rect) func(sim.Point) color.RGBA {
	const lightness, chroma, firstHue, hues = 0.7, 0.16, 20, 300
	return func(p sim.Point) color.RGBA {
		along := (float64(p.X-r.X) + 0.5) / float64(r.W)
		return color.RGBAModel.Convert(colorful.OkLch(lightness, chroma, firstHue+hues*along).Clamped()).(color.RGBA)
	}
}
