package request

import (
	"context"
	"image/color"
	"slices"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim/seed"
)

// useArtwork gives the clip the words or the picture to rest on, and a logo a background that shows it.
func (j *Job) useArtwork(s flags.Loaded) {
	o, r := &j.Options, j.request
	asked := flags.Or(r.Picture.Finish, "")
	suits := s.Assembly != nil || j.site != nil && j.site.Glows(o.Output.Format)
	solid := asked == "solid" || asked == "" && suits && !o.Output.Traits().Vector && !o.Explain && o.Strip == 0
	var a seed.Artwork
	if s.Artwork != nil && (solid || o.Subject.Colors != nil) {
		a = s.Artwork()
	}
	if a.Picture == nil && a.Letters == nil {
		if asked == "solid" {
			j.Notes = append(j.Notes, "--finish does nothing here, as the seed has only cells to show; it is for words, pictures and --assemble")
		}
		return
	}
	if solid {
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
	} else if !r.Transparent {
		a.Card = backing
	}
}

// forgetArtwork drops the artwork's pixels. Loading the seed again brings them back.
func (j *Job) forgetArtwork() {
	a := j.Options.Subject.Artwork
	if a == nil {
		return
	}
	a.Picture, a.Letters = nil, nil
	a.Redraw = func() seed.Artwork {
		again := *j
		_, err := again.load(context.Background())
		if err != nil || again.Options.Subject.Artwork == nil {
			return seed.Artwork{} // the file has changed, which loading its cells reports
		}
		return *again.Options.Subject.Artwork
	}
}

// paletteOn returns a palette whose cells have the first of some colours that is bold on a background.
func paletteOn(background color.RGBA, colors []color.RGBA) palettes.Palette {
	const bold = 100
	colors = append(slices.Clip(colors), color.RGBA{0x14, 0x16, 0x1f, 255}, color.RGBA{255, 255, 255, 255})
	i := slices.IndexFunc(colors, func(c color.RGBA) bool { return max(grey(c), grey(background))-min(grey(c), grey(background)) >= bold })
	return palettes.Palette{Background: background, Alive: colors[i : i+1], TrailFrames: palettes.Default().TrailFrames}.Complete()
}
