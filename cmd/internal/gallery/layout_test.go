package gallery

import (
	"fmt"
	"strings"
	"testing"
)

// layoutFaults lists what is off the screen, cut short or too small to press, and each flag that is split between lines.
const layoutFaults = `[...(view.open ? view : document.body).querySelectorAll("*")].filter((e) => {
	if (!e.checkVisibility() || e.closest("svg")) return false;
	const box = e.getBoundingClientRect(), least = innerWidth < 500 ? 44 : 32;
	return box.left < 0 || box.right > innerWidth || e.clientWidth && e.scrollWidth > e.clientWidth + 1 ||
		e.matches("button, select, label, .downloads a, footer a") && Math.min(box.width, box.height) < least ||
		e.matches("#view-command span") && e.textContent.startsWith("--") && box.height > 20;
}).map((e) => e.outerHTML.slice(0, 80))`

func TestThePageFitsEveryWidth(t *testing.T) {
	workIn(t, tree{"in/long.rle": "#N " + strings.Repeat("Long", 20) + "\n#O " + strings.Repeat("Ann Other, ", 6) +
		"\n#C https://example.com/" + strings.Repeat("a", 99) + "\n" + block})
	build(t, options("in", "lwss", "blinker", "gosper-gun", "diehard", "pi-heptomino"))
	b := openPage(t, "force-prefers-reduced-motion")
	for _, width := range []int64{390, 900, 1400} {
		b.Resize(width, 850)
		for name, address := range map[string]string{"list": "?", "none": "?q=nothing#nothing", "card": "?#long", "gun": "?#gosper-gun"} {
			b.Open("about:blank")
			b.Open(b.page + address)
			b.Screenshot(fmt.Sprint("gallery-", name, "-", width))
			b.Await(layoutFaults, "")
		}
	}
}
