package picture

import (
	"cmp"
	"fmt"
	"image"
	"sort"

	"github.com/disintegration/imaging"
)

// Left to itself, a target gets this many dots, within a side at which a phone
// still shows each one.
const (
	usualDots     = 900
	usualDotsSide = 96
	maxDotsSide   = 512
)

// withoutHues darkens each pixel to its weakest channel, or for black paper
// lightens it to its strongest. The yellow in a logo then counts as ink.
func withoutHues(img image.Image, paper int) image.Image {
	out := imaging.Clone(img)
	for p := out.Pix; len(p) >= 4; p = p[4:] {
		v := min(p[0], p[1], p[2])
		if paper == blackPaper {
			v = max(p[0], p[1], p[2])
		}
		p[0], p[1], p[2] = v, v, v
	}
	return out
}

// toDots is toCells for a target. Pixel art keeps its squares, unless there are
// too many; anything else is cropped to its ink, and scaled to a number of dots.
func toDots(grey *image.Gray, level int, o Options) (*image.Gray, footprint, string) {
	alive := func(v uint8) bool { return (int(v) < level) != o.Invert }
	count := func(cells *image.Gray) (live int) {
		cut := level
		if o.Dither {
			cells, cut = dither(cells, o.Threshold), 128
		}
		for _, v := range cells.Pix {
			if (int(v) < cut) != o.Invert {
				live++
			}
		}
		return live
	}
	if !o.Dither && o.Dots == 0 {
		if art, origins := pixelArt(grey, level); art != nil && count(art) <= o.MaxDots {
			return art, origins, fmt.Sprintf("read the picture as pixel art, with a dot for each square of %.4g px", origins[0].pitch)
		}
		if size := grey.Rect.Size(); max(size.X, size.Y) <= usualDotsSide && count(grey) <= o.MaxDots && isTwoTone(grey) {
			return grey, stretched(size, size), ""
		}
	}
	ink := liveBounds(grey, alive)
	if ink.Empty() || o.Dither {
		ink = grey.Rect
	}
	small := imaging.Fit(grey.SubImage(ink), 2*maxDotsSide, 2*maxDotsSide, imaging.Box)
	scaled := func(side int) *image.Gray {
		size := ink.Size().Mul(side).Div(max(ink.Dx(), ink.Dy()))
		return flatten(imaging.Resize(small, max(size.X, 1), max(size.Y, 1), imaging.Box))
	}
	longest := maxDotsSide
	if o.Dots == 0 {
		longest = min(usualDotsSide, max(ink.Dx(), ink.Dy()))
	}
	dots := scaled(max(1, sort.Search(longest, func(side int) bool { return count(scaled(side+1)) > cmp.Or(o.Dots, usualDots) })))
	f := stretched(ink.Size(), dots.Rect.Size())
	f[0].offset, f[1].offset = float64(ink.Min.X), float64(ink.Min.Y)
	return dots, f, fmt.Sprintf("scaled the picture to %dx%d, with %d dots; --dots gives another number", dots.Rect.Dx(), dots.Rect.Dy(), count(dots))
}
