package plan

import (
	"cmp"
	"image"
	"math"
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/scene"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
)

// placed returns the request of a scene's panel as it stands in the frame, and its place there.
func (r Request) placed(s SceneRequest, i int) (PanelRequest, image.Rectangle) {
	p, place := s.Panels[i], PanelPlace(r.Size, len(s.Panels), i)
	p.Size, p.inStep, p.Delivery = place.Size(), len(s.Panels) > 1, r.Delivery
	p.Medium.Delays = p.Medium.Delays || p.FrameRate > 0
	if r.Alone() {
		return p, place
	}
	p.Site.Safe, p.MaxFrames, p.Medium.Delays = labelArea(r.Site.Safe, place), 0, true
	p.Replay.World.MaxMemory /= int64(len(s.Panels))
	if p.wants.Smooth {
		p.FrameRate = min(r.rate(), r.Medium.MaxFPS)
	}
	if !p.asClip { // the film takes its frames from the panel, which need not suit the format or the site
		p.Medium = Medium{Delays: true, Transparent: r.Medium.Transparent, MaxFPS: MaxFPS}
		p.Site.MinDuration, p.Site.MaxDuration = 0, 0
	}
	return p, place
}

// length returns how long a scene was asked to last, or 0 if that is left to a panel's plan.
func (s SceneRequest) length() (longest time.Duration) {
	for _, p := range s.Panels {
		if p.Duration == 0 {
			return 0
		}
		longest = max(longest, p.Duration)
	}
	return longest
}

// needs reports whether a scene must be planned.
func (r Request) needs(i int, s scene.Scene, rate float64) bool {
	if r.Only == nil {
		return true
	}
	// A frame starts up to one delay before the time asked for, and rounding the length may drop the next.
	at, slack := *r.Only, timeline.Span(2, rate)
	end := s.Start + s.Length + slack
	if i+1 < len(r.Scenes) && r.Scenes[i+1].FadeIn {
		end += scene.FadeLength
	}
	if s.Length == 0 {
		return i == 0 || s.Start <= at+slack
	}
	return (i == 0 || s.Start <= at+time.Microsecond) && (at < end || i == len(r.Scenes)-1)
}

// rate is known before any scene is planned, so that one frame can be drawn without the rest.
func (r Request) rate() (rate float64) {
	for _, p := range r.Panels() {
		usual := float64(defaultFPS)
		if p.fitsDuration() && (p.Generations < 0 || float64(p.Generations/max(p.Step, 1)) > usual*p.Duration.Seconds()) {
			usual = fastestChosenFPS
		}
		rate = max(rate, cmp.Or(p.FrameRate, p.FPS, usual), p.smoothRate(cmp.Or(p.FPS, 1)))
	}
	return cmp.Or(r.Rate, max(rate, r.Medium.Rate))
}

// shareScale gives the panels' graphs one scale, so that they can be compared.
func shareScale(panels []scene.Panel) {
	var peak int64
	for _, p := range panels {
		peak = slices.Max(append([]int64{peak}, p.Overlay.Graph...))
	}
	for i := range panels {
		panels[i].Overlay.Peak = peak
	}
}

// labelArea returns the part of a frame's safe area that a panel has. One that is mostly outside has all of itself.
func labelArea(safe, panel image.Rectangle) image.Rectangle {
	if area := safe.Intersect(panel); area != panel && area.Dy() >= panel.Dy()/4 && area.Dx() >= panel.Dx()/4 {
		return area.Sub(panel.Min)
	}
	return image.Rectangle{}
}

// PanelPlace returns the part of a frame that one of some panels takes. They stand in
// the grid that makes them most nearly square, with gutters between and around them, and with a short last row centred.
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
	if panels == 1 {
		gap = 0
	}
	size := image.Pt((frame.X-gap)/columns-gap, (frame.Y-gap)/rows-gap)
	row := i / columns
	inRow := min(columns, panels-row*columns)
	corner := image.Pt((frame.X+gap-inRow*(size.X+gap))/2+i%columns*(size.X+gap), (frame.Y+gap-rows*(size.Y+gap))/2+row*(size.Y+gap))
	return image.Rectangle{corner, corner.Add(size)}
}
