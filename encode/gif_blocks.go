package encode

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/lifegif/lifegif/encode/internal/raster"
)

// The blocks of a GIF. Section numbers are those of the GIF89a specification.
const (
	gifSignature = "GIF89a" // §17

	blockTerminator = 0x00 // §16
	maxSubBlock     = 255  // §15

	// The Logical Screen Descriptor, §18.
	hasGlobalTable  = 1 << 7
	eightBitColour  = 7 << 4
	backgroundIndex = 0
	noAspectRatio   = 0

	// The Image Descriptor, §20.
	imageSeparator = 0x2c
	plainImage     = 0 // no local table, and not interlaced

	// The Graphic Control Extension, §23.
	extensionIntroducer = 0x21
	graphicControlLabel = 0xf9
	graphicControlSize  = 4
	hasTransparency     = 1

	// The Application Extension, §26. Netscape's, which loops, is not in the specification.
	applicationLabel = 0xff
	loopApplication  = "NETSCAPE2.0"
	loopBlockSize    = 3
	loopBlockID      = 1

	gifTrailer = 0x3b // §27
)

// A disposal is what becomes of a frame's rectangle once it has been shown (§23).
type disposal byte

const (
	leaveInPlace        disposal = 1 << 2
	restoreToBackground disposal = 2 << 2 // which viewers take to mean clear
)

func appendGIFHeader(b []byte, p picture, plays int) []byte {
	depth := max(1, bits.Len(uint(max(len(p.palette)-1, p.unchangedIndex()))))
	b = appendUint16s(append(b, gifSignature...), p.size.X, p.size.Y)
	b = append(b, hasGlobalTable|eightBitColour|byte(depth-1), backgroundIndex, noAspectRatio)
	b = p.appendPalette(b) // the Global Color Table, §19
	for range 1<<depth - len(p.palette) {
		b = append(b, p.palette[0].R, p.palette[0].G, p.palette[0].B)
	}
	if plays == 1 {
		return b
	}
	b = append(append(b, extensionIntroducer, applicationLabel, byte(len(loopApplication))), loopApplication...)
	// The extension counts repeats after the first play, and 0 is forever.
	return append(appendUint16s(append(b, loopBlockSize, loopBlockID), max(plays-1, 0)), blockTerminator)
}

// appendGraphicControl says how to show the next image. The delay is in
// centiseconds, and transparent is an index or raster.Opaque.
func appendGraphicControl(b []byte, d disposal, delay int64, transparent int) []byte {
	flags, index := byte(d), byte(0)
	if transparent != raster.Opaque {
		flags, index = flags|hasTransparency, byte(transparent)
	}
	b = append(b, extensionIntroducer, graphicControlLabel, graphicControlSize, flags)
	return append(appendUint16s(b, int(delay)), index, blockTerminator)
}

// appendGIFImage appends an Image Descriptor and its data (§22), which is the
// LZW code size and then the codes.
func appendGIFImage(b []byte, r image.Rectangle, data []byte) []byte {
	b = append(appendUint16s(append(b, imageSeparator), r.Min.X, r.Min.Y, r.Dx(), r.Dy()), plainImage, data[0])
	for block := range slices.Chunk(data[1:], maxSubBlock) {
		b = append(append(b, byte(len(block))), block...)
	}
	return append(b, blockTerminator)
}

func appendUint16s(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return b
}
