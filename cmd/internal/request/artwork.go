package request

import (
	"image/color"
	"slices"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/palettes"
)

// useArtwork gives the clip the words or the picture to rest on, and a logo a background that shows it.
func (j *Job) useArtwork(s flags.Loaded) {
	o, r := &j.Options, j.request
	usual := s.Assembly != nil && !o.Output.Traits().Vector || j.site != nil && j.site.Glows(o.Output.Format)
	solid := r.Picture.Finish == nil && usual && !o.Explain && o.Strip == 0 || flags.Or(r.Picture.Finish, "") == "solid"
	if s.Artwork == nil || !solid && o.Subject.Colors == nil {
		return
	}
	a := s.Artwork()
	if solid && (a.Picture != nil || a.Letters != nil) {
		o.Subject.Artwork = &a
	}
	own, background := a.Colors(), o.Palette.Complete().Background
	backing := a.Backing(background)
	if backing != background && !r.Has("palette") {
		o.Palette, background, o.Glow = paletteOn(backing, own), backing, float64(flags.Or(r.Picture.Glow, 0))
		r.light(o, j.site)
	}
	if backing == background {
		o.Subject.Exact = own
	}
}

// paletteOn returns a palette whose cells have the first of some colours that is bold on a background.
func paletteOn(background color.RGBA, colors []color.RGBA) palettes.Palette {
	const bold = 100
	colors = append(slices.Clip(colors), color.RGBA{0x14, 0x16, 0x1f, 255}, color.RGBA{255, 255, 255, 255})
	i := slices.IndexFunc(colors, func(c color.RGBA) bool { return max(grey(c), grey(background))-min(grey(c), grey(background)) >= bold })
	return palettes.Palette{Background: background, Alive: colors[i : i+1], TrailFrames: palettes.Default().TrailFrames}.Complete()
}
