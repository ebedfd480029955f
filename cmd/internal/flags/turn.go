package flags

import (
	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/sim/seed"
)

// QuarterTurns is an angle in degrees: a multiple of 90.
type QuarterTurns int

// Decode reads it.
func (q *QuarterTurns) Decode(ctx *kong.DecodeContext) error {
	return decode(ctx, q, "a multiple of 90 degrees, such as 90, 180 or -90", func(text string) (QuarterTurns, bool) {
		n, ok := parseWhole(text, -360, 360)
		return QuarterTurns(n), ok && n%90 == 0
	})
}

// Unturned returns the size that becomes the given one under --rotate.
func (w World) Unturned(s Size) Size {
	if w.Rotate%180 != 0 {
		s.X, s.Y = s.Y, s.X
	}
	return s
}

func (w World) turn(s seed.Seed) (seed.Seed, error) {
	turned, err := s.Turn(int(w.Rotate), w.Flip)
	switch {
	case err == nil:
		return turned, nil
	case !w.Flip:
		return s, Usagef("--rotate %d: %w", w.Rotate, err)
	case w.Rotate != 0:
		return s, Usagef("--rotate %d --flip: %w", w.Rotate, err)
	}
	return s, Usagef("--flip: %w", err)
}
