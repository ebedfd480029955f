package film

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"

	"github.com/disintegration/imaging" // it brings PNG, JPEG, GIF, BMP and TIFF
)

const (
	maxPictureSide   = 16384
	maxPicturePixels = 64_000_000 // for all of a film's pictures together
)

// picture reads a label's image, once however many labels show it.
func (j *Job) picture(path string) (image.Image, error) {
	if img, ok := j.pictures[path]; ok {
		return img, nil
	}
	if err := j.bounds.folders.admit(path); err != nil {
		return nil, err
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
	if min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > maxPictureSide {
		return nil, fmt.Errorf("%s is %dx%d px, but a picture has from 1 to %d px a side; use a smaller one", path, size.Width, size.Height, maxPictureSide)
	}
	j.pixels += size.Width * size.Height
	if j.pixels > maxPicturePixels {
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
	j.pictures[path], j.Inputs = img, append(j.Inputs, path)
	return img, nil
}
