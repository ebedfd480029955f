package clip

import (
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
)

// request turns options into what package plan takes.
func (o Options) request() plan.Request {
	return plan.Request{
		Timing: plan.Timing(o.Timing), Picture: o.complete(), Medium: o.medium(),
		MaxFrames: o.MaxFrames, MinDuration: o.MinDuration, MaxDuration: o.MaxDuration,
	}
}

func (p Picture) complete() plan.Picture {
	p.RuleColors = p.RuleColors || len(p.Palette.Alive) == 0
	p.Palette = p.Palette.Complete()
	return plan.Picture(p)
}

func (o Options) medium() plan.Medium {
	out := o.Output
	m := plan.Medium{
		ConstantRate: out.Format.Traits().ConstantRate, Delays: out.Format != encode.PNG || o.FrameRate > 0,
		Transparent: out.Transparent, MaxFPS: plan.MaxFPS, Rate: out.Rate,
	}
	// Browsers play a delay of 10 ms or less as 100 ms, and a GIF's come in steps of 10.
	switch out.Format {
	case "", encode.GIF:
		m.SelfPlaying, m.MaxFPS = true, 50
	case encode.APNG, encode.WebP:
		m.SelfPlaying, m.MaxFPS = true, 90
	case encode.MP4, encode.WebM, encode.MOV:
		m.Video = true
	}
	return m
}
