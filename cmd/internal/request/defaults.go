package request

import (
	"image/color"

	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/encode/clip"
)

// musicName is the --sound that is no file.
const musicName = "life"

// light turns on the glow of a video preset or of --sync, where it can be seen, but not in a diagram.
func (r Request) light(o *clip.Options, site *preset.Preset) {
	const presetGlow, darkest = 0.5, 110
	if (r.Sync || site != nil && site.Glows(o.Output.Format)) && !r.Has("glow") && !o.Explain && o.Strip == 0 && grey(o.Palette.Complete().Background) < darkest {
		o.Glow = presetGlow
	}
}

func grey(c color.RGBA) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }
