package overlay

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// graph is the population so far: a line over a faint area, from zero to the run's
// peak, with a dot at its head and the present figure above it. A loop has no
// beginning, so its line always fills the plot, and moves left from under the dot.
type graph struct {
	populations  []int64
	loops        bool
	peak         float64
	blank, whole *image.Alpha // the plate before the run, and after it
	plate        raster.Plate // as last shown
	rim          svg.Shape
	plot         image.Rectangle
	thickness    float64
	figures      float64 // the size of their type; 0 if there is no room
	name         string  // of the figure
}

const axisAlpha, areaAlpha = 110, 60

func graphSize(s Style) image.Point {
	width := min(s.Safe.Dx()-2*s.margin(), int(s.smallText()*7))
	height := width * 4 / 9
	if s.Counter { // which has the figure already
		height = width / 3
	}
	return image.Pt(max(width, 8), max(min(height, s.Safe.Dy()/3), 8))
}

func newGraph(s Style) *graph {
	frame := image.Rectangle{Max: graphSize(s)}
	g := &graph{
		populations: s.Graph, loops: s.Loops, peak: float64(max(slices.Max(s.Graph), s.Peak, 1)), thickness: max(float64(frame.Dy())/36, 1.2),
		plate: s.rimmed(raster.Plate{Mask: image.NewAlpha(frame), Radius: min(frame.Dy()/4, s.margin()), Colors: s.figureColors()}),
		blank: image.NewAlpha(frame), whole: image.NewAlpha(frame), plot: frame.Inset(max(frame.Dy()/9, 2)),
	}
	g.rim = s.rimShape(g.plate)
	if !s.Counter {
		g.chooseFigures(float64(frame.Dy()) / 4.4)
	}
	copy(g.blank.Pix, g.plate.Mask.Pix)
	for x := g.plot.Min.X; x < g.plot.Max.X; x++ {
		for y := range int(s.rim()) {
			g.blank.Pix[g.blank.PixOffset(x, min(g.plot.Max.Y+y, frame.Max.Y-1))] = axisAlpha
		}
		left, right := g.height(float64(x)), g.height(float64(x+1))
		// A slanting line is taller than it is thick.
		reach := g.thickness / 2 * min(math.Hypot(1, right-left), 2)
		from, to := min(left, right)-reach, max(left, right)+reach
		for y := max(int(from), 0); y < min(max(g.plot.Max.Y, int(to)+1), frame.Max.Y); y++ {
			line := max(min(float64(y+1), to)-max(float64(y), from), 0)
			if float64(y) > from && y < g.plot.Max.Y {
				line = max(line, areaAlpha/255.0)
			}
			g.whole.Pix[g.whole.PixOffset(x, y)] = uint8(line * 255)
		}
	}
	return g
}

// chooseFigures picks the longest name and the largest type in which the peak fits.
func (g *graph) chooseFigures(size float64) {
	for ; size >= typeset.MinSize; size *= 0.9 {
		for _, name := range []string{"population ", "pop "} {
			b := shaped(name+Grouped(int64(g.peak)), nil).Set(size)
			if b.Size.X-2*b.Padding.X <= g.plot.Dx() {
				g.figures, g.name = size, name
				g.plot.Min.Y += b.Size.Y - 2*b.Padding.Y
				return
			}
		}
	}
}

// height returns where the line crosses a column.
func (g *graph) height(x float64) float64 {
	last := len(g.populations) - 1
	along := (x - float64(g.plot.Min.X)) / float64(g.plot.Dx())
	if g.loops {
		along = math.Mod(along, 1)
	}
	whole, part := math.Modf(min(max(along, 0), 1) * float64(last))
	population := float64(g.populations[int(whole)])*(1-part) + float64(g.populations[min(int(whole)+1, last)])*part
	return float64(g.plot.Max.Y) - float64(g.plot.Dy())*population/g.peak
}

// upTo returns the graph after a share of the run. The next call overwrites it.
func (g *graph) upTo(progress float64, population int64) *sign {
	mask, x, moved := g.plate.Mask, float64(g.plot.Min.X)+progress*float64(g.plot.Dx()), 0
	if g.loops {
		x, moved = float64(g.plot.Max.X), int(math.Round(progress*float64(g.plot.Dx())))%max(g.plot.Dx(), 1)
	}
	copy(mask.Pix, g.blank.Pix)
	for column := range int(math.Round(x)) - g.plot.Min.X {
		from := (column+moved)%g.plot.Dx() - column
		for i := g.plot.Min.X + column; i < len(mask.Pix); i += mask.Stride {
			mask.Pix[i] = max(mask.Pix[i], g.whole.Pix[i+from])
		}
	}
	y, radius := g.height(x+float64(moved)), 1.5*g.thickness
	area{x, y, x, y}.eachNearEdge(mask.Rect, 0, radius, func(at image.Point, outside float64) {
		i := mask.PixOffset(at.X, at.Y)
		mask.Pix[i] = max(mask.Pix[i], uint8(255*cover(radius-outside)))
	})
	shapes := g.shapesUpTo(x, float64(moved))
	if g.figures > 0 {
		text := shaped(g.name+Grouped(population), nil).Set(g.figures)
		at := image.Pt(g.plot.Min.X, g.plot.Min.X/2).Sub(text.Padding)
		draw.Draw(mask, image.Rectangle{at, at.Add(text.Size)}, text.Letters(), image.Point{}, draw.Over)
		shapes = append(shapes, svg.Shape{X: float64(at.X), Y: float64(at.Y), Group: letters(text, g.plate.Colors.Letters)})
	}
	return plateSign(g.plate, shapes...)
}

// shapesUpTo returns what upTo puts in the mask as far as a column, but for the figure.
func (g *graph) shapesUpTo(end, moved float64) []svg.Shape {
	plot, y, dot := areaOf(g.plot), g.height(end+moved), 1.5*g.thickness
	var points []float64
	for x := plot.left; x < end; x += 2 {
		points = append(points, x, g.height(x+moved))
	}
	points = append(points, end, y)
	var line, under, axis svg.Path
	line.Lines(points...)
	under.Lines(append(points, end, plot.bottom, plot.left, plot.bottom)...)
	axis.Lines(plot.left, plot.bottom+g.rim.Width/2, plot.right, plot.bottom+g.rim.Width/2)
	return []svg.Shape{
		g.rim, {Path: axis, Width: g.rim.Width, Color: shade(g.plate, axisAlpha)}, {Path: under, Color: shade(g.plate, areaAlpha)},
		{Path: line, Width: g.thickness, Round: true, Color: shade(g.plate, 255)}, {Path: area{end, y, end, y}.grown(dot, dot).path(dot), Color: shade(g.plate, 255)},
	}
}
