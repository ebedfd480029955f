package gallery

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

const (
	hostileName = `<script>console.error("ran")</script><img src=x onerror="console.error(1)">`
	shownNames  = `[...document.querySelectorAll("#cards h2")].map((h) => h.textContent).join()`
)

// tab is a browser that shows the page in site.
type tab struct{ testtool.Browser }

func openPage(t *testing.T, switches ...string) tab {
	b := tab{testtool.NewBrowser(t, switches...)}
	page, err := filepath.Abs("site/index.html")
	must(t, err)
	b.Open("file://" + filepath.ToSlash(page))
	return b
}

func (b tab) search(words string) {
	b.Press("/")
	b.Await(`document.activeElement.id`, "search")
	b.Run(`$("search").select()`)
	b.Press(words)
}

func (b tab) awaitPictures(extension string) {
	b.Await(`[...document.images].every((i) => i.naturalWidth > 0 && i.alt && i.currentSrc.endsWith("`+extension+`"))`, "true")
}

func TestThePageInChromium(t *testing.T) {
	workIn(t, tree{"in/ζ #1?.rle": "#N " + hostileName + "\n#O \"><b>\n#C </script> javascript:alert(1) www.example.com/a.\n" + block})
	build(t, options("in", "glider", "pulsar", "lwss", "blinker"))
	b := openPage(t)
	b.Await(shownNames, hostileName+",Blinker,Glider,Lightweight spaceship,Pulsar")
	b.awaitPictures(".gif")

	b.search("PULS")
	b.Await(shownNames, "Pulsar")
	b.Press("x")
	b.Await(`$("count").textContent`, "0 of 5 patterns")
	b.Click("#none button")
	b.search("c/4")
	b.Await(shownNames, "Glider")
	b.Press(kb.Backspace + kb.Backspace + kb.Backspace)
	b.Click(`label[data-kind=spaceship]`)
	b.Await(shownNames, "Glider,Lightweight spaceship")
	b.Run(`$("sort").focus()`)
	b.Press("F") // Fastest
	b.Await(shownNames, "Lightweight spaceship,Glider")

	b.Click(`[data-id=glider] a`)
	b.Await(`[view.open, $("view-name").textContent, location.hash]`, "true,Glider,#glider")
	b.Await(`$("view-rle").textContent.includes("rule = B3/S23") && $("view-command").textContent.startsWith("lifegif glider ")`, "true")
	b.awaitPictures(".gif")
	b.Click(`[data-copies=view-rle]`)
	b.Await(`document.querySelector("[data-copies=view-rle]").textContent`, "Copied")
	b.Press(kb.ArrowLeft)
	b.Await(`$("view-name").textContent`, "Lightweight spaceship")
	b.Press(kb.Escape)
	b.Await(`[view.open, document.activeElement.parentNode.dataset.id, location.hash]`, "false,lwss,")
	b.Press(kb.ArrowRight + kb.Enter)
	b.Await(`[view.open, $("view-name").textContent]`, "true,Glider")

	b.Run(`location.hash = "ζ-1"`)
	b.Await(`$("view-name").textContent`, hostileName)
	b.Await(`$("view-rle").textContent.includes("2o$2o!")`, "true")
	b.Await(`[...$("view-about").children].map((a) => a.href)`, "https://www.example.com/a")
	b.Click("#close")
	b.Click("#pause")
	b.awaitPictures(".png")

	b.Do(chromedp.EmulateViewport(320, 640))
	b.Await(`document.documentElement.scrollWidth <= innerWidth`, "true")
}

func TestALargePageWithReducedMotion(t *testing.T) {
	workIn(t, nil)
	_, m := build(t, options("glider"))
	for i := range 4999 {
		c := m.Patterns[0]
		c.Name = fmt.Sprint("Ship ", i)
		if i == 100 {
			c.Name = "</noscript>" + hostileName
		}
		m.Patterns = append(m.Patterns, c)
	}
	html, err := renderPage(m, "#000000")
	must(t, err)
	tree{"site/index.html": string(html)}.write(t)

	b := openPage(t, "force-prefers-reduced-motion")
	b.Await(`[$("count").textContent, list.children.length]`, "5,000 patterns,60")
	b.Await(`document.images[0].currentSrc.endsWith("posters/glider.png")`, "true")
	b.Await(`(scrollTo(0, 1e6), list.children.length > 60)`, "true")
	b.search("4998")
	b.Await(shownNames, "Ship 4998")
	b.Await(`document.images[0].naturalWidth`, "320")
	b.search("noscript")
	b.Await(shownNames, "</noscript>"+hostileName)
}
