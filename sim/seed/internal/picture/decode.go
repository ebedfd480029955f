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

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

const (
	maxSide   = 16384
	maxPixels = 64_000_000
)

// Is reports whether data starts as a picture does.
func Is(data string) bool {
	if strings.HasPrefix(data, "P") || strings.HasPrefix(data, "BM") { // as a title may
		return isNetpbm(data) || isBMP(data)
	}
	_, _, err := image.DecodeConfig(strings.NewReader(data))
	return !errors.Is(err, image.ErrFormat)
}

func isBMP(data string) bool {
	return strings.HasPrefix(data, "BM") && strings.Contains(data[:min(len(data), 18)], "\x00")
}

func decode(data string) (image.Image, error) {
	config, kind, err := image.DecodeConfig(strings.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, fmt.Errorf("%w: it is no PNG, JPEG, GIF, BMP, TIFF, PBM or PGM picture", source.ErrNotAPattern)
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
	return upright(withoutUnusedAlpha(img), data), checkSize(img.Bounds().Dx(), img.Bounds().Dy())
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide || width*height > maxPixels {
		return fmt.Errorf("found a picture of %dx%d, but the limits are 1 to %d pixels a side and %d megapixels",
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
