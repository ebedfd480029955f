package picture

import (
	"bufio"
	"errors"
	"image"
	"image/color"
	"strings"

	pnm "github.com/jbuchbinder/gopnm"

	"github.com/lifegif/lifegif/sim/internal/lazy"
	"github.com/lifegif/lifegif/sim/seed/internal/source"
)

const netpbmNumber = `(?:\s|#.*\n)+\d+`

// netpbmStart tells a PBM, PGM or PPM picture from text that opens with a title such as
// "P30 gun", which the decoder would also lay claim to.
var netpbmStart = lazy.Regexp(`^P[1-6](?:` + netpbmNumber + `){2}\s`)

func isNetpbm(data string) bool { return netpbmStart().MatchString(source.Head(data, 1<<14)) }

var (
	netpbmComment = lazy.Regexp(`#.*`)
	// The pixels of a raw picture start after one space, even if the first byte is a "#".
	rawHeader = lazy.Regexp(`^(?:P4|P[56]` + netpbmNumber + `)(?:` + netpbmNumber + `){2}\s`)
)

// decodeNetpbm makes up for what the decoder leaves out: a plain picture may have comments
// anywhere and a raw one none among its pixels, a plain PBM needs no spaces between its
// digits, and white is the header's largest value, not 255.
func decodeNetpbm(data string) (image.Image, error) {
	start := len(rawHeader().FindString(source.Head(data, 1<<14)))
	hashFirst := start > 0 && strings.HasPrefix(data[start:], "#")
	if hashFirst {
		data = data[:start] + string('#'&^1) + data[start+1:] // a tone darker, or a bit that is set below
	} else if data[1] < '4' && strings.Contains(data, "#") {
		data = netpbmComment().ReplaceAllString(data, "")
	}
	header, err := pnm.DecodeConfigPNM(bufio.NewReader(strings.NewReader(data)))
	switch {
	case err != nil:
		return nil, err
	case data[1] == '6' && header.Maxval > 255:
		return nil, errors.New("it has 16 bits a colour")
	case data[1] == '1':
		start = len(netpbmStart().FindString(data))
		data = data[:start] + strings.NewReplacer("0", "0 ", "1", "1 ").Replace(data[start:])
	}
	img, err := pnm.Decode(strings.NewReader(data))
	isPBM := data[1] == '1' || data[1] == '4'
	if bits, ok := img.(*image.Gray); ok && isPBM && hashFirst {
		bits.Set(7, 0, color.Black)
	}
	if err != nil || isPBM || header.Maxval == 255 {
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
