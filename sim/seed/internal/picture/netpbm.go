package picture

import (
	"bufio"
	"image"
	"io"
	"regexp"
	"strings"

	pnm "github.com/jbuchbinder/gopnm"

	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

// netpbmStart tells a PBM, PGM or PPM picture from text that opens with a title such as
// "P30 gun", which the decoder would also lay claim to.
var netpbmStart = regexp.MustCompile(`^P[1-6](?:(?:\s|#.*\n)+\d+){2}\s`)

func isNetpbm(data string) bool { return netpbmStart.MatchString(source.Head(data, 1<<14)) }

// decodeNetpbm makes up for two things that the decoder leaves out: a plain PBM needs no
// spaces between its digits, and white is the header's largest value, not 255.
func decodeNetpbm(data string) (image.Image, error) {
	rest := bufio.NewReader(strings.NewReader(data))
	header, err := pnm.DecodeConfigPNM(rest)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(data, "P1") {
		digits, _ := io.ReadAll(rest)
		start := len(data) - len(digits)
		return pnm.Decode(strings.NewReader(data[:start] + strings.NewReplacer("0", "0 ", "1", "1 ").Replace(data[start:])))
	}
	img, err := pnm.Decode(strings.NewReader(data))
	if err != nil || strings.HasPrefix(data, "P4") || header.Maxval == 255 {
		return img, err
	}
	grey := image.NewGray(img.Bounds())
	for i := range grey.Pix {
		r, g, b, _ := img.At(i%header.Width, i/header.Width).RGBA()
		tone := int(r+g+b) / 3
		if header.Maxval < 256 {
			tone >>= 8
		}
		grey.Pix[i] = uint8(min(tone*255/header.Maxval, 255))
	}
	return grey, nil
}
