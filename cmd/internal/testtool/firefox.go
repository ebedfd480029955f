package testtool

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Marionette itself turns off updates and reports. With no names looked up, nothing else can call out.
const firefoxPreferences = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("browser.download.dir", %q);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

// Firefox is a headless Firefox, driven by its own protocol, Marionette. A step that fails ends the test.
type Firefox struct {
	t         testing.TB
	conn      *bufio.ReadWriter
	downloads string
}

type object = map[string]any

// NewFirefox starts Firefox with a new profile, and stops it when the test ends.
func NewFirefox(t testing.TB) Firefox {
	t.Helper()
	program := needBrowser(t, "firefox-esr", "firefox")
	profile, f := t.TempDir(), Firefox{t: t, downloads: t.TempDir()}
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, f.downloads), 0o666))
	process := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile, "about:blank")
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	must(t, process.Start())
	t.Cleanup(func() {
		// Asked to quit, it waits for its helpers, which would go on writing to the profile.
		defer time.AfterFunc(patience, func() { _ = process.Process.Kill() }).Stop()
		if f.conn == nil || f.call("Marionette:Quit", object{}, nil) != nil {
			_ = process.Process.Kill()
		}
		_ = process.Wait()
	})

	var conn net.Conn
	eventually(t, func() error {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err
	})
	must(t, conn.SetDeadline(time.Now().Add(browserLifetime)))
	f.conn = bufio.NewReadWriter(bufio.NewReader(conn), bufio.NewWriter(conn))
	must(t, f.read(new(object))) // its greeting
	f.do("NewSession", object{})
	f.do("SetWindowRect", object{"width": 1400, "height": 900})
	return f
}

// read takes a message, which is its length, a colon, and JSON.
func (f Firefox) read(message any) error {
	var length int
	if _, err := fmt.Fscanf(f.conn.Reader, "%d:", &length); err != nil {
		return err
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(f.conn, text); err != nil {
		return err
	}
	return json.Unmarshal(text, message)
}

// call sends a command, and reads the value of its answer into value, unless that is nil.
func (f Firefox) call(command string, parameters object, value any) error {
	text, err := json.Marshal([]any{0, 1, command, parameters})
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(f.conn, "%d:%s", len(text), text) // Flush reports it
	if err := f.conn.Flush(); err != nil {
		return err
	}
	var failure struct{ Error, Message string }
	if err := f.read(&[]any{nil, nil, &failure, &struct{ Value any }{value}}); err != nil || failure.Error == "" {
		return err
	}
	return fmt.Errorf("%s: %s: %s", command, failure.Error, failure.Message)
}

func (f Firefox) do(command string, parameters object) {
	f.t.Helper()
	must(f.t, f.call("WebDriver:"+command, parameters, nil))
}

// find waits for an element, and returns WebDriver's reference to it and the id in that.
func (f Firefox) find(selector string) (element map[string]string, id string) {
	f.t.Helper()
	eventually(f.t, func() error {
		return f.call("WebDriver:FindElement", object{"using": "css selector", "value": selector}, &element)
	})
	return element, element["element-6066-11e4-a52e-4f735466cecf"]
}

// Open goes to an address and waits for it to load.
func (f Firefox) Open(address string) {
	f.t.Helper()
	f.do("Navigate", object{"url": address})
}

// Reload loads the page again.
func (f Firefox) Reload() {
	f.t.Helper()
	f.do("Refresh", object{})
}

// Click clicks an element.
func (f Firefox) Click(selector string) {
	f.t.Helper()
	_, id := f.find(selector)
	f.do("ElementClick", object{"id": id})
}

// Type types into an element.
func (f Firefox) Type(selector, text string) {
	f.t.Helper()
	_, id := f.find(selector)
	f.do("ElementSendKeys", object{"id": id, "text": text})
}

// Drag drags the mouse between two places, which are in pixels from the middle of an element.
func (f Firefox) Drag(selector string, x, y, toX, toY int) {
	f.t.Helper()
	element, _ := f.find(selector)
	f.do("PerformActions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "origin": element, "x": x, "y": y}, {"type": "pointerDown", "button": 0},
		{"type": "pointerMove", "origin": element, "x": toX, "y": toY}, {"type": "pointerUp", "button": 0},
	}}}})
}

// Download clicks an element, and returns the name and content of the file that this saves.
func (f Firefox) Download(selector string) (name string, content []byte) {
	f.t.Helper()
	f.Click(selector)
	return awaitFile(f.t, f.downloads)
}

// Await waits until JavaScript's String(expression) is want. It sees the document, but not the names in the page's scripts.
func (f Firefox) Await(expression, want string) {
	f.t.Helper()
	await(f.t, expression, want, func(promise string) (got string, err error) {
		err = f.call("WebDriver:ExecuteScript", object{"script": "return " + promise}, &got)
		return got, err
	})
}

// Screenshot is as [Browser.Screenshot].
func (f Firefox) Screenshot(name string) {
	f.t.Helper()
	screenshot(f.t, name, func() (picture []byte, err error) {
		err = f.call("WebDriver:TakeScreenshot", object{"full": false}, &picture)
		return picture, err
	})
}
