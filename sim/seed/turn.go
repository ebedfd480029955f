package seed

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

var quarterTurns = [4]cell.Turn{{}, {Swap: true, MirrorX: true}, {MirrorX: true, MirrorY: true}, {Swap: true, MirrorY: true}}

// Turn returns the seed turned clockwise by a multiple of 90 degrees and then, with flip,
// mirrored left and right. Its board, colours and artwork go with it, so its whole run is
// the same one, turned. A rule or a board under which that would not hold is an error.
func (s Seed) Turn(degrees int, flip bool) (Seed, error) {
	if degrees%90 != 0 {
		return Seed{}, fmt.Errorf("a seed turns by a multiple of 90 degrees, not by %d", degrees)
	}
	t := quarterTurns[degrees/90&3]
	t.MirrorX = t.MirrorX != flip
	if t == (cell.Turn{}) {
		return s, nil
	}
	if !rule.Rule(s.Rule).Symmetric(t) {
		return Seed{}, fmt.Errorf("the rule %s lacks that symmetry, so the seed could have another future", s.Rule)
	}
	board, ok := rule.Board(s.Board).Turned(t)
	if !ok {
		return Seed{}, fmt.Errorf("the board %s lacks that symmetry, so the seed could have another future", s.Board)
	}
	// The frame keeps its top left corner, which on a board is (0, 0).
	frame := cell.Rect(s.Frame.Union(s.Pattern.Bounds()))
	corner, turned := cell.Turn{Swap: t.Swap}.Rect(frame), t.Rect(frame)
	s.Pattern, s.Board, s.Frame = sim.Pattern(t.Pattern(cell.Pattern(s.Pattern))), sim.Board(board), sim.Rect(turned)
	if colors := s.Colors; colors != nil {
		s.Colors = func(p sim.Point) color.RGBA { return colors(sim.Point(t.Back().Point(cell.Point(p)))) }
	}
	if artwork := s.Artwork; artwork != nil {
		s.Artwork = func() Artwork { return artwork().turned(t) }
	}
	s.move(corner.X-turned.X, corner.Y-turned.Y)
	return s, nil
}

// turned turns a about the middle of the cell (0, 0).
func (a Artwork) turned(t cell.Turn) Artwork {
	if t.Swap {
		a.Left, a.Top, a.Right, a.Bottom = a.Top, a.Left, a.Bottom, a.Right
	}
	if t.MirrorX {
		a.Left, a.Right = 1-a.Right, 1-a.Left
	}
	if t.MirrorY {
		a.Top, a.Bottom = 1-a.Bottom, 1-a.Top
	}
	if a.Picture != nil {
		a.Picture = turnedImage(a.Picture, t, image.NewNRGBA)
	}
	if a.Letters != nil {
		a.Letters = turnedImage(a.Letters, t, image.NewAlpha)
	}
	return a
}

func turnedImage[T draw.Image](from T, t cell.Turn, blank func(image.Rectangle) T) T {
	r := from.Bounds()
	size := t.Rect(cell.Rect{W: int64(r.Dx()), H: int64(r.Dy())})
	to := blank(image.Rect(0, 0, int(size.W), int(size.H)))
	for y := range r.Dy() {
		for x := range r.Dx() {
			toX, toY := t.Within(r.Dx(), r.Dy(), x, y)
			to.Set(toX, toY, from.At(r.Min.X+x, r.Min.Y+y))
		}
	}
	return to
}
