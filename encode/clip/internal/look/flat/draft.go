package flat

import (
	"cmp"
	"math"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/internal/svg"
)

// Draft implements look.Drafter. All sprites that look alike make one path, in which
// a row of neighbours is one stroke, dashed into cells.
func (Look) Draft(s look.Style, f *look.Frame) []svg.Shape {
	s.Zooms = false // a shape needs no coarser one to fade into
	sprites := NewSprites(s)
	sprites.Gather(f)
	// What shrinks or swells lies over what does not.
	order := func(a, b sprite) int { return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(a.color, b.color)) }
	slices.SortStableFunc(sprites.list, order)

	shapes, cell := s.DraftBackdrop(f), outlineOf(s, f.Px, f.Block)
	middle := (cell.lo + cell.hi) / 2
	for list := sprites.list; len(list) > 0; {
		first, width := list[0], (cell.hi-cell.lo)*float64(list[0].size)
		shape := svg.Shape{Color: s.Solid(first.color)}
		hexagons := f.Hex && cell.radius == 0 && width >= 2
		if !hexagons {
			shape.Width, shape.Round, shape.Sharp = width, cell.radius > 0, cell.radius == 0 && width == f.Px && f.Px == math.Round(f.Px)
			if shape.Round || width < f.Px {
				shape.Pitch = f.Px
			}
		}
		for len(list) > 0 && order(list[0], first) == 0 {
			x, y, n := float64(list[0].x)+middle, float64(list[0].y)+middle, 1
			if hexagons {
				look.Hexagon(&shape.Path, x, y, width/2)
			} else {
				for n < len(list) && order(list[n], first) == 0 && list[n].y == list[0].y && list[n].x-list[n-1].x < 1.5*first.side {
					n++
				}
				shape.Path.Lines(x-f.Px/2, y, x+(float64(n)-0.5)*f.Px, y)
			}
			list = list[n:]
		}
		shapes = append(shapes, shape)
	}
	return shapes
}
