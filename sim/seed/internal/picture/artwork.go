package picture

import (
	"image"
	"image/color"

	"github.com/disintegration/imaging"
)

// artworkSide is about that of the largest frames.
const artworkSide = 2048

// Artwork is as in package seed.
type Artwork struct {
	Picture                  *image.NRGBA
	Left, Top, Right, Bottom float64
	Logo                     bool
	Ground                   color.RGBA
}

// artwork places a picture on its cells: a logo cut from its ground, or else all of it.
func (f footprint) artwork(img image.Image, mark *logo) (a Artwork) {
	a.Picture = asNRGBA(img)
	r := a.Picture.Rect
	if mark != nil {
		r = liveBounds(mark.ink, func(v uint8) bool { return v < 224 }).Inset(-2).Intersect(r)
		a.Picture, a.Logo, a.Ground = mark.cutOut(a.Picture, r), true, color.RGBA(mark.ground)
	}
	if r.Empty() {
		return Artwork{}
	}
	cell := func(l lattice, pixel int) float64 { return (float64(pixel) - l.offset) / l.pitch }
	a.Left, a.Top, a.Right, a.Bottom = cell(f[0], r.Min.X), cell(f[1], r.Min.Y), cell(f[0], r.Max.X), cell(f[1], r.Max.Y)
	// Squares are enlarged here, as later smoothing would blur them.
	if times := artworkSide / max(r.Dx(), r.Dy()); times > 1 && isTwoTone(flatten(a.Picture)) {
		a.Picture = imaging.Resize(a.Picture, r.Dx()*times, 0, imaging.NearestNeighbor)
	}
	a.Picture = imaging.Fit(a.Picture, artworkSide, artworkSide, imaging.Box)
	return a
}

// cutOut returns a part of a logo, on nothing. The ground is taken out of the colours along its edges.
func (l *logo) cutOut(src *image.NRGBA, r image.Rectangle) *image.NRGBA {
	out := imaging.Crop(src, r)
	if l.ground.A == 0 {
		return out
	}
	for i := range len(out.Pix) / 4 {
		p := out.Pix[4*i:][:4]
		p[3] = 255 - l.ink.GrayAt(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()).Y
		for n, ground := range [3]int{int(l.ground.R), int(l.ground.G), int(l.ground.B)} {
			p[n] = uint8(min(max(ground+(int(p[n])-ground)*255/max(int(p[3]), 1), 0), 255))
		}
	}
	return out
}
