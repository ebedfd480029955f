package assemble

import (
	"image"
	"slices"
)

// standing is the blocks that have not burst yet, by dot and by diagonal.
type standing struct {
	dots      map[image.Point]bool
	diagonals map[diagonal][]int // the columns of their dots, in order
}

// A diagonal is the dots for which y = slope·x + offset.
type diagonal struct{ slope, offset int }

func diagonalThrough(dot image.Point, slope int) diagonal {
	return diagonal{slope, dot.Y - slope*dot.X}
}

func newStanding(dots []image.Point) standing {
	s := standing{map[image.Point]bool{}, map[diagonal][]int{}}
	for _, dot := range dots {
		s.dots[dot] = true
		for _, slope := range []int{-1, 1} {
			d := diagonalThrough(dot, slope)
			s.diagonals[d] = append(s.diagonals[d], dot.X)
		}
	}
	for _, columns := range s.diagonals {
		slices.Sort(columns)
	}
	return s
}

func (s standing) remove(dot image.Point) {
	delete(s.dots, dot)
	for _, slope := range []int{-1, 1} {
		d := diagonalThrough(dot, slope)
		i, _ := slices.BinarySearch(s.diagonals[d], dot.X)
		s.diagonals[d] = slices.Delete(s.diagonals[d], i, i+1)
	}
}

// obstacle returns a block that keeps the one at dot from bursting by r, if any does.
func (s standing) obstacle(dot image.Point, r *recipe) (image.Point, bool) {
	for _, offset := range r.near {
		if other := dot.Add(offset); s.dots[other] {
			return other, true
		}
	}
	for _, lane := range r.lanes {
		from := dot.Add(lane.from)
		d := diagonalThrough(from, lane.heading.X*lane.heading.Y)
		columns := s.diagonals[d]
		i, found := slices.BinarySearch(columns, from.X)
		if !found && lane.heading.X < 0 {
			i--
		}
		if i >= 0 && i < len(columns) {
			return image.Pt(columns[i], d.slope*columns[i]+d.offset), true
		}
	}
	return image.Point{}, false
}
