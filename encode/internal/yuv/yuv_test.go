package yuv

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"
)

func noise(rng *rand.Rand, w, h int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, w+3, h+1))
	for i := range img.Pix {
		img.Pix[i] = []byte{0, 255, byte(rng.Uint32())}[rng.IntN(3)]
	}
	return img.SubImage(image.Rect(2, 1, w+2, h+1)).(*image.NRGBA)
}

// published converts a pixel with the coefficients that BT.709 gives.
func published(img *image.NRGBA, x, y int) [3]float64 {
	c := img.NRGBAAt(min(img.Rect.Min.X+x, img.Rect.Max.X-1), min(img.Rect.Min.Y+y, img.Rect.Max.Y-1))
	r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
	luma := 0.2126*r + 0.7152*g + 0.0722*b
	return [3]float64{16 + 219*luma, 128 + 224*(b-luma)/1.8556, 128 + 224*(r-luma)/1.5748}
}

func TestPlanesAreWithinAStepOfThePublishedValues(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for width := 1; width < 70; width++ {
		img := noise(rng, width, 1+rng.IntN(7))
		near := func(got int, want float64) {
			t.Helper()
			if math.Abs(float64(got)-want) > 1.02 {
				t.Fatalf("at %v, got %d, want %.2f", img.Rect.Size(), got, want)
			}
		}
		w, h := (width+1)&^1, (img.Rect.Dy()+1)&^1
		planes := make([]byte, w*h*3/2)
		BT709.To420(planes, img)
		for i := range w * h {
			near(int(planes[i]), published(img, i%w, i/w)[0])
		}
		for i, got := range planes[w*h:] {
			plane, square, mean := 1+i/(w*h/4), i%(w*h/4), 0.0
			for n := range 4 {
				mean += published(img, square%(w/2)*2+n%2, square/(w/2)*2+n/2)[plane] / 4
			}
			near(int(got), mean)
		}
		n := w * h
		planes = make([]byte, 6*n)
		BT709.To444(planes, img)
		for i := range 3 * n {
			near(int(binary.LittleEndian.Uint16(planes[2*i:])), 4*published(img, i%n%w, i%n/w)[i/n])
		}
	}
}

// Both kernels dither alike, and a flat colour keeps its exact mean.
func TestDither(t *testing.T) {
	const width, height = 16 + 14, 16
	img, planes := image.NewNRGBA(image.Rect(0, 0, width, height)), make([]byte, width*height*3/2)
	for level := range byte(255) {
		draw.Draw(img, img.Rect, image.NewUniform(color.NRGBA{level, level / 2, 23, 255}), image.Point{}, draw.Src)
		BT709.To420(planes, img)
		for n, plane := range [][]byte{planes, planes[width*height:], planes[width*height*5/4:]} {
			stride, mean := width>>min(n, 1), 0.0
			for i := range tile * tile {
				x, row := i%tile, plane[i/tile*stride:]
				mean += float64(row[x]) / (tile * tile)
				if far := x + 16>>min(n, 1); far < stride && row[x] != row[far] {
					t.Fatalf("plane %d has %d from one kernel and %d from the other", n, row[x], row[far])
				}
			}
			if want := published(img, 0, 0)[n]; math.Abs(mean-want) > 0.02 {
				t.Fatalf("plane %d of level %d has a mean of %.3f, want %.3f", n, level, mean, want)
			}
		}
	}
}

func TestClearPixelsTintNothing(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	img.SetNRGBA(0, 0, color.NRGBA{0, 0, 255, 0})
	img.SetNRGBA(1, 1, color.NRGBA{255, 255, 255, 99})
	planes := make([]byte, 10)
	BT709.To420Alpha(planes, img)
	if got, want := [6]byte(planes[4:]), [6]byte{128, 128, 0, 0, 0, 99}; got != want {
		t.Errorf("colour and alpha are %v, want %v", got, want)
	}
}

func TestBleed(t *testing.T) {
	img, dot := image.NewNRGBA(image.Rect(0, 0, 13, 13)), color.NRGBA{9, 8, 7, 6}
	img.SetNRGBA(6, 6, dot)
	Bleed(img)
	for i := range 13 * 13 {
		var want color.NRGBA
		if steps := max(i%13-6, 6-i%13) + max(i/13-6, 6-i/13); steps == 0 {
			want = dot
		} else if steps <= bleedReach {
			want = color.NRGBA{9, 8, 7, 0}
		}
		if got := img.NRGBAAt(i%13, i/13); got != want {
			t.Fatalf("pixel %d,%d is %v, want %v", i%13, i/13, got, want)
		}
	}
}

func BenchmarkTo420(b *testing.B) {
	img, planes := noise(rand.New(rand.NewPCG(1, 1)), 1080, 1920), make([]byte, 1080*1920*3/2)
	for b.Loop() {
		BT709.To420(planes, img)
	}
}
