package clip_test

import (
	"testing"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

func TestWordsLastAboutEightSecondsUnlessTheirLengthOrViewIsGiven(t *testing.T) {
	const s, whole = time.Second, time.Second + 500*time.Second/15
	for name, test := range map[string]struct {
		o      clip.Options
		length time.Duration
	}{
		"forward":  {clip.Options{}, 8 * s},
		"reversed": {clip.Options{Timing: clip.Timing{Direction: clip.Reverse}}, 8 * s},
		"bounced":  {clip.Options{Timing: clip.Timing{Direction: clip.Bounce}}, 8 * s},
		"quick":    {clip.Options{Timing: clip.Timing{FPS: 25, Step: 2}}, 8 * s},
		"held":     {clip.Options{Timing: clip.Timing{Hold: 10 * s}}, 16 * s},
		"a video":  {clip.Options{Output: encode.Options{Format: encode.Y4M}}, 8 * s},
		"a reel":   {reel(), 8 * s},
		"a number": {clip.Options{Timing: clip.Timing{Generations: 30}}, 3 * s},
		"a view":   {clip.Options{Picture: clip.Picture{View: sim.Rect{W: 9, H: 9}}}, whole},
	} {
		test.o.Subject.Legible = true
		if p := plan(t, pattern(t, "r-pentomino"), test.o); (p.Duration - test.length).Abs() > time.Millisecond {
			t.Errorf("%s: it lasts %v, want %v", name, p.Duration, test.length)
		}
	}
}
