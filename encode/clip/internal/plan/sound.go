package plan

import (
	"slices"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/music"
)

// Synced returns p with every panel moved by the film's sound.
func (p Plan) Synced(sound *music.Pulse) Plan {
	hits := sound.Hits()
	p.Scenes = slices.Clone(p.Scenes)
	for i := range p.Scenes {
		s := &p.Scenes[i]
		var own []time.Duration
		for _, at := range hits {
			if at >= s.Start && at < s.Start+s.Length {
				own = append(own, at-s.Start)
			}
		}
		s.Panels = slices.Clone(s.Panels)
		for j, panel := range s.Panels {
			s.Panels[j].Timeline = panel.Timeline.Synced(own, func(at time.Duration) float64 { return sound.Loudness(s.Start + at) })
		}
	}
	return p
}

// Voiced makes each panel that has no Duration last as long as a voice, or to its last
// key if that is later. It returns the scene's length, or 0 if that is still open.
func (s SceneRequest) Voiced(voice time.Duration) time.Duration {
	for i := range s.Panels {
		p := &s.Panels[i]
		if voice == 0 || p.Duration > 0 {
			continue
		}
		p.Duration = voice
		if n := len(p.Keys); n > 0 {
			p.Duration = max(voice, p.Keys[n-1].At)
		}
	}
	return s.length()
}
