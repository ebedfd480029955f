package seed

import (
	"fmt"
	"image/color"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// Edges is the kind of edge that a Placement asks for. The zero Edges leaves it to the seed.
type Edges string

// The edges that can be asked for.
const (
	Infinite Edges = "infinite" // there is no board
	Wrap     Edges = "wrap"     // opposite edges meet: a torus
	Dead     Edges = "dead"     // all outside the board is dead
)

// Placement overrides a seed's edges, the size of its board, or both.
type Placement struct {
	Edges         Edges
	Width, Height int64 // both 0 to leave the size to the seed
}

// Place returns the seed on its board. Left to itself, a grid's board is its Frame, with
// dead edges, and a pattern lies on the board that its file states, or else the plane.
//
// Given a size, the seed is centred on it, and a pattern from the plane wraps. Given
// only edges, the board is the Frame. A seed whose live cells do not fit is an error.
func (s Seed) Place(p Placement) (Seed, error) {
	board, err := s.boardFor(p)
	if err != nil {
		return Seed{}, err
	}
	width, height := board.Width, board.Height
	if board == (sim.Board{}) {
		width, height = p.Width, p.Height
	}
	if width != s.Board.Width || height != s.Board.Height {
		if err := s.centre(width, height); err != nil {
			return Seed{}, err
		}
	}
	s.Board = board
	s.frameBoard(width, height)
	return s, nil
}

func (s Seed) boardFor(p Placement) (sim.Board, error) {
	sized := p.Width != 0 || p.Height != 0
	if sized && (min(p.Width, p.Height) < 1 || max(p.Width, p.Height) > sim.Reach) {
		return sim.Board{}, fmt.Errorf("a board's sides are from 1 to 2^60 cells, not %dx%d", p.Width, p.Height)
	}
	b := s.Board
	switch p.Edges {
	case Infinite:
		return sim.Board{}, nil
	case Wrap, Dead:
		b = sim.Board{Edges: string(p.Edges), Width: b.Width, Height: b.Height}
	case "":
		if b.Edges == rule.Infinite && s.Grid {
			b.Edges = rule.Walled
		} else if b.Edges == rule.Infinite && sized {
			b.Edges = rule.Wrapped
		}
	default:
		return sim.Board{}, fmt.Errorf("edges are infinite, wrap or dead, not %q", p.Edges)
	}
	if sized {
		b.Width, b.Height = p.Width, p.Height
	} else if b.Edges != rule.Infinite && s.Board.Edges == rule.Infinite {
		frame := s.Frame.Union(s.Pattern.Bounds())
		if frame.Empty() {
			return sim.Board{}, fmt.Errorf("an empty seed has no size for %s edges; give one with --board", b.Edges)
		}
		b.Width, b.Height = frame.W, frame.H
	}
	if err := rule.Check(rule.Board(b)); err != nil {
		return sim.Board{}, fmt.Errorf("a board of %dx%d: %w; --edges wrap or dead takes any size", b.Width, b.Height, err)
	}
	return b, rule.Suits(rule.Board(b), rule.Rule(s.Rule))
}

// centre moves the seed to the middle of a board, rounding as Golly does: its Frame if
// that fits, or else its cells. Along an endless side, given as 0, it stays.
func (s *Seed) centre(width, height int64) error {
	fits := func(r sim.Rect) bool { return (width == 0 || r.W <= width) && (height == 0 || r.H <= height) }
	r := s.Frame.Union(s.Pattern.Bounds())
	if !fits(r) {
		r = s.Pattern.Bounds()
	}
	if !fits(r) {
		return fmt.Errorf("the seed is %dx%d cells, and does not fit a board of %dx%d; give a larger --board, or --edges infinite alone",
			r.W, r.H, width, height)
	}
	var dx, dy int64
	if width > 0 {
		dx = width/2 - r.W/2 - r.X
	}
	if height > 0 {
		dy = height/2 - r.H/2 - r.Y
	}
	s.move(dx, dy)
	s.frameBoard(width, height)
	return nil
}

func (s *Seed) move(dx, dy int64) {
	s.Pattern, s.Frame = s.Pattern.Moved(dx, dy), s.Frame.Moved(dx, dy)
	s.mapArtwork(1, float64(dx), float64(dy))
	if unmoved := s.Colors; unmoved != nil {
		s.Colors = func(p sim.Point) color.RGBA { return unmoved(sim.Point{X: p.X - dx, Y: p.Y - dy}) }
	}
}

// frameBoard makes the Frame span each side of a board that is not endless.
func (s *Seed) frameBoard(width, height int64) {
	if width > 0 {
		s.Frame.X, s.Frame.W = 0, width
	}
	if height > 0 {
		s.Frame.Y, s.Frame.H = 0, height
	}
}
