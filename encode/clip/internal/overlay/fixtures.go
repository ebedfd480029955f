package overlay

import (
	"image"
	"strconv"

	"github.com/lifegif/lifegif/encode/clip/internal/raster"
	"github.com/lifegif/lifegif/sim/seed/typeset"
)

// Figures is what the counter and the graph show in a frame.
type Figures struct {
	Generation, Population int64
	Progress               float64 // from 0 at the first drawn generation to 1 at the last, or at the first again in a loop
	longest                string  // of the counts so far. Type fits that, so as not to pulse with the numbers
}

// After returns f as it follows another frame's figures.
func (f Figures) After(before Figures) Figures {
	f.longest = before.longest
	if count := f.count("  "); len(count) > len(f.longest) {
		f.longest = count
	}
	return f
}

func (f Figures) count(between string) string {
	return "gen " + Grouped(f.Generation) + between + "pop " + Grouped(f.Population)
}

// fixtures is the caption at the top of the safe area, and the counter and the graph at its foot.
type fixtures struct {
	style   Style
	caption *sign
	graph   *graph

	counterSize float64 // of its type, in which the longest count so far fits
	longest     string
}

// counterScale is the counter's size beside smallText.
const counterScale = 0.72

func (s Style) caption() *sign {
	return s.words(s.Caption, s.largeText(), image.Pt(s.Safe.Dx()*19/20, s.Safe.Dy()*2/5), captionColors)
}

// fixtureRoom returns the pixels that the fixtures take from the top and the foot of the picture.
func (s Style) fixtureRoom() (top, foot int) {
	if s.Caption != "" {
		top = s.Safe.Min.Y + s.caption().size.Y + 2*s.margin()
	}
	if s.Counter {
		foot = int(s.smallText() * 2 * counterScale)
	}
	if s.Graph != nil {
		foot += graphSize(s).Y + s.margin()
	}
	if foot > 0 && s.figuresAtTop() {
		return max(top, s.Safe.Min.Y+s.margin()) + foot, 0
	}
	return top, foot
}

// figuresAtTop is for a short safe area, whose foot is in the thick of the picture.
func (s Style) figuresAtTop() bool { return s.Safe.Max.Y < s.Size.Y*3/4 }

func newFixtures(s Style) *fixtures {
	x := &fixtures{style: s}
	if s.Caption != "" {
		x.caption = s.caption()
	}
	if s.Graph != nil {
		x.graph = newGraph(s)
	}
	return x
}

// layOut gives each sign of a frame its place.
func (x *fixtures) layOut(f Figures, put func(*sign, image.Point)) {
	safe, margin := x.style.Safe, x.style.margin()
	top, foot := safe.Min.Y+margin, safe.Max.Y-margin
	stack := func(p *sign, atTop bool) {
		size := p.size
		if atTop {
			put(p, image.Pt((safe.Min.X+safe.Max.X-size.X)/2, top))
			top += size.Y + margin/2
		} else {
			put(p, image.Pt(safe.Min.X+margin, foot-size.Y))
			foot -= size.Y + margin/2
		}
	}
	figuresAtTop := x.style.figuresAtTop()
	if x.caption != nil {
		stack(x.caption, true)
	}
	if x.style.Counter {
		b, colors := x.count(f, safe.Dx()-2*margin), x.style.figureColors()
		stack(plateSign(raster.Plate{Mask: b.Letters(), Radius: min(b.Size.Y/4, margin), Colors: colors}, letters(b, colors.Letters)...), figuresAtTop)
	}
	if x.graph != nil {
		stack(x.graph.upTo(f.Progress, f.Population), figuresAtTop)
	}
}

func (x *fixtures) count(f Figures, width int) typeset.Block {
	if x.counterSize == 0 || x.longest != f.longest {
		x.longest, x.counterSize = f.longest, max(x.style.smallText()*counterScale, 9)
		for longest := shaped(f.longest, typeset.Mono()); longest.Set(x.counterSize).Size.X > width && x.counterSize > typeset.MinSize; {
			x.counterSize *= 0.9
		}
	}
	b := shaped(f.count("  "), typeset.Mono()).Set(x.counterSize)
	if b.Size.X > width {
		b = shaped(f.count("\n"), typeset.Mono()).Fit(x.counterSize, image.Pt(width, x.style.Size.Y))
	}
	return b
}

// Grouped writes n with a comma between thousands.
func Grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
