package film

import (
	"errors"
	"fmt"
	"image"
	"os"

	"github.com/lifegif/lifegif/sim/seed"
)

// maxPicturePixels is for all of a film's pictures together.
const maxPicturePixels = 64_000_000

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
	img, err := seed.ReadImage(f, path)
	if err != nil {
		return nil, err
	}
	size := img.Bounds().Size()
	j.pixels += size.X * size.Y
	if j.pixels > maxPicturePixels {
		return nil, fmt.Errorf("%s, of %dx%d px, takes the film's pictures past the limit of %d megapixels; use a smaller one",
			path, size.X, size.Y, maxPicturePixels/1_000_000)
	}
	j.pictures[path], j.Inputs = img, append(j.Inputs, path)
	return img, nil
}
