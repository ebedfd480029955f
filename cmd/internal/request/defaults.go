package request

import (
	"image/color"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/encode/clip"
)

const (
	// readingTime is the rest on words or a picture.
	readingTime = time.Second
	// musicName is the --sound that is no file.
	musicName = "life"
)

// light turns on the glow of a video preset, where it can be seen.
func (r Request) light(o *clip.Options, site *preset.Preset) {
	const presetGlow, darkest = 0.5, 110
	o.RuleColors = !r.Has("palette")
	if site != nil && site.Glows(o.Output.Format) && !r.Has("glow") && grey(o.Palette.Background) < darkest {
		o.Glow = presetGlow
	}
}

func grey(c color.RGBA) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

// restOnSeed gives time to take in words or a picture, at whichever end of the clip they fall.
func (r Request) restOnSeed(o *clip.Options) {
	switch {
	case o.Start > 0 || o.OnCycle == clip.Loop:
	case o.Direction == clip.Reverse && !r.Has("end-hold"):
		o.EndHold = restWithin(o.Timing, 2*readingTime, 2) // it is the point of the clip
	case o.Direction != clip.Reverse && !r.Has("hold"):
		o.Hold = restWithin(o.Timing, readingTime, 2)
	}
}

// restWithin returns a rest, cut to one of so many parts of the time that a duration leaves for it.
func restWithin(t clip.Timing, rest, parts time.Duration) time.Duration {
	if t.Duration == 0 {
		return rest
	}
	return min(rest, (t.Duration-t.Hold-t.EndHold)/parts)
}
