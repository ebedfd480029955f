package player

import (
	"context"
	"fmt"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/sim"
)

// Seed is a loaded seed, with the request that loads it again.
type Seed struct {
	flags.Loaded
	request request.Request
}

// Load loads the seed that a request names, or else a soup. board is a soup's size
// when the request gives none.
func Load(ctx context.Context, r request.Request, board flags.Size) (Seed, error) {
	source := r.Source
	source.Random = source.Random || !source.Given()
	if r.World.RuleHasBoard() {
		board = flags.Size{} // no flag could give it back to a board that is endless one way
	}
	loaded, err := source.Load(ctx, r.World, board)
	return Seed{loaded, r}, err
}

// another rolls a new soup: one like s if that is a soup, and else under its rule.
func (s Seed) another(ctx context.Context, board flags.Size) (Seed, error) {
	r := s.request.Without("seed")
	if s.Soup == nil {
		for _, f := range request.List() {
			// The rule's folders, its marks and the cap on memory hold for any seed.
			if f.Group == "Seed" || f.Group == "World" && f.Name != "max-memory" && f.Name != "marks" && f.Path == "" {
				r = r.Without(f.Name)
			}
		}
		if s.Rule != (sim.Rule{}) {
			r = r.With("rule", s.Rule.String())
		}
		if r.World.Check() != nil && s.Path != "" { // the rule's file lies beside the seed
			r = r.With("rule-dir", r.World.Beside(s.Path).RuleDir...)
		}
	}
	return Load(ctx, r, board)
}

// fixed returns the request that gives this very seed, even if it was rolled at random.
func (s Seed) fixed() request.Request {
	if s.Soup == nil {
		return s.request
	}
	r := s.request.Without("random").With("seed", fmt.Sprint(s.Soup.Number))
	if r.World.RuleHasBoard() {
		return r
	}
	return r.With("board", fmt.Sprintf("%dx%d", s.Soup.Width, s.Soup.Height)) // it may have come from the terminal
}

func (s Seed) start() int64 { return s.request.World.FirstGeneration() }

// noteEdge says so if a grid's edge, which nobody asked for, has told by some generation.
func (s Seed) noteEdge(ctx context.Context, con *console.Console, generation int64) error {
	notes, err := s.request.World.EdgeNotes(ctx, s.Seed, generation)
	con.Note(notes...)
	return err
}
