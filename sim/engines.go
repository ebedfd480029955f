package sim

import (
	"errors"
	"fmt"

	"github.com/lifegif/lifegif/sim/internal/board"
	"github.com/lifegif/lifegif/sim/internal/byteplane"
	"github.com/lifegif/lifegif/sim/internal/bytetree"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/hashlife"
	"github.com/lifegif/lifegif/sim/internal/plane"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// bigTree is the population from which a tree starts on HashLife. A pattern that large
// is made a tree if it is built of repeated parts.
const bigTree = 100_000

// manyBytes is a population that is slow to load as tiles of bytes.
const manyBytes = 1_000_000

// startsOnHashLife reports whether a pattern is a large tree, or would be very slow to
// load as tiles of bytes.
func startsOnHashLife(s start) bool {
	n := s.pattern.Population()
	return cell.IsTree(s.pattern) && n >= bigTree || !s.rule.IsTable() && n >= manyBytes
}

// newEngine returns the engine that o asks for.
func newEngine(s start, o Options) (engine.Engine, error) {
	unfit := whyNotHashLife(s)
	if o.Engine == HashLife && unfit != nil {
		return nil, unfit
	}
	if o.Engine == Tiles || unfit != nil {
		return newTiles(s, o.limits())
	}
	if s.rule.IsTable() && s.pattern.Population() >= bigTree {
		s.pattern = cell.Folded(s.pattern)
	}
	a := &auto{
		rule: s.rule, oddStart: s.odd, limits: o.limits(), progress: o.Progress,
		committed: o.Engine == HashLife, ledger: newLedger(s.pattern, s.rule),
	}
	if !a.committed && !startsOnHashLife(s) {
		if err := a.useTiles(s.pattern); !errors.Is(err, ErrMemory) {
			return a, err
		}
		a.committed = true
	}
	return a, a.useHashLife(s.pattern)
}

func whyNotHashLife(s start) error {
	const wayOut = "; use the auto or tiles engine"
	switch {
	case s.board != rule.Board{}:
		return fmt.Errorf("HashLife runs only on the infinite plane, not on the board %v"+wayOut, s.board)
	case s.rule.Sum() != nil:
		return fmt.Errorf("HashLife does not run Larger than Life, such as %v"+wayOut, s.rule)
	case s.rule.Decays():
		return fmt.Errorf("HashLife runs rules of two states and rule tables, but %v has dying states"+wayOut, s.rule)
	}
	return nil
}

// newTiles returns the engine that steps one generation at a time.
func newTiles(s start, l engine.Limits) (engine.Hasher, error) {
	if err := checkStates(s); err != nil {
		return nil, err
	}
	if !cell.Unpackable(s.pattern) {
		return nil, fmt.Errorf("%w: the pattern is too large to run as tiles", ErrMemory)
	}
	if !s.rule.IsTable() {
		p, err := byteplane.New(s.pattern, s.rule, s.board, s.odd, l)
		return asHasher(board.Skipping(p, l), err)
	}
	if s.board == (rule.Board{}) {
		return asHasher(plane.New(s.pattern, s.rule, s.odd, l))
	}
	return asHasher(board.New(s.pattern, s.rule, s.board, s.odd, l))
}

// newLeaper returns the HashLife that suits a rule.
func newLeaper(s start, l engine.Limits, progress func(done int64)) (engine.Leaper, error) {
	if s.rule.IsTable() {
		u, err := hashlife.New(s.pattern, s.rule, s.odd, l)
		if err != nil {
			return nil, err
		}
		u.Progress = progress
		return u, nil
	}
	u, err := bytetree.New(s.pattern, s.rule, l)
	if err != nil {
		return nil, err
	}
	u.Progress = progress
	return u, nil
}

// asHasher keeps a nil pointer from becoming an interface that is not nil.
func asHasher(e engine.Hasher, err error) (engine.Hasher, error) {
	if err != nil {
		return nil, err
	}
	return e, nil
}

func checkStates(s start) error {
	if highest := int(cell.MaxState(s.pattern)); highest >= s.rule.States() {
		return fmt.Errorf("a cell is in state %d, but the rule %s has only states 0 to %d", highest, s.rule, s.rule.States()-1)
	}
	return nil
}
