package overlay

import (
	"image"
	"image/color"
	"math"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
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
func (s Style) words(text string, size float64, room image.Point, colors raster.PlateColors) *sign {
	b := shaped(text, s.Font).Fit(size, room)
	plate := s.rimmed(raster.Plate{Mask: b.Letters(), Radius: min(b.Size.Y/3, int(size*0.4)), Colors: colors})
	words := plateSign(plate, append(letters(b, colors.Letters), s.rimShape(plate))...)
	words.picture = b.Emoji()
	return words
}

func (s Style) rim() float64 { return max(math.Round(s.largeText()/36), 1) }

const rimStrength = 80 // of 255

// rimShape returns what rimmed adds, as a shape.
func (s Style) rimShape(p raster.Plate) svg.Shape {
	half := s.rim() / 2
	return svg.Shape{Path: areaOf(p.Mask.Rect).grown(-half, -half).path(max(float64(p.Radius)-half, 0)), Width: s.rim(), Color: shade(p, rimStrength)}
}

// shade returns the colour of a value in a plate's mask.
func shade(p raster.Plate, value float64) color.NRGBA {
	return color.NRGBA(raster.Mix(p.Colors.Ground, p.Colors.Letters, value/255))
}

// rimmed returns p with a faint rim, which tells it from the dark between cells.
func (s Style) rimmed(p raster.Plate) raster.Plate {
	size, width := p.Mask.Rect.Size(), s.rim()
	whole := area{0, 0, float64(size.X), float64(size.Y)}
	whole.eachNearEdge(p.Mask.Rect, float64(p.Radius), width, func(at image.Point, outside float64) {
		i := p.Mask.PixOffset(at.X, at.Y)
		p.Mask.Pix[i] = max(p.Mask.Pix[i], uint8(rimStrength*cover(outside+width)))
	})
	return p
}
