// Package board runs a rule on Golly's bounded boards. A board is the sparse
// plane with a fence around it, so its empty and settled parts cost nothing.
package board

import (
	"context"
	"fmt"

	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
	"github.com/lifegif/lifegif/sim/internal/plane"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

const maxCells = 1 << 32

// Tiles is an engine that steps every generation in turn.
type Tiles interface {
	engine.Hasher
	// Settled reports whether a step has found that every cell repeats in two generations.
	Settled() bool
}

// Board is tiles that skip whole periods, once they are seen to repeat.
type Board struct {
	Tiles
	repeat repeat
	memory int64
}

// New returns a board with p on it, as an odd or an even generation.
func New(p cell.Pattern, r rule.Rule, b rule.Board, odd bool, l engine.Limits) (*Board, error) {
	if err := rule.Check(b); err != nil {
		return nil, err
	}
	if b.Height > 0 && b.Width > maxCells/b.Height {
		return nil, fmt.Errorf("a board of %dx%d has more than 2^32 cells; use a smaller one, or the infinite plane", b.Width, b.Height)
	}
	if b.Width > 0 && b.Height > 0 {
		if need := tilesAcross(b.Width) * tilesAcross(b.Height) * plane.TileBytes(r); need > l.Memory {
			return nil, fmt.Errorf("%w: a board of %dx%d takes %d bytes", engine.ErrMemory, b.Width, b.Height, need)
		}
	}
	if at := p.Bounds(); !at.In(cell.Everywhere) {
		return nil, cell.ErrTooFar
	} else if !at.In(b.Bounds()) {
		return nil, fmt.Errorf("the pattern's %dx%d cells at (%d, %d) do not lie on the board %s", at.W, at.H, at.X, at.Y, b)
	}
	fenced, err := plane.NewFenced(p, r, plane.Fence{Inside: b.Bounds(), Seams: seams(b)}, odd, l)
	if err != nil {
		return nil, err
	}
	return Skipping(fenced, l), nil
}

// Skipping returns a Board that runs on any tiles.
func Skipping(t Tiles, l engine.Limits) *Board {
	return &Board{t, repeat{stride: searchStride}, l.Memory}
}

// tilesAcross counts the tiles that cover a side and two cells past each end.
func tilesAcross(cells int64) int64 { return (cells+1)/layout.Side + 2 }

// Step advances n generations, and returns how many it did. Once the board is seen
// to repeat, whole periods are skipped.
func (b *Board) Step(ctx context.Context, n int64) (int64, error) {
	left := n
	for left > 0 && b.repeat.period == 0 {
		done, err := b.Tiles.Step(ctx, min(left, b.repeat.stride-b.repeat.sinceLook))
		left -= done
		b.repeat.watch(b.Tiles, done, b.memory)
		if err != nil {
			return n - left, err
		}
	}
	left -= b.WholePeriods(left)
	done, err := b.Tiles.Step(ctx, left)
	return n - left + done, err
}

// WholePeriods returns how many of the next n generations are known to bring the
// board back to what it is now.
func (b *Board) WholePeriods(n int64) int64 {
	if b.repeat.period == 0 {
		return 0
	}
	return n - n%b.repeat.period
}
