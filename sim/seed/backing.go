package seed

import (
	"cmp"
	"image/color"
	"maps"
	"slices"

	"github.com/lucasb-eyer/go-colorful"
)

// Backing returns a background that shows all of a logo: the one that is offered if it will
// do, or else the logo's own ground, white or a grey.
func (a Artwork) Backing(offered color.RGBA) color.RGBA {
	const mostLost = 0.02
	edges, total := a.census(func(x, y int) bool {
		bare := func(x, y int) bool { return a.Picture.NRGBAAt(x, y).A < 64 }
		return bare(x-3, y) || bare(x+3, y) || bare(x, y-3) || bare(x, y+3)
	})
	// Only what borders on the background can be lost in it.
	lost := func(ground color.RGBA) float64 {
		count := 0
		for c, n := range edges {
			if !standsOut(c, ground) {
				count += n
			}
		}
		return max(float64(count)/float64(max(total, 1)), mostLost)
	}
	if a.Ground.A > 0 && lost(offered) > mostLost {
		return a.Ground
	}
	grounds := []color.RGBA{offered, {255, 255, 255, 255}, {0x0b, 0x0d, 0x17, 255}, {0xd4, 0xd7, 0xde, 255}, {0x7d, 0x83, 0x90, 255}}
	return slices.MinFunc(grounds, func(a, b color.RGBA) int { return cmp.Compare(lost(a), lost(b)) })
}

// standsOut measures in Oklab. On a screen, a dark ground needs much more difference than a light one.
func standsOut(c, ground color.RGBA) bool {
	oklab := func(c color.RGBA) (l, a, b float64) {
		v, _ := colorful.MakeColor(c)
		return v.OkLab()
	}
	l, a, b := oklab(c)
	groundL, groundA, groundB := oklab(ground)
	least := 0.32 - 0.2*groundL*groundL
	return (l-groundL)*(l-groundL)+(a-groundA)*(a-groundA)+(b-groundB)*(b-groundB) > least*least
}

// Colors lists a logo's chief colours, the commonest first. It is empty for anything else.
func (a Artwork) Colors() []color.RGBA {
	const most = 16
	counts, total := a.census(func(_, _ int) bool { return true })
	colors := slices.SortedFunc(maps.Keys(counts), func(c, d color.RGBA) int {
		return cmp.Or(counts[d]-counts[c], cmp.Compare(c.R, d.R), cmp.Compare(c.G, d.G), cmp.Compare(c.B, d.B))
	})
	colors = colors[:min(len(colors), most)]
	return slices.DeleteFunc(colors, func(c color.RGBA) bool { return counts[c] < min(total/200, counts[colors[0]]) })
}

// census counts the colours of some of a logo's solid pixels.
func (a Artwork) census(wanted func(x, y int) bool) (counts map[color.RGBA]int, total int) {
	counts = map[color.RGBA]int{}
	if !a.Logo {
		return counts, 0
	}
	for y := 0; y < a.Picture.Rect.Dy(); y += 2 {
		for x := 0; x < a.Picture.Rect.Dx(); x += 2 {
			if c := a.Picture.NRGBAAt(x, y); c.A == 255 && wanted(x, y) {
				counts[color.RGBA(c)]++
				total++
			}
		}
	}
	return counts, total
}
