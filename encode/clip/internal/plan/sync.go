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
