package flags

import (
	"cmp"
	"context"
	"fmt"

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
func (s Source) assemble(ctx context.Context, l Loaded) (_ Loaded, err error) {
	if s.Dots > 0 && l.Format != seed.Picture {
		l.Notes = append(l.Notes, "--dots does nothing here, as the seed is not a picture; each live cell is a dot")
	}
	if l.Rule != (sim.Rule{}) {
		l.Notes = append(l.Notes, fmt.Sprintf("the seed's rule, %s, plays no part: its cells are built as blocks, under Life", l.Rule))
	}
	l.Assembly = new(seed.Assembly)
	l.Seed, *l.Assembly, err = seed.Assemble(ctx, l.Seed)
	return l, err
}
