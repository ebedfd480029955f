package clip_test

import (
	"testing"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
)

func TestAStripOfStacksGrowsWithItsPictures(t *testing.T) {
	for _, count := range []int{1, 4, 12} {
		o := clip.Options{Picture: clip.Picture{Look: clip.Stack{}, Strip: count}, Output: encode.Options{Format: encode.PNG}}
		if size := plan(t, pattern(t, "acorn"), o).Size; size.X*size.Y/count < 400*400 {
			t.Errorf("%d pictures share %v", count, size)
		}
	}
}

func TestALessonOnAStackHasRoomForItsDigits(t *testing.T) {
	slow(t)
	p := plan(t, pattern(t, "pulsar"), clip.Options{Picture: clip.Picture{Look: clip.Stack{}, Explain: true}, Output: encode.Options{Format: encode.WebM}})
	if p.Cell < 32 {
		t.Errorf("a cell has %v px of %v", p.Cell, p.Size)
	}
}

func TestALessonLooksDownFarEnoughToPartItsRows(t *testing.T) {
	slow(t)
	p := plan(t, pattern(t, "block"), clip.Options{Picture: clip.Picture{Look: clip.Stack{}, Explain: true}, Output: encode.Options{Format: encode.WebM}})
	if tilt, _, _ := p.Angles(); tilt < 55 {
		t.Errorf("the tilt is %v", tilt)
	}
}
