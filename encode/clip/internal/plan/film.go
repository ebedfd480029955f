package plan

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/paint"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/sim"
)

// FilmRequest is what is asked of a film. Its Request gives the size, rate, format and labels' look.
type FilmRequest struct {
	Request
	Shots []ShotRequest
	// Only, if set, is the one time that will be drawn. Shots that cannot bear on it are left unplanned.
	Only *time.Duration
}

// ShotRequest is what is asked of one shot.
type ShotRequest struct {
	Panels []PanelRequest
	Labels []paint.Label
	Fade   bool
}

// PanelRequest is what is asked of one world in a shot.
type PanelRequest struct {
	Request
	Seed   sim.Setup
	Replay replay.Options
	Labels []paint.Label
}

// Film is a film, with the plan of its first scene and what should be said about it all.
type Film struct {
	scene.Film
	First Plan
	Notes []string
}

// Film returns the film of p alone. Pictures have no delays, so at a frame rate a rest is more of them.
func (p Plan) Film() Film {
	f := Film{scene.Plain(p.Scene), p, p.Notes}
	if m := p.Request.Medium; m.Delays && !m.SelfPlaying && !m.ConstantRate {
		f.Rate = cmp.Or(p.Timeline.Rate, p.Timeline.FPS)
	}
	return f
}

// MakeFilm plans a film.
func MakeFilm(ctx context.Context, r FilmRequest) (f Film, err error) {
	f.Rate = r.rate()
	var start time.Duration
	for i, s := range r.Shots {
		shot := scene.Shot{Start: start, Length: s.Panels[0].Duration, Fade: s.Fade}
		// A shot is needed through the fade that opens the next.
		if r.Only == nil || shot.Length == 0 && start <= *r.Only || start <= *r.Only && *r.Only < start+shot.Length+scene.FadeLength+time.Second {
			plans, notes, err := r.shot(ctx, s, &shot)
			if err != nil {
				return f, fmt.Errorf("scene %d: %w", i+1, err)
			}
			if f.First.Timeline.Drawn == 0 {
				f.First = plans[0]
			}
			for _, note := range notes {
				f.Notes = append(f.Notes, fmt.Sprintf("scene %d: %s", i+1, note))
			}
		}
		f.Shots, start = append(f.Shots, shot), start+shot.Length
		if err := CheckLength(start, f.Frames()); err != nil {
			return f, err
		}
	}
	f.Style = r.labels(cmp.Or(r.Size, f.First.Style.Size))
	f.Style.Caption, f.Style.Counter, f.Style.Graph = "", false, nil // each scene draws its own
	f.Style.Palette, f.Style.Transparent = r.Palette, r.Medium.Transparent
	return f, nil
}

// rate is known before any scene is planned, so that one frame can be drawn without the rest.
func (r FilmRequest) rate() (rate float64) {
	for _, s := range r.Shots {
		for _, p := range s.Panels {
			rate = max(rate, cmp.Or(p.FrameRate, p.FPS, defaultFPS))
		}
	}
	return min(cmp.Or(r.FrameRate, max(rate, r.Medium.Rate)), r.Medium.MaxFPS)
}

// shot fills in a shot's panels, labels and length.
func (r FilmRequest) shot(ctx context.Context, s ShotRequest, shot *scene.Shot) (plans []Plan, n notes, err error) {
	shot.Labels = n.drawable(s.Labels, r.Picture)
	for i, panel := range s.Panels {
		place := PanelPlace(r.Size, len(s.Panels), i)
		request := panel.Request
		request.Size, request.Medium, request.InStep = place.Size(), r.Medium, len(s.Panels) > 1
		request.LabelArea = r.LabelArea.Intersect(place).Sub(place.Min)
		if request.LabelArea.Size() == place.Size() || request.LabelArea.Dy() < place.Dy()/4 {
			request.LabelArea = image.Rectangle{}
		}
		facts, err := Study(ctx, panel.Seed, request, panel.Replay)
		if err != nil {
			return nil, nil, err
		}
		p, err := Make(ctx, facts, request)
		if err != nil {
			return nil, nil, err
		}
		plans, n = append(plans, p), append(n, p.Notes...)
		shot.Panels = append(shot.Panels, scene.Panel{Scene: p.Scene, At: place.Min, Labels: n.drawable(panel.Labels, panel.Picture)})
		if s.Panels[0].Duration == 0 {
			shot.Length = max(shot.Length, p.Timeline.Length())
		}
	}
	for _, l := range slices.Concat(shot.Labels, shot.Panels[0].Labels) {
		n.add(l.From >= shot.Length, "a label from %v is never shown, as the scene lasts %v", l.From, shot.Length.Round(time.Millisecond))
	}
	return plans, slices.Compact(n), nil
}

// drawable returns labels without the characters that their font lacks.
func (n *notes) drawable(labels []paint.Label, p Picture) []paint.Label {
	labels = slices.Clone(labels)
	for i := range labels {
		var lacking string
		labels[i].Text, lacking = paint.Drawable(labels[i].Text, p.Font)
		n.add(lacking != "", lackingNote, lacking)
	}
	return labels
}

// PanelPlace returns the part of a frame that one of some panels takes. They stand in
// the grid that makes them most nearly square, a thin gap apart, with a short last row centred.
func PanelPlace(frame image.Point, panels, i int) image.Rectangle {
	columns, best := 1, math.Inf(-1)
	for c := 1; c <= panels; c++ {
		rows := (panels + c - 1) / c
		w, h := float64(frame.X)/float64(c), float64(frame.Y)/float64(rows)
		if score := min(w, h) * math.Sqrt(w*h); score > best {
			columns, best = c, score
		}
	}
	rows, gap := (panels+columns-1)/columns, min(frame.X, frame.Y)/120
	size := image.Pt((frame.X+gap)/columns-gap, (frame.Y+gap)/rows-gap)
	row := i / columns
	inRow := min(columns, panels-row*columns)
	corner := image.Pt((frame.X+gap-inRow*(size.X+gap))/2+i%columns*(size.X+gap), (frame.Y+gap-rows*(size.Y+gap))/2+row*(size.Y+gap))
	return image.Rectangle{corner, corner.Add(size)}
}
