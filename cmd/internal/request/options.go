package request

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim/seed"
)

// Check reports what is wrong whatever the seed, a missing ffmpeg included.
func (r Request) Check(ctx context.Context) error {
	o, err := r.Options(flags.Loaded{})
	if err != nil {
		return err
	}
	if t := o.Output.Traits(); o.Strip > 0 && t.Timed() && !t.Vector {
		return flags.Usagef("--strip is one still, and %s is for animations; write a .png or an .svg", o.Output.Format)
	}
	return encode.Check(ctx, o.Output)
}

// Options returns the options of a seed's clip. For the zero seed they are those
// that hold whatever the seed.
func (r Request) Options(s flags.Loaded) (clip.Options, error) {
	j, err := r.Outline()
	if err != nil {
		return clip.Options{}, err
	}
	j.suit(s)
	return j.Options, nil
}

// Destination returns where the clip goes, and in what form. It reads no file.
func (r Request) Destination() (*Destination, error) {
	site, err := r.site()
	if err != nil {
		return nil, err
	}
	return r.destination(site)
}

// Outline returns the job without its seed, and without what depends on that.
func (r Request) Outline() (j *Job, err error) {
	j = &Job{request: r}
	if j.site, err = r.site(); r.err != nil || err != nil {
		return nil, cmp.Or(r.err, err)
	}
	to, err := r.destination(j.site)
	if err != nil {
		return nil, err
	}
	j.To = *to
	if j.Options, err = r.options(to, j.site); err != nil {
		return nil, err
	}
	j.Notes = r.idleFlags(j.Options, to)
	return j, j.Options.Check()
}

// suit fills in the options that depend on the kind of seed.
func (j *Job) suit(s flags.Loaded) {
	o := &j.Options
	o.Subject = clip.Subject{Legible: s.Assembly == nil && (s.Format == seed.Words || s.Format == seed.Picture), Assembly: s.Assembly}
	if o.ColorBy == clip.ByOrigin {
		o.Subject.Colors = s.Colors
	}
	j.useArtwork(s)
	if s.Soup != nil && s.Assembly == nil && j.site != nil && !j.request.Has("start") && o.Output.Traits().ConstantRate {
		o.Start, o.Subject.PastStatic = preset.SoupStart, true
	}
}

// site returns the preset, or nil.
func (r Request) site() (*preset.Preset, error) {
	if r.For == "" {
		return nil, nil
	}
	if p, ok := preset.Named(strings.ToLower(r.For)); ok {
		return &p, nil
	}
	return nil, flags.Usagef("no preset %q%s (--for takes %s)",
		r.For, console.DidYouMean(strings.Replace(strings.ToLower(r.For), "twitter", "x", 1), preset.Names()), strings.Join(preset.Names(), ", "))
}

func (r Request) options(to *Destination, site *preset.Preset) (o clip.Options, err error) {
	if o.Timing, err = r.Time.Timing(r.World.FirstGeneration()); err != nil {
		return o, err
	}
	if o.Picture, err = r.Picture.Picture(); err != nil {
		return o, err
	}
	if o.Font, err = r.World.LoadFont(); err != nil {
		return o, err
	}
	if !r.Has("palette") {
		o.Palette = palettes.Palette{} // which lets a rule have its own colours
	}
	o.World, o.MaxBytes = r.World.Options(r.Workers.Count()), int64(r.MaxSize)
	o.Output = encode.Options{
		Format: to.Format, PixelFormat: to.pixels, Plays: int(r.Time.Plays), Jobs: r.Workers.Count(), FFmpeg: r.FFmpeg,
		Transparent: r.Transparent, SoundStart: time.Duration(r.SoundStart),
	}
	o.Music, o.Sync = r.Sound == musicName, r.Sync
	if !o.Music {
		o.Output.Sound = string(r.Sound)
	}
	if site != nil {
		site.Apply(&o)
	}
	r.light(&o, site)
	if to.Sequence && site != nil {
		o.Site.MaxBytes = 0 // a site's budget is for one file
	}
	if to.Still() && o.Strip == 0 {
		o.Generations, o.EndStep, o.FrameRate, o.Tween, o.OnCycle = 1, 0, 0, "", clip.Continue
	}
	return o, nil
}

// idleFlags returns a line for each flag that the format has no use for.
func (r Request) idleFlags(o clip.Options, to *Destination) (notes []string) {
	format, traits := o.Output.Format, o.Output.Traits()
	if r.Time.Plays > 0 && !traits.SelfPlaying {
		notes = append(notes, fmt.Sprintf("--plays does nothing for %s; it is for GIF, APNG, WebP and SVG", format))
	}
	if flags.Or(r.Time.Hold, 0)+flags.Or(r.Time.EndHold, 0) > 0 && !traits.Timed() && o.FrameRate == 0 {
		notes = append(notes, "--hold does not repeat a PNG, and nor does --end-hold, unless a sequence has a --frame-rate")
	}
	if r.Picture.Idle() {
		notes = append(notes, "--depth, --tilt, --yaw and --orbit do nothing without --look stack")
	}
	if to.Still() && (r.Has("direction") || r.Has("frame-rate") || r.Has("tween")) {
		notes = append(notes, "a .png is generation --start, whatever the direction, frame rate or tween; --at draws a frame of the animation")
	}
	if !traits.TrueColor && r.Transparent && o.Glow > 0 {
		notes = append(notes, "a GIF's pixels are solid or clear, so most of the glow is lost; apng and webp keep it")
	}
	return notes
}
