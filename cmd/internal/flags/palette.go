package flags

import (
	"fmt"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/palettes"
)

// Palette names a palette. Its file is read when first needed, and only once.
type Palette struct {
	name string
	load func() (palettes.Palette, error)
}

// Decode implements kong.MapperValue.
func (p *Palette) Decode(ctx *kong.DecodeContext) error {
	token, err := ctx.Scan.PopValue("string")
	name := token.String()
	*p = Palette{name, sync.OnceValues(func() (palettes.Palette, error) { return loadPalette(name) })}
	return err
}

// String spells p as the flag reads it.
func (p Palette) String() string { return p.name }

func loadPalette(name string) (palettes.Palette, error) {
	if p, ok := palettes.Named(strings.ToLower(name)); ok {
		return p, nil
	}
	f, err := openToRead(name)
	switch {
	case err == nil:
		defer f.Close()
		return palettes.Read(f, name)
	case name == "":
		return palettes.Palette{}, Usagef("--palette is empty; colours need quotes, as in '#000,#fff'")
	case strings.HasPrefix(name, "#") || strings.Contains(name, ","):
		p, err := palettes.FromColors(name)
		if err != nil {
			return p, Usagef("--palette: %w", err)
		}
		return p, nil
	case strings.ContainsAny(name, `./\`):
		return palettes.Palette{}, fmt.Errorf("--palette: %w", err)
	}
	return palettes.Palette{}, Usagef("no palette %q%s (lifegif palettes lists them)", name, console.DidYouMean(name, palettes.Names()))
}
