package gallery

import (
	"image"
	"image/color/palette"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"
)

func TestAThumbnailIsWhatABoxFilterGives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []image.Point{{32, 32}, {48, 24}, {8, 64}, {256, 256}, {9, 5}} {
		poster := image.NewPaletted(image.Rectangle{Max: size}, palette.Plan9)
		for i := range poster.Pix {
			poster.Pix[i] = uint8(random.Uint32())
		}
		got, want := thumbnail(poster, 16), imaging.Fit(poster, 16, 16, imaging.Box)
		if got.Rect != want.Rect {
			t.Fatalf("%v became %v, want %v", size, got.Rect, want.Rect)
		}
		for i := range got.Pix {
			if difference := int(got.Pix[i]) - int(want.Pix[i]); difference < -1 || difference > 1 {
				t.Fatalf("%v: byte %d is %d, want %d", size, i, got.Pix[i], want.Pix[i])
			}
		}
	}
}
