package picture

import (
	"image"
	"math"
	"slices"
)

// Pixel art changes tone only at the borders of equal squares. So the places where any
// row changes from one pixel to the next, and those where any column does, lie on a
// lattice. Grid lines, gaps between cells and smoothing spread each border over a few
// pixels, and a plot's scale need not be whole, so the lattice is fitted with some slack.

// faintLine is the least change of tone that is a grid line and not noise.
const faintLine = 24

// cuts lists, for x and for y, the pixels that somewhere differ from the one before.
type cuts [2][]int

// A lattice has borders at offset + n·pitch.
type lattice struct{ offset, pitch float64 }

// pixelArt returns a pixel for each square of the picture, and where they lie. It
// returns nil if the picture is not made of squares.
func pixelArt(grey *image.Gray, level int) (*image.Gray, footprint) {
	faint := findCuts(grey, func(a, b int) bool { return max(a-b, b-a) >= faintLine })
	fine := findCuts(grey, func(a, b int) bool { return a != b })
	for blur := range 2 {
		for _, c := range []cuts{faint, fine} {
			if grid, ok := ruledLattice(grey, c, blur); ok && hasBoth(sample(grey, grid), level) {
				return sample(grey, grid), squares(grid)
			}
		}
	}
	stark := starkCuts(grey, level)
	whole, filled := fillingLattice(stark, grey.Rect.Size())
	for _, try := range []struct {
		cuts        cuts
		thicknesses []int
		minPitch    float64
	}{
		{faint, []int{6, 4, 3, 2, 1, 0}, 5},
		{stark, []int{6, 4, 3, 2, 1, 0}, 5},
		// Last, since grid lines and noise fit small squares too. At 2 px, any cuts would.
		{stark, []int{0}, 2.5},
	} {
		for _, thickness := range try.thicknesses {
			grid, lined, ok := fitLattice(try.cuts, thickness, try.minPitch)
			// Squares that fill the picture are the truer fit, unless they only divide these.
			if !ok || filled && !lined && grid[0].pitch < 1.5*whole[0].pitch {
				continue
			}
			if art := sample(grey, grid); hasBoth(art, level) {
				return art, squares(grid)
			}
		}
	}
	if filled {
		return sample(grey, whole), squares(whole)
	}
	return nil, footprint{}
}

// squares is the footprint of what sample returns.
func squares(grid [2]lattice) (f footprint) {
	for axis, l := range grid {
		f[axis] = lattice{float64(l.middles(int(2*l.pitch) + 1)[0]) + 0.5 - l.pitch/2, l.pitch}
	}
	return f
}

// seemsEnlarged reports whether a picture has shapes, and no detail one pixel wide.
func seemsEnlarged(grey *image.Gray, level int) bool {
	_, closest, _ := findBorders(starkCuts(grey, level), 0)
	return closest > 1 && !math.IsInf(closest, 1)
}

// starkCuts finds where dark meets light.
func starkCuts(grey *image.Gray, level int) cuts {
	return findCuts(grey, func(a, b int) bool { return (a < level) != (b < level) })
}

func findCuts(grey *image.Gray, differ func(a, b int) bool) (c cuts) {
	size := grey.Rect.Size()
	columns := make([]bool, size.X)
	for y := range size.Y {
		here, above, changed := row(grey, y), row(grey, max(y-1, 0)), false
		for x, v := range here {
			columns[x] = columns[x] || x > 0 && v != here[x-1] && differ(int(v), int(here[x-1]))
			changed = changed || v != above[x] && differ(int(v), int(above[x]))
		}
		if changed {
			c[1] = append(c[1], y)
		}
	}
	for x, changed := range columns {
		if changed {
			c[0] = append(c[0], x)
		}
	}
	return c
}

// fillingLattice finds the squares of a small picture that was enlarged with no margin
// and no smoothing. Each cut is then a border, rounded to the nearest pixel or upward.
func fillingLattice(c cuts, size image.Point) (grid [2]lattice, ok bool) {
	if exact := (lattice{0, float64(exactPitch(c, size))}); exact.pitch > 1 {
		return [2]lattice{exact, exact}, true
	}
	if len(c[0]) == 0 || len(c[1]) == 0 {
		return grid, false
	}
	borders, _, _ := findBorders(c, 0)
	width, height := float64(size.X), float64(size.Y)
	for across := 2.0; 2*across < width; across++ {
		down := max(math.Round(across*height/width), 1)
		x, y := width/across, height/down
		if math.Abs(x-y)*min(across, down) > 1 || isLuck(across/math.Pow(x, float64(len(c[0])+len(c[1]))), borders, x) {
			continue
		}
		for _, offset := range []float64{0, 0.5} {
			if (lattice{offset, x}).holds(c[0]) && (lattice{offset, y}).holds(c[1]) {
				return [2]lattice{{0, x}, {0, y}}, true
			}
		}
	}
	return grid, false
}

// holds reports whether each place is the pixel nearest to a border.
func (l lattice) holds(places []int) bool {
	return !slices.ContainsFunc(places, func(at int) bool {
		return math.Abs(math.Remainder(float64(at)-l.offset, l.pitch)) > 0.501
	})
}

// exactPitch returns the largest size of square that divides the picture and every cut.
func exactPitch(c cuts, size image.Point) int {
	if len(c[0])+len(c[1]) < 2 {
		return 1
	}
	pitch := size.X
	for _, n := range slices.Concat(c[0], c[1], []int{size.Y}) {
		for n != 0 {
			pitch, n = n, pitch%n
		}
	}
	return pitch
}

// middles returns the middle pixel of each square that is mostly inside the picture.
func (l lattice) middles(size int) []int {
	var middles []int
	for at := math.Mod(l.offset, l.pitch) - l.pitch/2; at <= float64(size)-l.pitch/4; at += l.pitch {
		if at >= l.pitch/4 {
			middles = append(middles, int(at))
		}
	}
	return middles
}

func sample(grey *image.Gray, grid [2]lattice) *image.Gray {
	xs, ys := grid[0].middles(grey.Rect.Dx()), grid[1].middles(grey.Rect.Dy())
	art := image.NewGray(image.Rect(0, 0, len(xs), len(ys)))
	for j, y := range ys {
		for i, x := range xs {
			row(art, j)[i] = row(grey, y)[x]
		}
	}
	return art
}

// hasBoth reports whether some pixels are dark and some light. If not, what was taken
// for borders was the picture itself.
func hasBoth(grey *image.Gray, level int) bool {
	return len(grey.Pix) > 0 && int(slices.Min(grey.Pix)) < level && int(slices.Max(grey.Pix)) >= level
}
