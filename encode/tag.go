package encode

import (
	"bytes"
	"os"

	"github.com/lifegif/lifegif/encode/internal/svg"
)

// A tag marks a file as this package's. Each is something that its format has readers
// skip, and that most editors drop, so a file that has been worked on no longer counts.
// Tags never change, or a later release would not know an earlier one's files.
const (
	gifTag  = "\x21\xfe\x07lifegif\x00"              // a Comment Extension
	pngTag  = "\x00\x00\x00\x00liFE\xb7\x27\x3a\x94" // an empty chunk: ancillary, private and unsafe to copy
	webpTag = "LIFE\x00\x00\x00\x00"                 // an empty chunk
	mp4Tag  = "\x00\x00\x00\x0ffreelifegif"          // a free box, in MOV too
	webmTag = "\xec\x87lifegif"                      // a Void element
	y4mTag  = " XLIFEGIF\n"                          // the last parameter of the header
)

// The last bytes of a GIF, and of a PNG or an APNG.
const (
	gifEnd = gifTag + string(rune(gifTrailer))
	pngEnd = pngTag + "\x00\x00\x00\x00IEND\xae\x42\x60\x82"
)

// Tagged reports whether path is a regular file that this package wrote. Raw frames
// have no room for a tag, so they never count.
func Tagged(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	size := min(info.Size(), 128)
	head, tail := make([]byte, size), make([]byte, size)
	_, _ = f.ReadAt(head, 0) // what cannot be read holds no tag
	_, _ = f.ReadAt(tail, info.Size()-size)
	for _, end := range []string{gifEnd, pngEnd, webpTag, mp4Tag, webmTag, svg.End} {
		if bytes.HasSuffix(tail, []byte(end)) {
			return true
		}
	}
	return bytes.HasPrefix(head, []byte("YUV4MPEG2 ")) && bytes.Contains(head, []byte(y4mTag))
}
