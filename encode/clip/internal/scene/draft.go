package scene

import (
	"context"
	"errors"
	"image"
	"io"

	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/internal/svg"
)

// ErrPixels reports an overlay that cannot be drawn as shapes.
var ErrPixels = errors.New("an SVG holds shapes and no bitmap, so it cannot show a label's image, a colour emoji or --finish solid; " +
	"drop that, or write a PNG or a GIF")

// WriteSVG writes a film whose looks are all Drafters, to play some times or with 0 for ever.
func (f Film) WriteSVG(ctx context.Context, to io.Writer, plays int, progress func(done, total int64)) error {
	if f.Frames() > svg.MaxFrames {
		return svg.ErrTooLarge
	}
	w, r := svg.NewWriter(f.Size), f.Renderer(false)
	var before []svg.Shape
	faded := -1 // the scene that comes out of those
	for frame := range f.Frames() {
		scene, at := f.SceneAt(frame)
		fades := f.Scenes[scene].FadeIn && at < FadeLength
		if fades && faded != scene && scene > 0 {
			g, err := r.gatherLast(ctx, scene-1)
			if err != nil {
				return err
			}
			before, _ = r.easel.draft(f, g)
		} else if scene == 0 {
			before = []svg.Shape{f.Scenes[0].Overlay.Ground()}
		}
		g, err := r.gatherIn(ctx, scene, at, func(p Panel) int { return f.panelFrame(p, frame) })
		if err != nil {
			return err
		}
		shapes, spoilt := r.easel.draft(f, g)
		if spoilt {
			return ErrPixels
		}
		faded = scene
		if fades {
			shapes = crossfade(before, shapes, float32(fadeShare(at)), f.Scenes[scene].Overlay.Transparent)
		}
		if err := w.Add(shapes, f.Delay(frame)); err != nil {
			return err
		}
		progress(int64(frame+1), int64(f.Frames()))
	}
	return w.Finish(to, plays)
}

func crossfade(from, to []svg.Shape, share float32, transparent bool) []svg.Shape {
	both := []svg.Shape{{Group: from}, {Group: to, Faded: 1 - share}}
	if transparent { // nothing hides the first
		both[0].Faded = share
	}
	return both
}

// draft is paint, in shapes. They are spoilt if anything had only pixels.
func (e *easel) draft(f Film, g gathered) (_ []svg.Shape, spoilt bool) {
	s, when := e.prepare(f, g)
	whole := &overlay.Sheet{Size: f.Size}
	if !f.bare() {
		whole.Shapes = []svg.Shape{s.Overlay.Ground()}
	}
	for i, p := range e.panels {
		frame := &g.panels[i]
		sheet := &overlay.Sheet{Size: p.Style.Size, Shapes: p.Style.Look.(look.Drafter).Draft(p.Style, &frame.Frame)}
		p.annotate(sheet, frame)
		p.label(sheet, frame, when)
		shape := svg.Shape{X: float64(p.At.X), Y: float64(p.At.Y), Group: sheet.Shapes, Clip: p.Style.Size}
		if f.bare() {
			shape.Clip = image.Point{}
		}
		whole.Shapes, spoilt = append(whole.Shapes, shape), spoilt || sheet.Spoilt || p.Overlay.Finish.Progress(g.at) > 0
	}
	e.drawWhole(whole, s, when)
	return whole.Shapes, spoilt || whole.Spoilt
}
