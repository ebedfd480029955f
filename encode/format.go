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
	SVG  Format = "svg"  // shapes, which only package clip has
)

// Formats lists every format.
func Formats() []Format { return []Format{GIF, APNG, PNG, Raw, Y4M, MP4, WebM, WebP, MOV, SVG} }

// Traits says what a format can hold, and how it is played.
type Traits struct {
	// SelfPlaying formats repeat by themselves, and give each frame its own delay.
	SelfPlaying bool
	// ConstantRate formats show every frame for the same time, so that a longer
	// delay becomes repeated frames. A format that is neither is bare pictures.
	ConstantRate bool
	// Video formats are lossy, are sized by their bit rate, and can hold sound.
	Video bool
	// Vector formats hold shapes and no pixels, so no Encoder writes them.
	Vector bool

	TrueColor bool // more than 255 colours
	Alpha     bool // see-through pixels; without TrueColor each is solid or clear
	EvenSides bool // an odd side is padded
	FileOnly  bool // it cannot go to a pipe
	Thorough  bool // Options.Thorough makes it smaller

	// MaxFPS, unless 0, is the fastest that it is played. Browsers take a delay
	// of 10 ms or less for 100 ms, and a GIF's delays come in steps of 10.
	MaxFPS float64
	// SizedLike, unless "", comes to about as many bytes without running ffmpeg.
	SizedLike Format

	codec, soundCodec string // ffmpeg's encoders
	plays, side       int    // the most, where that is unusual
}

var traits = map[Format]Traits{
	GIF:  {SelfPlaying: true, Alpha: true, Thorough: true, MaxFPS: 50, plays: math.MaxUint16 + 1},
	APNG: {SelfPlaying: true, TrueColor: true, Alpha: true, MaxFPS: 90},
	WebP: {SelfPlaying: true, TrueColor: true, Alpha: true, Thorough: true, MaxFPS: 90, SizedLike: APNG, codec: "libwebp", plays: math.MaxUint16, side: 16383},
	SVG:  {SelfPlaying: true, Vector: true, TrueColor: true, Alpha: true, MaxFPS: 60},
	PNG:  {TrueColor: true, Alpha: true, Thorough: true},
	Raw:  {ConstantRate: true, TrueColor: true},
	Y4M:  {ConstantRate: true, TrueColor: true, EvenSides: true},
	MP4:  {ConstantRate: true, Video: true, TrueColor: true, EvenSides: true, FileOnly: true, codec: "libx264", soundCodec: "aac", side: 16384},
	WebM: {ConstantRate: true, Video: true, TrueColor: true, Alpha: true, EvenSides: true, codec: "libvpx-vp9", soundCodec: "libopus"},
	MOV:  {ConstantRate: true, Video: true, TrueColor: true, Alpha: true, EvenSides: true, codec: "prores_aw", soundCodec: "pcm_s16le"},
}

// Traits returns what f can hold. Those of raw frames are for RGB24.
func (f Format) Traits() Traits { return traits[cmp.Or(f, GIF)] }

// Traits returns what the output can hold.
func (o Options) Traits() Traits {
	t := o.Format.Traits()
	if o.Format == Raw {
		t.Alpha, t.EvenSides = o.PixelFormat == RGBA, o.PixelFormat == YUV420P
	}
	return t
}

// Timed reports whether frames have delays, which bare pictures do not.
func (t Traits) Timed() bool { return t.SelfPlaying || t.ConstantRate }

func (f Format) codec() string      { return traits[f].codec }
func (f Format) soundCodec() string { return traits[f].soundCodec }
func (f Format) maxPlays() int      { return cmp.Or(traits[f].plays, math.MaxInt32) }
func (f Format) maxSide() int       { return cmp.Or(traits[f].side, math.MaxUint16) }
