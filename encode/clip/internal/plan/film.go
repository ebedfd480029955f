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
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// FilmRequest is what is asked of a film. Its Request gives the size and the format, and may set the rate.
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
}

// Film is a film, with the plan of its first scene (or of the only one needed) and what should be said about it all.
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
	var n notes
	n.add(f.Rate > r.Medium.MaxFPS, "browsers slow down an animation that is faster than %v frames a second, so the film has that many", r.Medium.MaxFPS)
	f.Rate = min(f.Rate, r.Medium.MaxFPS)
	var start time.Duration
	for i, s := range r.Shots {
		shot := scene.Shot{Start: start, Length: s.length(), Fade: s.Fade}
		if r.needs(i, shot, f.Rate) {
			first, said, err := r.shot(ctx, s, &shot)
			if err != nil {
				return f, fmt.Errorf("scene %d: %w", i+1, err)
			}
			if i == 0 || r.Only != nil && start <= *r.Only {
				f.First = first
			}
			for _, note := range said {
				n.add(true, "scene %d: %s", i+1, note)
			}
		}
		f.Shots, start = append(f.Shots, shot), start+shot.Length
		if err := CheckLength(start, f.Frames()); err != nil {
			return f, err
		}
	}
	if r.MaxFrames > 0 && f.Frames() > r.MaxFrames && r.Shots[0].Panels[0].FrameRate == 0 {
		f.Rate = float64(r.MaxFrames) / start.Seconds()
	}
	size := cmp.Or(r.Size, f.First.Style.Size)
	f.Style = paint.Style{Size: size, Safe: r.labels(size).Safe, Transparent: r.Medium.Transparent}
	f.First.Request.Medium, f.Notes = r.Medium, n
	return f, nil
}

// length returns how long a shot was asked to last, or 0 if that is left to a panel's plan.
func (s ShotRequest) length() (longest time.Duration) {
	for _, p := range s.Panels {
		if p.Duration == 0 {
			return 0
		}
		longest = max(longest, p.Duration)
	}
	return longest
}

// needs reports whether a shot must be planned.
func (r FilmRequest) needs(i int, s scene.Shot, rate float64) bool {
	if r.Only == nil {
		return true
	}
	// A frame starts up to one delay before the time asked for, and rounding the length may drop the next.
	at, slack := *r.Only, timeline.Span(2, rate)
	end := s.Start + s.Length + slack
	if i+1 < len(r.Shots) && r.Shots[i+1].Fade {
		end += scene.FadeLength
	}
	if s.Length == 0 {
		return i == 0 || s.Start <= at+slack
	}
	return (i == 0 || s.Start <= at+time.Microsecond) && (at < end || i == len(r.Shots)-1)
}

// rate is known before any scene is planned, so that one frame can be drawn without the rest.
func (r FilmRequest) rate() (rate float64) {
	for _, s := range r.Shots {
		for _, p := range s.Panels {
			usual := float64(defaultFPS)
			if p.fitsDuration() && (p.Generations < 0 || float64(p.Generations/max(p.Step, 1)) > usual*p.Duration.Seconds()) {
				usual = fastestChosenFPS
			}
			rate = max(rate, cmp.Or(p.FrameRate, p.FPS, usual))
		}
	}
	return cmp.Or(r.FrameRate, max(rate, r.Medium.Rate))
}

// shot fills in a shot's panels, labels and length, and returns the plan of its first panel.
func (r FilmRequest) shot(ctx context.Context, s ShotRequest, shot *scene.Shot) (first Plan, n notes, err error) {
	shot.Labels = n.drawable(s.Labels, s.Panels[0].Picture)
	labels, open := slices.Clone(s.Labels), shot.Length == 0
	for i, panel := range s.Panels {
		place := PanelPlace(r.Size, len(s.Panels), i)
		request := panel.Request
		request.Size, request.InStep = place.Size(), len(s.Panels) > 1
		request.LabelArea = labelArea(r.LabelArea, place)
		// The film takes its frames from each scene, so a scene need not suit the format or the site.
		request.Medium = Medium{Delays: true, Transparent: r.Medium.Transparent, MaxFPS: MaxFPS}
		request.MaxFrames, request.MinDuration, request.MaxDuration = 0, 0, 0
		facts, err := Study(ctx, panel.Seed, request, panel.Replay)
		if err != nil {
			return first, nil, err
		}
		p, err := Make(ctx, facts, request)
		if err != nil {
			return first, nil, err
		}
		if n, labels = append(n, p.Notes...), append(labels, panel.Labels...); i == 0 {
			first = p
		}
		shot.Panels = append(shot.Panels, scene.Panel{Scene: p.Scene, At: place.Min, Labels: n.drawable(panel.Labels, panel.Picture)})
		if keys := panel.Keys; len(keys) > 0 && keys[len(keys)-1].At > p.Timeline.Length()+timeline.Span(1, p.Timeline.FPS) {
			n.add(true, "the key at %v is never reached, as the scene lasts %v", keys[len(keys)-1].At, p.Timeline.Length().Round(time.Millisecond))
		}
		if open {
			shot.Length = max(shot.Length, p.Timeline.Length())
		}
	}
	shareScale(shot.Panels)
	for _, l := range labels {
		n.add(l.From >= shot.Length, "a label from %v is never shown, as the scene lasts %v", l.From, shot.Length.Round(time.Millisecond))
	}
	return first, n.distinct(), nil
}

// shareScale gives the panels' graphs one scale, so that they can be compared.
func shareScale(panels []scene.Panel) {
	var peak int64
	for _, p := range panels {
		peak = slices.Max(append([]int64{peak}, p.Style.Graph...))
	}
	for i := range panels {
		panels[i].Style.Peak = peak
	}
}

// labelArea returns the part of a frame's safe area that a panel has. One that is mostly outside has all of itself.
func labelArea(safe, panel image.Rectangle) image.Rectangle {
	if area := safe.Intersect(panel); area != panel && area.Dy() >= panel.Dy()/4 && area.Dx() >= panel.Dx()/4 {
		return area.Sub(panel.Min)
	}
	return image.Rectangle{}
}

func (n notes) distinct() (kept notes) {
	for _, note := range n {
		kept.add(!slices.Contains(kept, note), "%s", note)
	}
	return kept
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
	rows, gap := (panels+columns-1)/columns, scene.PanelGap(frame)
	size := image.Pt((frame.X+gap)/columns-gap, (frame.Y+gap)/rows-gap)
	row := i / columns
	inRow := min(columns, panels-row*columns)
	corner := image.Pt((frame.X+gap-inRow*(size.X+gap))/2+i%columns*(size.X+gap), (frame.Y+gap-rows*(size.Y+gap))/2+row*(size.Y+gap))
	return image.Rectangle{corner, corner.Add(size)}
}
