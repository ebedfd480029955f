package studio_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
	"github.com/lifegif/lifegif/sim"
	"github.com/lifegif/lifegif/sim/seed"
)

// paperCell is the side of a small drawing's cells, in pixels.
const paperCell = 24

// drawBlinker clears the paper, draws three cells in a row, and returns the middle of the first.
func (p page) drawBlinker() (x, y float64) {
	p.t.Helper()
	p.openPaper()
	p.Click("#clear")
	x, y = p.middle("#editor")
	x, y = x+paperCell/2, y+paperCell/2
	p.drag(x, y, 2*paperCell, 0)
	p.awaitCommand("'3o!'")
	return x, y
}

func (p page) openPaper() {
	p.t.Helper()
	p.pick("tab", "draw")
	p.Await(query("#editor")+".ariaBusy", "false")
}

func (p page) drop(name, content string) {
	p.t.Helper()
	p.Run(fmt.Sprintf(`{ const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([%q], %q));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true })) }`, content, name))
}

func readRLE(t *testing.T, text []byte) seed.Seed {
	t.Helper()
	s, err := seed.Read(bytes.NewReader(text), seed.Options{Name: "saved.rle"})
	must(t, err)
	return s
}

func TestEachTabKeepsItsOwnWork(t *testing.T) {
	first := open(t, start(t, nil, "block"), reducedMotion)
	second := page{first.NewTab(), first.server, t}
	second.Open(first.address)
	second.awaitReady() // or it might start from the drawing
	first.Front()
	first.drawBlinker()
	second.Front()
	second.pick("pattern", "glider")
	second.awaitCommand("glider")

	first.Front()
	first.Do(chromedp.Reload())
	first.awaitCommand("'3o!'")
	first.Click("#undo")
	first.awaitCommand("'!'")
	first.Click("#redo")

	third := page{first.NewTab(), first.server, t}
	third.Open(first.address)
	third.awaitCommand("'3o!'")

	// A history too large to store keeps the steps about the present one.
	third.Await(`await import("./storage.js").then(({ store, restore }) => {
		store({ history: Array.from({ length: 100 }, (_, n) => ({ n, drawing: "o".repeat(150_000) })), at: 70, page: {} });
		const { history, at } = restore();
		return [history[at - 5].n, history[at].n, history[at + 5].n, history.length < 100];
	})`, "65,70,75,true")
}

func TestOnlyASeedThatCanBeReadReplacesADrawing(t *testing.T) {
	testtool.Need(t, "ffmpeg")
	p := open(t, start(t, nil, "block"), reducedMotion)
	p.drawBlinker()
	p.Run(query("[name=tab]:checked") + ".focus()")
	p.Press(strings.Repeat(kb.ArrowRight, 3)) // past Words and Soup
	p.Run(query("#paste") + `.focus(); document.execCommand("insertText", false, "x = 3, y = 3\nb?o!")`)
	p.awaitPart("#error", ":2:2: ")
	p.Screenshot("refused")
	for _, c := range [][3]string{
		{"noise.png", "GIF89a", "noise.png"}, {"song.wav", "RIFF", `"song.wav"`}, {"film.toml", "[[scene]]\npattern = 'acorn'", "film.toml is a film"},
		{"odd.rle", "x = 1, y = 1, rule = Unheard\no!", "drop Unheard.rule on the page"},
	} {
		p.drop(c[0], c[1])
		p.awaitPart("#error", c[2])
		p.Await(query("#error")+".textContent.includes('lifegif-studio')", "false")
		p.awaitCommand("'3o!'")
	}
	p.Click("#error button")
	p.awaitCommand("odd.rle")
	p.Click("#undo")
	p.awaitText("#error", "")

	p.drop("same.rle", "2o$2o!")
	p.awaitText("#fate", "still life")
	p.drop("same.rle", "bo$2bo$3o!")
	p.awaitPart("#fate", "spaceship")
	p.Click("#undo")
	p.awaitText("#fate", "still life")
	p.Click("#undo")
	p.awaitCommand("'3o!'")

	p.Click("#flag-assemble")
	if _, rle := p.Download("#save-rle"); readRLE(t, rle).Pattern.Population() != 3 {
		t.Errorf("built by gliders, the drawing is saved as %s", rle)
	}
}

func TestASeedTooLargeToDrawOnIsLeftAlone(t *testing.T) {
	p := open(t, start(t, nil, "--seed", "1", "--board", "500x500", "-n", "1"), reducedMotion)
	p.openPaper()
	p.awaitPart("#draw-note", "too large to draw on")
	x, y := p.middle("#editor")
	p.drag(x, y, paperCell, 0)
	p.Press(" r")
	p.Click("#flip")
	p.Await(query("#undo")+".disabled", "true")
}

// With no server at all, this is also the slowest of machines.
func TestADrawingOutlastsTheStudio(t *testing.T) {
	p := open(t, start(t, nil, "block"), reducedMotion)
	x, y := p.drawBlinker()
	p.Run("document.querySelectorAll('details').forEach(d => d.open = true)")
	p.pick("on-cycle", "continue")
	p.enter("#flag-generations", "1e6")
	p.awaitPart("#facts", "1,000,000 frames")
	p.Click("#export")
	p.Await(query("#progress")+".value > 0", "true")
	p.ExpectOffline()
	p.stop(t)
	p.Await(query("#export")+".hidden", "false")
	p.awaitPart("#error", "The studio has stopped")

	// Each of these moves the drawing's corner, which must not move the paper.
	p.drag(x-3*paperCell, y-2*paperCell, 0, 0)
	p.drag(x-5*paperCell, y-4*paperCell, 0, 0)
	p.Click("#undo")
	p.pick("palette", "neon")
	p.Await(query("#editor")+".ariaBusy", "false")
	p.drag(x, y-2*paperCell, 0, 0)
	p.Screenshot("stopped")
	if _, rle := p.Download("#save-rle"); string(rle) != "x = 6, y = 3, rule = B3/S23\no2bo2$3b3o!\n" {
		t.Errorf("it saved %s", rle)
	}
}

func TestThePageWritesTheRLEThatLifegifDoes(t *testing.T) {
	p, rng := open(t, start(t, nil, "block"), reducedMotion), rand.New(rand.NewPCG(1, 2))
	for _, rule := range []string{"B3/S23", "B36/S23:T61,40", "B3/S23:K64*,41", "B3/S23:T0,45", "B2/S/3", "WireWorld", "B013/S2"} {
		var want seed.Seed
		want.OddStart = strings.HasPrefix(rule, "B0")
		var err error
		want.Rule, want.Board, err = sim.ParseRule(rule)
		must(t, err)
		var live []sim.Point
		for range 400 {
			live = append(live, sim.Point{X: 3 + rng.Int64N(50), Y: 2 + rng.Int64N(30)/3*3})
		}
		want.Pattern = sim.NewPattern(live...)
		var given, again strings.Builder
		_, err = seed.Write(&given, want, seed.RLE)
		must(t, err)
		written := evaluate[string](p, fmt.Sprintf(`(async () => {
			const { paper } = await (await import("./server.js")).ask("cells", { drawing: %q });
			return (await import("./rle.js")).toRLE(paper.cells.reverse(), paper);
		})()`, given.String()))
		_, err = seed.Write(&again, readRLE(t, []byte(written)), seed.RLE)
		if err != nil || again.String() != given.String() {
			t.Errorf("%s: the page wrote\n%sfor\n%s%v", rule, written, &given, err)
		}
	}
}

func TestTouch(t *testing.T) {
	p := open(t, start(t, nil, "block"), reducedMotion)
	p.Do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.openPaper()
	p.Click("#clear")
	p.awaitCommand("'!'")
	x, y := p.middle("#editor")
	x, y = x+paperCell/2, y-paperCell/2
	type fingers = [][2]float64
	p.Touch(fingers{{x, y}}, fingers{{x + 2*paperCell, y}})
	p.awaitCommand("'3o!'")

	// A pinch about the first cell doubles the paper and draws nothing. Nor does a tap on the preview.
	p.Touch(fingers{{x - 40, y}}, fingers{{x - 40, y}, {x + 40, y}}, fingers{{x - 80, y}, {x + 80, y}})
	previewX, previewY := p.middle("#screen")
	p.Touch(fingers{{previewX, previewY}})
	p.Await(query("#play")+".ariaLabel", "Pause")
	p.Touch(fingers{{x, y - 2*paperCell}})
	p.awaitCommand("'o$3o!'")

	// A stamp shows before it is placed, and lands where the finger lifts.
	picture := query("#editor") + ".toDataURL()"
	p.Run("window.before = " + picture)
	p.pick("tool", "block")
	p.Await(picture+" === before", "false")
	p.Await("scrollY > 0 && (b => document.elementFromPoint(b.x + 9, b.y + 9)?.closest('button')?.id)("+query("#undo")+".getBoundingClientRect())", "undo")
	p.Screenshot("touch")
	x, y = p.middle("#editor")
	p.Touch(fingers{{x, y}}, fingers{{x - 3*2*paperCell + paperCell/2, y - paperCell/2}})
	p.awaitCommand("'2o2bo$2o2b3o!'")
}

func TestTheStudioInFirefox(t *testing.T) {
	f := testtool.NewFirefox(t)
	s := start(t, nil, "block")
	command := query("#command") + ".textContent"
	f.Open(s.address)
	f.Await("document.body.dataset.state", "ready")
	f.Click("[name=tab][value=draw]")
	f.Await(query("#editor")+".ariaBusy", "false")
	f.Click("#clear")
	f.Drag("#editor", paperCell/2, paperCell/2, 5*paperCell/2, paperCell/2)
	f.Click("[name=palette][value=neon]")
	f.Type("#flag-caption", "Hi")
	const want = "lifegif render '3o!' --palette neon --caption Hi"
	f.Await(command, want)
	f.Reload()
	f.Await(command, want)
	f.Await(query("#scrub")+".valueAsNumber > 0 && "+query("#picture")+".width !== 300", "true")
	f.Screenshot("firefox")

	name, exported := f.Download("#export")
	s.shell(t, want)
	if written, err := os.ReadFile(filepath.Join(s.folder, name)); err != nil || !bytes.Equal(exported, written) {
		t.Errorf("the export %s is not what the command writes; %v", name, err)
	}
}
