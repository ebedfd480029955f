package encode

import (
	"bytes"
	"image/color"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

var green = color.RGBA{0, 200, 80, 255}

const taggedBT709 = "color_space=bt709 color_primaries=bt709 color_transfer=bt709 color_range=tv"

// wantProbe checks that ffprobe reports each key=value in want.
func wantProbe(t *testing.T, path, want string) {
	t.Helper()
	got := strings.Fields(string(output(t, nil, "ffprobe", "-count_frames", "-show_streams", "-show_format", "file:"+path)))
	for _, field := range strings.Fields(want) {
		if !slices.Contains(got, field) {
			t.Errorf("ffprobe does not report %s in %q", field, got)
		}
	}
}

func ffmpegPixels(t *testing.T, path string) []byte {
	t.Helper()
	return output(t, nil, "ffmpeg", "-i", path, "-fps_mode", "passthrough", "-sws_flags", "accurate_rnd+full_chroma_int",
		"-f", "rawvideo", "-pix_fmt", "rgba", "-")
}

func wantGreen(t *testing.T, path string) {
	t.Helper()
	for pixel := range slices.Chunk(ffmpegPixels(t, path), 4) {
		if worst, _ := difference(pixel, []byte{green.R, green.G, green.B, green.A}); worst > 4 {
			t.Fatalf("%v decodes as %v", green, pixel)
		}
	}
}

func difference(a, b []byte) (worst, mean float64) {
	for i := range a {
		d := math.Abs(float64(a[i]) - float64(b[i]))
		worst, mean = max(worst, d), mean+d/float64(len(a))
	}
	return worst, mean
}

func TestFFmpegDecodesLosslessFormats(t *testing.T) {
	l := soupTrails // large enough to fill the LZW table
	l.frames = 4
	frames := l.draw()
	for _, f := range []Format{GIF, APNG} {
		samePixels(t, ffmpegPixels(t, encodedFile(t, Options{Format: f}, steady(frames, 15))), rgba(frames...))
	}
}

func TestVideo(t *testing.T) {
	for f, codec := range map[Format]string{MP4: "h264 start_time=0.000000 chroma_location=center sample_aspect_ratio=1:1", WebM: "vp9"} {
		t.Run(string(f), func(t *testing.T) {
			c := steady(flat(15, 63, 47, green), 15)
			c.delays[14] += 2 * time.Second
			path := encodedFile(t, Options{Format: f, Rate: 30}, c)
			wantProbe(t, path, "width=64 height=48 pix_fmt=yuv420p r_frame_rate=30/1 nb_read_frames=90 duration=3.000000 "+
				taggedBT709+" codec_name="+codec)
			wantGreen(t, path)
			if testing.Short() {
				return
			}

			frames := smallSoup.draw()
			got, want := ffmpegPixels(t, encodedFile(t, Options{Format: f}, steady(frames, 30))), rgba(frames...)
			if _, mean := difference(got, want); len(got) != len(want) || mean > 6 {
				t.Errorf("a soup decodes to %d bytes of %d, off by %.1f on average", len(got), len(want), mean)
			}

			wantProbe(t, encodedFile(t, Options{Format: f, Rate: 29.97}, steady(flat(600, 16, 16, green), 29.97)), "nb_read_frames=600")
			wantProbe(t, encodedFile(t, Options{Format: f}, steady(flat(1, 1, 1, green), 30)), "width=2 height=2 nb_read_frames=1")
		})
	}
}

func TestMP4StartsFast(t *testing.T) {
	data := readFile(t, encodedFile(t, Options{Format: MP4}, steady(smallSoup.draw(), 30)))
	front, _, _ := bytes.Cut(data, []byte("mdat"))
	if !bytes.Contains(front, []byte("moov")) || bytes.Contains(front, []byte("elst")) {
		t.Error("want the index before the frames, and no edit list")
	}
}

func TestBitRate(t *testing.T) {
	slow(t)
	l := smallSoup
	l.frames = 150
	c := steady(l.draw(), 30)
	for _, f := range []Format{MP4, WebM} {
		rate := func(o Options) int64 {
			o.Format = f
			return int64(len(readFile(t, encodedFile(t, o, c)))) * 8 / 5
		}
		free := rate(Options{})
		for _, o := range []Options{{BitRate: free / 2}, {MaxBitRate: free / 2}, {BitRate: free, MaxBitRate: free / 2, Thorough: true}} {
			if got := rate(o); got > free/2 || got < free/2*3/4 {
				t.Errorf("%s with %+v has %d bits a second", f, o, got)
			}
		}
		if got := rate(Options{MaxBitRate: math.MaxInt64}); got > free*3/2 {
			t.Errorf("%s with a cap far away has %d bits a second, and %d with none", f, got, free)
		}
	}
}

func TestPipeGetsTheSameBytesAsAFile(t *testing.T) {
	slow(t)
	c := steady(smallSoup.draw(), 30)
	for _, f := range []Format{GIF, Y4M, WebM, WebP} {
		want := readFile(t, encodedFile(t, Options{Format: f}, c))
		spoolDir := t.TempDir()
		t.Setenv("TMPDIR", spoolDir)
		if !bytes.Equal(encoded(t, Options{Format: f}, c), want) {
			t.Errorf("%s differs", f)
		}
		if left, _ := os.ReadDir(spoolDir); len(left) > 0 {
			t.Errorf("%s left %v behind", f, left)
		}
	}
}

func TestAwkwardNames(t *testing.T) {
	slow(t)
	need(t, "ffmpeg")
	t.Chdir(t.TempDir())
	names := []string{"-", "-y", "a b", "100%d.png"}
	if runtime.GOOS != "windows" {
		names = append(names, "pipe:1", "12:30")
	}
	for _, name := range names {
		must(t, encodeFile(t.Context(), name, Options{Format: MP4}, steady(flat(2, 16, 16, green), 30)))
		if !bytes.Contains(readFile(t, name), []byte("moov")) {
			t.Errorf("%q is not an MP4", name)
		}
	}
}
