package report

import (
	"image"
	"testing"

	"github.com/lifegif/lifegif/encode/clip"
)

func TestTheSummaryGivesSizesAsSitesDo(t *testing.T) {
	still := &clip.Plan{Frames: 1, Size: image.Pt(4, 3)}
	for n, want := range map[int64]string{1: "1 byte", 999: "999 bytes", 128e3: "128 kB", 999_999: "1.0 MB", 10 << 20: "10.5 MB", 1e9 - 1: "1.00 GB"} {
		if got := Summary("a.png", still, n); got != "wrote a.png: 4x3, generation 0, "+want {
			t.Errorf("%d bytes: got %q, want %q", n, got, want)
		}
	}
}
