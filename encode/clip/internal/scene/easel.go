package scene

import (
	"image"
	"image/draw"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// easel is what it takes to paint a film's frames, one at a time. The zero easel is ready.
type easel struct {
	scene   int
	panels  []*panelEasel // of that scene
	overlay *overlay.Overlay
	canvas  *image.NRGBA
}

type panelEasel struct {
	Panel
	painter look.Painter
	overlay *overlay.Overlay
	number  int          // of the frame that img holds; -1 for none
	img     image.Image  // with the fixtures, but no labels
	color   *image.NRGBA // a paletted img, in a film that is in true colour
}

// paint returns a picture that the next call overwrites.
func (e *easel) paint(f Film, g gathered) image.Image {
	s := f.Scenes[g.scene]
	if e.panels == nil || e.scene != g.scene {
		e.scene, e.panels = g.scene, nil
		for _, p := range s.Panels {
			e.panels = append(e.panels, &panelEasel{Panel: p, painter: p.Style.Look.Painter(p.Style), overlay: overlay.New(p.Overlay), number: -1})
		}
		e.overlay = overlay.New(s.Overlay)
	}
	when := overlay.Frame{At: g.at, Length: s.Length}
	if f.alone() != nil { // its frames never repeat, so labels need no copy to spoil
		p := e.panels[0]
		p.number = -1
		img := p.paint(&g.panels[0], f.TrueColor())
		p.label(img, &g.panels[0], when)
		return img
	}
	if e.canvas == nil {
		e.canvas = image.NewNRGBA(image.Rectangle{Max: f.Size})
	}
	if len(s.Panels) > 1 || s.Panels[0].Style.Size != f.Size {
		s.Overlay.Clear(e.canvas)
	}
	for i, p := range e.panels {
		img := p.paint(&g.panels[i], true).(*image.NRGBA)
		place := img.Rect.Add(p.At).Intersect(e.canvas.Rect)
		if len(s.Panels) > 1 {
			s.Overlay.Border(e.canvas, place, PanelGap(f.Size))
		}
		// As RGBA, the bytes are copied as they are.
		draw.Draw((*image.RGBA)(e.canvas), place, (*image.RGBA)(img), place.Min.Sub(p.At), draw.Src)
		part := *e.canvas.SubImage(place).(*image.NRGBA)
		part.Rect = part.Rect.Sub(place.Min)
		p.label(&part, &g.panels[i], when)
	}
	e.overlay.DrawLabels(raster.NewCanvas(e.canvas), when)
	if g.before != nil {
		raster.Crossfade(e.canvas, g.before, timeline.InOut.Along(float64(g.at)/float64(FadeLength)))
	}
	return e.canvas
}

func (p *panelEasel) paint(f *Frame, trueColor bool) image.Image {
	if f.number == p.number {
		return p.img
	}
	p.number, p.img = f.number, p.painter.Paint(&f.Frame)
	if paletted, ok := p.img.(*image.Paletted); ok && trueColor {
		p.color = raster.Expand(p.color, paletted)
		p.img = p.color
	}
	p.overlay.DrawFixtures(raster.NewCanvas(p.img), f.Figures)
	return p.img
}

func (p *panelEasel) label(img image.Image, f *Frame, when overlay.Frame) {
	when.Generation, when.Project = f.Generation, p.Style.Look.Project(p.Style, &f.Frame)
	p.overlay.DrawLabels(raster.NewCanvas(img), when)
}
