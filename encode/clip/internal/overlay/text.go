package overlay

import (
	"image"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// shaped returns words that are ours, or that planning has checked.
func shaped(words string, font *typeset.Font) *typeset.Text {
	text, err := typeset.Shape(words, font)
	if err != nil {
		panic(err)
	}
	return text
}

// HasEmoji reports whether some words bring colours of their own.
func HasEmoji(words string, font *typeset.Font) bool {
	if words == "" {
		return false
	}
	text, err := typeset.Shape(words, font)
	return err == nil && text.Set(1).HasEmoji()
}

// words sets text on a plate in the style's font, to fit some room.
func (s Style) words(text string, size float64, room image.Point) *sign {
	b := shaped(text, s.Font).Fit(size, room)
	words := plateSign(s.rimmed(raster.Plate{Mask: b.Letters(), Radius: min(b.Size.Y/3, int(size*0.4)), Colors: captionColors}))
	words.picture = b.Emoji()
	return words
}

func (s Style) rim() float64 { return max(math.Round(s.largeText()/36), 1) }

// rimmed returns p with a faint rim, which tells it from the dark between cells.
func (s Style) rimmed(p raster.Plate) raster.Plate {
	const strength = 80
	size, width := p.Mask.Rect.Size(), s.rim()
	whole := area{0, 0, float64(size.X), float64(size.Y)}
	whole.eachNearEdge(p.Mask.Rect, float64(p.Radius), width, func(at image.Point, outside float64) {
		i := p.Mask.PixOffset(at.X, at.Y)
		p.Mask.Pix[i] = max(p.Mask.Pix[i], uint8(strength*cover(outside+width)))
	})
	return p
}
