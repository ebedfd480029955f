package scene

import (
	"image"
	"image/draw"
	"time"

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
	painter  look.Painter
	overlay  *overlay.Overlay
	finisher overlay.Finisher
	finish   float64      // how far it has come in img
	number   int          // of the frame that img holds; -1 for none
	img      image.Image  // with the fixtures, but no labels
	color    *image.NRGBA // a paletted img, in a film that is in true colour
}

// prepare sets the easel up for a frame's scene.
func (e *easel) prepare(f Film, g gathered) (Scene, overlay.Frame) {
	s := f.Scenes[g.scene]
	if e.panels == nil || e.scene != g.scene {
		e.scene, e.panels = g.scene, nil
		for _, p := range s.Panels {
			e.panels = append(e.panels, &panelEasel{Panel: p, painter: p.Style.Look.Painter(p.Style), overlay: overlay.New(p.Overlay), finisher: overlay.Finisher{Style: p.Overlay}, number: -1})
		}
		e.overlay = overlay.New(s.Overlay)
	}
	return s, overlay.Frame{At: g.at, Length: s.Length}
}

// paint returns a picture that the next call overwrites.
func (e *easel) paint(f Film, g gathered) image.Image {
	s, when := e.prepare(f, g)
	if f.bare() { // its frames never repeat, so labels need no copy to spoil
		p := e.panels[0]
		p.number = -1
		img := p.paint(&g.panels[0], g.at, f.TrueColor())
		p.label(raster.NewCanvas(img), &g.panels[0], when)
		return img
	}
	if e.canvas == nil {
		e.canvas = image.NewNRGBA(image.Rectangle{Max: f.Size})
	}
	if len(s.Panels) > 1 || s.Panels[0].Style.Size != f.Size {
		s.Overlay.Clear(e.canvas)
	}
	for i, p := range e.panels {
		img := p.paint(&g.panels[i], g.at, true).(*image.NRGBA)
		place := img.Rect.Add(p.At).Intersect(e.canvas.Rect)
		// As RGBA, the bytes are copied as they are.
		draw.Draw((*image.RGBA)(e.canvas), place, (*image.RGBA)(img), place.Min.Sub(p.At), draw.Src)
		part := *e.canvas.SubImage(place).(*image.NRGBA)
		part.Rect = part.Rect.Sub(place.Min)
		p.label(raster.NewCanvas(&part), &g.panels[i], when)
	}
	e.drawWhole(raster.NewCanvas(e.canvas), s, when)
	if g.before != nil {
		raster.Crossfade(e.canvas, g.before, fadeShare(g.at))
	}
	return e.canvas
}

// fadeShare returns how much a scene shows, some time into its fade.
func fadeShare(at time.Duration) float64 {
	return timeline.InOut.Along(float64(at) / float64(FadeLength))
}

// drawWhole draws what belongs to the whole frame.
func (e *easel) drawWhole(c raster.Canvas, s Scene, when overlay.Frame) {
	for _, p := range s.Panels {
		if len(s.Panels) > 1 || p.Only != nil {
			s.Overlay.Border(c, image.Rectangle{p.At, p.At.Add(p.Style.Size)})
		}
	}
	e.overlay.DrawLegends(c)
	e.overlay.DrawLabels(c, when)
}

func (p *panelEasel) paint(f *Frame, at time.Duration, trueColor bool) image.Image {
	finish := p.Overlay.Finish.Progress(at)
	if f.number == p.number && finish == p.finish {
		return p.img
	}
	p.number, p.finish, p.img = f.number, finish, p.painter.Paint(&f.Frame)
	if paletted, ok := p.img.(*image.Paletted); ok && trueColor {
		p.color = raster.Expand(p.color, paletted)
		p.img = p.color
	}
	if finish > 0 {
		p.finisher.Draw(p.img.(*image.NRGBA), p.Style.Look.Project(p.Style, &f.Frame), finish)
	}
	p.annotate(raster.NewCanvas(p.img), f)
	return p.img
}

// annotate draws what changes only with the panel's own frame.
func (p *panelEasel) annotate(c raster.Canvas, f *Frame) {
	if p.Overlay.Lesson != nil {
		p.overlay.DrawLesson(c, f.Tally, p.Style.Look.Project(p.Style, &f.Frame))
	}
	p.overlay.DrawFixtures(c, f.Figures)
}

func (p *panelEasel) label(c raster.Canvas, f *Frame, when overlay.Frame) {
	when.Generation, when.Project = f.Generation, p.Style.Look.Project(p.Style, &f.Frame)
	p.overlay.DrawLabels(c, when)
}
