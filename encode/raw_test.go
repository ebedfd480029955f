package encode

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// plainYUV converts with the coefficients that BT.601 publishes.
func plainYUV(img *image.Paletted) (planes []float64) {
	w, h := (img.Rect.Dx()+1)/2*2, (img.Rect.Dy()+1)/2*2
	weigh := func(x, y int, kr, kg, kb float64) float64 {
		c := img.Palette[img.ColorIndexAt(x, y)].(color.RGBA) // index 0 outside the bounds
		return (kr*float64(c.R) + kg*float64(c.G) + kb*float64(c.B)) / 255
	}
	for i := range w * h {
		planes = append(planes, 16+weigh(i%w, i/w, 65.481, 128.553, 24.966))
	}
	for _, k := range [][3]float64{{-37.797, -74.203, 112}, {112, -93.786, -18.214}} {
		for i := range w * h / 4 {
			mean := 128.0
			for n := range 4 {
				mean += weigh(i%(w/2)*2+n%2, i/(w/2)*2+n/2, k[0], k[1], k[2]) / 4
			}
			planes = append(planes, mean)
		}
	}
	return planes
}

func TestRawPixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		frames := anyFrames(t)
		raw := func(p PixelFormat) []byte {
			return encoded(t, Options{Format: Raw, PixelFormat: p}, steady(frames, 30))
		}
		want := rgba(frames...)
		samePixels(t, raw(RGBA), want)
		var rgb []byte
		for pixel := range slices.Chunk(want, 4) {
			rgb = append(rgb, pixel[:3]...)
		}
		samePixels(t, raw(""), rgb)

		got := raw(YUV420P)
		if size := (Options{Format: Raw, PixelFormat: YUV420P}).Size(frames[0].Rect.Size()); len(got) != len(frames)*area(size)*3/2 {
			t.Fatalf("got %d bytes for %d frames of %v", len(got), len(frames), size)
		}
		for n, img := range frames {
			planes := plainYUV(img)
			for i, want := range planes {
				if b := got[n*len(planes)+i]; math.Abs(float64(b)-want) > 0.51 {
					t.Fatalf("byte %d of frame %d is %d, want %.2f", i, n, b, want)
				}
			}
		}
	})
}

func TestFramesFollowTheRunningTotal(t *testing.T) {
	var frames []*image.Paletted
	for i := range 5 {
		frames = append(frames, image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{
			color.Gray{'a'}, color.Gray{'b'}, color.Gray{'c'}, color.Gray{'d'}, color.Gray{'e'},
		}))
		frames[i].Pix[0] = uint8(i)
	}
	for fps, want := range map[float64]string{30: "abcde", 15: "aabbccddee", 13: "aabbbccddeee", 70: "bd"} {
		got := ""
		for pixel := range slices.Chunk(encoded(t, Options{Format: Raw, Rate: 30}, steady(frames, fps)), 3) {
			got += string(pixel[:1])
		}
		if got != want {
			t.Errorf("%v fps gave frames %q, want %q", fps, got, want)
		}
	}
	wantError(t, encodeTo(t.Context(), new(counter), Options{Format: Raw}, clip{frames[:1], []time.Duration{0}}), "too short")
}

func TestRateIsAnExactFraction(t *testing.T) {
	for rate, want := range map[float64]string{
		0: "30:1", 15: "15:1", 29.97: "2997:100", 30000.0 / 1001: "30000:1001", 100.0 / 3: "100:3",
		0.1: "1:10", 12.5: "25:2", minRate: "1:100000", maxRate: "100000:1",
	} {
		second := time.Duration(float64(time.Second) / max(rate, minRate))
		if rate == 0 {
			second = time.Second
		}
		got := encoded(t, Options{Format: Y4M, Rate: rate}, clip{flat(1, 3, 1, color.Black), []time.Duration{second}})
		if header := "YUV4MPEG2 W4 H2 F" + want + " "; !bytes.HasPrefix(got, []byte(header)) {
			t.Errorf("rate %v gave %.40q, want %q", rate, got, header)
		}
	}
}

func TestFFmpegCommand(t *testing.T) {
	slow(t)
	need(t, "ffmpeg")
	t.Chdir(t.TempDir())
	c := steady(flat(5, 63, 47, green), 12.5)
	for _, o := range []Options{{Format: Y4M}, {Format: Raw}, {Format: Raw, PixelFormat: RGBA}, {Format: Raw, PixelFormat: YUV420P}} {
		t.Run(fmt.Sprint(o.Format, o.PixelFormat), func(t *testing.T) {
			o.Rate = 12.5
			words := strings.Fields(o.FFmpegCommand(image.Pt(63, 47)))
			output(t, encoded(t, o, c), words[0], words[1:]...)
			wantProbe(t, "out.mp4", "width=64 height=48 pix_fmt=yuv420p r_frame_rate=25/2 nb_read_frames=5 sample_aspect_ratio=1:1 chroma_location=center "+taggedBT709)
			wantGreen(t, "out.mp4")
			must(t, os.Remove("out.mp4"))
		})
	}
}

func TestY4MIsReadAsItWasMeant(t *testing.T) {
	path := encodedFile(t, Options{Format: Y4M}, steady(flat(3, 63, 47, green), 15))
	wantProbe(t, path, "width=64 height=48 r_frame_rate=30/1 nb_read_frames=6")
	wantGreen(t, path)
}
