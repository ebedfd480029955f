package clip_test

import (
	"bytes"
	"image"
	"io"
	"testing"
	"time"

	"github.com/lifegif/lifegif/encode"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// These are for profiling. The ratios against peers come from cmd/internal/bench.
func BenchmarkSoupAsGIF(b *testing.B) {
	for _, name := range []string{"mono", "ember"} {
		b.Run(name, func(b *testing.B) {
			s, o := soup(b, 1, 256, 256), clip.Options{Picture: clip.Picture{Palette: palette(name), Cell: 4}}
			for b.Loop() {
				_, err := clip.Render(b.Context(), io.Discard, s, o)
				must(b, err)
			}
		})
	}
}

func BenchmarkZoomAsGIF(b *testing.B) {
	// A glow that cannot be seen calls for the true-colour painter.
	for name, glow := range map[string]float64{"paletted": 0, "true-colour": 1e-4} {
		b.Run(name, func(b *testing.B) {
			var file bytes.Buffer
			for b.Loop() {
				file.Reset()
				_, err := clip.Render(b.Context(), &file, pattern(b, "acorn"), clip.Options{Picture: clip.Picture{Glow: glow}})
				must(b, err)
			}
			b.ReportMetric(float64(file.Len())/1e6, "MB")
		})
	}
}

func BenchmarkReelFrames(b *testing.B) {
	acorn := pattern(b, "acorn")
	for name, reel := range map[string]struct {
		seed sim.Setup
		look clip.Look
	}{
		"flat-acorn": {acorn, nil}, "stack-acorn": {acorn, clip.Stack{}}, "liquid-acorn": {acorn, clip.Liquid{}},
		"flat-soup": {soup(b, 1, 90, 160), nil}, "stack-soup": {soup(b, 1, 44, 44), clip.Stack{}}, "liquid-soup": {soup(b, 1, 30, 53), clip.Liquid{}},
	} {
		b.Run(name, func(b *testing.B) {
			o := clip.Options{
				Timing: clip.Timing{Start: 100, Duration: 3 * time.Second, FrameRate: 30}, Site: &clip.Site{},
				Picture: clip.Picture{Look: reel.look, Size: image.Pt(1080, 1920), Glow: 0.5}, Output: encode.Options{Format: encode.Y4M},
			}
			for b.Loop() {
				_, err := clip.Render(b.Context(), io.Discard, reel.seed, o)
				must(b, err)
			}
		})
	}
}

func BenchmarkFiguresInAGIF(b *testing.B) {
	s, o := pattern(b, "acorn"), clip.Options{Timing: clip.Timing{Generations: 600}, Picture: clip.Picture{Counter: true, Graph: true}}
	for b.Loop() {
		_, err := clip.Render(b.Context(), io.Discard, s, o)
		must(b, err)
	}
}
