package flags

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// maxFontBytes has room for a collection of Chinese, Japanese and Korean fonts.
const maxFontBytes = 128 << 20

// A font can be large, or come through a pipe, so each file is read once.
var fonts sync.Map // of fontFile to *typeset.Font

type fontFile struct {
	path     string
	modified time.Time
}

// LoadFont returns what --font names: a file, or else an installed family. With no flag it is nil.
func (w World) LoadFont() (font *typeset.Font, err error) {
	name := string(w.Font)
	info, statErr := os.Stat(name)
	switch {
	case name == "":
	case (statErr != nil || info.IsDir()) && !strings.ContainsAny(name, `./\`):
		font, err = typeset.Installed(name)
	case statErr == nil && info.Mode().IsRegular():
		font, err = fontFile{name, info.ModTime()}.load()
	default:
		font, err = fontFile{path: name}.load()
	}
	if err != nil {
		return nil, fmt.Errorf("--font: %w", err)
	}
	return font, nil
}

func (file fontFile) load() (*typeset.Font, error) {
	if font, known := fonts.Load(file); known {
		return font.(*typeset.Font), nil
	}
	f, err := openToRead(file.path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFontBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFontBytes {
		return nil, fmt.Errorf("%s is past the limit of %d MiB", file.path, maxFontBytes>>20)
	}
	font, err := typeset.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a TrueType or OpenType font (.ttf, .otf, .ttc, .woff): %w", file.path, err)
	}
	fonts.Store(file, font)
	return font, nil
}
