package encode

import (
	"cmp"
	"fmt"
)

// The bytes that a codec writes depend on its number of threads, so that is fixed.
const codecThreads = 4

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

func mp4Flags(p picture, o Options) string {
	preset, threads, control := "veryfast", codecThreads, "-crf 20"
	tuning := "-tune animation -x264-params cpu-independent=1"
	if p.trueColor() {
		// Glow is dark and smooth. It gets more of the bits, as does its colour,
		// and faint detail is kept, or the dither would turn to blocks.
		tuning = "-x264-params cpu-independent=1:aq-mode=3:aq-strength=1.3:chroma-qp-offset=-3:no-dct-decimate=1"
	}
	if o.Thorough {
		preset = "faster"
	}
	if rate, buffer := o.videoBudget(); rate > 0 {
		// With a rate cap, x264 is repeatable only on one thread.
		threads = 1
		if o.BitRate > 0 {
			control = fmt.Sprintf("-b:v %d", rate)
		}
		control += capFlags(rate, buffer)
	}
	// With no edit list to hide their delay, B-frames would start the video late.
	return fmt.Sprintf("-f mp4 -movflags +faststart -use_editlist 0 -bf 0 -preset %s %s -threads %d %s",
		preset, tuning, threads, control)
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
		"-row-mt 1 -threads %d %s", speed, codecThreads, control)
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
	buffered := min(seconds/8, 2)
	perSecond := ((float64(limit)-o.soundCost())*seconds - headerBits - frameBits*float64(frames)) / (seconds + buffered/2)
	return codecBits(perSecond), codecBits(perSecond * buffered)
}

// codecBits keeps n in range: the codecs count in thousands of bits, and
// ffmpeg's buffer size is a 32-bit number.
func codecBits(n float64) int64 { return int64(min(max(n, 1000), 1e9)) }
