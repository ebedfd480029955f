// Package plot draws a population against the generations, for print or a page.
package plot

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	width, height = 1280, 720
	margin        = 36
	// columns is more than the plot has pixels for.
	columns = 2 * width
)

var (
	ink   = color.NRGBA{0x22, 0x24, 0x2b, 0xff}
	grey  = color.NRGBA{0x5c, 0x60, 0x6b, 0xff}
	ruled = color.NRGBA{0xe4, 0xe5, 0xe9, 0xff}
	line  = color.NRGBA{0xd9, 0x48, 0x1f, 0xff}
	area  = color.NRGBA{0xd9, 0x48, 0x1f, 0x20}
)

// Plot gathers populations. Where generations share a pixel it keeps the least and
// the most of them, so that no peak is lost and its memory is fixed.
type Plot struct {
	title        string
	first, count int64
	spans        []span
}

type span struct{ least, most float64 }

func (s span) join(t span) span { return span{min(s.least, t.least), max(s.most, t.most)} }

// New returns a plot of count generations from the first.
func New(title string, first, count int64) *Plot {
	return &Plot{title: title, first: first, count: count}
}

// Add records the next generation.
func (p *Plot) Add(generation, population int64) {
	i, s := int((generation-p.first)*min(p.count, columns)/p.count), span{float64(population), float64(population)}
	if i == len(p.spans) {
		p.spans = append(p.spans, s)
	}
	p.spans[i] = p.spans[i].join(s)
}

// Draw draws what has been added.
func (p *Plot) Draw() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	fill(img, img.Rect, color.White)
	heading, figures := face(gobold.TTF, 34), face(goregular.TTF, 24)
	write(img, heading, ink, margin, margin+28, 0, p.shortTitle(heading))

	peak := 1.0
	for _, s := range p.spans {
		peak = max(peak, s.most)
	}
	rise := tickStep(peak, 7)
	top := rise * math.Ceil(peak/rise)
	box := image.Rect(margin+font.MeasureString(figures, grouped(top)).Ceil()+14, 3*margin, width-2*margin, height-3*margin)
	for v := 0.0; v <= top; v += rise {
		y := box.Max.Y - int(math.Round(v/top*float64(box.Dy())))
		fill(img, image.Rect(box.Min.X, y, box.Max.X, y+1), ruled)
		write(img, figures, grey, box.Min.X-14, y+8, 1, grouped(v))
	}
	last := p.first + p.count - 1
	run := int64(tickStep(float64(p.count), float64(box.Dx()/(font.MeasureString(figures, grouped(last)).Ceil()+80))))
	for g := (p.first + run - 1) / run * run; g <= last; g += run {
		x := box.Min.X + int((g-p.first)*int64(box.Dx())/max(p.count-1, 1))
		fill(img, image.Rect(x, box.Max.Y, x+1, box.Max.Y+10), grey)
		write(img, figures, grey, x, box.Max.Y+36, 0.5, grouped(g))
	}
	write(img, figures, grey, (box.Min.X+box.Max.X)/2, height-margin+6, 0.5, "generation")
	fill(img, image.Rect(box.Min.X, box.Max.Y, box.Max.X+1, box.Max.Y+1), grey)
	p.drawCurve(img, box, top)
	return img
}

func (p *Plot) drawCurve(img *image.RGBA, box image.Rectangle, top float64) {
	const halfWidth = 1.25 // of the line
	along := func(x int) float64 {
		return float64(min(max(x-box.Min.X, 0), box.Dx())) / float64(box.Dx()) * float64(len(p.spans)-1)
	}
	for x := box.Min.X; x <= box.Max.X; x++ {
		s := p.between(along(x-1), along(x+1))
		from, to := float64(box.Max.Y)-s.most/top*float64(box.Dy())-halfWidth, float64(box.Max.Y)-s.least/top*float64(box.Dy())+halfWidth
		fill(img, image.Rect(x, min(int(to), box.Max.Y), x+1, box.Max.Y), area)
		for y := math.Floor(from); y < to; y++ {
			c := line
			c.A = uint8(255 * (min(y+1, to) - max(y, from)))
			fill(img, image.Rect(x, int(y), x+1, int(y)+1), c)
		}
	}
}

// between returns the values that the curve takes from one place among the spans to another.
func (p *Plot) between(from, to float64) span {
	at := func(place float64) span {
		whole, part := math.Modf(place)
		a, b := p.spans[int(whole)], p.spans[min(int(whole)+1, len(p.spans)-1)]
		return span{a.least + (b.least-a.least)*part, a.most + (b.most-a.most)*part}
	}
	s := at(from).join(at(to))
	for i := math.Ceil(from); i < to; i++ {
		s = s.join(p.spans[int(i)])
	}
	return s
}

func (p *Plot) shortTitle(f font.Face) string {
	const most = 200
	letters := []rune(strings.Join(strings.Fields(p.title), " "))
	for len(letters) > most || font.MeasureString(f, string(letters)).Ceil() > width-2*margin {
		letters = append(letters[:min(len(letters), most)-2], '…')
	}
	return string(letters)
}

// tickStep returns 1, 2 or 5 times a power of ten: the least that covers a range in so many steps.
func tickStep(extent, steps float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, step := range []float64{power, 2 * power, 5 * power} {
			if step*steps >= extent {
				return step
			}
		}
	}
}

func grouped[N int64 | float64](n N) string {
	return message.NewPrinter(language.English).Sprint(uint64(n))
}

func face(ttf []byte, size float64) font.Face {
	f, _ := opentype.Parse(ttf) // the fonts are compiled in
	face, _ := opentype.NewFace(f, &opentype.FaceOptions{Size: size, DPI: 72})
	return face
}

// write sets text on a baseline, with a share of its width to the left of x.
func write(img *image.RGBA, f font.Face, c color.Color, x, y int, share float64, text string) {
	pen := font.Drawer{Dst: img, Src: image.NewUniform(c), Face: f}
	pen.Dot = fixed.P(x-int(share*float64(pen.MeasureString(text).Round())), y)
	pen.DrawString(text)
}

func fill(img *image.RGBA, r image.Rectangle, c color.Color) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Over)
}
