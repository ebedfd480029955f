package clip

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip/internal/fit"
	"github.com/lifegif/lifegif/encode/clip/internal/look"
	"github.com/lifegif/lifegif/encode/clip/internal/overlay"
	"github.com/lifegif/lifegif/encode/clip/internal/plan"
	"github.com/lifegif/lifegif/encode/clip/internal/replay"
	"github.com/lifegif/lifegif/encode/clip/internal/timeline"
	"github.com/lifegif/lifegif/sim"
)

// ErrOptions matches every error that comes of options that are wrong whatever the seed.
var ErrOptions = plan.ErrRequest

// Check reports options that are wrong whatever the seed. NewPlan calls it too.
func (o Options) Check() error {
	_, err := o.request(o.alone(sim.Setup{}))
	return err
}

// alone returns the film of one seed.
func (o Options) alone(seed sim.Setup) []Scene {
	p := Panel{Seed: seed, Timing: o.Timing, Picture: o.Picture, Subject: o.Subject, World: o.World}
	return []Scene{{Panels: []Panel{p}}}
}

// request checks a film, and turns it into what package plan takes.
func (o Options) request(scenes []Scene) (plan.Request, error) {
	r := plan.Request{Size: o.Size, Delivery: o.delivery()}
	for _, s := range scenes {
		scene := plan.SceneRequest{Labels: labels(s.Labels), FadeIn: s.FadeIn}
		for _, p := range s.Panels {
			panel, err := p.request()
			if err != nil {
				return r, err
			}
			panel.Replay.MaxWork, panel.Replay.Progress = o.MaxWork, o.reporter(Simulating)
			if o.Sync {
				panel.FrameRate = cmp.Or(panel.FrameRate, max(syncRate, panel.FPS))
			}
			scene.Panels = append(scene.Panels, panel)
		}
		r.Scenes = append(r.Scenes, scene)
	}
	return r, cmp.Or(r.Check(), o.checkSound(scenes), o.checkOutput())
}

func (o Options) checkOutput() error {
	format, traits := cmp.Or(o.Output.Format, encode.GIF), o.Output.Traits()
	even := image.Pt(o.Size.X+o.Size.X%2, o.Size.Y+o.Size.Y%2)
	var problem string
	switch {
	case format == encode.MP4 && even != o.Size:
		problem = fmt.Sprintf("H.264 needs even sides, but --size is %dx%d; use %dx%d", o.Size.X, o.Size.Y, even.X, even.Y)
	case o.Output.Transparent && !traits.Alpha:
		problem = fmt.Sprintf("%s cannot be transparent; --transparent is for svg, gif, apng, webp, png, webm, mov, and raw with --pix-fmt rgba", format)
	case min(o.MaxBytes, o.limit().Bytes, int64(o.MaxFrames), o.MaxWork) < 0:
		problem = "a budget cannot be negative"
	default:
		return nil
	}
	return plan.RequestError(problem)
}

func (o Options) delivery() plan.Delivery {
	t := o.Output.Traits()
	d := plan.Delivery{MaxFrames: o.MaxFrames, Medium: plan.Medium{
		SelfPlaying: t.SelfPlaying, ConstantRate: t.ConstantRate, Video: t.Video, Vector: t.Vector, Delays: t.Timed(),
		Transparent: o.Output.Transparent, MaxFPS: cmp.Or(t.MaxFPS, plan.MaxFPS), Rate: o.Output.Rate,
	}}
	if s := o.Site; s != nil {
		d.Site = plan.Site{Given: true, Feed: t.ConstantRate, Safe: s.Safe, Duration: s.Duration, MinDuration: s.MinDuration, MaxDuration: s.MaxDuration}
	}
	return d
}

func (o Options) limit() fit.Limit {
	if o.MaxBytes == 0 && o.Site != nil {
		return fit.Limit{Bytes: o.Site.MaxBytes, Soft: true}
	}
	return fit.Limit{Bytes: o.MaxBytes}
}

func (p Panel) request() (plan.PanelRequest, error) {
	t := p.Timing
	if t.Duration == SoundLength {
		t.Duration = maxSound // until it is measured
	}
	r := plan.PanelRequest{
		Timing: plan.Timing{
			Start: t.Start, Generations: t.Generations, Step: t.Step, EndStep: t.EndStep, FPS: t.FPS, FrameRate: t.FrameRate,
			Duration: t.Duration, Hold: t.Hold, EndHold: t.EndHold,
			OnCycle: plan.OnCycle(t.OnCycle), Tween: look.Tween(t.Tween), Direction: timeline.Direction(t.Direction),
		},
		Picture: p.Picture.request(), Subject: plan.Subject(p.Subject),
		Load: p.Load, Replay: replay.Options{World: p.World}, Labels: labels(p.Labels),
	}
	if r.Load == nil {
		r.Load = func(context.Context) (sim.Setup, error) { return p.Seed, nil }
	}
	for _, k := range p.Keys {
		r.Keys = append(r.Keys, plan.Key{At: k.At, Generation: k.Generation, View: k.View, Angles: k.Tilt != nil || k.Yaw != nil, Ease: timeline.Ease(k.Ease)})
	}
	var err error
	r.Look, err = cmp.Or(p.Look, Look(Flat{})).choice(p.Keys)
	if err != nil {
		return r, plan.RequestError(err.Error())
	}
	return r, nil
}

func (p Picture) request() plan.Picture {
	return plan.Picture{
		Form:    look.Form{Glow: p.Glow, Shades: p.Shades, Grid: p.Grid, Trail: p.Trail},
		Palette: p.Palette, Shape: look.Shape(p.Shape), ColorBy: plan.ColorBy(p.ColorBy),
		Cell: p.Cell, Size: p.Size, View: p.View, EndView: p.EndView, Camera: plan.Camera(p.Camera),
		Caption: p.Caption, Counter: p.Counter, Graph: p.Graph, Font: p.Font, Explain: p.Explain, Strip: p.Strip,
	}
}

func labels(list []Label) (converted []overlay.Label) {
	for _, l := range list {
		converted = append(converted, overlay.Label{
			Text: l.Text, Image: l.Image, From: l.From, To: l.To, Place: overlay.Place(l.Place),
			Cell: l.Cell, Box: l.Box, Velocity: l.Velocity, Scale: l.Scale, Color: l.Color,
		})
	}
	return converted
}
