package flags

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

const (
	// longLife is how many generations outlast a clip of the usual length.
	longLife = 480
	// mostRolls is enough to find a soup that lasts, where one in twenty does.
	mostRolls = 100
	// largeSoup is how many cells are sure to keep some part of a board busy, if any soup of the rule can.
	largeSoup = 256 * 256
)

// lastingSoup picks a number whose soup lasts, or else the best of those that it tried.
func (s Source) lastingSoup(ctx context.Context, w World, board Size) (best Loaded, _ error) {
	longest := int64(-1)
	for roll := 0; roll < mostRolls && longest < longLife; roll++ {
		s.Number = new(SoupNumber(rand.Uint32()))
		l, err := s.load(ctx, w, board)
		if err != nil {
			return l, err
		}
		life := int64(longLife)
		if l.Soup.Width*l.Soup.Height < largeSoup && !s.Assemble {
			life = lifetime(ctx, l.Setup, w.Options(1))
		}
		if life > longest {
			best, longest = l, life
		}
	}
	best.Notes = append(best.Notes, fmt.Sprintf("this is soup %d; --seed %[1]d makes it again", best.Soup.Number))
	return best, nil
}

// lifetime returns about how long a good part of a soup goes on changing, up to longLife.
// A seed that is too costly to run so far, or cannot be run, is taken to last.
func lifetime(ctx context.Context, s sim.Setup, o sim.Options) int64 {
	const stride, mostWork = 30, 50_000 // the common oscillators' periods divide the stride
	r := s.Pattern.Bounds()
	now := sim.Window{X: r.X, Y: r.Y, Cols: int(r.W), Rows: int(r.H)}
	before := now
	w, err := sim.NewWorld(s, o)
	for ; err == nil && w.Generation() <= longLife && w.Work() < mostWork; err = w.Step(ctx, stride) {
		before, now = now, before
		w.Read(&now)
		if w.Generation() > 0 && !lively(before.States, now.States) {
			return w.Generation() - stride
		}
	}
	// Any other period is rare, so only a soup that has come this far is searched for one.
	if c, err := sim.FindCycle(ctx, s, sim.Search{Generations: longLife, Work: mostWork, Options: o}); err == nil && c.Kind != sim.Unknown {
		return c.Settles
	}
	return longLife
}

// lively reports whether over two fifths of the live cells are new. With fewer, a picture is mostly ash.
func lively(before, now []sim.State) bool {
	var live, fresh int
	for i, state := range now {
		if state != sim.Dead {
			live++
			if before[i] != state {
				fresh++
			}
		}
	}
	return 5*fresh > 2*live
}

func (s Source) roll(w World, fallback Size) (l Loaded, err error) {
	suffix := w.suffix()
	symmetry := seed.Symmetry(strings.TrimPrefix(strings.ToUpper(Or(s.Symmetry, "")), "NONE"))
	usual := Size{X: 160, Y: 120}
	if symmetry == seed.C4 || symmetry == seed.D8 {
		usual.X = usual.Y // only a square board stays the same after a quarter turn
	}
	fallback = cmp.Or(fallback, usual)
	soup := seed.Soup{
		Symmetry: symmetry,
		Number:   uint64(*s.Number),
		Density:  float64(Or(s.Density, 0.5)),
		Width:    cmp.Or(int64(w.Board.X), suffix.Width, int64(fallback.X)),
		Height:   cmp.Or(int64(w.Board.Y), suffix.Height, int64(fallback.Y)),
	}
	l = Loaded{Soup: &soup, Stem: fmt.Sprint("soup-", soup.Number)}
	l.Seed, err = soup.Seed()
	return l, err
}
