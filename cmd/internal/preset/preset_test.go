package preset

import (
	"image"
	"testing"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
)

func TestTheSafeZoneScalesWithThePicture(t *testing.T) {
	reels, _ := Named("reels")
	area := func(size image.Point) image.Rectangle {
		o := clip.Options{Picture: clip.Picture{Size: size}, Output: encode.Options{Format: encode.MP4}}
		reels.Apply(&o)
		return o.Site.Safe
	}
	whole, half := area(image.Point{}), area(image.Pt(540, 960))
	if whole.Min.Y < 100 || half.Min != whole.Min.Div(2) || half.Max != whole.Max.Div(2) {
		t.Errorf("it is %v, and at half the size %v", whole, half)
	}
}
