package plan

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/lifegif/lifegif/encode/clip/internal/camera"
	"github.com/lifegif/lifegif/sim"
)

// The limits of a clip.
const (
	MinFPS             = 0.01
	MaxFPS             = 1000
	MaxTime            = 24 * time.Hour // of a duration or a hold
	maxLength          = 10 * MaxTime
	maxFrames          = 10_000_000
	maxSide, maxPixels = 16384, 64_000_000
)

// ErrRequest matches every RequestError.
var ErrRequest = errors.New("the options are wrong")

// RequestError says what is wrong with a request, whatever the seed.
type RequestError string

func (e RequestError) Error() string { return string(e) }

// Is reports whether target is ErrRequest.
func (RequestError) Is(target error) bool { return target == ErrRequest }

// CheckLength refuses a clip that is too long.
func CheckLength(length time.Duration, frames int) error {
	if length > maxLength || frames > maxFrames {
		return RequestError(fmt.Sprintf("a clip may last 10 days and have 10 million frames, but this would last %v and have %d; "+
			"use a larger --step, or a shorter clip", length.Round(time.Second), frames))
	}
	return nil
}

func checkTrack(t camera.Track, size image.Point) error {
	if !t.InReach() {
		return fmt.Errorf("the view is too wide: %w; use a larger --cell", sim.ErrTooFar)
	}
	return CheckSize(size)
}

// CheckSize refuses a picture that is too large.
func CheckSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide || size.X*size.Y > maxPixels {
		return fmt.Errorf("a picture of %dx%d px is past the limit of %d px a side and 64 megapixels; "+
			"use a smaller --cell (such as 1/4), --size or --view", size.X, size.Y, maxSide)
	}
	return nil
}
