package encode

import (
	"cmp"
	"fmt"
)

// codecThreads depends on the picture alone, because the bytes that a codec writes
// depend on its number of threads. Each holds frames, so a huge picture gets fewer.
func codecThreads(p picture) int {
	const least, most, pixelsInAll = 4, 16, 64 << 20
	return min(max(pixelsInAll/(p.size.X*p.size.Y), least), most)
}

// codecFlags are ffmpeg's output flags for the picture of a video.
func codecFlags(p picture, o Options) string {
	switch o.Format {
	case WebM:
		return webmFlags(p, o)
	case MOV:
		return "-f mov -movflags +faststart+write_colr -profile:v 4 -vendor apl0"
	}
	return mp4Flags(p, o)
}

// x264's parameters for true-colour frames.
const (
	// Glow is dark and smooth. It gets more of the bits, as does its colour,
	// and faint detail is kept, or the dither would turn to blocks.
	keepGlow = ":aq-mode=3:aq-strength=1.45:chroma-qp-offset=-3:no-dct-decimate=1"
	// Cells light up in place or drift with the camera, so a wide search for
	// motion finds nothing, and their edges suit the smallest transform.
	searchLess = ":me=dia:subme=1:chroma-me=0:partitions=i4x4:8x8dct=0:weightp=0:scenecut=0"
	// Rounding more coefficients up wins back what the short search loses.
	roundUp = ":deadzone-intra=3:deadzone-inter=11"
)

func mp4Flags(p picture, o Options) string {
	preset, params, quality := "veryfast", "cpu-independent=1:ratetol=0.5", 20.0
	if o.Thorough {
		preset = "faster"
	}
	switch {
	case !p.trueColor():
		preset += " -tune animation"
	case o.Thorough:
		params += keepGlow
	default:
		params, quality = params+keepGlow+searchLess+roundUp, 21.5
	}
	control, threads := fmt.Sprintf("-crf %g", quality), codecThreads(p)
	rate, buffer := o.videoBudget()
	if o.control == byLowAverage {
		rate = codecBits(0.8 * float64(rate))
	}
	if o.BitRate > 0 || o.control == byAverage || o.control == byLowAverage {
		control = fmt.Sprintf("-b:v %d", rate)
	}
	if rate > 0 && o.control == byBuffer {
		control, threads = control+capFlags(rate, buffer), 1
	}
	// With no edit list to hide their delay, B-frames would start the video late.
	return fmt.Sprintf("-f mp4 -movflags +faststart -use_editlist 0 -bf 0 -preset %s -x264-params %s -threads %d %s",
		preset, params, threads, control)
}

func webmFlags(p picture, o Options) string {
	const quality = 30
	speed, control := 8, fmt.Sprintf("-crf %d -b:v 0", quality)
	if o.Thorough {
		speed = 6
	}
	if rate, buffer := o.videoBudget(); rate > 0 {
		if p.transparent {
			// Alpha is a second stream, which is given the same rate.
			rate, buffer = codecBits(float64(rate)/2), codecBits(float64(buffer)/2)
		}
		// In one pass, libvpx keeps to a rate only if asked for a constant one.
		// It adds no padding, so a limit on quality turns that into a cap.
		control = fmt.Sprintf("-b:v %d -minrate %[1]d -overshoot-pct 0", rate) + capFlags(rate, buffer)
		if o.BitRate == 0 {
			control += fmt.Sprintf(" -qmin %d", quality)
		}
	}
	return fmt.Sprintf("-f webm -deadline realtime -cpu-used %d -tune-content screen -lag-in-frames 0 "+
		"-row-mt 1 -threads %d %s", speed, codecThreads(p), control)
}

func capFlags(rate, buffer int64) string {
	return fmt.Sprintf(" -maxrate %d -bufsize %d -rc_init_occupancy %d", rate, buffer, buffer/2)
}

// bitRateLimit is the lower of the two bit rates that are set, or 0.
func (o Options) bitRateLimit() int64 {
	return min(cmp.Or(o.BitRate, o.MaxBitRate), cmp.Or(o.MaxBitRate, o.BitRate))
}

// videoBudget returns the rate and the buffer to ask of a codec for the file to
// stay under both bit rates, or zeros if neither is set. The buffer starts half
// full, which the codec may spend on top of its rate, and the container and
// the sound take some bytes too.
func (o Options) videoBudget() (rate, buffer int64) {
	limit := o.bitRateLimit()
	if limit == 0 {
		return 0, 0
	}
	const headerBits, frameBits, usualFrames = 1600 * 8, 12 * 8, 300
	frames := cmp.Or(o.Frames, usualFrames)
	seconds := o.seconds(frames)
	buffered := min(seconds/8, burstSeconds)
	perSecond := ((float64(limit)-o.soundCost())*seconds - headerBits - frameBits*float64(frames)) / (seconds + buffered/2)
	return codecBits(perSecond), codecBits(perSecond * buffered)
}

// codecBits keeps n in range: the codecs count in thousands of bits, and
// ffmpeg's buffer size is a 32-bit number.
func codecBits(n float64) int64 { return int64(min(max(n, 1000), 1e9)) }
