package overlay

import (
	"image/color"
	"math"
	"strconv"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
	"github.com/lifegif/lifegif/sim"
)

// LeastLessonCell is the smallest cell, in pixels, that holds a digit.
const LeastLessonCell = 14

// The shares of a generation after which its fates are shown, and its cells change.
const fatesFrom, changeFrom = 0.5, 0.75

// Lesson shows why each cell is born, survives or dies.
type Lesson struct {
	sim.Counting
	Decays bool
	Still  bool // a generation has one frame, which shows all
}

// Tally is what a lesson shows in one frame.
type Tally struct {
	Cells  sim.Rect
	States []sim.State
	Counts []uint8
	Phase  float64 // how far through its generation the frame is
}

// Change returns how far the cells have changed, some way through a generation of a lesson.
func Change(phase float64) float64 { return max(phase-changeFrom, 0) / (1 - changeFrom) }

type fate int

const (
	staysDead fate = iota
	born
	survives
	dies
)

func (l *Lesson) fate(alive bool, count int) fate {
	switch lives := l.Lives(alive, count); {
	case alive && lives:
		return survives
	case alive:
		return dies
	case lives:
		return born
	}
	return staysDead
}

var white = color.RGBA{255, 255, 255, 255}

// mark returns a fate's mark for a cell of some size, about (0, 0). Each has a shape of
// its own, for those who cannot see its colour, and stands out from a live cell in grey too.
func (s Style) mark(f fate, cell float64) svg.Shape {
	outline := func(grown float64) (p svg.Path) {
		switch f {
		case born:
			r := cell * (0.4 + grown)
			return svg.Box(-r, -r, r, r, r)
		case survives:
			r := cell * (0.29 + grown)
			return svg.Box(-r, -r, r, r, cell*(0.03+grown))
		}
		// A cross, whose arms are wide enough to carry a digit.
		waist, tip := cell*(0.225+grown*math.Sqrt2), cell*(0.375+grown*math.Sqrt2)
		var points []float64
		for _, turn := range [][2]float64{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			for _, q := range [][2]float64{{waist, 0}, {tip, tip - waist}, {tip - waist, tip}} {
				points = append(points, q[0]*turn[0]-q[1]*turn[1], q[0]*turn[1]+q[1]*turn[0])
			}
		}
		p.Lines(points...)
		return p
	}
	ink := [...]color.NRGBA{born: {0, 135, 90, 255}, survives: {20, 100, 200, 255}, dies: {205, 30, 55, 255}}[f]
	edging := color.NRGBA(s.Palette.Background)
	if !raster.Dark(s.Palette.Background) {
		const paleness = 0.8
		ink, edging = color.NRGBA(raster.Mix(color.RGBA(ink), white, paleness)), ink
	}
	return svg.Shape{Group: []svg.Shape{{Path: outline(0.035), Color: edging}, {Path: outline(0), Color: ink}}}
}

// digit returns a count for a cell of some size, about (0, 0).
func digit(count int, cell float64, ink color.RGBA) svg.Shape {
	g := shaped(strconv.Itoa(count), nil).Set(max(cell*0.46, min(cell*0.62, 12))).Lines[0][0]
	return glyph(g.Moved(-g.X-g.Advance/2, -g.Y-(g.Box.Top+g.Box.Bottom)/2), ink)
}

// DrawLesson draws the counts and fates of a frame.
func (o *Overlay) DrawLesson(c raster.Canvas, t Tally, project camera.Projection) {
	l, ground := o.style.Lesson, o.style.Palette.Background
	if len(t.Counts) == 0 {
		return
	}
	x0, y0 := project(sim.Point{X: t.Cells.X, Y: t.Cells.Y}, 0, 0)
	x1, y1 := project(sim.Point{X: t.Cells.X, Y: t.Cells.Y}, 1, 0)
	cell, fated := math.Round(math.Hypot(x1-x0, y1-y0)*16)/16, l.Still || t.Phase > fatesFrom-1e-6
	// Marks are gone before the cells have changed much, or they would be taken for the next generation's.
	all := svg.Shape{Faded: float32(2.5 * Change(t.Phase))}
	made := map[[2]int][]svg.Shape{}
	for i, state := range t.States {
		count, alive := int(t.Counts[i]), state == sim.Alive
		if state > sim.Alive || !alive && count == 0 {
			continue
		}
		key := [2]int{count, int(state)}
		if made[key] == nil {
			switch f := l.fate(alive, count); {
			case fated && f != staysDead:
				made[key] = append(o.style.mark(f, cell).Group, digit(count, cell, o.style.ink()))
			case alive:
				made[key] = []svg.Shape{digit(count, cell, ground)}
			default:
				made[key] = []svg.Shape{digit(count, cell, o.style.faintInk())}
			}
		}
		for _, s := range made[key] {
			s.X, s.Y = project(sim.Point{X: t.Cells.X + int64(i)%t.Cells.W, Y: t.Cells.Y + int64(i)/t.Cells.W}, 0.5, 0.5)
			all.Group = append(all.Group, s)
		}
	}
	paint(c, all)
}
