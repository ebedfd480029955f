package studio

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"
)

func TestHalvingAgreesWithImaging(t *testing.T) {
	img, rng := image.NewNRGBA(image.Rect(0, 0, 38, 22)), rand.New(rand.NewPCG(1, 1))
	for i := range img.Pix {
		if img.Pix[i] = uint8(rng.Uint32()); i%4 == 3 {
			img.Pix[i] = 255
		}
	}
	got := halve(img)
	for i, want := range imaging.Resize(img, 19, 11, imaging.Box).Pix {
		// The library rounds after each axis.
		if off := int(want) - int(got.Pix[i]); off != 0 && off != 1 {
			t.Fatalf("byte %d is %d, want %d", i, got.Pix[i], want)
		}
	}
}
