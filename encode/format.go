package encode

import (
	"cmp"
	"math"
)

// A Format is a kind of output. The zero value means GIF.
type Format string

// The formats. MP4, WebM, WebP and MOV need ffmpeg.
const (
	GIF  Format = "gif"
	APNG Format = "apng"
	PNG  Format = "png"  // one still; see NewSequence for more
	Raw  Format = "raw"  // bare pixels, frame after frame
	Y4M  Format = "y4m"  // YUV4MPEG2, which ffmpeg reads with no flags
	MP4  Format = "mp4"  // H.264
	WebM Format = "webm" // VP9
	WebP Format = "webp" // lossless
	MOV  Format = "mov"  // ProRes 4444, for video editors
)

// Formats lists every format.
func Formats() []Format { return []Format{GIF, APNG, PNG, Raw, Y4M, MP4, WebM, WebP, MOV} }

// ConstantRate reports whether the format shows every frame for the same time, so
// that a longer delay becomes repeated frames.
func (f Format) ConstantRate() bool { return f == Raw || f == Y4M || f == MP4 || f == WebM || f == MOV }

// codec is the ffmpeg encoder that f needs, if any.
func (f Format) codec() string {
	return map[Format]string{MP4: "libx264", WebM: "libvpx-vp9", WebP: "libwebp", MOV: "prores_aw"}[f]
}

func (f Format) maxPlays() int {
	return cmp.Or(map[Format]int{GIF: math.MaxUint16 + 1, WebP: math.MaxUint16}[f], math.MaxInt32)
}

// maxSide is the longest side that f, or its codec, can hold.
func (f Format) maxSide() int {
	return cmp.Or(map[Format]int{MP4: 16384, WebP: 16383}[f], math.MaxUint16)
}
