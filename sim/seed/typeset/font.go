package typeset

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
)

// engine guards every face, the system's font map and the shaper, which all keep caches.
var engine sync.Mutex

// A Font is the first choice for each letter. Nil is the built-in font, Go Bold.
type Font struct{ face *font.Face }

var builtIn, mono = compiledIn(gobold.TTF), compiledIn(gomono.TTF)

// Mono returns Go Mono, which is built in too. Its figures keep still as they count.
func Mono() *Font { return mono() }

func compiledIn(ttf []byte) func() *Font {
	return sync.OnceValue(func() *Font {
		f, err := Parse(ttf)
		if err != nil {
			panic(err)
		}
		return f
	})
}

// Parse reads a TrueType, OpenType or WOFF font, or the first of a collection.
func Parse(data []byte) (_ *Font, err error) {
	defer catchDamage(&err)
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	f, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, err
	}
	return &Font{font.NewFace(f)}, nil
}

// catchDamage turns a panic into an error. The library trusts many of a font's own offsets.
func catchDamage(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("the font is damaged (%v); fetch it again", fault)
	}
}

// Installed returns a family that the system has, in the weight nearest to bold.
func Installed(family string) (_ *Font, err error) {
	defer catchDamage(&err)
	engine.Lock()
	defer engine.Unlock()
	if _, found := system().FindSystemFont(family); !found {
		return nil, fmt.Errorf("there is no file %q, and no installed family of that name", family)
	}
	return &Font{systemFace(' ', family)}, nil
}

// system scans the installed fonts. It is empty if there are none.
var system = sync.OnceValue(func() *fontscan.FontMap {
	// The scan fails unless it can save its index.
	cache, err := os.UserCacheDir()
	index := filepath.Join(cache, "lifegif")
	if err != nil || os.MkdirAll(index, 0o700) != nil {
		index, _ = os.MkdirTemp("", "lifegif-fonts-")
		defer os.RemoveAll(index)
	}
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	_ = fonts.UseSystemFonts(index) // the error that matters names the letter
	return fonts
})

// systemFace returns the best face for r, which may lack it or be nil.
func systemFace(r rune, family string) *font.Face {
	// Noto Sans goes ahead of the library's own picks. For Thai it picks Debian's
	// Noto Looped Thai, which hides tone marks inside vowels.
	families := []string{family}
	for script, letters := range unicode.Scripts {
		if family == fontscan.SansSerif && unicode.Is(letters, r) {
			families = []string{"Noto Sans " + strings.ReplaceAll(script, "_", " "), family}
		}
	}
	system().SetQuery(fontscan.Query{Families: families, Aspect: font.Aspect{Weight: font.WeightBold}})
	system().SetScript(language.LookupScript(r))
	face := system().ResolveFace(r)
	if face != nil && face.Coords() == nil {
		face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(font.WeightBold)}})
	}
	return face
}

// emojiStyle, after a symbol, asks for it as an emoji.
const emojiStyle = '\ufe0f'

// faceFor picks one face for a letter and its marks, or for the parts of an emoji.
func (f *Font) faceFor(letter []rune) (*font.Face, error) {
	if f != nil && lacking(f.face, letter) < 0 {
		return f.face, nil
	}
	asEmoji, isBuiltIn := slices.Contains(letter, emojiStyle), lacking(builtIn().face, letter) < 0
	if isBuiltIn && !asEmoji {
		return builtIn().face, nil
	}
	families := []string{fontscan.SansSerif, fontscan.Emoji}
	if asEmoji || unicode.IsSymbol(letter[0]) {
		slices.Reverse(families)
	}
	missing := letter[0]
	for _, family := range families {
		for _, r := range letter {
			face := systemFace(r, family)
			if face == nil {
				break
			}
			i := lacking(face, letter)
			if i < 0 {
				return face, nil
			}
			if i > 0 {
				missing = letter[i]
			}
		}
	}
	if isBuiltIn {
		return builtIn().face, nil
	}
	return nil, fmt.Errorf("no font has %q (%[1]U); install one that does, such as one of the Noto fonts, or name its file with --font", missing)
}

// lacking returns the index of the first character that a face cannot draw, or -1.
func lacking(face *font.Face, letter []rune) int {
	return slices.IndexFunc(letter, func(r rune) bool {
		id, found := face.NominalGlyph(r)
		return !harfbuzz.IsDefaultIgnorable(r) && !unicode.IsSpace(r) && (!found || !canDraw(face, id))
	})
}
