package testtool

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// With these, Chromium makes no connection of its own.
var quietSwitches = []string{
	"headless", "disable-gpu", "disable-quic", "no-first-run",
	"disable-background-networking", "disable-component-update", "disable-sync",
}

// Browser is a tab of a headless Chromium. A step that fails ends the test.
type Browser struct {
	t       testing.TB
	offline *bool
	// Context is for the calls to chromedp that have no method here.
	Context context.Context
}

// NewBrowser starts Chromium with a new profile and any further switches, and stops it
// when the test ends. Anything that reaches its console fails the test.
func NewBrowser(t testing.TB, switches ...string) Browser {
	t.Helper()
	path := needBrowser(t, "chromium", "chromium-browser", "google-chrome")
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root otherwise
	}
	for _, name := range append(switches, quietSwitches...) {
		options = append(options, chromedp.Flag(name, true))
	}
	// The test's own context ends before its cleanup, which still reads the console.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), browserLifetime)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	return newTab(ctx, t)
}

// NewTab opens another tab of the same browser.
func (b Browser) NewTab() Browser {
	b.t.Helper()
	return newTab(b.Context, b.t)
}

func newTab(parent context.Context, t testing.TB) Browser {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent)
	t.Cleanup(cancel)

	b, messages := Browser{t, new(false), ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		const last = "the test has ended"
		b.Run(`console.log("` + last + `")`)
		for m, err := range messages {
			if err != nil || m.Text == last {
				break
			}
			if !strings.Contains(m.Text, "net::ERR_") || !*b.offline {
				t.Errorf("on the console: %v", m)
			}
		}
	})
	b.Resize(1400, 900)
	return b
}

// ExpectOffline lets requests that fail reach the console, for a test that stops its server.
func (b Browser) ExpectOffline() { *b.offline = true }

// Do takes steps of chromedp's.
func (b Browser) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.Context, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, steps...))
}

// Open goes to an address and waits for it to load.
func (b Browser) Open(address string) {
	b.t.Helper()
	b.Do(chromedp.Navigate(address))
}

// Front brings the tab to the front. One that is behind draws no frames.
func (b Browser) Front() {
	b.t.Helper()
	_, err := chromedp.Call(b.Context, page.BringToFront, cdp.Empty{})
	must(b.t, err)
}

// Resize sets the size of the window, in CSS pixels.
func (b Browser) Resize(width, height int64) {
	b.t.Helper()
	b.Do(chromedp.EmulateViewport(width, height))
}

// Run runs JavaScript in the page.
func (b Browser) Run(script string) {
	b.t.Helper()
	b.Do(chromedp.Evaluate[chromedp.Void](script))
}

// Press types keys. Package chromedp/kb names those that are not characters.
func (b Browser) Press(keys string) {
	b.t.Helper()
	for _, key := range keys {
		// The text rides on the key's press. Sent apart, as chromedp sends it, it is typed even if the page declines the key.
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			_, err := chromedp.Call(b.Context, input.DispatchKeyEvent, event)
			must(b.t, err)
		}
	}
}

// Touch puts fingers at the first of some sets of places, moves them through the rest, and lifts them.
func (b Browser) Touch(path ...[][2]float64) {
	b.t.Helper()
	send := func(kind input.DispatchTouchEventType, places [][2]float64) {
		fingers := []*input.TouchPoint{}
		for i, at := range places {
			fingers = append(fingers, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i))})
		}
		_, err := chromedp.Call(b.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers})
		must(b.t, err)
	}
	for i, places := range path {
		if i == 0 || len(places) > len(path[i-1]) {
			send(input.DispatchTouchEventTypeTouchStart, places)
		} else {
			send(input.DispatchTouchEventTypeTouchMove, places)
		}
	}
	send(input.DispatchTouchEventTypeTouchEnd, nil)
}

// Download clicks an element, and returns the name and content of the file that this saves.
func (b Browser) Download(selector string) (name string, content []byte) {
	b.t.Helper()
	folder := b.t.TempDir()
	_, err := chromedp.CallBrowser(b.Context, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder})
	must(b.t, err)
	b.Click(selector)
	return awaitFile(b.t, folder)
}

// Click waits for an element to show, and clicks it.
func (b Browser) Click(selector string) {
	b.t.Helper()
	b.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Await waits until JavaScript's String(expression) is want. The page may reload meanwhile.
func (b Browser) Await(expression, want string) {
	b.t.Helper()
	await(b.t, expression, want, func(script string) (string, error) {
		return chromedp.Run(b.Context, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	})
}

// Screenshot saves the window as NAME.png in the folder $LIFEGIF_SCREENSHOTS, if that is set.
func (b Browser) Screenshot(name string) {
	b.t.Helper()
	screenshot(b.t, name, func() ([]byte, error) { return chromedp.Run(b.Context, chromedp.CaptureScreenshot()) })
}
