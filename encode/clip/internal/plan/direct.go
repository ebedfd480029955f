package plan

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// directed returns r with what it leaves open filled in, as far as that needs no facts.
func (r Request) directed() Request {
	r = r.Clone()
	if first := r.Scenes[0].Panels[0]; r.Size == (image.Point{}) {
		wants := first.Look.Wants(first.Cell)
		r.Size = first.frameFor(wants.Size)
		r.LookSized = r.Size != image.Point{}
		if r.Medium.SelfPlaying && first.Cell == 0 {
			r.MaxBytes = wants.MaxBytes
		}
	}
	for i := range r.Scenes {
		s := &r.Scenes[i]
		if len(s.Panels) == 1 {
			s.Panels[0].Labels, s.Labels = slices.Concat(s.Panels[0].Labels, s.Labels), nil
		}
		for j := range s.Panels {
			p := &s.Panels[j]
			p.Size, p.Delivery = PanelPlace(r.Size, len(s.Panels), j).Size(), r.Delivery
			timed := slices.ContainsFunc(p.Labels, func(l overlay.Label) bool { return !l.Lasts() })
			p.asClip = len(s.Panels) == 1 && p.lengthOpen() && len(p.Keys) == 0 && !timed
			p.direct()
		}
		s.keepInStep()
	}
	return r
}

func (t Timing) lengthOpen() bool { return t.Duration == 0 && t.Generations == 0 }

func (r *PanelRequest) direct() {
	asked := r.Timing
	r.suitLook()
	r.ruleColors, r.Palette = len(r.Palette.Alive) == 0, r.Palette.Complete()
	r.Duration, r.Hold, r.EndHold = r.duration(), max(r.Hold, 0), max(r.EndHold, 0)
	r.siteLength = r.Duration != asked.Duration
	switch {
	case r.Teaches():
		r.directTeaching()
	case r.Assembly != nil:
		r.directAssembly(asked)
	case r.Legible:
		r.directReading(asked)
	}
	if n := len(r.Keys); n > 0 && asked.lengthOpen() && r.Keys[n-1].At > 0 {
		last := r.Keys[n-1].At
		r.Generations, r.Duration, r.Hold = 0, last+r.EndHold, min(r.Hold, last/2)
		if r.Direction == timeline.Bounce {
			r.Duration += last
		}
	}
}

// duration returns the one that was asked for, or the site's if there is room for it.
func (r PanelRequest) duration() time.Duration {
	if r.Generations == 0 || r.Generations == UntilSettled && (r.Step == 0 || r.FPS == 0) {
		return cmp.Or(r.Duration, r.Site.Duration)
	}
	return r.Duration
}

// restWithin returns a rest, cut to one of so many parts of the time that a duration leaves for it.
func (t Timing) restWithin(rest, parts time.Duration) time.Duration {
	if t.Duration == 0 {
		return rest
	}
	return min(rest, (t.Duration-t.Hold-t.EndHold)/parts)
}
