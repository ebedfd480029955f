package picture

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/disintegration/imaging" // also registers PNG, JPEG, GIF and TIFF
	"github.com/jsummers/gobmp"
	_ "golang.org/x/image/webp" // registers itself

	"github.com/lifegif/lifegif/sim/seed/internal/svg"
)

const (
	maxSide   = 16384
	maxPixels = 64_000_000
)

// ErrNotAPicture is what Decode says of any other kind of file.
var ErrNotAPicture = errors.New("it is not a PNG, JPEG, SVG, WebP, GIF, BMP, TIFF, PBM or PGM picture")

// Is reports whether data starts as a picture does.
func Is(data string) bool {
	if strings.HasPrefix(data, "P") || strings.HasPrefix(data, "BM") { // as a title may
		return isNetpbm(data) || isBMP(data)
	}
	_, _, err := image.DecodeConfig(strings.NewReader(data))
	return !errors.Is(err, image.ErrFormat) || svg.Is(data)
}

func isBMP(data string) bool {
	return strings.HasPrefix(data, "BM") && strings.Contains(data[:min(len(data), 18)], "\x00")
}

// Decode reads a picture of any kind, upright.
func Decode(data string) (image.Image, error) {
	if svg.Is(data) {
		return svg.Decode(data)
	}
	config, kind, err := image.DecodeConfig(strings.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, ErrNotAPicture
	}
	read := func(r io.Reader) (image.Image, error) { return imaging.Decode(r, imaging.AutoOrientation(true)) }
	switch {
	case isNetpbm(data):
		kind, _, _ = strings.Cut(kind, " ") // of "pbm ascii (black/white)"
		read = func(io.Reader) (image.Image, error) { return decodeNetpbm(data) }
	case isBMP(data): // imaging's own decoder knows few of the headers
		config, err = gobmp.DecodeConfig(strings.NewReader(data))
		read = gobmp.Decode
	}
	var img image.Image
	if err == nil {
		if err := checkSize(config.Width, config.Height); err != nil {
			return nil, err
		}
		img, err = read(strings.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read this %s picture (%w); save it again as PNG", strings.ToUpper(kind), err)
	}
	if kind == "webp" {
		toFullRange(img)
	}
	return upright(withoutUnusedAlpha(img), data), checkSize(img.Bounds().Dx(), img.Bounds().Dy())
}

// toFullRange mends a lossy WebP. Its samples have video's range (RFC 6386, by BT.601), but
// the decoder hands them over as if they had JPEG's, which makes white a grey.
func toFullRange(img image.Image) {
	planes, lossy := img.(*image.YCbCr)
	if withAlpha, ok := img.(*image.NYCbCrA); ok {
		planes, lossy = &withAlpha.YCbCr, true
	}
	if !lossy {
		return
	}
	stretch := func(plane []uint8, zero, to, span float64) {
		for i, v := range plane {
			plane[i] = uint8(min(max(to+(float64(v)-zero)*255/span, 0), 255) + 0.5)
		}
	}
	stretch(planes.Y, 16, 0, 219)
	stretch(planes.Cb, 128, 128, 224)
	stretch(planes.Cr, 128, 128, 224)
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide || width*height > maxPixels {
		return fmt.Errorf("found a picture of %dx%d, but the limits are from 1 to %d px a side and %d megapixels",
			width, height, maxSide, maxPixels/1_000_000)
	}
	return nil
}

// withoutUnusedAlpha makes a picture opaque if none of it shows. Many programs write a
// BMP with a fourth byte that is always 0, and mean nothing by it.
func withoutUnusedAlpha(img image.Image) image.Image {
	src, ok := img.(*image.NRGBA)
	if !ok || !slices.ContainsFunc(src.Pix, func(v uint8) bool { return v != 0 }) {
		return img
	}
	for i := 3; i < len(src.Pix); i += 4 {
		if src.Pix[i] != 0 {
			return img
		}
	}
	for i := 3; i < len(src.Pix); i += 4 {
		src.Pix[i] = 255
	}
	return src
}
