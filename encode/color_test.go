package encode

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// colorFile writes true-colour frames at 30 a second, and returns the path.
func colorFile(t testing.TB, o Options, frames ...*image.NRGBA) string {
	t.Helper()
	if o.Format.codec() != "" {
		need(t, "ffmpeg")
	}
	path := tempPath(t, "out.tmp")
	o.Frames = len(frames)
	must(t, Check(t.Context(), o))
	e, err := NewFile(t.Context(), path, o)
	must(t, err)
	playColor(t, e, frames...)
	return path
}

func playColor(t failer, e Encoder, frames ...*image.NRGBA) {
	t.Helper()
	for _, img := range frames {
		must(t, e.(ColorEncoder).WriteColorFrame(img, time.Second/30))
	}
	must(t, e.Close())
}

// inColor gives each index of some frames its own colour and alpha, in pictures
// that do not start at the origin.
func inColor(frames []*image.Paletted) (out []*image.NRGBA) {
	for _, img := range frames {
		m := image.NewNRGBA(img.Rect.Inset(-2)).SubImage(img.Rect).(*image.NRGBA)
		for i := range area(img.Rect.Size()) {
			x, y := i%img.Rect.Dx(), i/img.Rect.Dx()
			c := img.At(x, y).(color.RGBA)
			m.SetNRGBA(x, y, color.NRGBA{c.R, c.G, c.B, 255 - 37*img.ColorIndexAt(x, y)})
		}
		m.Rect = m.Rect.Add(image.Pt(5, -3))
		out = append(out, m)
	}
	return out
}

// straight returns the pixels of some pictures, with their alpha or opaque.
func straight(alpha bool, frames ...*image.NRGBA) (pix []byte) {
	for _, img := range frames {
		for y := range img.Rect.Dy() {
			pix = append(pix, img.Pix[y*img.Stride:][:4*img.Rect.Dx()]...)
		}
	}
	for i := 3; i < len(pix) && !alpha; i += 4 {
		pix[i] = 255
	}
	return pix
}

func TestColorFramesAreLossless(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		frames, alpha := inColor(anyFrames(t)), rapid.Bool().Draw(t, "transparent")
		written := func(o Options, frames ...*image.NRGBA) []byte {
			var b bytes.Buffer
			e, err := New(t.Context(), &b, o)
			must(t, err)
			playColor(t, e, frames...)
			return b.Bytes()
		}
		want := straight(alpha, frames...)
		samePixels(t, written(Options{Format: Raw, PixelFormat: RGBA, Transparent: alpha}, frames...), want)
		var rgb []byte
		for pixel := range slices.Chunk(want, 4) {
			rgb = append(rgb, pixel[:3]...)
		}
		samePixels(t, written(Options{Format: Raw}, frames...), rgb)

		img, err := png.Decode(bytes.NewReader(written(Options{Format: PNG, Transparent: alpha}, frames[0])))
		must(t, err)
		still := image.NewNRGBA(img.Bounds())
		draw.Draw(still, still.Rect, img, image.Point{}, draw.Src)
		samePixels(t, still.Pix, straight(alpha, frames[0]))
	})
}

func TestColorAnimations(t *testing.T) {
	slow(t)
	frames := inColor(smallSoup.draw()[:6])
	frames = append(frames, frames[5], inColor(smallSoup.draw()[5:6])[0])
	frames[7].Pix[9*frames[7].Stride+4*13+1]++ // one byte of one pixel
	for _, alpha := range []bool{false, true} {
		samePixels(t, ffmpegPixels(t, colorFile(t, Options{Format: APNG, Transparent: alpha}, frames...)), straight(alpha, frames...))
	}
	samePixels(t, decodeWebP(t, readFile(t, colorFile(t, Options{Format: WebP}, frames...))).pix, straight(false, frames...))
}

func TestColorVideo(t *testing.T) {
	slow(t)
	img := image.NewNRGBA(image.Rect(0, 0, 63, 47))
	for i := range 63 * 47 {
		img.SetNRGBA(i%63, i/63, color.NRGBA{green.R, green.G, green.B, byte(i)})
	}
	for f, want := range map[Format]string{
		Y4M:  "width=64 height=48",
		MP4:  "width=64 height=48 chroma_location=center " + taggedBT709,
		WebM: "width=64 height=48 " + taggedBT709,
		MOV:  "width=64 height=48 codec_name=prores profile=4444 duration=0.100000 " + taggedBT709,
	} {
		path := colorFile(t, Options{Format: f}, img, img, img)
		wantProbe(t, path, "nb_read_frames=3 sample_aspect_ratio=1:1 "+want)
		wantGreen(t, path)
	}
	wantGreen(t, encodedFile(t, Options{Format: MOV}, steady(flat(2, 63, 47, green), 30)))
}

func TestBadColorFrames(t *testing.T) {
	good, paletted := image.NewNRGBA(image.Rect(0, 0, 4, 4)), flat(1, 4, 4, green)[0]
	start := func(f Format) ColorEncoder {
		e, err := New(t.Context(), io.Discard, Options{Format: f})
		must(t, err)
		t.Cleanup(func() { e.Close() })
		return e.(ColorEncoder)
	}
	wantError(t, start(GIF).WriteColorFrame(good, 0), "only paletted")
	wantError(t, start(Raw).WriteColorFrame(nil, 0), "no pixels")
	wantError(t, start(Raw).WriteColorFrame(&image.NRGBA{Pix: good.Pix[1:], Stride: 16, Rect: good.Rect}, 0), "fewer pixels")
	e := start(Raw)
	must(t, e.WriteColorFrame(good, 0))
	wantError(t, e.WriteFrame(paletted, 0), "cannot share")
	e = start(Raw)
	must(t, e.WriteFrame(paletted, 0))
	wantError(t, e.WriteColorFrame(good, 0), "cannot share")
}
