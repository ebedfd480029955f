package encode

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// The page reports how long a file lasts, and its frames as PNGs: every frame
// of a picture, and the last of a video, which it plays to the end.
const playerPage = `<!doctype html><script>
function snapshot(source, width, height) {
	const canvas = Object.assign(document.createElement("canvas"), {width, height});
	canvas.getContext("2d").drawImage(source, 0, 0);
	return canvas.toDataURL().split(",")[1];
}
async function picture(type, url) {
	const decoder = new ImageDecoder({type, data: await (await fetch(url)).arrayBuffer()});
	await Promise.all([decoder.tracks.ready, decoder.completed]);
	const result = {Seconds: 0, Frames: []};
	for (let i = 0; i < decoder.tracks.selectedTrack.frameCount; i++) {
		const {image} = await decoder.decode({frameIndex: i});
		result.Seconds += image.duration / 1e6;
		result.Frames.push(snapshot(image, image.displayWidth, image.displayHeight));
		image.close();
	}
	return result;
}
async function video(type, src) {
	const v = document.body.appendChild(Object.assign(document.createElement("video"), {src, muted: true}));
	await new Promise((ended, failed) => { v.onended = ended; v.onerror = () => failed(v.error.message); v.play().catch(failed); });
	return {Seconds: v.duration, Frames: [snapshot(v, v.videoWidth, v.videoHeight)]};
}
</script><body>`

type playback struct {
	Seconds float64
	Frames  [][]byte
}

// openPlayer starts a headless Chromium on the player page.
func openPlayer(t *testing.T) context.Context {
	flags := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(need(t, "chromium", "chromium-browser", "google-chrome")), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, name := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		flags = append(flags, chromedp.Flag(name, true))
	}
	page := tempPath(t, "player.html")
	must(t, os.WriteFile(page, []byte(playerPage), 0o600))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, flags...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	must(t, chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.ToSlash(page))))
	return ctx
}

// play returns how long the file at path lasts in the browser, and its straight pixels.
func play(browser context.Context, t *testing.T, f Format, path string) (seconds float64, pix []byte) {
	t.Helper()
	player, kind := "picture", "image/"+strings.Replace(string(f), "apng", "png", 1)
	if f.Traits().ConstantRate {
		player, kind = "video", "video/"+string(f)
	}
	call := fmt.Sprintf(`%s(%q, "data:%[2]s;base64,%s")`, player, kind, base64.StdEncoding.EncodeToString(readFile(t, path)))
	played, err := chromedp.Run(browser, chromedp.Evaluate[playback](call, chromedp.EvalAwaitPromise))
	must(t, err)
	for _, frame := range played.Frames {
		img, err := png.Decode(bytes.NewReader(frame))
		must(t, err)
		m := image.NewNRGBA(img.Bounds())
		draw.Draw(m, m.Rect, img, image.Point{}, draw.Src)
		pix = append(pix, m.Pix...)
	}
	return played.Seconds, pix
}

func TestChromiumPlaysEachFormat(t *testing.T) {
	slow(t)
	browser := openPlayer(t)
	l := soupTrails // large enough to fill the LZW table
	l.w, l.h, l.frames = 160, 120, 6
	c := steady(l.draw(), 30)
	c.delays[5] += 300 * time.Millisecond
	for _, f := range []Format{GIF, APNG, WebP, MP4, WebM} {
		t.Run(string(f), func(t *testing.T) {
			want, tolerance := rgba(c.frames...), 0.0
			if f.Traits().ConstantRate {
				want, tolerance = rgba(c.frames[5]), 6
			}
			seconds, got := play(browser, t, f, encodedFile(t, Options{Format: f}, c))
			if seconds < 0.499 || seconds > 0.501 {
				t.Errorf("it lasts %v s, want 0.5", seconds)
			}
			if len(got) != len(want) {
				t.Fatalf("it shows %d bytes of pixels, want %d", len(got), len(want))
			}
			if _, mean := difference(got, want); mean > tolerance {
				t.Errorf("its pixels are off by %v on average", mean)
			}
		})
	}
}
