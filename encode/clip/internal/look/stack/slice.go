package stack

import (
	"image"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
)

// With no perspective, an upright line of the picture is a slice through the tower. It
// is drawn by walking the ground from front to back, and keeping a list of the gaps
// that nothing has covered yet. A place looks only at the storeys that a gap falls on,
// so hidden cubes cost nothing. Edges along the slice are exact, and each pixel is the
// mean of a few slices.

// floor is the shape of the places: squares or hexagons, a unit apart.
type floor struct {
	ring    []image.Point // the neighbours, clockwise
	perFace int           // how many of them there are for each face
	edge    float64       // a face's width
}

var (
	squares  = floor{[]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}, 2, 1}
	hexagons = floor{[]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}, 1, 0.5 / camera.HexHeight}
)

// face is one side of every cube.
type face struct {
	x, y float64 // the way that it faces, on the ground
	step image.Point
	// around is how far off the places are that touch it: from the two at one end, by
	// way of the one in front, to the two at the other.
	around [5]int
	light  float32
}

// axis is two opposite faces. A walk enters a place by one, and leaves by the other.
type axis struct {
	near, far face
	half      float64    // how far it walks from a place's middle to either
	pace      [3]float64 // how far the middles of each axis move when it leaves by this one
}

// gap is a stretch of a slice, in pixels from the top.
type gap struct{ from, to float64 }

// slicer draws the slices of one frame.
type slicer struct {
	tower
	shading
	lens
	floor
	hex              bool
	axes             [3]axis // the third is never met among squares
	unit             float64 // pixels between places
	originX, originY float64 // the ground at the lens's middle
	phase            float64
	tops             []float64 // how far below the tower's top each storey begins, and the last ends
	size, growth     float64   // a cube's width, and a newborn's

	x, y      float64     // the ground where this slice passes the lens's middle
	at        image.Point // the place that the walk has reached
	gaps      []gap
	column    []raster.Light // with a pixel to spare
	top, foot int            // the first and last that were drawn on
}

// turn works out the axes, once the tower and the lens are set.
func (s *slicer) turn() {
	ring := func(i int) image.Point { return s.ring[(i+len(s.ring))%len(s.ring)] }
	side := func(i int) face {
		f := face{step: ring(i)}
		f.x, f.y = s.ground(float64(f.step.X), float64(f.step.Y))
		for j := range f.around {
			f.around[j] = ring(i+j-2).Y*s.cols + ring(i+j-2).X
		}
		f.light = float32(0.5 - 0.21*(f.x*s.cos-f.y*s.sin)) // from the left
		return f
	}
	s.axes[2] = axis{half: math.Inf(1)}
	axes := s.axes[:len(s.ring)/s.perFace/2]
	for i := range axes {
		a := &axes[i]
		a.near, a.far = side(i*s.perFace), side(i*s.perFace+len(s.ring)/2)
		if a.near.x*s.sin+a.near.y*s.cos < 0 {
			a.near, a.far = a.far, a.near
		}
		a.half = 0.5 / max(a.near.x*s.sin+a.near.y*s.cos, 1e-7)
	}
	for i := range axes {
		for j, other := range axes {
			axes[i].pace[j] = (axes[i].far.x*other.far.x + axes[i].far.y*other.far.y) * 2 * other.half
		}
	}
}

// ground returns the point that lies some columns and rows from the tower's corner.
func (s *slicer) ground(column, row float64) (x, y float64) {
	return camera.View{Px: 1, Hex: s.hex}.Place(column, row)
}

// slice adds the light along an upright line to the column.
func (s *slicer) slice(x float64) {
	across, height := (x-s.lens.x)/s.unit, float64(len(s.column)-1)
	s.x, s.y = s.originX+across*s.cos, s.originY-across*s.sin
	from, to := s.reach(height)
	if from >= to {
		return
	}
	middles := s.start(from)
	s.gaps = append(s.gaps[:0], gap{0, height})
	for len(s.gaps) > 0 {
		exit, walked := &s.axes[0], middles[0]+s.axes[0].half
		if next := middles[1] + s.axes[1].half; next < walked {
			exit, walked = &s.axes[1], next
		}
		if next := middles[2] + s.axes[2].half; next < walked {
			exit, walked = &s.axes[2], next
		}
		if place := s.at.Y*s.cols + s.at.X; s.taken[place] {
			s.visit(place, &middles)
		}
		if walked >= to {
			return
		}
		s.at = s.at.Add(exit.far.step)
		middles = [3]float64{middles[0] + exit.pace[0], middles[1] + exit.pace[1], middles[2] + exit.pace[2]}
	}
}

// indexes is the reverse of ground.
func (s *slicer) indexes(x, y float64) (column, row float64) {
	if s.hex {
		return x + y/camera.HexHeight/2, y / camera.HexHeight
	}
	return x, y
}

// reach returns the part of the walk that is within the tower, and could be seen.
func (s *slicer) reach(height float64) (from, to float64) {
	slope := max(s.unit*s.rise, 1e-9)
	from, to = (s.lens.y-height)/slope-1, (s.lens.y+s.tops[len(s.inks)])/slope+1
	within := func(start, pace float64, places int) {
		pace = math.Copysign(max(math.Abs(pace), 1e-12), pace)
		a, b := (margin-1.5-start)/pace, (float64(places)-margin+1.5-start)/pace
		from, to = max(from, min(a, b)), min(to, max(a, b))
	}
	column, row := s.indexes(s.x, s.y)
	paceX, paceY := s.indexes(-s.sin, -s.cos)
	within(column, paceX, s.cols)
	within(row, paceY, s.rows)
	return from, to
}

// start finds the place at a point of the walk. For each axis it returns where the walk
// crosses the line through that place's middle.
func (s *slicer) start(walked float64) (middles [3]float64) {
	column, row := s.indexes(s.x-walked*s.sin, s.y-walked*s.cos)
	nearest := math.Inf(1)
	for corner := range 4 {
		at := image.Pt(int(column-0.5)+corner%2, int(row-0.5)+corner/2)
		x, y := s.ground(float64(at.X)+0.5, float64(at.Y)+0.5)
		x, y = x-s.x, y-s.y
		if distance := math.Hypot(x+walked*s.sin, y+walked*s.cos); distance < nearest {
			s.at, nearest = at, distance
			for i, a := range s.axes[:len(s.ring)/s.perFace/2] {
				middles[i] = (x*a.far.x + y*a.far.y) * 2 * a.half
			}
		}
	}
	return middles
}
