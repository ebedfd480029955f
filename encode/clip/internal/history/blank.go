package history

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/lifegif/lifegif/sim"
)

// Stretch is how many samples a loop takes at a time. Most pictures are mostly empty,
// so it passes over a stretch that is blank.
const Stretch = 32

const longStretch = 256

type number interface {
	sim.State | uint8 | mark | uint32
}

var zeros [4 * longStretch]byte

// Blank reports whether the numbers of a stretch are all 0.
func Blank[T number](s []T) bool {
	b := bytesOf(s)
	return bytes.Equal(b, zeros[:len(b)])
}

// SkipBlank returns the place of the first byte from i on that is not 0, or else len(b) or more.
func SkipBlank(b []uint8, i int) int {
	for ; i+8 <= len(b); i += 8 {
		if eight := binary.LittleEndian.Uint64(b[i:]); eight != 0 {
			return i + bits.TrailingZeros64(eight)/8
		}
	}
	for i < len(b) && b[i] == 0 {
		i++
	}
	return i
}

// bytesOf returns the memory of some numbers, which the library can compare and hash with vectors.
func bytesOf[T number](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
}
