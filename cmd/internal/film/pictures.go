package film

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"

	"github.com/disintegration/imaging" // it brings PNG, JPEG, GIF, BMP and TIFF

	"github.com/lifegif/lifegif/cmd/internal/flags"
)

// maxPicturePixels is for all of a film's pictures together.
const maxPicturePixels = 64_000_000

// picture reads a label's image, once however many labels show it.
func (j *Job) picture(path string) (image.Image, error) {
	if img, ok := j.pictures[path]; ok {
		return img, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer f.Close()
	size, _, err := image.DecodeConfig(f)
	if err != nil {
		return nil, fmt.Errorf("%s is not a PNG, JPEG or GIF picture: %w", path, err)
	}
	if j.pixels += float64(size.Width) * float64(size.Height); j.pixels > maxPicturePixels {
		return nil, fmt.Errorf("%s, of %dx%d px, takes the film's pictures past the limit of %d megapixels; use a smaller one",
			path, size.Width, size.Height, maxPicturePixels/1_000_000)
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	img, err := imaging.Decode(f, imaging.AutoOrientation(true))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	j.pictures[path], j.Inputs = img, append(j.Inputs, flags.Loaded{Path: path})
	return img, nil
}
