package picture

import (
	"image"
	"image/color"
	"slices"

	"github.com/disintegration/imaging"
)

// A logo is flat or evenly shaded shapes on a plain ground, which may be nothing. All that
// is not ground counts, however pale or light.
type logo struct {
	ground color.NRGBA
	ink    *image.Gray // black where the shapes are
}

// findLogo returns nil for a photograph, or a picture with no plain ground.
func findLogo(img image.Image) *logo {
	faintest, ripple := 10, 0 // the least difference from the ground that is meant, in a patch and alone
	if img.ColorModel() == color.YCbCrModel || img.ColorModel() == color.NYCbCrAModel {
		faintest, ripple = 20, 40 // as lossy compression leaves
	}
	src := asNRGBA(img)
	ground, plain := groundOf(src, faintest)
	if !plain || isTextured(imaging.Fit(src, 256, 256, imaging.Box), ground, faintest) {
		return nil
	}
	strength := image.NewGray(src.Rect)
	for i := range strength.Pix {
		strength.Pix[i] = uint8(apart(color.NRGBA{src.Pix[4*i], src.Pix[4*i+1], src.Pix[4*i+2], src.Pix[4*i+3]}, ground))
	}
	l := &logo{ground, image.NewGray(src.Rect)}
	for i, v := range strength.Pix {
		cover := 0
		if int(v) >= faintest {
			cover = 255
			// A pixel near the ground is covered by as much as it has of the strongest colour near it.
			if least, most := rangeNear(strength, i%strength.Stride, i/strength.Stride); int(least) < faintest {
				cover = 255 * int(v) / max(int(most), 2*ripple)
			}
		}
		l.ink.Pix[i] = uint8(255 - cover)
	}
	return l
}

// rangeNear returns the least and the most within the width of a soft edge, across and down.
func rangeNear(grey *image.Gray, x, y int) (least, most uint8) {
	least = 255
	for d := -2; d <= 2; d++ {
		across := row(grey, y)[min(max(x+d, 0), grey.Rect.Dx()-1)]
		down := row(grey, min(max(y+d, 0), grey.Rect.Dy()-1))[x]
		least, most = min(least, across, down), max(most, across, down)
	}
	return least, most
}

// apart returns the most that two colours differ by, in any channel, as they would show.
func apart(a, b color.NRGBA) int {
	channel := func(u, v uint8) int {
		d := (int(u)*int(a.A) - int(v)*int(b.A)) / 255
		return max(d, -d)
	}
	return max(channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(255, 255))
}

// groundOf returns the colour along the picture's edge, if it is a ground. A logo may be
// cropped close on white or on nothing. Any other ground lies all around it.
func groundOf(src *image.NRGBA, faintest int) (ground color.NRGBA, plain bool) {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	var edge []color.NRGBA
	for y := range h {
		for x := 0; x < w; x++ {
			if x == 2 && y >= 2 && y < h-2 {
				x = max(x, w-2)
			}
			edge = append(edge, src.NRGBAAt(x, y))
		}
	}
	share := func(of color.NRGBA) (sum float64) {
		for _, c := range edge {
			if apart(c, of) < faintest {
				sum++
			}
		}
		return sum / float64(len(edge))
	}
	white := color.NRGBA{255, 255, 255, 255}
	switch {
	case slices.ContainsFunc(edge, func(c color.NRGBA) bool { return c.A == 0 }):
		return color.NRGBA{}, true
	case share(edge[0]) >= 0.9:
		return edge[0], true
	}
	corners := max(apart(edge[0], white), apart(edge[w-1], white), apart(edge[len(edge)-w], white), apart(edge[len(edge)-1], white))
	return white, corners < faintest || share(white) >= 0.1 && share(white)+share(edge[0]) >= 0.9 // as around a QR code
}

// isTextured reports whether more than a little of what is not ground is neither even nor an edge.
func isTextured(small *image.NRGBA, ground color.NRGBA, faintest int) bool {
	const grain, edge = 3, 24
	var even, rough int
	for y := 1; y < small.Rect.Dy()-1; y++ {
		for x := 1; x < small.Rect.Dx()-1; x++ {
			tone := func(dx, dy int) int { return apart(small.NRGBAAt(x+dx, y+dy), ground) }
			across, down := tone(-1, 0)+tone(1, 0)-2*tone(0, 0), tone(0, -1)+tone(0, 1)-2*tone(0, 0)
			switch bend := max(across, -across, down, -down); {
			case tone(0, 0) < faintest:
			case bend < grain || bend >= edge:
				even++
			default:
				rough++
			}
		}
	}
	return 2*rough > even
}

// differs reports whether parting dark from light at some level would lose a part of the logo,
// or take its ground. It looks for patches, as the two ways always differ along edges.
func (l *logo) differs(tones *image.Gray, level int) bool {
	wrong := func(i int) bool { return (l.ink.Pix[i] < 128) != (int(tones.Pix[i]) < level) }
	var inked, patches int
	for i := range len(tones.Pix) - tones.Stride - 1 {
		if l.ink.Pix[i] < 128 {
			inked++
		}
		if wrong(i) && wrong(i+1) && wrong(i+tones.Stride) && wrong(i+tones.Stride+1) {
			patches++
		}
	}
	return patches*1000 > inked && inked > 0
}
