package encode

import (
	"image/color"
	"os"
	"testing"
)

func TestOnlyOurOwnFilesAreTagged(t *testing.T) {
	need(t, "ffmpeg")
	for _, format := range Formats() {
		if format == SVG {
			continue
		}
		t.Run(string(format), func(t *testing.T) {
			if testing.Short() && format.codec() != "" {
				t.Skip("it runs ffmpeg")
			}
			path := encodedFile(t, Options{Format: format}, steady(flat(1, 16, 16, color.Black, color.White), 10))
			if Tagged(path) != (format != Raw) {
				t.Errorf("tagged: %v", Tagged(path))
			}
			if format == Raw || format == WebP { // ffmpeg reads neither
				return
			}
			edited := tempPath(t, "edited."+string(format))
			flags := []string{"-v", "error", "-xerror", "-i", path, "-metadata", "title=lifegif"}
			if format.Traits().Video {
				flags = append(flags, "-c", "copy")
			}
			output(t, nil, "ffmpeg", append(flags, edited)...)
			if Tagged(edited) {
				t.Error("the tag passed into ffmpeg's copy")
			}
		})
	}
}

// These are the endings of released files, which every later release must know.
func TestStoredTagsAreKnown(t *testing.T) {
	for content, want := range map[string]bool{
		"GIF89a\x21\xfe\x07lifegif\x00;": true, "\x00\x00\x00\x00liFE\xb7\x27\x3a\x94\x00\x00\x00\x00IEND\xaeB`\x82": true,
		"RIFFLIFE\x00\x00\x00\x00": true, "\x00\x00\x00\x0ffreelifegif": true, "\xec\x87lifegif": true, "YUV4MPEG2 W2 XLIFEGIF\n": true,
		"": false, "lifegif": false, "GIF89a\x21\xfe\x07lifegif\x00\x2c;": false, "notes XLIFEGIF\n": false,
	} {
		path := tempPath(t, "f")
		must(t, os.WriteFile(path, []byte(content), 0o666))
		if Tagged(path) != want {
			t.Errorf("%q: want %v", content, want)
		}
	}
}
