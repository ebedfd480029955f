package output

import (
	"regexp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxSlugRunes keeps a name within any file system's 255 bytes.
const maxSlugRunes = 56

var (
	notInSlug = regexp.MustCompile(`[^\pL\pM\pN_.]+`)
	// Windows keeps these names for devices, whatever follows a dot.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com\pN|lpt\pN)(\.|$)`)
)

// Slug turns text into a name that is safe on every file system, or "" if it has no
// letters. Slugs that differ do so by more than case or Unicode form, and none holds "--".
func Slug(text string) string {
	name := []rune(notInSlug.ReplaceAllString(norm.NFC.String(cases.Fold().String(text)), "-"))
	short := strings.Trim(string(name[:min(len(name), maxSlugRunes)]), "-.")
	return deviceName.ReplaceAllString(short, "${1}_$2")
}
