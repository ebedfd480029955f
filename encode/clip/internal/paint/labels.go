package paint

import (
	"image"
	"math"
	"strconv"
)

// labels draws the caption at the top of the safe area, and the counter and the graph at its foot.
type labels struct {
	style   Style
	caption *plate
	counter *typeface
	graph   *graph
}

// smallText is a height in pixels that margins and figures are measured by.
func (s Style) smallText() float64 {
	return max(s.textScale()*float64(min(s.Size.X, 3*s.Size.Y/2))/18, 11)
}

// largeText is the height of a caption, which can be read when the picture fills a phone's width.
func (s Style) largeText() float64 {
	return max(s.textScale()*float64(min(s.Size.X, 5*s.Size.Y/4))/13.5, 13)
}

// textScale makes up a little for a panel's having only part of that width.
func (s Style) textScale() float64 {
	if s.InPanel {
		return 1.25
	}
	return 1
}

// counterScale is the counter's size beside smallText.
const counterScale = 0.72

func (s Style) margin() int { return int(s.smallText() / 3) }

// words sets text in the style's font, to fit some room.
func (s Style) words(text string, size float64, room image.Point) *plate {
	mask := fitText(orUsual(s.Font), text, size, room)
	return new(plate{mask, min(mask.Rect.Dy()/3, int(size*0.4)), captionColors}.rimmed(s.rim()))
}

func (s Style) rim() float64 { return max(math.Round(s.largeText()/36), 1) }

func (s Style) caption() *plate {
	return s.words(s.Caption, s.largeText(), image.Pt(s.Safe.Dx()*19/20, s.Safe.Dy()*2/5))
}

// LabelRoom returns the pixels that the labels take from the top and the foot of the picture.
func (s Style) LabelRoom() (top, foot int) {
	if s.Caption != "" {
		top = s.Safe.Min.Y + s.caption().mask.Rect.Dy() + 2*s.margin()
	}
	if s.Counter {
		foot = int(s.smallText() * 2 * counterScale)
	}
	if s.Graph != nil {
		foot += graphSize(s).Y + s.margin()
	}
	return top, foot
}

func newLabels(s Style) *labels {
	l := &labels{style: s}
	if s.Caption != "" {
		l.caption = s.caption()
	}
	if s.Counter {
		l.counter = newTypeface(counterFont(), max(s.smallText()*counterScale, 9))
	}
	if s.Graph != nil {
		l.graph = newGraph(s)
	}
	return l
}

func (l *labels) draw(c canvas, f Frame) {
	l.layOut(f, func(p plate, at image.Point) { c.draw(p, at, 1) })
}

// layOut gives each plate of a frame its place.
func (l *labels) layOut(f Frame, put func(plate, image.Point)) {
	safe, margin := l.style.Safe, l.style.margin()
	top, foot := safe.Min.Y+margin, safe.Max.Y-margin
	stack := func(p plate, atTop bool) {
		size := p.mask.Rect.Size()
		if atTop {
			put(p, image.Pt((safe.Min.X+safe.Max.X-size.X)/2, top))
			top += size.Y + margin/2
		} else {
			put(p, image.Pt(safe.Min.X+margin, foot-size.Y))
			foot -= size.Y + margin/2
		}
	}
	// In a short safe area, the foot is in the thick of the picture.
	figuresAtTop := safe.Max.Y < l.style.Size.Y*3/4
	if l.caption != nil {
		stack(*l.caption, true)
	}
	if l.counter != nil {
		mask := l.count(f, safe.Dx()-2*margin)
		stack(plate{mask, min(mask.Rect.Dy()/4, margin), l.style.figureColors()}, figuresAtTop)
	}
	if l.graph != nil {
		stack(l.graph.upTo(f.Progress, f.Population), figuresAtTop)
	}
}

func (l *labels) count(f Frame, width int) *image.Alpha {
	gen, pop := "gen "+grouped(f.Generation), "pop "+grouped(f.Population)
	lines := []string{gen + "  " + pop}
	// The type only ever shrinks, so that it does not pulse with the numbers.
	for l.counter.plateWidth(lines[0]) > width && l.counter.size > minTextSize {
		l.counter = newTypeface(counterFont(), l.counter.size*0.9)
	}
	if l.counter.plateWidth(lines[0]) > width {
		lines, _ = l.counter.wrap(gen+"\n"+pop, width)
	}
	return l.counter.set(lines)
}

// grouped writes n with a comma between thousands.
func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
