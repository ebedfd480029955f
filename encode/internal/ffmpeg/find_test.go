package ffmpeg

import (
	"strings"
	"testing"
)

func TestHomebrewNeedsTheFullBuildOnlyForWebP(t *testing.T) {
	if got := installAdvice("darwin", "libwebp"); !strings.Contains(got, "ffmpeg-full") || !strings.Contains(got, "--ffmpeg") {
		t.Errorf("for WebP the advice is %q", got)
	}
	if got := installAdvice("darwin", "libx264"); got != "brew install ffmpeg" {
		t.Errorf("for MP4 the advice is %q", got)
	}
}
