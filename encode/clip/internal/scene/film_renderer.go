package scene

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// censusFrames is the fewest frames that a table of colours is chosen from.
const censusFrames = 8

// FilmRenderer draws any frame of a film. It holds the worlds of one shot at a time.
// Each picture that it returns is overwritten by the next.
type FilmRenderer struct {
	film      Film
	shot      int
	panels    []*panelRenderer
	overlay   *paint.Overlay
	canvas    *image.NRGBA
	before    *image.NRGBA // what the shot fades from, once needed
	quantizer *paint.Quantizer
}

type panelRenderer struct {
	*Renderer
	overlay *paint.Overlay
	frame   int
	img     *image.NRGBA // of that frame, without the overlay
}

// Renderer returns a renderer of the film.
func (f Film) Renderer() *FilmRenderer { return &FilmRenderer{film: f, shot: -1} }

func (r *FilmRenderer) open(shot int) {
	if shot == r.shot {
		return
	}
	r.shot, r.panels, r.before = shot, nil, nil
	r.overlay = paint.NewOverlay(r.film.style(shot), r.film.Shots[shot].Labels)
	for _, p := range r.film.Shots[shot].Panels {
		r.panels = append(r.panels, &panelRenderer{Renderer: p.Renderer(), overlay: paint.NewOverlay(p.Style, p.Labels), frame: -1})
	}
}

// Paletted draws a frame in the film's one table of colours.
func (r *FilmRenderer) Paletted(ctx context.Context, frame int) (_ *image.Paletted, err error) {
	if !r.film.TrueColor() {
		r.open(0)
		return r.panels[0].Paint(ctx, r.film.whole(frame))
	}
	if r.quantizer == nil {
		if r.quantizer, err = r.film.quantizer(ctx); err != nil {
			return nil, err
		}
	}
	img, err := r.Color(ctx, frame)
	if err != nil {
		return nil, err
	}
	return r.quantizer.Map(img), nil
}

// quantizer chooses a table from frames spread through the film.
func (f Film) quantizer(ctx context.Context) (*paint.Quantizer, error) {
	var exact color.Palette
	census, frames := paint.Census{}, []int{0}
	looks := max(censusFrames/len(f.Shots), 2)
	for _, s := range f.Shots {
		for _, p := range s.Panels {
			for i, c := range p.Style.Colors() {
				if !slices.Contains(exact, c) && (i == 0 || !p.Style.Tinted) {
					exact = append(exact, c)
				}
			}
		}
		if s.Fade {
			frames = append(frames, f.FrameAt(s.Start+FadeLength/4), f.FrameAt(s.Start+FadeLength/2), f.FrameAt(s.Start+FadeLength*3/4))
		}
		frames = append(frames, f.labelFrames(s)...)
		for i := range looks { // in pairs, so that some fall between generations
			frame := f.FrameAt(s.Start + s.Length/time.Duration(2*looks)*time.Duration(2*i+1))
			frames = append(frames, frame, min(frame+1, f.Frames()-1))
		}
	}
	slices.Sort(frames)
	r := f.Renderer()
	for _, frame := range slices.Compact(frames) {
		img, err := r.Color(ctx, frame)
		if err != nil {
			return nil, err
		}
		census.Add(img)
	}
	return paint.NewQuantizer(f.Style.Size, exact, census, f.blends(), f.Style.Transparent), nil
}

// blends returns how many colours a table needs beside those of whole cells. Hexagons
// in flat colours need few, for their edges, and their GIF is then a third smaller.
func (f Film) blends() int {
	const forEdges = 24
	if s, ok := f.plain(); ok && s.Track.Hex && s.Timeline.Rate == 0 && s.Style.Glow == 0 && !s.Style.Tinted && s.Style.StateColors == nil {
		return max(forEdges, 8*s.Style.Shades)
	}
	return paint.MostColors
}

// labelFrames returns a frame for each picture in a shot, and one for its words: a short label could fall between the looks.
func (f Film) labelFrames(s Shot) (frames []int) {
	labels := slices.Clone(s.Labels)
	for _, p := range s.Panels {
		labels = append(labels, p.Labels...)
	}
	for i, l := range labels {
		if (i == 0 || l.Image != nil) && l.From < s.Length {
			frames = append(frames, f.FrameAt(s.Start+(l.From+min(cmp.Or(l.To, s.Length), s.Length))/2))
		}
	}
	return frames
}

// Color draws a frame in true colour.
func (r *FilmRenderer) Color(ctx context.Context, frame int) (*image.NRGBA, error) {
	if _, ok := r.film.plain(); ok {
		r.open(0)
		return r.panels[0].draw(ctx, r.film.whole(frame))
	}
	shot, at := r.film.ShotAt(frame)
	fades := r.film.Shots[shot].Fade && at < FadeLength
	if fades && (shot != r.shot || r.before == nil) {
		before := image.NewNRGBA(image.Rectangle{Max: r.film.Style.Size})
		if shot == 0 {
			r.film.style(0).Clear(before)
		} else if err := r.compose(ctx, before, shot-1, r.film.lastMoment(shot-1)); err != nil {
			return nil, err
		}
		r.open(shot)
		r.before = before
	}
	if r.canvas == nil {
		r.canvas = image.NewNRGBA(image.Rectangle{Max: r.film.Style.Size})
	}
	err := r.compose(ctx, r.canvas, shot, at)
	if fades {
		paint.Crossfade(r.canvas, r.before, timeline.InOut.Along(float64(at)/float64(FadeLength)))
	}
	return r.canvas, err
}

// lastMoment returns how far into a shot its last frame is.
func (f Film) lastMoment(shot int) time.Duration {
	s := f.Shots[shot]
	frame := int(math.Ceil((s.Start+s.Length-time.Microsecond).Seconds()*f.Rate)) - 1
	return max(timeline.Span(frame, f.Rate)-s.Start, 0)
}

// compose draws a shot's panels and labels at a time.
func (r *FilmRenderer) compose(ctx context.Context, canvas *image.NRGBA, shot int, at time.Duration) error {
	r.open(shot)
	s := r.film.Shots[shot]
	if len(s.Panels) > 1 || s.Panels[0].Style.Size != canvas.Rect.Size() {
		r.film.style(shot).Clear(canvas)
	}
	for i, p := range s.Panels {
		frame := p.Timeline.FrameAt(at)
		img, err := r.panels[i].draw(ctx, frame)
		if err != nil {
			return err
		}
		place := img.Rect.Add(p.At).Intersect(canvas.Rect)
		if len(s.Panels) > 1 {
			r.film.style(shot).Border(canvas, place, PanelGap(canvas.Rect.Size()))
		}
		// As RGBA, the bytes are copied as they are.
		draw.Draw((*image.RGBA)(canvas), place, (*image.RGBA)(img), place.Min.Sub(p.At), draw.Src)
		part := *canvas.SubImage(place).(*image.NRGBA)
		part.Rect = part.Rect.Sub(place.Min)
		m := p.Moment(p.Timeline.Frame(frame))
		r.panels[i].overlay.Draw(&part, at, s.Length, p.Track.View(m), float64(m.Generation)+m.Past)
	}
	first := s.Panels[0]
	r.overlay.Draw(canvas, at, s.Length, first.Track.View(first.Moment(first.Timeline.Frame(0))), 0)
	return nil
}

// draw returns a frame of a panel's scene in true colour, whichever painter it has.
func (p *panelRenderer) draw(ctx context.Context, frame int) (_ *image.NRGBA, err error) {
	if frame == p.frame {
		return p.img, nil
	}
	if p.frame = -1; p.scene.Style.TrueColor {
		p.img, err = p.PaintColor(ctx, frame)
	} else {
		var img *image.Paletted
		if img, err = p.Paint(ctx, frame); err == nil {
			p.img = paint.Expand(p.img, img)
		}
	}
	if err == nil {
		p.frame = frame
	}
	return p.img, err
}
