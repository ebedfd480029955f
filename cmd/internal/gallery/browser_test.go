package gallery

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

const (
	hostileName = `<script>console.error("ran")</script><img src=x onerror="console.error(1)">`
	shownNames  = `[...document.querySelectorAll("#cards h2")].map((h) => h.textContent)`
	shownIDs    = `[...$("cards").children].map((li) => li.dataset.id)`
	chips       = `[...controls.querySelectorAll("[data-kind]")].map((chip) => chip.textContent)`
	openCard    = `[view.open && $("view-name").textContent, location.search + location.hash, document.title]`
)

// tab is a browser that shows the page in site.
type tab struct {
	testtool.Browser
	page string
}

func openPage(t *testing.T, switches ...string) tab {
	page, err := filepath.Abs("site/index.html")
	must(t, err)
	b := tab{testtool.NewBrowser(t, switches...), "file://" + filepath.ToSlash(page)}
	b.Open(b.page)
	return b
}

// search types over the last search, as "/" selects it.
func (b tab) search(words string) {
	b.Run(`document.activeElement.blur()`)
	b.Press("/" + words)
	b.Await(`$("search").value`, words)
}

// travel goes back or forward in the history, once the script that asks for it has returned.
func (b tab) travel(steps int) { b.Run(fmt.Sprintf(`setTimeout(() => history.go(%d), 50)`, steps)) }

func (b tab) awaitPictures(within, extension string) {
	b.Await(`[...document.querySelectorAll("`+within+` img")].map((i) => i.naturalWidth > 0 && i.alt && i.currentSrc.slice(-4))
		.reduce((a, b) => a === b && a)`, extension)
}

func TestThePageInChromium(t *testing.T) {
	workIn(t, tree{"in/ζ #1?.rle": "#N " + hostileName + "\n#O \"><b>\n#C </script> javascript:alert(1) www.example.com/a.\n" +
		"#C (See https://example.com/b), [www.example.com/c] or\n#C else (https://example.com/(2,1)c/6_(ship)).\n" + block})
	_, m := build(t, options("in", "glider", "pulsar", "lwss", "blinker"))
	b := openPage(t)
	b.Await(shownNames, hostileName+",Blinker,Glider,Lightweight spaceship,Pulsar")
	b.awaitPictures("#cards", ".gif")

	b.search("PULSx")
	b.Await(`$("count").textContent`, "0 of 5 patterns")
	b.search("puls")
	b.Await(chips, "Still lifes 0,Oscillators 1,Spaceships 0")
	b.search("PULSx")
	b.Click("#none button")
	b.Await(chips, "Still lifes 1,Oscillators 2,Spaceships 2")
	b.Click(`label[data-kind=spaceship]`)
	b.Await(shownIDs, "glider,lwss")
	b.Run(`$("sort").focus()`)
	b.Press("F") // Fastest
	b.Await(shownIDs, "lwss,glider")

	b.Click(`[data-id=glider] a`)
	b.Await(`$("view-rle").textContent.includes("rule = B3/S23")`, "true")
	b.Await(`(getSelection().selectAllChildren($("view-command")), getSelection())`, m.Patterns[1].Command)
	b.awaitPictures("#view", ".gif")
	b.Click("#view-pause")
	b.awaitPictures("#view", ".png")
	b.awaitPictures("#cards", ".gif")

	b.Click(`[data-copies=view-rle]`)
	b.Await(`document.activeElement.textContent`, "Copied")
	b.Run(`clearTimeout(document.activeElement.timer)`) // so that only the next card can put the label back
	b.Press(kb.ArrowLeft)
	b.Await(`[$("view-rle").textContent.includes("Lightweight"), document.activeElement.textContent]`, "true,Copy")
	b.awaitPictures("#view", ".png")
	b.Press(kb.Escape)
	b.Await(`[view.open, document.activeElement.parentNode.dataset.id, location.hash]`, "false,lwss,")
	b.Press(kb.ArrowRight + kb.Enter)
	b.Await(`[view.open, $("view-name").textContent]`, "true,Glider")

	b.Run(`location.hash = "ζ-1"`)
	b.Await(openCard, hostileName+",?sort=-speed#%CE%B6-1,"+hostileName+" · Test")
	b.Await(`$("view-rle").textContent.includes("2o$2o!")`, "true")
	b.Await(`[...$("view-about").querySelectorAll("a")].map((a) => a.href).join(" ")`,
		"https://www.example.com/a https://example.com/b https://www.example.com/c https://example.com/(2,1)c/6_(ship)")
	b.Await(`$("view-about").children.length`, "2")
	b.Run(`$("view-about").querySelector("a").focus()`)
	b.Press(kb.ArrowRight)
	b.Await(`document.activeElement.id`, "view-text")
	b.Click("#close")
	b.Click("#pause")
	b.awaitPictures("#cards", ".png")
	b.Do(chromedp.Reload())
	b.awaitPictures("#cards", ".png")
}

func TestTheAddressHoldsWhatIsOnShow(t *testing.T) {
	workIn(t, nil)
	build(t, options("glider", "pulsar", "lwss", "blinker"))
	b := openPage(t)
	const (
		query = "?q=p4&kind=spaceship&sort=-speed"
		state = `[$("search").value, controls.elements.kind.value, $("sort").value, ` + shownIDs + `]`
		want  = "p4,spaceship,-speed,lwss,glider"
	)
	b.search("p4")
	b.Click(`label[data-kind=spaceship]`)
	b.Run(`$("sort").focus()`)
	b.Press("F")
	b.Await(openCard, "false,"+query+",Test")
	b.Do(chromedp.Reload())
	b.Await(state, want)
	b.Click("footer p:last-child a")
	b.Await(`document.contentType`, "image/png")
	b.travel(-1)
	b.Await(state, want)

	b.Click(`[data-id=lwss] a`)
	b.Click("#next")
	b.Await(openCard, "Glider,"+query+"#glider,Glider · Test")
	b.travel(-1)
	b.Await(openCard, "false,"+query+",Test")
	b.Await(`document.activeElement.parentNode.dataset.id`, "glider")
	b.travel(1)
	b.Await(openCard, "Glider,"+query+"#glider,Glider · Test")
	b.Do(chromedp.Reload())
	b.Click("#close")
	b.Await(openCard, "false,"+query+",Test")
	b.travel(-1) // the filters and the card have left no steps behind
	b.Await(`location.href`, "about:blank")

	b.Open(b.page + "?kind=nothing&sort=nothing#Pulsar")
	b.Await(openCard+"[0]", "Pulsar")
	b.Press(kb.Escape)
	b.Await(openCard, "false,,Test")
	b.Await(state, ",,name,blinker,glider,lwss,pulsar")

	const notice = `$("unknown").checkVisibility() && $("unknown").firstChild.textContent`
	b.Open(b.page + "?kind=spaceship#100%")
	b.Await(notice, "This gallery has no pattern called “100%”.")
	b.Run(`location.hash = "puls"`)
	b.Await(notice, "This gallery has no pattern called “puls”.")
	b.Click("#unknown button")
	b.Await(`[`+notice+`, location.search, `+shownIDs+`]`, "false,?q=puls,pulsar")
}

func TestACardClosesOnlyWhenAsked(t *testing.T) {
	workIn(t, nil)
	build(t, options("glider", "block"))
	b := openPage(t, "force-prefers-reduced-motion")
	click := func(x, y float64, count int) { b.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(count))) }
	click(60, 300, 1) // on the first card, and outside the larger view
	click(60, 300, 2)
	b.Await(openCard+"[0]", "Block")
	click(60, 300, 1)
	b.Await(openCard, "false,,Test")

	// Each close asks for a step back, and the next may come before the browser has taken it.
	b.Run(`for (let i = 0; i < 5; i++) { document.activeElement.click(); view.close(); view.onclose() } document.activeElement.click()`)
	b.Await(`await new Promise((done) => setTimeout(() => done(`+openCard+`), 300))`, "Block,#block,Block · Test")
	b.Press(kb.Escape + strings.Repeat(kb.Enter+kb.Escape, 5))
	b.Await(openCard, "false,,Test")

	b.Resize(390, 1600)
	b.Click("#cards a")
	b.Await(`document.elementFromPoint(200, 1590).id`, "view")
	click(200, 1590, 1)
	b.Await(openCard+"[0]", "Block")
}

func TestThePageInFirefox(t *testing.T) {
	workIn(t, nil)
	build(t, options("glider", "pulsar", "lwss", "blinker"))
	page, err := filepath.Abs("site/index.html")
	must(t, err)
	// Firefox runs a test's scripts apart from the page's, so these cannot use its names.
	const viewed = `document.querySelector("dialog[open] h2")?.textContent + location.hash`
	f := testtool.NewFirefox(t)
	f.Open("file://" + filepath.ToSlash(page))
	f.Type("#search", "spaceships")
	f.Await(shownNames, "Glider,Lightweight spaceship")
	f.Click("[data-id=glider] a")
	f.Await(`document.querySelector("#view-rle").textContent.includes("bo$2bo$3o!")`, "true")
	f.Click("#next")
	f.Await(viewed, "Lightweight spaceship#lwss")
	f.Await(`document.querySelector("#view img").naturalWidth`, "320")
	f.Screenshot("gallery-firefox")
	f.Click("#close")
	f.Await(viewed, "undefined")
	f.Reload()
	f.Await(shownNames, "Glider,Lightweight spaceship")
}

func TestAServedPageGivesDownloads(t *testing.T) {
	workIn(t, nil)
	build(t, options("glider"))
	server := httptest.NewServer(http.FileServer(http.Dir("site")))
	t.Cleanup(server.Close)
	b := testtool.NewBrowser(t)
	b.Open(server.URL + "/#glider")
	b.Await(`[$("save-animation").textContent, $("save-rle").ariaDisabled]`, "Download GIF,false")
	if name, content := b.Download("#save-animation"); name != "glider.gif" || string(content) != readTree(t, "site")["cards/glider.gif"] {
		t.Errorf("saved %d bytes as %s", len(content), name)
	}
	if name, content := b.Download("#save-rle"); name != "glider.rle" || !strings.Contains(string(content), "rule = B3/S23") {
		t.Errorf("saved %q as %s", content, name)
	}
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

	// Closing a card that was turned to shows its place in the list.
	b.Click("#cards a")
	b.Press(strings.Repeat(kb.ArrowRight, 30) + kb.Escape)
	b.Await(`[location.hash, document.activeElement.parentNode === list.children[30]]`, ",true")
	b.Await(`await new Promise((done) => setTimeout(() => done(scrollY > innerHeight), 200))`, "true")

	// A reload and Back return to the same card.
	const farCard = `Math.abs(list.children[400]?.getBoundingClientRect().top - 200) < 2`
	for _, leave := range []func(){func() { b.Do(chromedp.Reload()) }, func() { b.Open("about:blank"); b.travel(-1) }} {
		b.Run(`focusCard(400)`)
		b.Await(`(scrollBy(0, list.children[400].getBoundingClientRect().top - 200), await new Promise((done) => setTimeout(done, 100)), `+farCard+`)`, "true")
		leave()
		b.Await(farCard, "true")
	}

	b.Run(`scrollTo(0, document.body.scrollHeight)`)
	b.Await(`[list.children.length, document.querySelector("footer").getBoundingClientRect().top < innerHeight]`, "5000,true")
	b.Screenshot("gallery-footer")
	b.search("4998")
	b.Await(shownNames, "Ship 4998")
	b.Await(`document.images[0].naturalWidth`, "320")
	b.search("noscript")
	b.Await(shownNames, "</noscript>"+hostileName)
}
