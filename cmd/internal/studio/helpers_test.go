package studio_test

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lifegif/lifegif/cmd/internal/cli"
	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

// TestMain puts lifegif on PATH: these tests run it as a user does.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"lifegif": func() { os.Exit(cli.Main(os.Args[1:])) }})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// server is a running lifegif studio.
type server struct {
	address string
	folder  string // where it runs
	temp    string
	process *exec.Cmd
}

// start runs a studio in a new folder that holds some files.
func start(t testing.TB, files map[string]string, args ...string) server {
	t.Helper()
	s := server{folder: t.TempDir(), temp: t.TempDir()}
	for name, content := range files {
		must(t, os.WriteFile(filepath.Join(s.folder, name), []byte(content), 0o666))
	}
	s.process = exec.Command("lifegif", append([]string{"studio", "--no-open", "-q"}, args...)...)
	s.process.Dir, s.process.Env, s.process.Stderr = s.folder, append(os.Environ(), "TMPDIR="+s.temp), os.Stderr
	s.process.Stdin = strings.NewReader(files["stdin"])
	out, err := s.process.StdoutPipe()
	must(t, err)
	must(t, s.process.Start())
	t.Cleanup(func() {
		_ = s.process.Process.Kill() // a test may have stopped it
		_ = s.process.Wait()
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	s.address = strings.TrimSpace(line)
	return s
}

// stop is Ctrl-C.
func (s server) stop(t testing.TB) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	must(t, s.process.Process.Signal(os.Interrupt))
	must(t, s.process.Wait())
}

// shell runs a line in the studio's folder, and returns what it prints.
func (s server) shell(t testing.TB, line string) string {
	t.Helper()
	command := exec.Command(testtool.Need(t, "sh"), "-c", line)
	var complaints bytes.Buffer
	command.Dir, command.Stderr = s.folder, &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v: %s", line, err, &complaints)
	}
	return string(out)
}

// page is a studio in a browser.
type page struct {
	testtool.Browser
	server
	t testing.TB
}

func open(t testing.TB, s server, switches ...string) page {
	t.Helper()
	p := page{testtool.NewBrowser(t, switches...), s, t}
	p.Open(s.address)
	p.awaitReady()
	p.Await(query("#picture")+".hasAttribute('width')", "true") // the first frame has come, but may not yet be drawn
	return p
}

func query(selector string) string { return "document.querySelector(`" + selector + "`)" }

func (p page) awaitReady() {
	p.t.Helper()
	p.Await("document.body.dataset.state", "ready")
}

func (p page) awaitText(selector, want string) {
	p.t.Helper()
	p.Await(query(selector)+".textContent", want)
}

func (p page) awaitPart(selector, part string) {
	p.t.Helper()
	p.Await("(text => text.includes(`"+part+"`) || text)("+query(selector)+".textContent)", "true")
}

func (p page) awaitCommand(words string) {
	p.t.Helper()
	p.awaitText("#command", "lifegif render "+words)
}

func evaluate[T any](p page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.Context, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	must(p.t, err)
	return value
}

// pick clicks a radio button.
func (p page) pick(group, value string) {
	p.t.Helper()
	p.Click(`[name="` + group + `"][value="` + value + `"]`)
}

// enter types over a field's text.
func (p page) enter(selector, text string) {
	p.t.Helper()
	p.Run(query(selector) + ".focus(); document.activeElement.select()")
	p.Press(text)
}

func (p page) middle(selector string) (x, y float64) {
	p.t.Helper()
	at := evaluate[[2]float64](p, "(b => [b.x + b.width/2, b.y + b.height/2])("+query(selector)+".getBoundingClientRect())")
	return at[0], at[1]
}

func (p page) drag(x, y, dx, dy float64) {
	p.t.Helper()
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+dx, y+dy, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x+dx, y+dy, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// checkExport holds an export to the bytes that the command on show writes.
func (p page) checkExport(wantName string) {
	p.t.Helper()
	name, exported := p.Download("#export")
	line := evaluate[string](p, query("#command")+".textContent")
	p.shell(p.t, line)
	written, err := os.ReadFile(filepath.Join(p.folder, name))
	if err != nil || name != wantName || !bytes.Equal(exported, written) {
		p.t.Errorf("the export %s has %d bytes, and %s writes %d; %v", name, len(exported), line, len(written), err)
	}
}
