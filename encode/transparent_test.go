package encode

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// seeThrough returns the frames with a clear first colour.
func seeThrough(frames []*image.Paletted) (out []*image.Paletted) {
	for _, img := range frames {
		m := *img
		m.Palette = append(color.Palette{color.Transparent}, img.Palette[1:]...)
		out = append(out, &m)
	}
	return out
}

func TestTransparentGIFErasesWhatDies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		frames := anyFrames(t)
		g, err := gif.DecodeAll(bytes.NewReader(encoded(t, Options{Transparent: true}, steady(frames, 10))))
		must(t, err)
		canvas := image.NewRGBA(frames[0].Rect)
		// The second play starts on what the first left.
		for n := range 2 * len(frames) {
			i := n % len(frames)
			draw.Draw(canvas, g.Image[i].Rect, g.Image[i], g.Image[i].Rect.Min, draw.Over)
			samePixels(t, canvas.Pix, rgba(seeThrough(frames)[i]))
			if g.Disposal[i] == gif.DisposalBackground {
				draw.Draw(canvas, g.Image[i].Rect, image.Transparent, image.Point{}, draw.Src)
			}
		}
		still, err := png.Decode(bytes.NewReader(encoded(t, Options{Format: PNG, Transparent: true}, steady(frames[:1], 10))))
		must(t, err)
		samePixels(t, rgba(still), rgba(seeThrough(frames)[0]))
	})
}

func TestTransparentGIFHoldsOnlyWhatIsSeen(t *testing.T) {
	var frames []*image.Paletted
	for n := range 6 {
		img := image.NewPaletted(image.Rect(0, 0, 200, 200), color.Palette{color.Black, green})
		img.SetColorIndex(100+n, 100, 1)
		frames = append(frames, img)
	}
	g, err := gif.DecodeAll(bytes.NewReader(encoded(t, Options{Transparent: true}, steady(frames, 10))))
	must(t, err)
	for i, img := range g.Image[1:5] {
		if area(img.Rect.Size()) > 2 {
			t.Errorf("frame %d covers %v", i+1, img.Rect)
		}
	}
}

// discs draws yellow discs, some with a hard edge and some in a red glow. The
// clear pixels are blue, which must never show.
func discs(shift int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 160, 120))
	for i := range 160 * 120 {
		x, y := i%160, i/160
		d := math.Hypot(float64((x+shift)%40-20), float64(y%40-20))
		c := color.NRGBA{0, 0, 255, 0}
		if d < 9 {
			c = color.NRGBA{255, 230, 120, 255}
		} else if d < 18 && y/40 == 1 {
			c = color.NRGBA{255, 120, 60, uint8(200 * (18 - d) / 9)}
		}
		img.SetNRGBA(x, y, c)
	}
	return img
}

// over lays straight pixels on a grey.
func over(pix []byte, grey int) (rgb []byte) {
	for p := range slices.Chunk(pix, 4) {
		for _, v := range p[:3] {
			rgb = append(rgb, byte((int(v)*int(p[3])+grey*(255-int(p[3])))/255))
		}
	}
	return rgb
}

func wantCleanEdges(t *testing.T, got, want []byte, worstAllowed, meanAllowed float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d bytes of pixels, want %d", len(got), len(want))
	}
	for _, grey := range []int{0, 255} {
		if worst, mean := difference(over(got, grey), over(want, grey)); worst > worstAllowed || mean > meanAllowed {
			t.Errorf("over grey %d, pixels are off by up to %v, and %.2f on average", grey, worst, mean)
		}
	}
}

func TestTransparentVideoHasCleanEdges(t *testing.T) {
	slow(t)
	frames := []*image.NRGBA{discs(0), discs(1), discs(2)}
	wantCleanEdges(t, ffmpegPixels(t, colorFile(t, Options{Format: MOV, Transparent: true}, frames...)), straight(true, frames...), 8, 0.3)
	// ffmpeg's own VP9 decoder leaves alpha out.
	webm := output(t, nil, "ffmpeg", "-c:v", "libvpx-vp9", "-i", colorFile(t, Options{Format: WebM, Transparent: true}, frames...),
		"-f", "rawvideo", "-pix_fmt", "rgba", "-")
	wantCleanEdges(t, webm, straight(true, frames...), 64, 1.5)

	soup := smallSoup.draw()[:3]
	wantCleanEdges(t, ffmpegPixels(t, encodedFile(t, Options{Format: MOV, Transparent: true}, steady(soup, 30))), rgba(seeThrough(soup)...), 12, 0.5)
}

func TestChromiumShowsWhatIsBehind(t *testing.T) {
	slow(t)
	browser := openPlayer(t)
	frames, soup := []*image.NRGBA{discs(0), discs(1), discs(2)}, smallSoup.draw()[:5]
	for _, f := range []Format{GIF, APNG, WebP} {
		_, got := play(browser, t, f, encodedFile(t, Options{Format: f, Transparent: true}, steady(soup, 30)))
		samePixels(t, got, rgba(seeThrough(soup)...))
		if f != GIF {
			_, got = play(browser, t, f, colorFile(t, Options{Format: f, Transparent: true}, frames...))
			wantCleanEdges(t, got, straight(true, frames...), 2, 0.1)
		}
	}
	_, got := play(browser, t, WebM, colorFile(t, Options{Format: WebM, Transparent: true}, frames...))
	wantCleanEdges(t, got, straight(true, frames[2]), 64, 1.5)
}

func TestFormatsWithoutAlphaAreRefused(t *testing.T) {
	for _, o := range []Options{{Format: MP4}, {Format: Y4M}, {Format: Raw}, {Format: Raw, PixelFormat: YUV420P}} {
		o.Transparent = true
		wantError(t, Check(t.Context(), o), "use gif, apng, webp, png, webm, mov, or raw with the pixel format rgba")
	}
}
