package preset_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
)

func TestAReelIsAtMost300MB(t *testing.T) {
	site, _ := preset.Named("reels")
	o := clip.Options{Output: encode.Options{Format: encode.MP4}}
	site.Apply(&o)
	if o.Site.MaxBytes != 300e6 {
		t.Errorf("the budget is %d", o.Site.MaxBytes)
	}
}

// The figures are those of docs/sites.md. Each limit is tried from both sides.
func TestWarningsStartAtTheSitesLimits(t *testing.T) {
	const brief = 5 * time.Second
	for _, c := range []struct {
		site          string
		format        encode.Format
		width, height int
		rate          float64
		length        time.Duration
		warning       string
	}{
		{"mastodon", encode.GIF, 960, 960, 15, brief, ""},
		{"mastodon", encode.GIF, 961, 960, 15, brief, "at most 921600 pixels a frame"},
		{"mastodon", encode.MP4, 2160, 3840, 120, brief, ""},
		{"mastodon", encode.MP4, 4096, 2160, 30, brief, "at most 8294400 pixels a frame"},
		{"mastodon", encode.WebM, 1280, 720, 150, brief, "at most 120 frames a second"},
		{"reels", encode.MP4, 1080, 1920, 23, brief, ""},
		{"reels", encode.MP4, 1080, 1920, 10, brief, "at least 23 frames a second"},
		{"reels", encode.MP4, 2160, 3840, 30, brief, "at most 1920 px across"},
		{"instagram", encode.MP4, 1920, 2400, 30, brief, ""},
		{"instagram", encode.MP4, 1922, 2400, 30, brief, "at most 1920 px across"},
		{"x", encode.MP4, 32, 32, 30, brief, ""},
		{"x", encode.MP4, 30, 32, 30, brief, "sides of at least 32 px"},
		{"x", encode.MP4, 1280, 720, 30, 20 * time.Minute, ""},
		{"x", encode.MP4, 1280, 720, 30, 21 * time.Minute, "at most 20m"},
		{"bluesky", encode.MP4, 1080, 1080, 30, 10 * time.Minute, ""},
		{"bluesky", encode.MP4, 1080, 1080, 30, 11 * time.Minute, "at most 10m"},
		{"tiktok", encode.WebM, 360, 640, 30, 3 * time.Minute, ""},
		{"tiktok", encode.MP4, 2304, 4096, 30, brief, ""},
		{"tiktok", encode.MP4, 270, 480, 30, brief, "sides of at least 360 px"},
		{"tiktok", encode.MP4, 2340, 4160, 30, brief, "up to 4096x4096"},
		{"tiktok", encode.MP4, 1080, 1920, 30, 4 * time.Minute, "at most 3m"},
	} {
		site, _ := preset.Named(c.site)
		var plan clip.Plan
		plan.Size, plan.Duration, plan.Output = image.Pt(c.width, c.height), c.length, encode.Options{Format: c.format, Rate: c.rate}
		if got := strings.Join(site.Breaches(&plan, 1000), "\n"); !strings.Contains(got, c.warning) || c.warning == "" && got != "" {
			t.Errorf("%+v: warned %q", c, got)
		}
	}
}
