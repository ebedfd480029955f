package history

import (
	"image"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/sim"
)

// mostCubes is how many all the layers hold between them. Past it the oldest are dropped.
const mostCubes = 8 << 20

// Layering asks for whole generations to be kept, and not only ages and trails.
type Layering struct {
	Depth int // how many drawn generations; 0 for none
	// Window is how many cubes around the middle of the picture are kept. Zero means those in view.
	Window image.Point
	// LeastPx is the smallest cube. Where cells are smaller, a cube is a block of them.
	LeastPx float64
}

// Layer is the cubes of one drawn generation. It never changes.
type Layer struct {
	Bounds sim.Rect // of the cubes, in cells
	X, Y   int64    // the cell that they are counted from
	Block  int64    // cells on a cube's side
	Cubes  []Cube
	hash   uint64
}

// Cube is a cell that is not dead, or a block that holds one.
type Cube struct {
	X, Y  uint16
	State sim.State
	Tint  [3]uint8 // in sRGB, if cells have colours of their own
}

// Around returns the window of cubes that a view of a picture calls for.
func (l Layering) Around(v camera.View, picture image.Point) sim.Window {
	w := sim.Window{X: v.X, Y: v.Y, Block: v.Block}
	w.Cols, w.Rows = v.Samples(picture, true)
	if l.Window == (image.Point{}) {
		return w
	}
	middle := sim.Point{X: v.X + int64(w.Cols/2)*v.Block, Y: v.Y + int64(w.Rows/2)*v.Block}
	for px := v.Px; px < l.LeastPx; px *= 2 {
		w.Block *= 2
	}
	w.X, w.Y = camera.Align(middle, w.Block)
	w.X, w.Y = w.X-int64(l.Window.X/2)*w.Block, w.Y-int64(l.Window.Y/2)*w.Block
	w.Cols, w.Rows = l.Window.X, l.Window.Y
	return w
}

// layers is the last few, newest first. Each list of them is a new slice, so frames can share it.
type layers struct {
	list   []*Layer
	window sim.Window
	tints  []replay.Tint
}

func (h *History) addLayer(world World, v camera.View) {
	l, to := &h.layers, h.options.Around(v, h.options.Picture)
	to.States, to.Counts = l.window.States, l.window.Counts
	l.window = to
	h.reader.read(world.World, &l.window)
	if h.options.Tinted {
		l.tints = slices.Grow(l.tints[:0], to.Cols*to.Rows)[:to.Cols*to.Rows]
		tint(l.tints, &l.window, world.Tints)
	}
	list := append(make([]*Layer, 0, h.options.Depth), l.read())
	cubes := len(list[0].Cubes)
	for _, older := range l.list {
		cubes += len(older.Cubes)
		if len(list) == cap(list) || cubes > mostCubes {
			break
		}
		list = append(list, older)
	}
	l.list = list
}

// read returns the layer of what the window holds.
func (l *layers) read() *Layer {
	w := &l.window
	if len(w.Counts) > 0 {
		w.States = w.States[:0]
		for _, count := range w.Counts {
			w.States = append(w.States, sim.State(min(count, 1)))
		}
	}
	layer, states := &Layer{X: w.X, Y: w.Y, Block: w.Block}, bytesOf(w.States)
	var bounds image.Rectangle
	for i := SkipBlank(states, 0); i < len(states); i = SkipBlank(states, i+1) {
		x, y := i%w.Cols, i/w.Cols
		c := Cube{X: uint16(x), Y: uint16(y), State: w.States[i]}
		if len(l.tints) > 0 {
			t := l.tints[i]
			c.Tint[0], c.Tint[1], c.Tint[2] = colorful.OkLab(float64(t.L), float64(t.A), float64(t.B)).Clamped().RGB255()
		}
		layer.Cubes, bounds = append(layer.Cubes, c), bounds.Union(image.Rect(x, y, x+1, y+1))
	}
	if len(w.Counts) > 0 {
		layer.thin(w, bounds.Dx()*bounds.Dy())
	}
	for _, c := range layer.Cubes {
		layer.hash = (layer.hash + uint64(c.Y)<<24 + uint64(c.X)<<8 + uint64(c.State)) * hashBase
		layer.hash ^= layer.hash >> 32
	}
	layer.Bounds = sim.Rect{X: w.X + int64(bounds.Min.X)*w.Block, Y: w.Y + int64(bounds.Min.Y)*w.Block, W: int64(bounds.Dx()) * w.Block, H: int64(bounds.Dy()) * w.Block}
	return layer
}

// thin drops the emptier blocks of a layer whose cubes crowd an area. In a large soup
// every block holds a cell, and they would make a blank slab.
func (l *Layer) thin(w *sim.Window, area int) {
	// Crowding runs from 0 to 1 between these shares. So many more places spare a small pattern.
	const roomy, full, spare = 0.4, 0.8, 1024
	crowding := min((float64(len(l.Cubes))/float64(area+spare)-roomy)/(full-roomy), 1)
	if crowding <= 0 {
		return
	}
	cells := func(c Cube) float64 { return float64(w.Counts[int(c.Y)*w.Cols+int(c.X)]) }
	var all float64
	for _, c := range l.Cubes {
		all += cells(c)
	}
	least := crowding * all / float64(len(l.Cubes))
	l.Cubes = slices.DeleteFunc(l.Cubes, func(c Cube) bool { return cells(c) < least })
}

// fingerprint is equal for two lists that hold the same, counted from the newest's corner.
func (l *layers) fingerprint() (sum uint64) {
	for _, layer := range l.list {
		sum = ((sum*hashBase+uint64(layer.X-l.list[0].X))*hashBase+uint64(layer.Y-l.list[0].Y))*hashBase + layer.hash
	}
	return sum
}
