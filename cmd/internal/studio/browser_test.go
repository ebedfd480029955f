package studio_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

const reducedMotion = "force-prefers-reduced-motion"

func TestAFirstClip(t *testing.T) {
	p := open(t, start(t, nil))
	p.awaitCommand("gosper-gun")
	p.awaitText("#fate", "gun, period 30")
	p.Await(query("#scrub")+".valueAsNumber > 0.5", "true")
	p.Screenshot("opening")

	for words, want := range map[string]string{"lwss": "lwss", "Gosper-gun": "gosper-gun"} {
		p.enter("#search", words)
		p.Await("!"+query("#patterns :has(> [value="+want+"])")+".hidden && "+query("#patterns :has(> [value=acorn])")+".hidden", "true")
	}
	p.enter("#search", "copper")
	p.pick("pattern", "copperhead")
	p.pick("palette", "neon")
	p.pick("for", "discord")
	p.pick("duration", "3s")
	p.enter("#flag-caption", "It's <b>")
	const command = `copperhead --duration 3s --palette neon --caption 'It'\''s <b>' --for discord`
	p.awaitCommand(command)
	p.awaitPart("#fate", "spaceship, period 10")
	p.checkExport("copperhead.gif")
	p.awaitPart("#result", "wrote copperhead.gif")
	p.Screenshot("exported")

	p.Open(p.address)
	p.awaitCommand(command)
	p.Await(query("[name=palette]:checked")+".value + "+query("#flag-caption")+".value", "neonIt's <b>")
	p.Click("#undo")
	p.awaitCommand("copperhead --duration 3s --palette neon --for discord")
}

func TestEveryFlagHasAControl(t *testing.T) {
	p := open(t, start(t, nil, "pulsar"), reducedMotion)
	for _, f := range request.List() {
		elsewhere := slices.Contains([]string{request.Pattern, "text", "random", "output", "ffmpeg"}, f.Name)
		p.Await("document.querySelectorAll(`[data-flag='"+f.Name+"']:has(input, select)`).length === 1", fmt.Sprint(!elsewhere))
	}
	p.Run("document.querySelectorAll('details').forEach(d => d.open = true)")
	p.pick("shape", "dot")
	p.Click("#flag-counter")
	p.awaitCommand("pulsar --shape dot --counter")

	p.enter("#flag-step", "0")
	p.awaitPart("#error", `--step: found "0", but it takes a whole number from 1`)
	p.Await(query(".blamed")+".dataset.flag", "step")
	p.Screenshot("error")
	p.enter("#flag-step", "2")
	p.awaitText("#error", "")
	p.awaitCommand("pulsar --step 2 --shape dot --counter")

	// Where a rule has colours of its own, the default palette has to be named.
	p.enter("#flag-rule", "WireWorld")
	p.Await(query("[name=palette]:checked")+".value", "")
	p.Run("document.querySelector('#controls').scrollTop = 0")
	p.Screenshot("own-colours")
	p.pick("palette", "ember")
	p.awaitPart("#command", "--palette ember")
}

func TestThePreviewShowsTheFramesOfTheFile(t *testing.T) {
	p := open(t, start(t, nil, "r-pentomino", "-n", "12", "--size", "48x40", "--fps", "10"), reducedMotion)
	p.Await(query("#play")+".ariaLabel", "Play")
	_, file := p.Download("#export")
	g, err := gif.DecodeAll(bytes.NewReader(file))
	must(t, err)
	screen := image.NewRGBA(image.Rect(0, 0, 48, 40))
	p.Run(query("#scrub") + ".focus()")
	for _, frame := range g.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		want := strings.Trim(fmt.Sprintf("%d", screen.Pix), "[]")
		p.Await("(c => (c.drawImage("+query("#picture")+", 0, 0), c.getImageData(0, 0, 48, 40).data.join(' ') === '"+want+"'))"+
			"(new OffscreenCanvas(48, 40).getContext('2d'))", "true")
		p.Press(kb.ArrowRight)
	}
	// A change keeps the place of a clip that is paused.
	p.pick("palette", "paper")
	p.awaitPart("#command", "paper")
	p.awaitReady()
	p.awaitText("#clock", "1.1 / 1.2 s")
}

func TestDrawing(t *testing.T) {
	p := open(t, start(t, nil, "block"), reducedMotion)
	const cell = paperCell
	x, y := p.drawBlinker()
	p.awaitText("#fate", "oscillator, period 2")
	p.Do(chromedp.TapXY(x+2*cell, y-cell))
	p.awaitCommand("'2bo$3o!'")
	p.Run(query("#editor") + ".blur();" + query("#editor") + ".focus()")
	p.Press(kb.ArrowRight + kb.ArrowUp + kb.ArrowUp + " ")
	p.awaitCommand("'bo$2bo$3o!'")
	p.awaitText("#fate", "spaceship, period 4, moving (1, 1)")
	p.Click("#rotate")
	p.awaitText("#fate", "spaceship, period 4, moving (-1, 1)")
	p.Click("#undo")
	p.awaitCommand("'bo$2bo$3o!'")
	p.checkExport("life.gif")

	p.pick("tool", "lwss")
	p.Await(query("#editor")+".dataset.tool", "lwss")
	p.drag(x-8*cell, y-6*cell, 0, 0)
	p.awaitPart("#facts", "14 cells")
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x-8*cell, y+3*cell))
	p.awaitReady()
	p.Screenshot("drawing")
	p.pick("tool", "eraser")
	p.drag(x, y, 2*cell, 0)
	p.awaitPart("#facts", "11 cells")

	p.Open(p.address)
	p.Await(query("#editor")+".ariaBusy", "false")
	name, rle := p.Download("#save-rle")
	must(t, os.WriteFile(filepath.Join(p.folder, name), rle, 0o666))
	if info := p.shell(t, "lifegif info --json "+name); !strings.Contains(info, `"population":11`) {
		t.Errorf("%s is %s", rle, info)
	}
}

func TestDrawingOnASoupKeepsItsBoardAndRule(t *testing.T) {
	p := open(t, start(t, nil, "--seed", "3", "--board", "40x30", "--rule", "HighLife", "-n", "10"), reducedMotion)
	before := p.shell(t, "lifegif convert --seed 3 --board 40x30 --format csv")
	p.openPaper()
	p.Run(query("#editor") + ".focus()")
	p.Press(" ")
	p.awaitPart("#needs", "drawing-")
	p.Screenshot("drawing-on-a-soup")
	name, rle := p.Download("#needs a")
	must(t, os.WriteFile(filepath.Join(p.folder, name), rle, 0o666))
	want := []byte(before)
	want[15*80+20*2] ^= 1
	if after := p.shell(t, "lifegif convert --format csv "+name); after != string(want) || !bytes.Contains(rle, []byte("B36/S23:T40,30")) {
		t.Errorf("more than the middle cell changed:\n%s", rle)
	}
	p.checkExport(strings.TrimSuffix(name, "rle") + "gif")
}

func TestOtherSeeds(t *testing.T) {
	s := start(t, map[string]string{
		"my seed.csv": "0,1,0\n0,1,0\n0,1,0\n", "bad.rle": "x = 3, y = 3\nb?o!",
		"Stay.rule": "@RULE Stay\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,1,1,1,1\n",
	}, "-n", "40")
	p := open(t, s)
	p.pick("tab", "words")
	p.enter("#words", "Good\rday")
	p.awaitCommand(`--text 'Good\nday' -n 40`)
	p.checkExport("good-day.gif")
	p.Screenshot("words")

	p.pick("tab", "soup")
	p.awaitText("#dice", "Roll a soup")
	p.Click("#dice")
	p.awaitPart("#name", "soup-")
	first := evaluate[string](p, query("#flag-seed")+".value")
	p.Click("#dice")
	p.Await(query("#name")+".textContent === 'soup-"+first+"'", "false")
	p.awaitReady()
	p.Screenshot("soup")
	p.pick("tab", "words")
	p.Screenshot("words-set-aside")
	p.Click("#use-words")
	p.awaitCommand(`--text 'Good\nday' -n 40`)

	p.pick("tab", "file")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{filepath.Join(s.folder, "my seed.csv")}))
	p.awaitCommand("'my seed.csv' -n 40")
	p.checkExport("my seed.gif")
	p.Screenshot("file")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{filepath.Join(s.folder, "bad.rle")}))
	p.Await(query("#error")+".textContent.startsWith('bad.rle:2:2: ')", "true")

	p.enter("#paste", "#N <i>Toad\rx = 4, y = 2\rb3o$3o!")
	p.awaitText("#name", "<i>Toad")
	p.drop("dropped.cells", "OO\nOO")
	p.awaitCommand("dropped.cells -n 40")
	p.awaitText("#fate", "still life")

	// A pattern waits for the file of its rule.
	p.enter("#paste", "x = 1, y = 1, rule = Stay\ro!")
	p.awaitPart("#error", "; drop Stay.rule on the page")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{filepath.Join(s.folder, "Stay.rule")}))
	p.awaitPart("#facts", "1 cell · Stay")
	p.awaitPart("#needs", ".txt Stay.rule")
}

func TestWordsBuiltByGliders(t *testing.T) {
	p := open(t, start(t, nil, "--text", "Hi"), reducedMotion)
	p.Click("#flag-assemble")
	p.awaitCommand("--text Hi --assemble")
	p.awaitReady()
	p.Run(query("#scrub") + ".focus()")
	p.Press(kb.End)
	p.checkExport("hi.gif")
	p.Screenshot("assembled")

	// One draws on the target, and not on the fleet.
	p.openPaper()
	p.Click("#flip")
	p.awaitPart("#command", "!' --assemble")
	p.awaitReady()
	p.Screenshot("drawing-a-target")
}

func TestDragAndWheelSetTheView(t *testing.T) {
	p := open(t, start(t, nil, "pulsar", "--view", "0,0,20,20", "--size", "400x400"), reducedMotion)
	settle := func(view string) {
		t.Helper()
		p.awaitPart("#command", view)
		p.Await(query("#picture")+".style.transform", "")
	}
	x, y := p.middle("#screen")
	side := evaluate[float64](p, query("#screen")+".clientWidth")
	p.drag(x, y, side/4, -side/10)
	settle("--view=-5,2,20,20")
	_, err := chromedp.Call(p.Context, input.DispatchMouseEvent,
		input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaX: 1, DeltaY: 300})
	must(t, err)
	settle("--view=-15,-8,40,40")
	p.Press(kb.ArrowRight)
	settle("--view=-10,-8,40,40")
	p.Click("#reset-view")
	p.awaitCommand("pulsar --size 400x400")

	// A view takes the camera's place, and gives it back.
	p.Run("document.querySelectorAll('details').forEach(d => d.open = true)")
	p.pick("camera", "zoom")
	p.awaitCommand("pulsar --size 400x400 --camera zoom")
	p.drag(x, y, side/4, 0)
	settle("--view")
	p.Click("#reset-view")
	p.awaitCommand("pulsar --size 400x400 --camera zoom")
}

// livePixels tells where the picture has live cells, as the middle and the size of their bounds.
func (p page) livePixels() [4]float64 {
	p.t.Helper()
	p.awaitReady()
	p.Await(query("#picture")+".style.transform", "")
	return evaluate[[4]float64](p, `(({ width, height }) => {
		const pen = new OffscreenCanvas(width, height).getContext("2d"), xs = [], ys = [];
		pen.drawImage(picture, 0, 0);
		pen.getImageData(0, 0, width, height).data.forEach((n, i) => i % 4 || n < 128 || (xs.push(i / 4 % width), ys.push(Math.floor(i / 4 / width))));
		const [x, y] = [xs, ys].map(list => [Math.min(...list), Math.max(...list)]);
		return [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, x[1] - x[0], y[1] - y[0]];
	})(picture)`)
}

func TestADragMovesTheFrameThatIsOnShow(t *testing.T) {
	for _, flags := range []string{"glider --view=-9,-9,20,20 --end-view 0,0,20,20 -n 40 --on-cycle continue", "3o$3o$3o! --rule B/S0123456H --view=-5,-8,13,18"} {
		t.Run(flags, func(t *testing.T) {
			p := open(t, start(t, nil, strings.Fields(flags+" --size 200x200 --palette mono")...), reducedMotion)
			p.Run(query("#scrub") + ".focus(); picture.addEventListener('drawn', () => window.moved = true)")
			if strings.HasPrefix(flags, "glider") {
				p.Press(kb.End)
				p.Await("window.moved", "true")
			}
			before, command := p.livePixels(), evaluate[string](p, query("#command")+".textContent")
			x, y := p.middle("#screen")
			side := evaluate[float64](p, query("#screen")+".clientWidth")
			p.drag(x, y, side/5, -side/5)
			p.Await(query("#command")+".textContent === `"+command+"`", "false")
			after := p.livePixels()
			for i, by := range []float64{40, -40, 0, 0} {
				if math.Abs(after[i]-before[i]-by) > []float64{8, 8, 2, 2}[i] { // a view is in whole cells
					t.Fatalf("the cells went from %v to %v", before, after)
				}
			}
		})
	}
}

func TestEveryNotchOfTheWheelZooms(t *testing.T) {
	p := open(t, start(t, nil, "block", "--view", "0,0,60,60", "--size", "120x120"), reducedMotion)
	x, y := p.middle("#screen")
	for _, notch := range []struct {
		by   float64
		side string
	}{{-100, "40,40"}, {100, "60,60"}, {100, "120,120"}, {100, "240,240"}, {-100, "120,120"}} {
		_, err := chromedp.Call(p.Context, input.DispatchMouseEvent,
			input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaX: 1, DeltaY: notch.by})
		must(t, err)
		p.Await(query("#command")+".textContent.split(',').slice(2)", notch.side)
		p.Await(query("#picture")+".style.transform", "")
	}
}

func TestVideoInANarrowWindow(t *testing.T) {
	testtool.Need(t, "ffmpeg")
	p := open(t, start(t, nil, "pi-heptomino", "--for", "reels", "--duration", "1s", "--palette", "ocean"))
	p.awaitPart("#notes", "reels takes at least 3s")
	p.Screenshot("reel")
	for _, width := range []int64{900, 390} {
		p.Resize(width, 800)
		p.Await("document.documentElement.scrollWidth <= innerWidth", "true")
		p.Await("['#export', '#screen', '#command', '#copy'].every(s => (b => b.top >= 0 && b.bottom <= innerHeight && b.right <= innerWidth)"+
			"(document.querySelector(s).getBoundingClientRect()))", "true")
		p.Screenshot(fmt.Sprint("narrow-", width))
	}
	p.checkExport("pi-heptomino.mp4")
}

func TestLightSoundAndAFont(t *testing.T) {
	testtool.Need(t, "ffmpeg")
	s := start(t, map[string]string{"mono.ttf": string(gomono.TTF)}, "r-pentomino", "--duration", "1s", "--size", "180x320", "--caption", "Five")
	s.shell(t, "ffmpeg -f lavfi -i sine=d=0.3 'my song.wav'")
	const opening = "r-pentomino --duration 1s --size 180x320 --caption Five"
	p := open(t, s, reducedMotion)

	// A GIF has no sound, so asking for some makes a video.
	p.pick("sound", "life")
	p.awaitCommand(opening + " --format mp4 --sound life")
	p.Await(query("#listen")+".checkVisibility() && "+query("#listen")+".ariaPressed", "false")
	p.Run(`{ const { start } = AudioBufferSourceNode.prototype;
		AudioBufferSourceNode.prototype.start = function (...when) { window.heard = this.buffer; start.apply(this, when) } }`)
	p.Click("#play")
	p.Await(query("#scrub")+".valueAsNumber > 0.3 && window.heard", "undefined")
	p.Click("#listen")
	p.Await("[heard.duration, heard.getChannelData(1).some(n => n > 0.01)]", "1,true")
	p.Screenshot("listening")
	p.Click("#play")
	p.checkExport("r-pentomino.mp4")
	p.pick("sound", "")
	p.awaitCommand(opening)

	p.pick("for", "reels")
	p.Await(query("#flag-glow")+".valueAsNumber > 0", "true")
	p.pick("direction", "bounce")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("[data-flag=sound] [type=file]"), []string{filepath.Join(s.folder, "my song.wav")}))
	p.awaitPart("#command", "--sound 'my song.wav'")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{filepath.Join(s.folder, "mono.ttf")}))
	p.awaitPart("#command", "--font mono.ttf")
	p.awaitText("#needs", "Run it in a folder that has my song.wav mono.ttf")
	p.checkExport("r-pentomino.mp4")
	p.Screenshot("sound")

	// An error goes when another try succeeds.
	p.Run(`{ const { fetch } = window; window.fetch = async () => (window.fetch = fetch, new Response("no room", { status: 500 })) }`)
	p.Click("#save-film")
	p.awaitText("#error", "no room")
	p.Download("#save-film")
	p.awaitText("#error", "")
}

func TestAnExportCanBeCancelled(t *testing.T) {
	s := start(t, nil, "pulsar")
	p := open(t, s, reducedMotion)
	p.Run("document.querySelectorAll('details').forEach(d => d.open = true)")
	p.pick("on-cycle", "continue")
	p.enter("#flag-generations", "1e6")
	p.awaitPart("#facts", "1,000,000 frames")
	x, y := p.middle("#export")
	p.Do(chromedp.MouseClickXY(x+30, y), chromedp.MouseClickXY(x+30, y, chromedp.ClickCount(2)))
	p.Await(query("#progress")+".value > 0 && "+query("#export")+".hidden", "true")
	p.Screenshot("exporting")
	p.Click("#cancel")
	p.Await(query("#export")+".hidden", "false")
	p.awaitText("#error", "")
	p.awaitText("#result", "The export was cancelled.")
	eventually(t, "the unfinished export is removed", func() bool {
		left, _ := filepath.Glob(filepath.Join(s.temp, "*", "export-*"))
		return len(left) == 0
	})
}

// BenchmarkChange measures the time from a click on a palette to its first picture,
// and the processor time that the server spends on each.
func BenchmarkChange(b *testing.B) {
	for _, flags := range []string{
		"gosper-gun", "acorn", "--seed=1", "--text=Hello", "--text=Hello --assemble", "--text=Hello --direction=reverse",
		"gosper-gun --glow=0.5", "acorn --for=reels", "--seed=1 --for=reels",
		"gosper-gun --look=stack", "gosper-gun --look=liquid", "gosper-gun --look=stack --format=mp4",
	} {
		b.Run(flags, func(b *testing.B) {
			s := start(b, nil, strings.Fields(flags)...)
			browser := testtool.NewBrowser(b, reducedMotion)
			browser.Open(s.address)
			p := page{browser, s, b}
			p.Await("['loading', 'ready'].includes(document.body.dataset.state)", "true")
			for b.Loop() {
				evaluate[bool](p, "new Promise(done => {"+query("#picture")+".addEventListener('drawn', () => done(true), { once: true });"+
					query("[name=palette]:not(:checked)")+".click() })")
			}
			browser.Open("about:blank")
			must(b, s.process.Process.Kill())
			state, err := s.process.Process.Wait()
			must(b, err)
			b.ReportMetric(float64((state.UserTime()+state.SystemTime()).Milliseconds())/float64(b.N+1), "cpu-ms/op")
		})
	}
}
