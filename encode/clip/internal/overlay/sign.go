package overlay

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/encode/internal/svg"
)

// sign is a plate, a picture or one on the other, ready to draw.
type sign struct {
	words   *raster.Plate
	picture *image.NRGBA
	size    image.Point
	shapes  []svg.Shape // what the plate's mask shows, or what is drawn if there is no plate
}

func plateSign(p raster.Plate, shapes ...svg.Shape) *sign {
	return &sign{words: &p, size: p.Mask.Rect.Size(), shapes: shapes}
}

// sign makes a label's sign. Its size is a share of the frame, so that a film looks the same at any size.
// It may be shrunk to a share of that, to keep off its cells.
func (o *Overlay) sign(l Label, shrunk float64) *sign {
	scale, room := cmp.Or(l.Scale, 1), o.room.Size()
	switch {
	case l.Image != nil:
		own := l.Image.Bounds().Size()
		fit, filter := shrunk*min(scale/3, 1)*min(float64(room.X)/float64(own.X), float64(room.Y)/float64(own.Y)), imaging.Lanczos
		if fit > 2 {
			filter = imaging.Box // pixel art stays sharp
		}
		picture := imaging.Resize(l.Image, max(int(float64(own.X)*fit), 1), max(int(float64(own.Y)*fit), 1), filter)
		return &sign{picture: picture, size: picture.Rect.Size()}
	case strings.TrimSpace(l.Text) != "":
		size := o.style.largeText() * 0.85 * scale * math.Sqrt(shrunk)
		room.Y = int(float64(room.Y) * min(max(scale, 1)*0.4, 1))
		if l.Marks() {
			size, room.X = size*0.85, int(float64(room.X*3/4)*shrunk)
		}
		return o.style.words(l.Text, size, room, o.style.labelColors(l))
	}
	return &sign{}
}

func (s *sign) draw(c raster.Canvas, at image.Point, opacity float32) {
	shapes := svg.Shape{X: float64(at.X), Y: float64(at.Y), Faded: 1 - opacity, Group: s.shapes}
	switch _, sheet := c.(*Sheet); {
	case s.words == nil:
		paint(c, shapes)
	case sheet:
		plate := svg.Shape{Path: areaOf(s.words.Mask.Rect).path(float64(s.words.Radius)), Color: color.NRGBA(s.words.Colors.Ground)}
		shapes.Group = append([]svg.Shape{plate}, s.shapes...)
		paint(c, shapes)
	default:
		c.Draw(*s.words, at, opacity)
	}
	visible := c.Bounds().Intersect(image.Rectangle{at, at.Add(s.size)})
	for y := visible.Min.Y; s.picture != nil && y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			p := s.picture.NRGBAAt(x-at.X, y-at.Y)
			c.Blend(image.Pt(x, y), color.RGBA(p), float32(p.A)/255*opacity)
		}
	}
}
