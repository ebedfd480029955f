package picture

import (
	"image"

	"github.com/disintegration/imaging"
)

func row(grey *image.Gray, y int) []uint8 { return grey.Pix[y*grey.Stride:][:grey.Rect.Dx()] }

// The tones of the paper that shows through a picture's transparent parts.
const (
	blackPaper = 0
	whitePaper = 255
)

// onPaper returns a picture's brightness on paper. If the picture is a drawing on nothing
// that would vanish there, it returns the silhouette, black on white.
func onPaper(img image.Image, paper int) (grey *image.Gray, silhouette bool) {
	src := asNRGBA(img)
	grey = image.NewGray(src.Rect)
	contrast, faintest := 0, 255
	for i := range grey.Pix {
		p := src.Pix[4*i:][:4]
		luma, alpha := (299*int(p[0])+587*int(p[1])+114*int(p[2])+500)/1000, int(p[3])
		ink := (luma - paper) * alpha / 255
		grey.Pix[i], contrast, faintest = uint8(paper+ink), max(contrast, ink, -ink), min(faintest, alpha)
	}
	if silhouette = faintest == 0 && contrast < 64; silhouette {
		for i := range grey.Pix {
			grey.Pix[i] = 255 - src.Pix[4*i+3]
		}
	}
	return grey, silhouette
}

// asNRGBA returns a picture whose pixels are packed from (0, 0). It may be img itself.
func asNRGBA(img image.Image) *image.NRGBA {
	src, ok := img.(*image.NRGBA)
	if !ok || src.Rect.Min != (image.Point{}) || src.Stride != 4*src.Rect.Dx() {
		return imaging.Clone(img)
	}
	return src
}

// flatten returns an opaque picture's brightness.
func flatten(img image.Image) *image.Gray {
	grey, _ := onPaper(img, whitePaper)
	return grey
}

func histogram(grey *image.Gray) (counts [256]int) {
	for _, v := range grey.Pix {
		counts[v]++
	}
	return counts
}

func isTwoTone(grey *image.Gray) bool {
	tones := 0
	for _, n := range histogram(grey) {
		tones += min(n, 1)
	}
	return tones <= 2
}

// otsu returns the level that best parts a picture into darker and lighter pixels, by
// Otsu's method: the one with the most variance between the two. Where several tie, as
// they do between two flat tones, it takes their middle.
func otsu(grey *image.Gray) int {
	counts := histogram(grey)
	var all, allSum float64
	for v, n := range counts {
		all, allSum = all+float64(n), allSum+float64(v*n)
	}
	var dark, darkSum, best float64
	first, last := 128, 128
	for v, n := range counts {
		dark, darkSum = dark+float64(n), darkSum+float64(v*n)
		if dark == 0 || dark == all {
			continue
		}
		apart := (allSum-darkSum)/(all-dark) - darkSum/dark
		if variance := dark * (all - dark) * apart * apart; variance > best {
			best, first, last = variance, v+1, v+1
		} else if variance == best {
			last = v + 1
		}
	}
	return (first + last) / 2
}

func liveBounds(grey *image.Gray, alive func(uint8) bool) (live image.Rectangle) {
	for y := range grey.Rect.Dy() {
		for x, v := range row(grey, y) {
			if alive(v) {
				live = live.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return live
}
