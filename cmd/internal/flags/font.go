package flags

import (
	"fmt"
	"io"

	"golang.org/x/image/font/opentype"
)

// maxFontBytes has room for a collection of Chinese, Japanese and Korean fonts.
const maxFontBytes = 128 << 20

// loadFont reads a font, or the first of a collection. No path gives nil.
func loadFont(path Path) (*opentype.Font, error) {
	if path == "" {
		return nil, nil
	}
	f, err := openToRead(string(path))
	if err != nil {
		return nil, fmt.Errorf("--font: %w", err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFontBytes+1))
	if err != nil {
		return nil, fmt.Errorf("--font: %w", err)
	}
	if len(data) > maxFontBytes {
		return nil, fmt.Errorf("--font: %s is past the limit of %d MiB", path, maxFontBytes>>20)
	}
	fonts, err := opentype.ParseCollection(data)
	var font *opentype.Font
	if err == nil {
		font, err = fonts.Font(0)
	}
	if err != nil {
		return nil, fmt.Errorf("--font: %s is not a TrueType or OpenType font (.ttf, .otf, .ttc): %w", path, err)
	}
	return font, nil
}
