package paint

import (
	"image"
	"image/draw"
	"math"
	"slices"
)

// graph is the population so far: a line over a faint area, from zero to the run's peak.
type graph struct {
	populations []int64
	whole, mask *image.Alpha // the finished graph, and as much of it as is shown
	plot        image.Rectangle
	figures     *typeface
}

func graphSize(s Style) image.Point {
	width := min(s.Safe.Dx()-2*s.margin(), int(smallText(s.Size)*7))
	return image.Pt(max(width, 8), max(min(width*2/5, s.Safe.Dy()/3), 8))
}

func newGraph(s Style) *graph {
	const axisAlpha, areaAlpha = 110, 60
	frame := image.Rectangle{Max: graphSize(s)}
	g := &graph{populations: s.Graph, whole: image.NewAlpha(frame), mask: image.NewAlpha(frame), plot: frame.Inset(frame.Dy() / 9)}
	if size := float64(frame.Dy()) / 5.5; size >= minTextSize {
		g.figures = newTypeface(counterFont(), size)
		g.plot.Min.Y += g.figures.lineHeight()
	}
	peak, thickness := float64(max(slices.Max(s.Graph), 1)), max(float64(frame.Dy())/45, 1.2)
	height := func(x int) float64 {
		return float64(g.plot.Max.Y) - float64(g.plot.Dy())*g.at(float64(x-g.plot.Min.X)/float64(g.plot.Dx()))/peak
	}
	for x := g.plot.Min.X; x < g.plot.Max.X; x++ {
		from, to := min(height(x), height(x+1))-thickness/2, max(height(x), height(x+1))+thickness/2
		for y := max(int(from), 0); y < g.plot.Max.Y; y++ {
			line := max(min(float64(y+1), to)-max(float64(y), from), 0)
			if float64(y) > from {
				line = max(line, areaAlpha/255.0)
			}
			g.whole.Pix[g.whole.PixOffset(x, y)] = uint8(line * 255)
		}
		if g.plot.Max.Y < frame.Max.Y {
			g.mask.Pix[g.mask.PixOffset(x, g.plot.Max.Y)] = axisAlpha
		}
	}
	return g
}

// at returns the population after a share of the run.
func (g *graph) at(progress float64) float64 {
	last := len(g.populations) - 1
	whole, part := math.Modf(min(max(progress, 0), 1) * float64(last))
	return float64(g.populations[int(whole)])*(1-part) + float64(g.populations[min(int(whole)+1, last)])*part
}

// upTo returns the graph after a share of the run. The next call overwrites it.
func (g *graph) upTo(progress float64, population int64) *image.Alpha {
	clear(g.mask.Pix[:g.plot.Max.Y*g.mask.Stride])
	shown := image.Rect(0, 0, g.plot.Min.X+int(math.Ceil(progress*float64(g.plot.Dx()))), g.plot.Max.Y)
	draw.Draw(g.mask, shown, g.whole, image.Point{}, draw.Src)
	if g.figures != nil {
		text := g.figures.set([]string{"population " + grouped(population)})
		at := image.Pt(g.plot.Min.X, g.plot.Min.X/2).Sub(g.figures.padding())
		draw.Draw(g.mask, text.Rect.Add(at), text, image.Point{}, draw.Over)
	}
	return g.mask
}
