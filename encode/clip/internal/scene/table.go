package scene

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// censusFrames is the fewest frames that a table of colours is chosen from.
const censusFrames = 8

// reduce brings a picture down to the film's one table of colours, if it must be paletted.
func (r *Renderer) reduce(ctx context.Context, img image.Image) (_ image.Image, err error) {
	full, ok := img.(*image.NRGBA)
	if !ok || !r.paletted {
		return img, nil
	}
	if r.quantizer == nil {
		r.quantizer, err = r.film.quantizer(ctx)
		if err != nil {
			return nil, err
		}
	}
	return r.quantizer.Map(full), nil
}

// quantizer chooses a table from frames spread through the film.
func (f Film) quantizer(ctx context.Context) (*raster.Quantizer, error) {
	var exact color.Palette
	frames := []int{0}
	for _, s := range f.Scenes {
		for _, p := range s.Panels {
			for i, c := range p.Style.Colors {
				if !slices.Contains(exact, c) && (i == 0 || !p.Style.Tinted) {
					exact = append(exact, c)
				}
			}
			for _, c := range p.Exact {
				exact = append(exact, c)
			}
		}
		frames = append(frames, f.telling(s)...)
	}
	slices.Sort(frames)
	census, r := raster.Census{}, f.Renderer(false)
	for _, frame := range slices.Compact(frames) {
		img, err := r.Draw(ctx, frame)
		if err != nil {
			return nil, err
		}
		census.Add(img.(*image.NRGBA))
	}
	blends, first := raster.TableSize, f.Scenes[0].Panels[0]
	if f.bare() && !first.Overlay.TrueColor() {
		blends = first.Style.Blends
	}
	return raster.NewQuantizer(f.Size, exact, census, blends, first.Style.Transparent), nil
}

// telling returns the frames of a scene that should have all its colours between them.
func (f Film) telling(s Scene) (frames []int) {
	if s.FadeIn {
		frames = append(frames, f.FrameAt(s.Start+FadeLength/4), f.FrameAt(s.Start+FadeLength/2), f.FrameAt(s.Start+FadeLength*3/4))
	}
	pairs := max(censusFrames/len(f.Scenes), 2) // so that some fall between generations
	for i := range pairs {
		frame := f.FrameAt(s.Start + s.Length/time.Duration(2*pairs)*time.Duration(2*i+1))
		frames = append(frames, frame, min(frame+1, f.Frames()-1))
	}
	if p := s.Panels[0]; p.Overlay.Lesson != nil { // its marks show only in part of each generation
		for i := range min(p.Timeline.Drawn, censusFrames) {
			frames = append(frames, f.FrameAt(s.Start+p.Timeline.Hold+timeline.Span(8*i+5, 8*p.Timeline.FPS)))
		}
	}
	for _, p := range s.Panels {
		if finish := p.Overlay.Finish; finish != nil {
			frames = append(frames, f.FrameAt(s.Start+finish.From+finish.Flourish))
		}
	}
	// A short label could fall between those: so one for each picture, colour or emoji, and one for words.
	for i, l := range s.Labels() {
		if (i == 0 || l.Image != nil || l.Color.A > 0 || overlay.HasEmoji(l.Text, s.Panels[0].Overlay.Font)) && l.From < s.Length {
			frames = append(frames, f.FrameAt(s.Start+(l.From+min(cmp.Or(l.To, s.Length), s.Length))/2))
		}
	}
	return frames
}

// Labels returns those of a scene and of its panels.
func (s Scene) Labels() []overlay.Label {
	labels := slices.Clone(s.Overlay.Labels)
	for _, p := range s.Panels {
		labels = append(labels, p.Overlay.Labels...)
	}
	return labels
}
