package studio_test

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

func (p page) awaitShown(selector, want string) {
	p.t.Helper()
	p.Await("!"+query(selector)+".hidden", want)
}

func TestTurningAStack(t *testing.T) {
	p := open(t, start(t, nil, "glider", "--size", "240x320"), reducedMotion)
	awaitLook := func(flags string) {
		t.Helper()
		p.awaitCommand("glider --look " + flags + " --size 240x320")
	}
	p.Await("[...document.querySelectorAll('.looks img')].map(img => img.naturalWidth)", "192,192,192")
	p.pick("look", "stack")
	p.awaitShown("#turn-hint", "true")
	p.awaitReady()
	p.Screenshot("stack")

	// The picture follows the hand, from the tilt of 30 and the yaw of 20 that lifegif chose.
	x, y := p.middle("#screen")
	w, h := evaluate[float64](p, query("#screen")+".clientWidth"), evaluate[float64](p, query("#screen")+".clientHeight")
	p.Run("window.before = picture.toDataURL()")
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+w/8, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+w/3, y+h/4, chromedp.ButtonLeft))
	p.Await("picture.toDataURL() === before", "false")
	awaitLook("stack")
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x+w/3, y+h/4, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	awaitLook("stack --tilt 60 --yaw=-40")
	p.checkExport("glider.gif")
	p.Screenshot("turned")
	p.Click("#undo")
	awaitLook("stack")

	p.Resize(390, 800)
	p.awaitReady()
	x, y = p.middle("#screen")
	h = evaluate[float64](p, query("#screen")+".clientHeight")
	p.Touch([][2]float64{{x, y}}, [][2]float64{{x, y + h/8}}, [][2]float64{{x, y + h/4}})
	awaitLook("stack --tilt 60 --yaw 20")
	p.Run(query("#screen") + ".focus()")
	p.Press(kb.ArrowDown)
	awaitLook("stack --tilt 45 --yaw 20")
	p.awaitReady()
	p.Run(query("[data-flag=look]") + ".scrollIntoView()")
	p.Screenshot("turned-on-a-phone")

	// The angles wait while another look is on.
	p.pick("look", "liquid")
	awaitLook("liquid")
	p.awaitShown("[data-flag=tilt]", "false")
	p.pick("look", "stack")
	p.awaitPart("#command", "--tilt 45")
	p.Click("#reset-view")
	awaitLook("stack")
}

func TestALessonAsAnSVG(t *testing.T) {
	p := open(t, start(t, nil, "blinker"), reducedMotion)
	p.Click("#flag-explain")
	p.pick("format", "svg")
	p.awaitCommand("blinker --explain --format svg")
	p.awaitReady()
	p.checkExport("blinker.svg")
	p.Screenshot("lesson")

	// The legend is no part of the view.
	x, y := p.middle("#screen")
	p.drag(x, y, evaluate[float64](p, query("#screen")+".clientWidth")/5, 0)
	p.awaitCommand("blinker --view=-2,-2,5,5 --explain --format svg")
	p.Click("#reset-view")

	p.pick("look", "liquid")
	p.awaitPart("#error", "an SVG cannot hold this look")
	p.Screenshot("way-out")
	p.Click("#error button")
	p.awaitCommand("blinker --explain --format svg")
	p.awaitReady()
}

func TestFinishAndSyncShowWhereTheyApply(t *testing.T) {
	testtool.Need(t, "ffmpeg")
	s := start(t, nil, "blinker", "--duration", "2s")
	s.shell(t, "ffmpeg -f lavfi -i sine=d=0.3 song.wav")
	p := open(t, s, reducedMotion)
	p.awaitShown("[data-flag=finish]", "false")
	p.awaitShown("[data-flag=sync]", "false")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{filepath.Join(s.folder, "song.wav")}))
	p.Click("#flag-sync")
	p.awaitPart("#command", "--sync")
	p.awaitReady()
	p.Screenshot("sync")
	p.pick("sound", "")
	p.awaitCommand("blinker --duration 2s")
	p.awaitShown("[data-flag=sync]", "false")

	p.pick("duration", "")
	p.pick("tab", "words")
	p.enter("#words", "I")
	p.Click("#flag-assemble")
	p.pick("finish", "solid")
	p.awaitPart("#command", "--finish solid")
	p.awaitReady()
	p.Screenshot("finish")
	// The preview says so before an export does.
	p.pick("format", "svg")
	p.awaitPart("#error", "Drop --finish")
}
