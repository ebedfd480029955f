// Package preset knows what each site accepts. A preset is only data: it fills in
// the options that the user left open, and afterwards says which limits were broken.
package preset

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
)

const (
	videoRate   = 30
	videoLength = 15 * time.Second
	// SoupStart is past the static of a soup's first generations.
	SoupStart = 30
)

// Preset is a site.
type Preset struct {
	Name    string
	Default encode.Format
	Formats map[encode.Format]Spec
}

// Spec is what to make for a site in one format, and the site's limits. Zero
// means no choice, or no limit.
type Spec struct {
	Size          image.Point
	SoupCell      float64
	LabelArea     image.Rectangle
	DefaultFrames int

	MaxSize              image.Point
	MaxWidth             int
	MinSide, MaxArea     int     // of one frame, in pixels
	MinAspect, MaxAspect float64 // width over height
	MinRate, MaxRate     float64
	MinLength, MaxLength time.Duration
	MaxFrames            int
	MaxPixels            int64 // in all frames together
	MaxBytes, MaxBitRate int64
}

// SoupCellAt returns a soup's pixels a cell in a picture of some size, or of the site's own
// if that is zero. It scales with the picture, so that the same shape has the same board.
func (s Spec) SoupCellAt(size image.Point) float64 {
	if s.SoupCell == 0 || size == (image.Point{}) {
		return s.SoupCell
	}
	sides := func(p image.Point) (short, long float64) { return float64(min(p.X, p.Y)), float64(max(p.X, p.Y)) }
	short, long := sides(size)
	ownShort, ownLong := sides(s.Size)
	return s.SoupCell * min(short/ownShort, long/ownLong)
}

// Names lists the presets.
func Names() (names []string) {
	for _, p := range presets {
		names = append(names, p.Name)
	}
	return names
}

// Named returns the preset of that name, if there is one.
func Named(name string) (Preset, bool) {
	for _, p := range presets {
		if p.Name == name {
			return p, true
		}
	}
	return Preset{}, false
}

// Spec returns what to make in a format. For one that the site does not take, it
// is the usual picture with no limits, as for a preview.
func (p Preset) Spec(f encode.Format) Spec {
	if s, ok := p.Formats[f]; ok {
		return s
	}
	usual := p.Formats[p.Default]
	return Spec{Size: usual.Size, SoupCell: usual.SoupCell, LabelArea: usual.LabelArea}
}

// Apply fills in what o leaves open.
func (p Preset) Apply(o *clip.Options) {
	s := p.Spec(o.Output.Format)
	o.Size, o.MaxFrames = cmp.Or(o.Size, s.Size), s.MaxFrames
	o.Site = &clip.Site{MaxBytes: s.MaxBytes, MinDuration: s.MinLength, MaxDuration: s.MaxLength}
	if !s.LabelArea.Empty() {
		scaled := func(p image.Point) image.Point { return image.Pt(p.X*o.Size.X/s.Size.X, p.Y*o.Size.Y/s.Size.Y) }
		o.Site.Safe = image.Rectangle{scaled(s.LabelArea.Min), scaled(s.LabelArea.Max)}
	}
	if o.Generations == 0 && o.Duration == 0 && o.OnCycle != clip.Loop {
		o.MaxFrames = cmp.Or(s.MaxFrames, s.DefaultFrames)
	}
	if o.Output.Traits().ConstantRate {
		o.FrameRate, o.Output.MaxBitRate, o.Site.Duration = cmp.Or(o.FrameRate, max(videoRate, o.FPS)), s.MaxBitRate, videoLength
	}
}

// Glows reports whether a format has the lit look of a video: it is one, or a still that previews one.
func (p Preset) Glows(f encode.Format) bool {
	_, taken := p.Formats[f]
	return f.Traits().ConstantRate || !f.Traits().Timed() && !taken && p.Default.Traits().ConstantRate
}

// Breaches returns a warning for each of the site's limits that a clip of size bytes breaks.
func (p Preset) Breaches(plan *clip.Plan, size int64) (warnings []string) {
	s, ok := p.Formats[plan.Output.Format]
	if f := plan.Output.Format; f.Traits().ConstantRate && !f.Traits().Video {
		return nil // they are not the file that is posted
	} else if !ok {
		return []string{fmt.Sprintf("%s may not take %s; its usual format is %s", p.Name, f, p.Default)}
	}
	warn := func(broken bool, limit, found string) {
		if broken {
			warnings = append(warnings, fmt.Sprintf("%s takes %s, but this is %s", p.Name, limit, found))
		}
	}
	w, h, length := plan.Size.X, plan.Size.Y, plan.Duration.Round(time.Millisecond)
	aspect, picture := float64(w)/float64(h), fmt.Sprintf("%dx%d", w, h)
	warn(!s.LabelArea.Empty() && w*s.Size.Y != h*s.Size.X, fmt.Sprintf("pictures shaped like %dx%d", s.Size.X, s.Size.Y), picture)
	warn(s.MaxSize.X > 0 && (w > s.MaxSize.X || h > s.MaxSize.Y), fmt.Sprintf("up to %dx%d", s.MaxSize.X, s.MaxSize.Y), picture)
	warn(s.MaxWidth > 0 && w > s.MaxWidth, fmt.Sprint("at most ", s.MaxWidth, " px across"), picture)
	warn(min(w, h) < s.MinSide, fmt.Sprint("sides of at least ", s.MinSide, " px"), picture)
	warn(s.MaxArea > 0 && w*h > s.MaxArea, fmt.Sprint("at most ", s.MaxArea, " pixels a frame"), picture)
	warn(s.MinAspect > 0 && aspect < s.MinAspect-1e-9, fmt.Sprintf("a width of at least %.2f of the height", s.MinAspect), picture)
	warn(s.MaxAspect > 0 && aspect > s.MaxAspect+1e-9, fmt.Sprintf("a width of at most %.2f of the height", s.MaxAspect), picture)
	warn(plan.Output.Rate < s.MinRate, fmt.Sprint("at least ", s.MinRate, " frames a second"), fmt.Sprintf("%.4g", plan.Output.Rate))
	warn(s.MaxRate > 0 && plan.Output.Rate > s.MaxRate,
		fmt.Sprint("at most ", s.MaxRate, " frames a second"), fmt.Sprintf("%.4g", plan.Output.Rate))
	warn(length < s.MinLength, fmt.Sprint("at least ", s.MinLength), length.String())
	warn(s.MaxLength > 0 && length > s.MaxLength, fmt.Sprint("at most ", s.MaxLength), length.String())
	warn(s.MaxFrames > 0 && plan.Frames > s.MaxFrames, fmt.Sprint("at most ", s.MaxFrames, " frames"), fmt.Sprint(plan.Frames))
	pixels := int64(w) * int64(h) * int64(plan.Frames)
	warn(s.MaxPixels > 0 && pixels > s.MaxPixels, fmt.Sprint("at most ", s.MaxPixels, " pixels in all frames together"), fmt.Sprint(pixels))
	warn(s.MaxBytes > 0 && size > s.MaxBytes, "at most "+clip.ByteSize(s.MaxBytes), clip.ByteSize(size))
	return warnings
}
