package main_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/disintegration/imaging"

	"github.com/lifegif/lifegif/cmd/internal/testtool"
)

// unlike returns the share of pixels that differ by more than some amount in a channel, once multiplied by their alpha.
func unlike(one, other image.Image, by float64) float64 {
	a, b := imaging.Clone(one), imaging.Clone(other)
	if a.Rect != b.Rect {
		return 1
	}
	n := 0
	for i := 0; i < len(a.Pix); i += 4 {
		p, q := a.Pix[i:i+4], b.Pix[i:i+4]
		far := math.Abs(float64(p[3]) - float64(q[3]))
		for c := range 3 {
			far = max(far, math.Abs(float64(p[c])*float64(p[3])-float64(q[c])*float64(q[3]))/255)
		}
		if far > by {
			n++
		}
	}
	return float64(n) / float64(len(a.Pix)/4)
}

func TestAnSVGStillLooksLikeThePNG(t *testing.T) {
	skipIfShort(t)
	// Whole pixels must agree. Soft edges may not, as we blend them in linear light.
	for line, soft := range map[string]bool{
		"gosper-gun --at 1s":            false,
		"glider --at 0.7s":              false,
		"lwss --palette wiki --at 0.5s": false,
		"--seed 1 --board 30x20 --rule /2/3 --grid none --at 0.3s": false,
		"wireworld --at 1s": false,
		"--seed 3 --board 30x20 --color-by origin --transparent --at 1": false,
		"pulsar --shape dot --caption Pulsar --counter --graph --at 0":  true,
		"hex-snowflake --camera fixed --grid lines -n 9 --at 0.5s":      true,
		"r-pentomino -n 30 --frame-rate 60 --tween grow --at 1.09s":     true,
		"glider --strip 3 --explain --palette paper --at 0":             true,
		"film f.toml --at 0.5s": true,
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.write("f.toml", "size = '400x200'\npattern = 'glider'\n[[scene]]\nduration = 1\nlabel = [{text = '<b>&', cell = [1, 1], color = 'teal'}]\npanel = [{}, {palette = 'paper'}]")
			d.lifegif(line + " --format svg -o still.svg")
			d.lifegif(line + " --format svg -o ours.png")
			d.succeed("rsvg-convert", "still.svg", "-o", "theirs.png")
			by, most := 2.0, 0.0
			if soft {
				by, most = 100, 0.002
			}
			if share := unlike(d.picture("ours.png"), d.picture("theirs.png"), by); share > most {
				t.Errorf("%.3f%% of the pixels differ", 100*share)
			}
			if found := regexp.MustCompile(`<(script|text|image|style|font|b)\b|data:`).Find(d.read("still.svg")); found != nil {
				t.Errorf("it holds %s", found)
			}
		})
	}
}

func TestAnSVGIsSmallTaggedAndLimited(t *testing.T) {
	d := newDesk(t)
	d.render("gosper-gun --format svg")
	svg, gif := d.render("gosper-gun --format svg"), d.render("gosper-gun") // the second replaces the first
	if !svg.Seamless || svg.Frames != gif.Frames || svg.Bytes > gif.Bytes {
		t.Errorf("the SVG is %+v, and the GIF %+v", svg, gif)
	}
	before := d.contents()
	d.refused(d.try("lifegif", "glider", "-n", "10001", "--on-cycle", "continue", "-o", "x.svg"), 2, "10000 frames")
	d.refused(d.try("lifegif", "glider", "--sound", "life", "-o", "x.svg"), 2, "cannot hold sound")
	d.refused(d.try("lifegif", "glider", "--strip", "3", "-o", "x.gif"), 2, "one still")
	if !testing.Short() {
		d.refused(d.try("lifegif", "--seed", "1", "--board", "700x700", "-o", "x.svg"), 2, "10 MB")
	}
	d.unchanged(before)
}

func TestAnSVGPlaysInAnImg(t *testing.T) {
	skipIfShort(t)
	const line, frames = "pulsar --cell 8 --fps 2 --format svg", 3
	d := newDesk(t)
	made := d.render(line + " -o loop.svg")
	d.lifegif(line + " --plays 1 -o once.svg")
	var want []image.Image
	for i := range frames {
		d.lifegif(fmt.Sprintf("%s --at %dms -o frame.png", line, 500*i))
		want = append(want, d.picture("frame.png"))
	}
	// watch returns the frames that come up, until there are enough or the time is over.
	watch := func(b testtool.Browser, file string, enough int, patience time.Duration) (seen []int) {
		d.write("page.html", `<body style="margin:0"><img src="`+file+`">`)
		b.Open("file://" + d.path("page.html"))
		for start := time.Now(); len(seen) < enough && time.Since(start) < patience; {
			png, err := chromedp.Run(b.Context, chromedp.CaptureScreenshot())
			d.must(err)
			shot, err := imaging.Decode(bytes.NewReader(png))
			d.must(err)
			img := imaging.Crop(shot, image.Rect(0, 0, made.Width, made.Height))
			frame := slices.IndexFunc(want, func(w image.Image) bool { return unlike(w, img, 2) == 0 })
			if frame < 0 {
				t.Fatalf("%s shows what is none of its frames", file)
			}
			seen = slices.Compact(append(seen, frame))
		}
		return seen
	}
	b := testtool.NewBrowser(t)
	// More changes than it has frames show that it loops.
	if seen := watch(b, "loop.svg", 2*frames, time.Minute); len(seen) < 2*frames || !slices.Contains(seen, 0) || !slices.Contains(seen, 1) || !slices.Contains(seen, 2) {
		t.Errorf("the loop shows the frames %v", seen)
	}
	if seen := watch(b, "once.svg", frames+1, 3*time.Second); !slices.IsSorted(seen) || seen[len(seen)-1] != frames-1 {
		t.Errorf("one play shows the frames %v", seen)
	}
	if seen := watch(testtool.NewBrowser(t, "force-prefers-reduced-motion"), "loop.svg", 2, 2*time.Second); !slices.Equal(seen, []int{0}) {
		t.Errorf("under reduced motion it shows the frames %v", seen)
	}
}
